//! Where boxes go. The same input always gives the same picture.

use std::f64::consts::TAU;

use crate::geometry::{Point, Rect};

const LAYER_GAP: f64 = 96.0;
const COLUMN_GAP: f64 = 36.0;
const ROW_GAP: f64 = 16.0;
const ASPECT: f64 = 1.5;
const SHORTEST_COLUMN: f64 = 880.0;

/// Boxes of one size around an ellipse, the first at the top: no edge of a dense graph then crosses a box.
pub fn ring(count: usize, width: f64, height: f64) -> Vec<Rect> {
    let radius = (count as f64 * 26.0).max(120.0);
    let place = |index: usize| {
        let angle = TAU * index as f64 / count as f64;
        let centre = Point { x: (radius * 1.7 * angle.sin()).round(), y: (-radius * angle.cos()).round() };
        Rect::around(centre, width, height)
    };
    (0..count).map(place).collect()
}

/// Moves each box into a layer to the right of its parent's. A layer that would be too tall takes several columns.
pub fn layers(boxes: &mut [Rect], parents: &[Option<usize>]) {
    // A parent that comes later would allow cycles.
    let mut lineages: Vec<Vec<usize>> = Vec::new();
    for (index, parent) in parents.iter().enumerate() {
        let above = parent.and_then(|parent| lineages.get(parent)).cloned().unwrap_or_default();
        lineages.push([above, vec![index]].concat());
    }
    lineages.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));

    let area: f64 = boxes.iter().map(|rect| (rect.width + LAYER_GAP) * (rect.height + ROW_GAP)).sum();
    let tallest = boxes.iter().map(|rect| rect.height).fold((area / ASPECT).sqrt().max(SHORTEST_COLUMN), f64::max);
    let mut x = 0.0;
    for layer in lineages.chunk_by(|a, b| a.len() == b.len()) {
        let mut columns: Vec<(Vec<usize>, f64)> = Vec::new();
        for &index in layer.iter().filter_map(|lineage| lineage.last()) {
            let height = boxes[index].height;
            match columns.iter_mut().find(|(_, filled)| filled + ROW_GAP + height <= tallest) {
                Some((column, filled)) => {
                    column.push(index);
                    *filled += ROW_GAP + height;
                }
                None => columns.push((vec![index], height)),
            }
        }
        let top = -columns.iter().map(|(_, filled)| *filled).fold(0.0, f64::max) / 2.0;
        for (column, _) in columns {
            let mut y = top;
            for &index in &column {
                (boxes[index].x, boxes[index].y) = (x, y);
                y += boxes[index].height + ROW_GAP;
            }
            x += column.iter().map(|index| boxes[*index].width).fold(0.0, f64::max) + COLUMN_GAP;
        }
        x += LAYER_GAP - COLUMN_GAP;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn are_apart(boxes: &[Rect]) -> bool {
        boxes.iter().enumerate().all(|(index, a)| boxes[..index].iter().all(|b| a.overlap(*b).is_none()))
    }

    #[test]
    fn boxes_on_a_ring_stay_apart() {
        assert!((1..=12).all(|count| are_apart(&ring(count, 168.0, 34.0))));
    }

    proptest! {
        #[test]
        fn layered_boxes_stay_apart_and_follow_their_parents(
            input in prop::collection::vec((20.0..400.0, 20.0..900.0, prop::option::of(0..40_usize)), 0..40)
        ) {
            let (mut boxes, parents): (Vec<_>, Vec<_>) =
                input.into_iter().map(|(width, height, parent)| (Rect::new(0.0, 0.0, width, height), parent)).unzip();
            layers(&mut boxes, &parents);
            prop_assert!(are_apart(&boxes));
            for (child, parent) in parents.iter().enumerate() {
                prop_assert!(parent.is_none_or(|parent| parent >= child || boxes[parent].right() < boxes[child].x));
            }
        }
    }
}
