//! Where two long outputs differ.

use rustc_hash::FxHashSet;

use crate::state::{Pair, Side};

const MOST_LINES: usize = 20;
/// Shorter texts are taken in at a glance.
const FEWEST_LINES: usize = 4;

/// The lines that only one side has, with their numbers.
pub(super) fn line_diff(texts: Pair<&str>) -> String {
    let lines = texts.map(|text| Vec::from_iter(text.lines()));
    let own = |(side, sign): (Side, char)| {
        let others: FxHashSet<_> = lines[side.other()].iter().copied().collect();
        let own = lines[side].iter().zip(1..).filter(move |(line, _)| !others.contains(*line));
        own.take(MOST_LINES).map(move |(line, number): (_, usize)| format!("{sign} {number}: {line}\n"))
    };
    let is_long = lines.before.len().min(lines.after.len()) >= FEWEST_LINES;
    [(Side::Before, '-'), (Side::After, '+')].into_iter().filter(|_| is_long).flat_map(own).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_that_differ_are_shown() {
        let diff = line_diff(Pair::new("a\nb\nc\nd", "new\na\nb\nC\nd"));
        assert_eq!(diff, "- 3: c\n+ 1: new\n+ 4: C\n");
    }
}
