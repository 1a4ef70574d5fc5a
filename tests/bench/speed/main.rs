//! Times Patchwalk beside its peers, and beside its own slower ways. `docs/results.md` has the figures.
//!
//! The arguments choose parts, and `off` or `on` for pixels. With none, all is run, which takes hours.

#[path = "../../reach/applications.rs"]
mod applications;
mod footprint;
mod java;
mod matching;
mod peers;
mod probes;
mod release;
mod run;
mod scale;
#[path = "../../table.rs"]
mod table;
mod web;

use run::Pixels;

type Part = (&'static str, fn(&[Pixels]));

const PARTS: [Part; 12] = [
    ("matching", matching::scaling),
    ("steps", web::steps),
    ("backstop", web::backstop),
    ("probes", probes::cost),
    ("scale", scale::growth),
    ("release", release::steps),
    ("page", web::edges),
    ("baseline", web::baseline),
    ("events", java::events),
    ("tours", java::tours),
    ("edges", java::edges),
    ("hour", java::hour),
];

fn main() {
    let words = Vec::from_iter(std::env::args());
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let modes = [Pixels::Off, Pixels::On].into_iter();
    let pixels = Vec::from_iter(modes.filter(|mode| is_named(mode.word()) || !(is_named("off") || is_named("on"))));
    let has_a_choice = PARTS.iter().any(|(name, _)| is_named(name));
    for (name, part) in PARTS.iter().filter(|(name, _)| is_named(name) || !has_a_choice) {
        eprintln!("Timing {name}");
        part(&pixels);
    }
}
