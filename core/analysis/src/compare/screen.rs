//! How two parts of the screens differ, where no widget's properties say so.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::picture::{Change, Picture, Pixel, differing_cells, distance};
use crate::rules::thresholds::layout::LEAST_SHIFT;
use crate::rules::thresholds::screen::{AURA, CORNER, LARGEST_ICON, LEAST_INK, LEGIBLE, LINE, NOTICEABLE};
use crate::state::{Pair, Role, Side};

/// Differing pixels this close to each other are one thing, as the letters of a word are.
const GAP: usize = 6;
const MARGIN: usize = 3;
const MAX_CLUSTERS: usize = 12;
/// Shrunk by this much, a text looks the same however its letters were fitted to the pixels.
const COARSENESS: usize = 4;
const CARET: (usize, RangeInclusive<usize>) = (2, 8..=64);

type Point = (usize, usize);

/// The values are those of `Prop::Screen`. What is transparent in either was not to be compared.
pub fn compare_screens(values: Pair<&str>, role: Role) -> Option<Change> {
    let parts = Pair::new(values.before.split_once(' ')?, values.after.split_once(' ')?);
    let pictures = Pair::new(Picture::decode(parts.before.1)?, Picture::decode(parts.after.1)?);
    let frames = Pair::from_fn(|side| (parts[side].0, pictures[side].width, pictures[side].height));
    if frames.before != frames.after {
        return Some(Change::Redrawn(u64::MAX));
    }
    let difference = Difference::of(pictures);
    let changes = difference.clusters().into_iter().filter_map(|cluster| difference.change_in(&cluster, role));
    changes.max_by_key(|change| match change {
        Change::Reframed => 0,
        Change::Recoloured => 1,
        Change::Redrawn(_) => 2,
        Change::Blank => 3,
    })
}

/// Whether two parts could show one text, drawn by two versions of a font library.
pub fn is_other_smoothing(values: Pair<&str>) -> bool {
    let coarse = values.map(|value| {
        let picture = Picture::decode(value.split_once(' ')?.1)?;
        Some(picture.shrunk(picture.width.div_ceil(COARSENESS), picture.height.div_ceil(COARSENESS)))
    });
    coarse.before.zip(coarse.after).is_some_and(|(old, new)| differing_cells(Pair::new(&old, &new)) == 0)
}

struct Difference {
    pictures: Pair<Picture>,
    /// For each pixel, by how much the two differ.
    amounts: Vec<f32>,
    /// For each pixel, whether it is another widget's.
    holes: Vec<bool>,
}

impl Difference {
    fn of(mut pictures: Pair<Picture>) -> Self {
        let backdrops = pictures.as_ref().map(backdrop);
        let mut amounts = vec![0.0; pictures.before.pixels.len()];
        let is_a_hole = |at: usize| Side::BOTH.iter().any(|side| pictures[*side].pixels[at][3] == 0.0);
        let holes = Vec::from_iter((0..amounts.len()).map(is_a_hole));
        for (at, amount) in amounts.iter_mut().enumerate() {
            if holes[at] {
                Side::BOTH.into_iter().for_each(|side| pictures[side].pixels[at] = backdrops[side]);
            } else {
                *amount = distance(pictures.before.pixels[at], pictures.after.pixels[at]);
            }
        }
        Self { pictures, amounts, holes }
    }

    fn amount(&self, (x, y): Point) -> f32 {
        let Picture { width, height, .. } = self.pictures.before;
        if x < width && y < height { self.amounts[y * width + x] } else { 0.0 }
    }

    /// The largest first.
    fn clusters(&self) -> Vec<Vec<Point>> {
        let width = self.pictures.before.width;
        let mut tiles: BTreeMap<Point, Vec<Point>> = BTreeMap::new();
        for (x, y) in
            (0..self.amounts.len()).map(|at| (at % width, at / width)).filter(|at| self.amount(*at) > NOTICEABLE)
        {
            tiles.entry((x / GAP, y / GAP)).or_default().push((x, y));
        }
        let mut clusters = Vec::new();
        while let Some((first, mut cluster)) = tiles.pop_first() {
            let mut pending = vec![first];
            while let Some((x, y)) = pending.pop() {
                for near in
                    (x.saturating_sub(1)..=x + 1).flat_map(|x| (y.saturating_sub(1)..=y + 1).map(move |y| (x, y)))
                {
                    if let Some(points) = tiles.remove(&near) {
                        cluster.extend(points);
                        pending.push(near);
                    }
                }
            }
            clusters.push(cluster);
        }
        clusters.sort_by_key(|cluster| Reverse(cluster.len()));
        clusters.truncate(MAX_CLUSTERS);
        clusters
    }

