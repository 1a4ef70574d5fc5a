//! Whether two pictures of one widget show the same thing, however their edges were smoothed.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::state::{Pair, Side};

/// Drivers send nothing larger than a screen, so a bundle with more is not to be trusted with memory.
const MAX_PIXELS: usize = 2048 * 2048;
const TILE: usize = 8;
/// Differences are located on a grid of this many cells each way.
pub const GRID: usize = 8;
/// Out of 255, after blurring: by how much one pixel of a tile must differ, or the tile as a whole.
const PIXEL_TOLERANCE: f32 = 48.0;
const TILE_TOLERANCE: f32 = 14.0;
const LENIENCY: f32 = 1.7;
const SHIFTS: [f32; 5] = [0.0, -0.5, 0.5, -1.0, 1.0];
/// Pictures of different sizes are compared at this size.
const COARSE_SIZE: usize = 16;
const CARET_WIDTH: usize = 2;
const CARET_HEIGHTS: std::ops::RangeInclusive<usize> = 8..=48;

/// Red, green and blue, each multiplied by the opacity that follows them.
pub(super) type Pixel = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// AFTER shows one colour all over, or nothing.
    Blank,
    /// The same shape in other colours.
    Recoloured,
    /// Only borders, rules, corners, or an icon beside a caption differ.
    Reframed,
    /// It has a bit for each cell of the grid in which something differs, row by row.
    Redrawn(u64),
}

#[derive(Clone)]
pub(super) struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

/// How AFTER's picture differs from BEFORE's, which both are values of `Prop::Pixels`.
pub fn compare(values: Pair<&str>) -> Option<Change> {
    let before = Picture::decode(values.before)?;
    if values.after.is_empty() {
        return (!before.is_blank()).then_some(Change::Blank);
    }
    let after = Picture::decode(values.after)?;
    if after.is_blank() && !before.is_blank() && !is_caret(&before, &after) {
        return Some(Change::Blank);
    }
    let (width, height) = (before.width.min(after.width), before.height.min(after.height));
    let mut both = Pair::new(&before, &after).map(|picture| picture.cropped(width, height));
    let mut cells = differing_cells(both.as_ref());
    // What has more or less room may stay in its corner, or be stretched; and a driver may have halved one picture.
    if (before.width, before.height) != (after.width, after.height)
        && (cells != 0 || !before.is_blank_beyond(width, height))
    {
        let (wider, higher) = (before.width.max(after.width), before.height.max(after.height));
        let is_halved =
            (1..8).any(|times| (wider >> times).abs_diff(width) <= 1 && (higher >> times).abs_diff(height) <= 1);
        let size = |least: usize| if is_halved { least.div_ceil(2) } else { least.min(COARSE_SIZE) };
        both = Pair::new(&before, &after).map(|picture| picture.shrunk(size(width), size(height)));
        cells = differing_cells(both.as_ref());
    }
    if cells == 0 || is_caret(&both.before, &both.after) {
        return None;
    }
    let shapes = both.map(Picture::silhouette);
    let keeps_shape = !shapes.before.is_blank() && differing_cells(shapes.as_ref()) == 0;
    Some(if keeps_shape { Change::Recoloured } else { Change::Redrawn(cells) })
}

/// Whether a value of `Prop::Pixels` is more than one colour all over.
pub fn shows_something(value: &str) -> bool {
    Picture::decode(value).is_some_and(|picture| !picture.is_blank())
}

