//! Repeats the papers' experiments, and prints the tables of `docs/results.md`.
//!
//! The arguments choose parts; with none, all are run, which takes many hours. `quick` takes a sample of each, and
//! `seed=N` draws other mutants. Finished runs are kept in the cache, and the same build does not make them again.

mod applications;
mod errors;
mod lab;
mod monkey;
mod mutants;
mod oracles;
mod pairs;
mod quiet;
mod seeding;
mod table;

use lab::Lab;

type Part = (&'static str, fn(&Lab));

const PARTS: [Part; 6] = [
    ("mutants", mutants::study),
    ("errors", errors::study),
    ("pairs", pairs::study),
    ("oracles", oracles::study),
    ("monkey", monkey::study),
    ("quiet", quiet::study),
];

fn main() {
    let words = Vec::from_iter(std::env::args());
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let number = |name: &str| words.iter().find_map(|word| word.strip_prefix(name)).map(|it| it.parse().expect(name));
    let lab = Lab::new(is_named("quick"), number("seed=").unwrap_or(1));
    let has_a_choice = PARTS.iter().any(|(name, _)| is_named(name));
    for (name, part) in PARTS.iter().filter(|(name, _)| is_named(name) || !has_a_choice) {
        println!("== {name}\n");
        part(&lab);
    }
}
