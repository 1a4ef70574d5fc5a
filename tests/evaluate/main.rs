//! Repeats the papers' experiments, and prints the tables of `docs/results.md`.
//!
//! The arguments choose parts; with none, all but `desktop` are run, which takes many hours. `quick` takes a sample of each, `seed=N`
//! draws other mutants, and `each=N` only so many in each application. Finished runs are kept in the cache, and the
//! same build does not make them again.

mod applications;
mod desktop;
mod errors;
mod lab;
mod matching;
mod monkey;
mod mutants;
mod oracles;
mod pairs;
mod quiet;
mod seeding;
mod steering;
mod table;
mod updates;
mod visibility;

use std::num::ParseIntError;
use std::str::FromStr;

use lab::Lab;

type Part = (&'static str, fn(&Lab));

const PARTS: [Part; 11] = [
    ("mutants", mutants::study),
    ("errors", errors::study),
    ("pairs", pairs::study),
    ("oracles", oracles::study),
    ("updates", updates::study),
    ("matching", matching::study),
    ("monkey", monkey::study),
    ("quiet", quiet::study),
    ("desktop", desktop::study),
    ("steering", steering::study),
    ("reach", steering::reach),
];

fn number<T: FromStr<Err = ParseIntError>>(name: &str, words: &[String]) -> Option<T> {
    words.iter().find_map(|word| word.strip_prefix(name)).map(|digits| digits.parse().expect(name))
}

fn main() {
    let words = Vec::from_iter(std::env::args());
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let lab = Lab::new(is_named("quick"), number("seed=", &words).unwrap_or(1), number("each=", &words));
    let has_a_choice = PARTS.iter().any(|(name, _)| is_named(name));
    for (name, part) in PARTS.iter().filter(|(name, _)| is_named(name) || !(has_a_choice || *name == "desktop")) {
        println!("== {name}\n");
        part(&lab);
    }
}
