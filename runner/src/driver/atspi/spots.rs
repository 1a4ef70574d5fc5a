//! Places to click in a window that has no widgets to read. Both sides get the same grid, so they click the same places.

use std::collections::BTreeMap;

use patchwalk_core::geometry::{Point, Rect};
use patchwalk_core::state::{Action, Prop, Role};

use super::scene::Scene;
use super::widget::Widget;
use crate::driver::display::{Display, Pixels};

const TILE: (usize, usize) = (48, 20);
/// Out of 255.
const EDGE: u8 = 60;
const LEAST_WHITE: u8 = 245;
/// The letters of a word, and the words of a caption, are closer than this.
const GAP: usize = 9;
const HEIGHTS_OF_A_CAPTION: std::ops::RangeInclusive<usize> = 6..=34;
const HEIGHTS_OF_A_FIELD: std::ops::RangeInclusive<usize> = 14..=40;
/// Of the captions that begin one below the other, as a list's do, this many are clicked outside a menu.
const IN_A_COLUMN: usize = 3;
const MAX_CLICKS: usize = 60;

/// Fills the windows that are known only by their screen.
pub fn add(scene: &mut Scene, display: &Display) {
    for (index, window) in scene.windows.iter_mut().enumerate().filter(|(_, window)| window.is(Prop::ScreenOnly)) {
        let is_in_front = Some(index) == scene.front;
        let popups = scene.popups.iter().filter(|_| is_in_front).filter_map(|popup| {
            let mut menu = Widget::new(Role::Popup, window.source, Some(popup.area));
            menu.children = spots(&display.pixels(popup.area)?, window.source, usize::MAX, true);
            Some(menu)
        });
        let popups = Vec::from_iter(popups);
        let pixels = display.pixels(scene.frames[index].area);
        window.children = pixels
            .map(|pixels| spots(&pixels, window.source, IN_A_COLUMN, is_in_front && popups.is_empty()))
            .unwrap_or_default();
        window.set(Prop::RealInput, true);
        if !popups.is_empty() && !window.actions.contains(&Action::Dismiss) {
            window.offer(&[Action::Dismiss]);
        }
        window.children.extend(popups);
    }
}

/// One for each tile. Those of a window that `is_seen` whole offer what seems to fit there.
fn spots(pixels: &Pixels, source: usize, in_a_column: usize, is_seen: bool) -> Vec<Widget> {
    let (Rect { x: left, y: top, .. }, size) = (pixels.area, (pixels.area.width as usize, pixels.area.height as usize));
    let shades = Vec::from_iter(pixels.bytes.as_chunks::<4>().0.iter().map(|pixel| pixel[1]));
    let mut aims = BTreeMap::new();
    let mut columns = BTreeMap::<usize, usize>::new();
    for (start, (x, y)) in captions(&shades, size).into_iter().filter(|_| is_seen) {
        let earlier = columns.entry(start).or_default();
        *earlier += 1;
        if *earlier <= in_a_column && aims.len() < MAX_CLICKS {
            aims.entry((x / TILE.0, y / TILE.1)).or_insert(Point { x: left + x as f64, y: top + y as f64 });
        }
    }
    let is_in_a_field = |column: usize, row: usize| {
        let (x, y) = (column * TILE.0, (row * TILE.1 + TILE.1 / 2).min(size.1 - 1));
        let line = |y: usize| &shades[y * size.0 + x..][..TILE.0.min(size.0 - x)];
        let is_white = |y: &usize| line(*y).iter().all(|shade| *shade >= LEAST_WHITE);
        // The gap between two lines of text is white too, but has no borders.
        let border = |y: Option<usize>| y.filter(|y| line(*y).iter().all(|shade| *shade == line(*y)[0]));
        let (above, below) = (
            border((0..=y).rev().take(41).find(|y| !is_white(y))),
            border((y..size.1).take(41).find(|y| !is_white(y))),
        );
        let height = above.zip(below).map_or(0, |(above, below)| below - above);
        is_seen && in_a_column == IN_A_COLUMN && HEIGHTS_OF_A_FIELD.contains(&height)
    };
    let tiles =
        (0..size.1.div_ceil(TILE.1)).flat_map(|row| (0..size.0.div_ceil(TILE.0)).map(move |column| (column, row)));
    let spot = |(column, row): (usize, usize)| {
        let tile =
            Rect::new(left + (column * TILE.0) as f64, top + (row * TILE.1) as f64, TILE.0 as f64, TILE.1 as f64);
        let mut spot = Widget::new(Role::Spot, source, tile.overlap(pixels.area));
        spot.set(Prop::Name, format!("{}, {}", tile.centre().x, tile.centre().y)).aim =
            aims.get(&(column, row)).copied();
        if spot.aim.is_some() {
            spot.offer(&[Action::Click]);
        } else if is_in_a_field(column, row) && (column == 0 || !is_in_a_field(column - 1, row)) {
            spot.offer(&[Action::TypeText]);
        }
        spot
    };
    tiles.map(spot).collect()
}

/// Where each word, short caption or icon begins, and its middle, from the top down.
fn captions(shades: &[u8], (width, height): (usize, usize)) -> Vec<(usize, (usize, usize))> {
    let is_edge = |x: usize, y: usize| shades[y * width + x].abs_diff(shades[y * width + x - 1]) >= EDGE;
    // Each has its left, top, right and bottom. Only upright edges count, so that rules and borders join nothing.
    let (mut open, mut closed) = (Vec::<[usize; 4]>::new(), Vec::new());
    for y in 0..height {
        let is_a_border =
            |x: usize| (y.saturating_sub(18)..(y + 18).min(height)).filter(|y| is_edge(x, *y)).count() >= 17;
        let edges = Vec::from_iter((1..width).filter(|x| is_edge(*x, y) && !is_a_border(*x)));
        for run in edges.chunk_by(|one, next| next - one <= GAP) {
            let mut own = [run[0], y, run[run.len() - 1], y];
            let (from, to) = (own[0], own[2]);
            for other in open.extract_if(.., |other| other[0] <= to + GAP && from <= other[2] + GAP) {
                own = [own[0].min(other[0]), own[1].min(other[1]), own[2].max(other[2]), y];
            }
            open.push(own);
        }
        closed.extend(open.extract_if(.., |other| other[3] < y));
    }
    closed.extend(open);
    closed.retain(|[left, top, right, bottom]| right - left >= 5 && HEIGHTS_OF_A_CAPTION.contains(&(bottom - top + 1)));
    closed.sort_by_key(|[left, top, ..]| (top / TILE.1, *left));
    closed.into_iter().map(|[left, top, right, bottom]| (left / 4, ((left + right) / 2, (top + bottom) / 2))).collect()
}
