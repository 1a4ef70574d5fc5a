//! Which widgets are worth scoring against each other. To try all pairs would take time by the square of their number.

use rustc_hash::FxHashMap;

use crate::state::{Key, Pair};

/// Up to this many pairs, all are tried.
const FEW_PAIRS: usize = 400;
/// Of the widgets that share a common clue, only those in about the same part of the window are tried.
const NEAREST: usize = 8;

/// For each widget of BEFORE, those of AFTER that have a clue in common with it.
pub fn shortlists<T>(widgets: &Pair<Vec<T>>, clues: impl Fn(&T) -> Vec<Key>) -> Vec<Vec<usize>> {
    let Pair { before: rows, after: columns } = widgets.as_ref().map(Vec::len);
    if rows * columns <= FEW_PAIRS {
        return vec![Vec::from_iter(0..columns); rows];
    }
    let mut bearers: FxHashMap<Key, Vec<usize>> = FxHashMap::default();
    for (column, widget) in widgets.after.iter().enumerate() {
        clues(widget).into_iter().for_each(|clue| bearers.entry(clue).or_default().push(column));
    }
    let shortlist = |(row, widget): (usize, &T)| {
        let nearest = clues(widget).into_iter().filter_map(|clue| bearers.get(&clue)).flat_map(|bearers| {
            let level = bearers.partition_point(|column| column * rows < row * columns);
            let first = level.saturating_sub(NEAREST / 2).min(bearers.len().saturating_sub(NEAREST));
            bearers[first..].iter().take(NEAREST).copied()
        });
        let mut columns = Vec::from_iter(nearest);
        columns.sort_unstable();
        columns.dedup();
        columns
    };
    widgets.before.iter().enumerate().map(shortlist).collect()
}