    fn change_in(&self, cluster: &[Point], role: Role) -> Option<Change> {
        let (corner, size) = bounds(cluster.iter().copied())?;
        if size.0 <= CARET.0 && CARET.1.contains(&size.1) {
            return None;
        }
        let start = (corner.0.saturating_sub(MARGIN), corner.1.saturating_sub(MARGIN));
        let parts =
            self.pictures.as_ref().map(|picture| cut(picture, start, (size.0 + 2 * MARGIN, size.1 + 2 * MARGIN)));
        let cells = differing_cells(parts.as_ref());
        if cells == 0 || has_only_shifted(parts.as_ref()) {
            return None;
        }
        let is_in_a_corner = |(x, y): Point| {
            let from_edge = |at: usize, start: usize, length: usize| (at - start).min(start + length - 1 - at);
            size.0.min(size.1) > 2 * CORNER
                && from_edge(x, corner.0, size.0).max(from_edge(y, corner.1, size.1)) < CORNER
        };
        let signs = cluster.iter().filter(|at| !self.is_on_a_line(**at) && !is_in_a_corner(**at));
        let least = if role.is_content() { LEAST_INK.0 } else { LEAST_INK.1 };
        if signs.clone().count() < least {
            return (cluster.len() >= LINE.1).then_some(Change::Reframed);
        }
        let is_a_holder = role.is_layout() || role.is_window() || matches!(role, Role::Table | Role::Row | Role::List);
        if is_a_holder && cluster.iter().all(|at| self.is_beside_a_widget(*at)) {
            return Some(Change::Reframed);
        }
        let is_a_command = matches!(role, Role::Button | Role::MenuItem | Role::Menu | Role::Link | Role::Tab);
        if is_a_command && size.0.max(size.1) <= LARGEST_ICON && self.has_a_caption_beside(corner.0..corner.0 + size.0)
        {
            return Some(Change::Reframed);
        }
        let inside = self.pictures.as_ref().map(|picture| {
            let inset = if size.0.min(size.1) > 2 * CORNER { MARGIN } else { 0 };
            cut(picture, (corner.0 + inset, corner.1 + inset), (size.0 - 2 * inset, size.1 - 2 * inset))
        });
        let is_lost = |parts: &Pair<Picture>| {
            let Pair { before, after } = parts.as_ref().map(|part| contrast(part, backdrop(part)));
            before >= LEGIBLE && after < (before / 4.0).max(LEGIBLE.min(before / 3.0))
        };
        Some(match () {
            () if is_lost(&parts) || is_lost(&inside) => Change::Blank,
            () if signs.filter(|at| self.amount(**at) >= LEGIBLE).count() < least => Change::Recoloured,
            () if differing_cells(parts.as_ref().map(ink).as_ref()) == 0 => Change::Recoloured,
            () => Change::Redrawn(cells),
        })
    }

    /// Whether AFTER has much drawn outside some columns, apart from its border.
    fn has_a_caption_beside(&self, columns: Range<usize>) -> bool {
        let (picture, backdrop) = (&self.pictures.after, backdrop(&self.pictures.after));
        let is_inside = |at: usize, size: usize| at > LINE.0 && at + LINE.0 < size;
        let is_beside = |at: &usize| {
            let (x, y) = (at % picture.width, at / picture.width);
            is_inside(x, picture.width) && is_inside(y, picture.height) && !columns.contains(&x)
        };
        let marked =
            (0..picture.pixels.len()).filter(is_beside).filter(|at| distance(picture.pixels[*at], backdrop) > LEGIBLE);
        marked.count() >= LEAST_INK.1
    }

    /// The rim of a part is left out too if the part has moved, so it is no sign of a widget.
    fn is_beside_a_widget(&self, (x, y): Point) -> bool {
        let Picture { width, height, .. } = self.pictures.before;
        let near = |at: usize, size: usize| {
            at.saturating_sub(AURA).max(MARGIN)..(at + AURA + 1).min(size.saturating_sub(MARGIN))
        };
        near(y, height).any(|y| near(x, width).any(|x| self.holes[y * width + x]))
    }

    fn is_on_a_line(&self, (x, y): Point) -> bool {
        let run = |point: &dyn Fn(usize) -> Point, at: usize| {
            let differs = |at: &usize| self.amount(point(*at)) > NOTICEABLE;
            (0..at).rev().take(LINE.1).take_while(differs).count() + (at..).take(LINE.1).take_while(differs).count()
        };
        let (across, down) = (run(&|x| (x, y), x), run(&|y| (x, y), y));
        across.min(down) <= LINE.0 && across.max(down) >= LINE.1
    }
}

/// The top left corner and the size.
fn bounds(points: impl Iterator<Item = Point> + Clone) -> Option<(Point, Point)> {
    let (xs, ys) = (points.clone().map(|point| point.0), points.map(|point| point.1));
    let (left, top) = (xs.clone().min()?, ys.clone().min()?);
    Some(((left, top), (xs.max()? - left + 1, ys.max()? - top + 1)))
}

