//! Which events may follow which. There can be millions of edges, and each tour has a copy of them all.

use std::sync::Arc;

use crate::trace::At;

/// That one event may follow another.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    to: u32,
    tour: u32,
    step: u16,
    pub covered: bool,
}

impl Edge {
    const NEVER: u16 = u16::MAX;

    /// Where the second was available right after the first. It has none if it only ever showed, disabled.
    pub fn witness(&self) -> Option<At> {
        (self.step != Self::NEVER).then_some(At { tour: self.tour as usize, step: self.step.into() })
    }

    /// The sooner after a start, the more useful.
    pub(super) fn see_at(&mut self, at: At) {
        if at.step < self.step.into() {
            (self.tour, self.step) = (at.tour as u32, at.step as u16);
        }
    }
}

/// For each event, by its index, the edges that leave it in the order of theirs. Copies share what neither has changed.
#[derive(Clone, Debug, Default)]
pub(super) struct Edges(Vec<Arc<Vec<Edge>>>);

impl Edges {
    pub fn leaving(&self, from: usize) -> impl Iterator<Item = (usize, &Edge)> {
        self.0.get(from).into_iter().flat_map(|row| row.iter()).map(|edge| (edge.to as usize, edge))
    }

    pub fn get(&self, from: usize, to: usize) -> Option<&Edge> {
        let row = self.0.get(from)?;
        row.get(find(row, to).ok()?)
    }

    pub fn get_or_add(&mut self, from: usize, to: usize) -> &mut Edge {
        self.0.resize_with(self.0.len().max(from + 1), Arc::default);
        let row = Arc::make_mut(&mut self.0[from]);
        // Doubling would leave a third of a large graph's memory unused.
        row.reserve_exact(if row.len() == row.capacity() { 8 + row.len() / 8 } else { 0 });
        let new = Edge { to: to as u32, tour: 0, step: Edge::NEVER, covered: false };
        let place = find(row, to).inspect_err(|place| row.insert(*place, new)).unwrap_or_else(|place| place);
        &mut row[place]
    }
}

fn find(row: &[Edge], to: usize) -> Result<usize, usize> {
    row.binary_search_by_key(&to, |edge| edge.to as usize)
}
