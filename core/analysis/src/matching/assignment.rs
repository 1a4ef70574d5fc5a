use std::cmp::Reverse;
use std::collections::BTreeSet;

use pathfinding::prelude::{Matrix, kuhn_munkres};
use rustc_hash::FxHashMap;

use crate::state::Pair;

/// The solver is cubic, so it gets this many rows at a time, the surest first.
const ROWS_AT_ONCE: usize = 128;

/// The one-to-one pairs of rows and columns with the greatest total score, where leaving a row alone scores
/// `no_match`. Each row has a list of the columns that it may take.
pub fn assign(shortlists: &[Vec<usize>], no_match: f64, score: impl Fn(usize, usize) -> f64) -> Vec<Pair<usize>> {
    let gains_of = |row: usize| {
        let gains = shortlists[row].iter().map(|column| (*column, ((score(row, *column) - no_match) * 1e6) as i64));
        (row, FxHashMap::from_iter(gains.filter(|(_, gain)| *gain > 0)))
    };
    let mut rows = Vec::from_iter((0..shortlists.len()).map(gains_of).filter(|(_, gains)| !gains.is_empty()));
    rows.sort_by_cached_key(|(_, gains)| Reverse(gains.values().max().copied()));
    let (mut pairs, mut taken) = (Vec::new(), BTreeSet::new());
    for rows in rows.chunks_mut(ROWS_AT_ONCE) {
        rows.sort_by_key(|(row, _)| *row);
        let wanted = BTreeSet::from_iter(rows.iter().flat_map(|(_, gains)| gains.keys().copied()));
        let columns = Vec::from_iter(wanted.difference(&taken).copied());
        let mut matrix = Matrix::new(rows.len(), columns.len().max(rows.len()), 0);
        for (row, (_, gains)) in rows.iter().enumerate() {
            for (column, gain) in gains {
                columns.binary_search(column).into_iter().for_each(|column| matrix[(row, column)] = *gain);
            }
        }
        let (_, chosen) = kuhn_munkres(&matrix);
        for (row, column) in chosen.into_iter().enumerate().filter(|cell| matrix[*cell] > 0) {
            taken.insert(columns[column]);
            pairs.push(Pair::new(rows[row].0, columns[column]));
        }
    }
    pairs.sort_by_key(|pair| pair.before);
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(scores: &[&[f64]]) -> Vec<(usize, usize)> {
        let shortlists = vec![Vec::from_iter(0..scores[0].len()); scores.len()];
        let pairs = assign(&shortlists, 0.5, |row, column| scores[row][column]);
        pairs.into_iter().map(|pair| (pair.before, pair.after)).collect()
    }

    #[test]
    fn the_best_total_beats_the_best_first_choice() {
        assert_eq!(solve(&[&[0.9, 0.85], &[0.88, 0.1]]), [(0, 1), (1, 0)]);
    }

    #[test]
    fn no_match_is_an_answer() {
        assert_eq!(solve(&[&[0.9], &[0.8], &[0.2]]), [(0, 0)]);
        assert_eq!(solve(&[&[0.4, 0.3]]), []);
    }

    #[test]
    fn a_late_row_is_not_robbed_by_early_ones() {
        let pairs = assign(&vec![vec![0]; 1000], 0.5, |row, _| if row == 900 { 0.9 } else { 0.6 });
        assert_eq!(pairs, [Pair::new(900, 0)]);
    }
}