impl Picture {
    pub fn decode(text: &str) -> Option<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(STANDARD.decode(text).ok()?));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().ok()?;
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        if width.checked_mul(height)? > MAX_PIXELS || reader.output_color_type().0 != png::ColorType::Rgba {
            return None;
        }
        let mut bytes = vec![0; reader.output_buffer_size()?];
        reader.next_frame(&mut bytes).ok()?;
        let pixel = |[red, green, blue, opacity]: Pixel| {
            [red * opacity / 255.0, green * opacity / 255.0, blue * opacity / 255.0, opacity]
        };
        Some(Self { width, height, pixels: bytes.as_chunks().0.iter().map(|own| pixel(own.map(f32::from))).collect() })
    }

    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Self {
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| pixel(x, y)).collect();
        Self { width, height, pixels }
    }

    /// Beyond its edges, a picture goes on as it ended.
    fn at(&self, x: isize, y: isize) -> Pixel {
        let within = |place: isize, size: usize| (place.max(0) as usize).min(size - 1);
        self.pixels[within(y, self.height) * self.width + within(x, self.width)]
    }

    fn between(&self, x: f32, y: f32) -> Pixel {
        let [left, right, top, bottom] = [x.floor(), x.ceil(), y.floor(), y.ceil()].map(|edge| edge as isize);
        mean([self.at(left, top), self.at(right, top), self.at(left, bottom), self.at(right, bottom)])
    }

    /// Whether a colour lies between those of a place and its neighbours.
    pub fn has_nearby(&self, pixel: Pixel, x: usize, y: usize) -> bool {
        let around = [-1, 0, 1].map(|down| [-1, 0, 1].map(|right| self.at(x as isize + right, y as isize + down)));
        (0..pixel.len()).all(|part| {
            let values = || around.as_flattened().iter().map(|near| near[part]);
            values().any(|near| near <= pixel[part] + TILE_TOLERANCE)
                && values().any(|near| near >= pixel[part] - TILE_TOLERANCE)
        })
    }

    fn is_blank(&self) -> bool {
        self.is_blank_beyond(0, 0)
    }

    fn is_blank_beyond(&self, width: usize, height: usize) -> bool {
        let beyond = (0..self.pixels.len()).filter(|at| at % self.width >= width || at / self.width >= height);
        beyond
            .map(|at| self.pixels[at])
            .all(|pixel| distance(pixel, self.pixels[self.pixels.len() - 1]) <= TILE_TOLERANCE)
    }

    fn cropped(&self, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| self.pixels[y * self.width + x])
    }

    pub fn shrunk(&self, width: usize, height: usize) -> Self {
        let span = |place: usize, own: usize, new: usize| place * own / new..(place + 1) * own / new;
        Self::from_fn(width, height, |x, y| {
            let rows = span(y, self.height, height).map(|row| &self.pixels[row * self.width..]);
            mean(rows.flat_map(|row| &row[span(x, self.width, width)]).copied())
        })
    }

    fn silhouette(self) -> Self {
        Self { pixels: self.pixels.into_iter().map(|pixel| [pixel[3]; 4]).collect(), ..self }
    }

    fn blurred(&self) -> Self {
        let along = |picture: &Self, (right, down): (isize, isize)| {
            Self::from_fn(self.width, self.height, |x, y| {
                mean([-1, 0, 0, 1].map(|step| picture.at(x as isize + step * right, y as isize + step * down)))
            })
        };
        along(&along(self, (1, 0)), (0, 1))
    }
}

fn mean(pixels: impl IntoIterator<Item = Pixel>) -> Pixel {
    let add =
        |(sum, count): (Pixel, f32), pixel: Pixel| (std::array::from_fn(|part| sum[part] + pixel[part]), count + 1.0);
    let (sum, count) = pixels.into_iter().fold(([0.0; 4], 0.0), add);
    sum.map(|part| part / count)
}

pub(super) fn distance(one: Pixel, other: Pixel) -> f32 {
    one.iter().zip(other).map(|(own, their)| (own - their).abs()).fold(0.0, f32::max)
}

/// A tile differs if no shift of up to a pixel makes it alike. Letters may each shift their own way, so a tile that
/// comes close is alike too if each of its pixels is found nearby.
pub(super) fn differing_cells(pictures: Pair<&Picture>) -> u64 {
    let (Pair { before, after }, mut cells) = (pictures.map(Picture::blurred), 0);
    let (width, height) = (before.width, before.height);
    for (left, top) in (0..height).step_by(TILE).flat_map(|y| (0..width).step_by(TILE).map(move |x| (x, y))) {
        let cell = 1 << (top * GRID / height * GRID + left * GRID / width);
        let places =
            || (top..(top + TILE).min(height)).flat_map(|y| (left..(left + TILE).min(width)).map(move |x| (x, y)));
        let fits_at_some_shift = |leniency: f32| {
            SHIFTS.into_iter().flat_map(|down| SHIFTS.map(|right| (right, down))).any(|(right, down)| {
                let old = |(x, y): (usize, usize)| before.pixels[y * width + x];
                let new = |(x, y): (usize, usize)| after.between(x as f32 + right, y as f32 + down);
                places().all(|place| distance(old(place), new(place)) <= leniency * PIXEL_TOLERANCE)
                    && distance(mean(places().map(old)), mean(places().map(new))) <= leniency * TILE_TOLERANCE
            })
        };
        let is_equal = || places().map(|(x, y)| y * width + x).all(|at| before.pixels[at] == after.pixels[at]);
        let is_found_nearby = |(x, y): (usize, usize)| {
            Side::BOTH.iter().all(|side| pictures[side.other()].has_nearby(pictures[*side].pixels[y * width + x], x, y))
        };
        let is_alike =
            || is_equal() || fits_at_some_shift(1.0) || (places().all(is_found_nearby) && fits_at_some_shift(LENIENCY));
        if cells & cell == 0 && !is_alike() {
            cells |= cell;
        }
    }
    cells
}

