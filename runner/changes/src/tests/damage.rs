//! The readers on damaged input. `make fuzz` lets these run long.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

use super::names_a_secret;
use crate::code::Code;
use crate::context::Context;
use crate::matching::{Status, statuses};

const SIGNS: &str = "([\\[\\]<>/=:;,%#$@`\\\\'\"{}()*+. \t\r\n\0é😀a0-]|def |else|function|=>){0,4}";

pub(super) fn context() -> Context<'static> {
    Context { hashes: ["0123abcd"].into_iter().collect(), names_a_secret }
}

/// Runs a test on copies of `clean` in which a few bytes are overwritten, or some signs are put in.
pub(super) fn check(clean: &[u8], test: impl Fn(&[u8])) {
    let number = prop::collection::vec(prop_oneof![Just(0), Just(0x7f), Just(0xff), any::<u8>()], 1..5);
    let piece =
        prop_oneof![number.prop_map(|bytes| (bytes.len(), bytes)), (0..9_usize, SIGNS.prop_map(String::into_bytes))];
    let inputs = prop::collection::vec((any::<Index>(), piece), 1..6).prop_map(|edits| {
        let mut bytes = clean.to_vec();
        for (place, (length, new)) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), new);
        }
        bytes
    });
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() };
    let outcome = TestRunner::new(config).run(&inputs, |bytes| {
        test(&bytes);
        Ok(())
    });
    outcome.unwrap();
}

/// Whatever was read of a file is no change from itself.
pub(super) fn check_code(clean: &[u8], read: impl Fn(&[u8]) -> Option<Code>) {
    assert!(read(clean).is_some_and(|code| code.functions.len() > 1));
    check(clean, |bytes| {
        let code = read(bytes).unwrap_or_default();
        let statuses = statuses(&[patchwalk_model::state::Pair::new(&code, &code)]);
        assert_eq!(statuses, [vec![Status::Same; code.functions.len()]]);
    });
}
