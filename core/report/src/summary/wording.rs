//! The words that both a summary and its views use.

use crate::state::Side;
use crate::trace::Step;

/// Such as `12,345`.
pub fn number(value: usize) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// Such as `1,200 tests`.
pub fn many(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

pub fn side(side: Side) -> &'static str {
    match side {
        Side::Before => "Old version",
        Side::After => "New version",
    }
}

/// What was done at a step.
pub fn step(step: &Step, is_rip: bool) -> String {
    match step.acts.first() {
        None => "start the application".to_owned(),
        Some((_, act)) if is_rip || step.acts.is_full() => act.words.clone(),
        Some((alone, act)) => format!("{} ({} only)", act.words, side(alone).to_lowercase()),
    }
}
