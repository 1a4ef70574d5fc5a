//! Repeats the papers' experiments and checks real updates. It prints the tables of `docs/results.md`, and nothing else.
//!
//! The arguments choose parts. `seed=N` makes another draw, `each=N` takes so many faults or runs of each application,
//! and `apps=A,B` names folders of `PAIRS`. Finished runs are kept in the cache, and the same build does not make them
//! again.

mod applications;
mod changes;
mod desktop;
mod errors;
mod lab;
mod matching;
mod monkey;
mod mutants;
mod oracles;
mod pairs;
mod pending;
mod quiet;
mod seeding;
mod steering;
#[path = "../table.rs"]
mod table;
mod tasks;
mod updates;
mod visibility;

use lab::Lab;

type Part = (&'static str, fn(&Lab));

const PARTS: [Part; 15] = [
    ("pairs", pairs::study),
    ("oracles", oracles::study),
    ("updates", updates::study),
    ("matching", matching::study),
    ("tasks", tasks::study),
    ("planted", tasks::planted),
    ("changes", changes::study),
    ("steering", steering::study),
    ("reach", steering::reach),
    ("pending", pending::study),
    ("desktop", desktop::study),
    ("mutants", mutants::study),
    ("errors", errors::study),
    ("quiet", quiet::study),
    ("monkey", monkey::study),
];

fn main() {
    let words = Vec::from_iter(std::env::args());
    let value = |name: &str| words.iter().find_map(|word| word.strip_prefix(name));
    let number = |name: &str| value(name).map(|digits| digits.parse::<usize>().expect(name));
    let applications = value("apps=").into_iter().flat_map(|names| names.split(',')).map(str::to_owned);
    let lab = Lab::new(number("seed=").unwrap_or(1) as u64, number("each="), applications.collect());
    let chosen = Vec::from_iter(PARTS.iter().filter(|(name, _)| words.iter().any(|word| word == name)));
    assert!(!chosen.is_empty(), "PARTS must name some of {:?}", PARTS.map(|(name, _)| name));
    chosen.iter().for_each(|(_, part)| part(&lab));
}
