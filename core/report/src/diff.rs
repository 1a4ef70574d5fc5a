//! Diffs whose time does not depend on what an application has put out.

use similar::{Algorithm, DiffOp, capture_diff};

use crate::state::Pair;

/// A diff takes time as the square of this. What lies further from the common start has no part in the result.
const MAX_ITEMS: usize = 2000;

pub(crate) fn bounded_diff(items: Pair<&[&str]>) -> Vec<DiffOp> {
    let Pair { before, after } = items;
    let start = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let end = before[start..].iter().rev().zip(after[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let is_small = before.len().max(after.len()) - start - end <= MAX_ITEMS;
    let range = items.map(|items| 0..if is_small { items.len() } else { items.len().min(start + MAX_ITEMS) });
    capture_diff(Algorithm::Myers, before, range.before, after, range.after)
}
