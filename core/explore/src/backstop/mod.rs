//! Finds what differs on the two screens and in no widget, and records it on the widgets that it is part of.

mod ownership;
mod raster;

use std::ops::Range;

use self::ownership::{Claim, Ownership};
use self::raster::Raster;
use crate::compare::{Change, Comparison, compare_screens, is_other_smoothing};
use crate::screen::{Area, Capture};
use crate::state::{Node, Pair, Prop, Side, Snapshot, WidgetKey};

/// A widget is recorded in one piece of this size, so that two launches record the same.
const PIECE: (i32, i32) = (256, 192);
const PIECES_TRIED: usize = 6;
const WIDGETS_TRIED: usize = 40;
const WIDGETS_RECORDED: usize = 8;
/// Out of 255. Fewer pixels than this, or closer ones, are not worth a closer look.
const LEAST_DISTANCE: u8 = 14;
const LEAST_PIXELS: usize = 6;
/// If this many texts, and most of all, are drawn otherwise, the fonts are.
const TEXTS_OF_A_FONT: usize = 3;

/// Adds `Prop::Screen` to both states. `varies` says which of BEFORE's widgets are known to be noise.
pub fn record_differences(
    states: &mut Pair<Snapshot>,
    comparison: &Comparison,
    captures: Pair<&Capture>,
    areas: impl FnOnce(Range<i32>) -> Pair<Vec<Area>>,
    varies: impl Fn(WidgetKey) -> bool,
) -> Option<()> {
    let rasters = Pair::new(Raster::decode(captures.before)?, Raster::decode(captures.after)?);
    let areas = areas(rasters.before.rows_unlike(&rasters.after));
    let ownership = Ownership::new(comparison, &areas, rasters.as_ref().map(|raster| raster.frame));
    let node = |claim: &Claim| &comparison.views.before.widget(claim.places.before).node;
    let is_wanted = |claim: &&Claim| !varies(comparison.views.before.widget(claim.places.before).key);
    let surveyed = Vec::from_iter(
        ownership.claims.iter().filter(is_wanted).map(|claim| (claim, differing_pieces(claim, &ownership, &rasters))),
    );
    let texts = surveyed.iter().filter(|(claim, _)| {
        node(claim).children.is_empty() && !node(claim).first_of(&[Prop::Text, Prop::Name]).is_empty()
    });
    let redrawn = texts.clone().filter(|(_, pieces)| !pieces.is_empty()).count();
    let has_other_fonts = redrawn >= TEXTS_OF_A_FONT && 2 * redrawn > texts.count();

    let differing = surveyed.iter().filter(|(_, pieces)| !pieces.is_empty()).take(WIDGETS_TRIED);
    let found = differing.filter_map(|(claim, pieces)| {
        let changes = pieces.iter().take(PIECES_TRIED).filter_map(|corner| {
            let values = piece(claim, *corner, &ownership, &rasters)?;
            let texts = values.as_ref().map(String::as_str);
            let change = compare_screens(texts, node(claim).role)?;
            // Other colours or fonts are a mismatch already, unless they make something vanish.
            let counts =
                change == Change::Blank || !(claim.is_restyled || (has_other_fonts && is_other_smoothing(texts)));
            let is_rounding = claim.is_resampled && change != Change::Blank && is_other_smoothing(texts);
            (counts && !is_rounding).then_some((matches!(change, Change::Recoloured | Change::Reframed), values))
        });
        changes.min_by_key(|(is_style, _)| *is_style).map(|(is_style, values)| (is_style, claim.places, values))
    });
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|(is_style, ..)| *is_style);
    for (_, places, values) in found.into_iter().take(WIDGETS_RECORDED) {
        for side in Side::BOTH {
            let (path, value) = (comparison.views[side].path(places[side]), values[side].clone());
            let window = &mut states[side].windows[path[0]];
            *window = window
                .replacing(&path[1..], |node: &Node| node.edited(|props, _| drop(props.insert(Prop::Screen, value))));
        }
    }
    Some(())
}

/// The corners, within a widget, of its pieces in which pixels differ.
fn differing_pieces(claim: &Claim, ownership: &Ownership, rasters: &Pair<Raster>) -> Vec<(i32, i32)> {
    let mut counts = std::collections::BTreeMap::<_, usize>::new();
    for (x, y) in claim.points(rasters.before.frame) {
        let Some(points) = ownership.counterparts(claim, x, y) else { continue };
        let [old, new] = Side::BOTH.map(|side| rasters[side].at(points[side]));
        if old != new && old.iter().zip(new).any(|(old, new)| old.abs_diff(new) > LEAST_DISTANCE) {
            *counts.entry((y - y % PIECE.1, x - x % PIECE.0)).or_default() += 1;
        }
    }
    counts.into_iter().filter(|(_, count)| *count >= LEAST_PIXELS).map(|((y, x), _)| (x, y)).collect()
}

/// Both values of `Prop::Screen`. What belongs to another widget is left out, since that may be a secret.
fn piece(
    claim: &Claim,
    (left, top): (i32, i32),
    ownership: &Ownership,
    rasters: &Pair<Raster>,
) -> Option<Pair<String>> {
    let (width, height) = (PIECE.0.min(claim.size.0 - left), PIECE.1.min(claim.size.1 - top));
    let Pair { before, after } = Pair::from_fn(|side| {
        let pixel = |x: i32, y: i32| Some(rasters[side].at(ownership.counterparts(claim, left + x, top + y)?[side]));
        Some(format!("{left},{top} {}", raster::encode(width, height, pixel)?))
    });
    Some(Pair::new(before?, after?))
}
