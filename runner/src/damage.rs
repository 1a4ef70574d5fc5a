//! Damages a good input, for the tests of the parsers. `make fuzz` lets those run long.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

/// Signs that mean something to a parser, letters of several bytes, and numbers past every integer.
const INSERTION: &str = "([\\[\\]<>/=:;,%#$&|\\\\'\"{}()*+. \t\r\n\0\u{feff}éİ“😀a01-]|99999999999999999999){0,4}";

/// Runs a test on copies of `clean` in which a few pieces are replaced, by new text or by another piece.
pub(crate) fn check(clean: &str, test: impl Fn(&str)) {
    let edits = prop::collection::vec((any::<[Index; 2]>(), 0..9_usize, prop::option::of(INSERTION)), 1..5);
    let texts = edits.prop_map(|edits| {
        let mut text = clean.to_owned();
        for ([place, donor], length, new) in edits {
            let piece = |text: &str, at: Index, length: usize| {
                let start = at.index(text.len() + 1);
                text.floor_char_boundary(start)..text.floor_char_boundary(start + length)
            };
            let new = new.unwrap_or_else(|| clean[piece(clean, donor, length * length)].to_owned());
            text.replace_range(piece(&text, place, length), &new);
        }
        text
    });
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() };
    let outcome = TestRunner::new(config).run(&texts, |text| {
        test(&text);
        Ok(())
    });
    outcome.unwrap();
}