/// Whether all that differs is one thin upright line, in a picture that is too large for an icon.
fn is_caret(before: &Picture, after: &Picture) -> bool {
    let differs = |at: &usize| distance(before.pixels[*at], after.pixels[*at]) > TILE_TOLERANCE;
    let extent = |place: &dyn Fn(usize) -> usize| {
        let places = || (0..before.pixels.len()).filter(differs).map(place);
        places().max().zip(places().min()).map_or(0, |(last, first)| last - first + 1)
    };
    (before.width, before.height) == (after.width, after.height)
        && before.width > *CARET_HEIGHTS.end()
        && extent(&|at| at % before.width) <= CARET_WIDTH
        && CARET_HEIGHTS.contains(&extent(&|at| at / before.width))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black on nothing, as opaque at each pixel as `ink` says.
    fn drawn(size: u32, colour: u8, ink: impl Fn(u32, u32) -> f32) -> String {
        let pixels = (0..size * size).flat_map(|at| [colour, 0, 0, (255.0 * ink(at % size, at / size)) as u8]);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, size, size);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<_>>()).unwrap();
        STANDARD.encode(file)
    }

    fn cross(x: u32, y: u32) -> f32 {
        f32::from((x == 20 && (10..30).contains(&y)) || (y == 20 && (10..30).contains(&x)))
    }

    fn change(after: &str) -> Option<Change> {
        compare(Pair::new(&drawn(64, 0, cross), after))
    }

    #[test]
    fn smoothing_and_small_shifts_are_no_change() {
        assert_eq!(change(&drawn(64, 0, |x, y| (cross(x, y) + cross(x + 1, y)) / 2.0)), None);
        assert_eq!(change(&drawn(64, 0, |x, y| cross(x + 1, y + 1))), None);
        assert_eq!(change(&drawn(64, 0, |x, y| cross(x, y).max(0.3 * f32::from(x == 5 && y == 5)))), None);
    }

    #[test]
    fn a_caret_is_no_change() {
        assert_eq!(change(&drawn(64, 0, |x, y| cross(x, y).max(f32::from(x == 50 && (30..45).contains(&y))))), None);
    }

    #[test]
    fn more_room_is_no_change() {
        assert_eq!(change(&drawn(80, 0, cross)), None);
        assert_eq!(change(&drawn(128, 0, |x, y| cross(x / 2, y / 2))), None);
    }

    #[test]
    fn less_room_is_a_change_if_something_is_cut_off() {
        let with_legend = drawn(64, 0, |x, y| cross(x, y).max(f32::from(x > 48 && (10..30).contains(&y))));
        assert!(compare(Pair::new(&with_legend, &drawn(40, 0, cross))).is_some());
        assert_eq!(change(&drawn(40, 0, cross)), None);
    }

    #[test]
    fn one_short_stroke_is_located() {
        let marked = drawn(64, 0, |x, y| cross(x, y).max(f32::from(y == 60 && (58..62).contains(&x))));
        assert_eq!(change(&marked), Some(Change::Redrawn(1 << 63)));
    }

    #[test]
    fn blank_and_recoloured() {
        assert_eq!(change(""), Some(Change::Blank));
        assert_eq!(change(&drawn(1, 0, |_, _| 0.0)), Some(Change::Blank));
        assert_eq!(change(&drawn(64, 255, cross)), Some(Change::Recoloured));
    }

    #[test]
    fn what_cannot_be_read_says_nothing() {
        assert_eq!(change("?"), None);
        assert_eq!(change(&drawn(64, 0, cross)[..40]), None);
    }
}
