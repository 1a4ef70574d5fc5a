//! Where two long outputs differ.

use similar::DiffTag;

use crate::diff::bounded_diff;
use crate::state::{Pair, Side};

const MAX_LINES: usize = 20;
/// Shorter texts are taken in at a glance.
const FEWEST_LINES: usize = 4;

/// The lines that only one side has, with their numbers.
pub(super) fn line_diff(texts: Pair<&str>) -> String {
    let lines = texts.map(|text| Vec::from_iter(text.lines()));
    if lines.before.len().min(lines.after.len()) < FEWEST_LINES {
        return String::new();
    }
    let (mut parts, lines) = (bounded_diff(lines.as_ref().map(Vec::as_slice)), &lines);
    parts.retain(|part| part.tag() != DiffTag::Equal);
    let own = |(side, sign): (Side, char)| {
        let own = parts.iter().flat_map(move |part| Pair::new(part.old_range(), part.new_range())[side].clone());
        own.take(MAX_LINES).map(move |index| format!("{sign} {}: {}\n", index + 1, lines[side][index]))
    };
    [(Side::Before, '-'), (Side::After, '+')].into_iter().flat_map(own).collect()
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
