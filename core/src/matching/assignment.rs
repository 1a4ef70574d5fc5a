use pathfinding::prelude::{Matrix, kuhn_munkres};

use crate::state::Pair;

/// The one-to-one pairs of rows and columns with the greatest total score, where leaving a row alone scores
/// `no_match`.
pub fn assign(size: Pair<usize>, no_match: f64, score: impl Fn(usize, usize) -> f64) -> Vec<Pair<usize>> {
    let gain = |row: usize, column: usize| ((score(row, column) - no_match).max(0.0) * 1e6) as i64;
    let gains: Vec<Vec<i64>> =
        (0..size.before).map(|row| (0..size.after).map(|column| gain(row, column)).collect()).collect();
    // The solver is cubic, so it sees only the rows and columns that have a candidate.
    let rows: Vec<_> = (0..size.before).filter(|row| gains[*row].iter().any(|gain| *gain > 0)).collect();
    let columns: Vec<_> = (0..size.after).filter(|column| gains.iter().any(|row| row[*column] > 0)).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let matrix = Matrix::from_fn(rows.len(), columns.len().max(rows.len()), |(row, column)| {
        columns.get(column).map_or(0, |column| gains[rows[row]][*column])
    });
    let (_, chosen) = kuhn_munkres(&matrix);
    let matched = chosen.into_iter().enumerate().filter(|cell| matrix[*cell] > 0);
    matched.map(|(row, column)| Pair::new(rows[row], columns[column])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(scores: &[&[f64]]) -> Vec<(usize, usize)> {
        let pairs = assign(Pair::new(scores.len(), scores[0].len()), 0.5, |row, column| scores[row][column]);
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
}