fn cut(picture: &Picture, (left, top): Point, (width, height): Point) -> Picture {
    let (width, height) = (width.min(picture.width - left), height.min(picture.height - top));
    Picture::from_fn(width, height, |x, y| picture.pixels[(top + y) * picture.width + left + x])
}

/// The commonest colour.
fn backdrop(picture: &Picture) -> Pixel {
    let mut counts: BTreeMap<[u8; 4], usize> = BTreeMap::new();
    for pixel in picture.pixels.iter().filter(|pixel| pixel[3] > 0.0) {
        *counts.entry(pixel.map(|part| part as u8)).or_default() += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map_or([0.0; 4], |(colour, _)| colour.map(f32::from))
}

fn contrast(picture: &Picture, backdrop: Pixel) -> f32 {
    picture.pixels.iter().map(|pixel| distance(*pixel, backdrop)).fold(0.0, f32::max)
}

/// What is drawn on the backdrop, whatever the colours of either.
fn ink(picture: &Picture) -> Picture {
    let backdrop = backdrop(picture);
    let scale = 255.0 / contrast(picture, backdrop).max(NOTICEABLE);
    Picture::from_fn(picture.width, picture.height, |x, y| {
        [scale * distance(picture.pixels[y * picture.width + x], backdrop); 4]
    })
}

/// Whether both show the same, with other margins around it.
fn has_only_shifted(parts: Pair<&Picture>) -> bool {
    let extents = parts.map(|part| {
        let backdrop = backdrop(part);
        let marked = (0..part.pixels.len()).filter(move |at| distance(part.pixels[*at], backdrop) > LEGIBLE);
        bounds(marked.map(|at| (at % part.width, at / part.width)))
    });
    let (Some((old, old_size)), Some((new, new_size))) = (extents.before, extents.after) else { return false };
    let apart = |one: Point, other: Point| one.0.abs_diff(other.0).max(one.1.abs_diff(other.1));
    let size = (old_size.0.min(new_size.0), old_size.1.min(new_size.1));
    apart(old_size, new_size) <= 1
        && (1..LEAST_SHIFT as usize).contains(&apart(old, new))
        && differing_cells(Pair::new(&cut(parts.before, old, size), &cut(parts.after, new, size))) == 0
}

#[cfg(test)]
mod tests {
    use base64::prelude::*;

    use super::*;

    /// The shade that stands for another widget's pixel.
    const HOLE: u8 = 1;

    fn drawn(shade: impl Fn(u32, u32) -> u8) -> String {
        let pixel = |shade: u8| [shade, shade, shade, if shade == HOLE { 0 } else { 255 }];
        let pixels = (0..100 * 60).map(|at| shade(at % 100, at / 100)).flat_map(pixel);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 100, 60);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<_>>()).unwrap();
        format!("0,0 {}", BASE64_STANDARD.encode(file))
    }

    fn is_in_a_cross(x: u32, y: u32) -> bool {
        ((29..32).contains(&x) && (22..39).contains(&y)) || ((29..32).contains(&y) && (22..39).contains(&x))
    }

    fn change(after: impl Fn(u32, u32) -> u8) -> Option<Change> {
        compare_screens(Pair::new(&drawn(|x, y| if is_in_a_cross(x, y) { 0 } else { 255 }), &drawn(after)), Role::Group)
    }

    #[test]
    fn a_margin_and_a_caret_are_no_change() {
        assert_eq!(change(|x, y| if is_in_a_cross(x + 5, y + 2) { 0 } else { 255 }), None);
        assert_eq!(
            change(|x, y| if is_in_a_cross(x, y) || (x == 70 && (10..26).contains(&y)) { 0 } else { 255 }),
            None
        );
    }

    #[test]
    fn what_clings_to_a_widget_is_its_frame() {
        let around = |reach: u32| {
            drawn(move |x, y| match x.abs_diff(50).max(y.abs_diff(30)) {
                0..=8 => HOLE,
                away if away <= 8 + reach => 100,
                _ => 255,
            })
        };
        let loss = |reach| compare_screens(Pair::new(&around(reach), &around(0)), Role::Group);
        assert_eq!([loss(6), loss(14)], [Some(Change::Reframed), Some(Change::Blank)]);
    }

    #[test]
    fn style_is_told_from_content() {
        assert_eq!(change(|x, y| if is_in_a_cross(x, y) || y == 55 { 0 } else { 255 }), Some(Change::Reframed));
        assert_eq!(change(|x, y| if is_in_a_cross(x, y) { 120 } else { 255 }), Some(Change::Recoloured));
        assert_eq!(change(|x, y| if is_in_a_cross(x, y) { 240 } else { 255 }), Some(Change::Blank));
        let tick = change(|x, y| if x.abs_diff(y) < 2 && (22..39).contains(&x) { 0 } else { 255 });
        assert!(matches!(tick, Some(Change::Redrawn(_))), "{tick:?}");
    }
}
