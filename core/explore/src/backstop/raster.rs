//! Screens as pixels.

use std::borrow::Cow;
use std::io::Cursor;
use std::ops::Range;

use base64::prelude::*;

use crate::geometry::Rect;
use crate::screen::{Capture, Encoded};

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Frame {
    pub fn of(rect: Rect) -> Self {
        let (left, top) = (rect.x.round() as i32, rect.y.round() as i32);
        Self {
            left,
            top,
            right: left.saturating_add(rect.width.round() as i32),
            bottom: top.saturating_add(rect.height.round() as i32),
        }
    }

    pub fn size(self) -> (i32, i32) {
        (self.right.saturating_sub(self.left).max(0), self.bottom.saturating_sub(self.top).max(0))
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn padded(self, by: i32) -> Self {
        Self {
            left: self.left.saturating_sub(by),
            top: self.top.saturating_sub(by),
            right: self.right.saturating_add(by),
            bottom: self.bottom.saturating_add(by),
        }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The number of a point of the screen among this frame's, row by row.
    pub fn index(self, (x, y): (i32, i32)) -> Option<usize> {
        let is_inside = (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y);
        is_inside.then(|| ((y - self.top) * (self.right - self.left) + x - self.left) as usize)
    }
}

pub struct Raster<'a> {
    pub frame: Frame,
    bytes: Cow<'a, [u8]>,
    /// Bytes a pixel, and where its red, green and blue are among them.
    layout: (usize, [usize; 3]),
}

impl<'a> Raster<'a> {
    pub fn decode(capture: &'a Capture) -> Option<Self> {
        let frame = Frame::of(capture.area);
        let (bytes, layout): (Cow<'_, [u8]>, _) = match &capture.pixels {
            Encoded::Bgrx(bytes) => (bytes.into(), (4, [2, 1, 0])),
            Encoded::Png(file) => {
                let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
                let mut bytes = vec![0; reader.output_buffer_size()?];
                let samples = reader.next_frame(&mut bytes).ok()?.color_type.samples();
                (bytes.into(), (samples, [0, 1, 2]))
            }
        };
        let (width, height) = frame.size();
        (layout.0 >= 3 && bytes.len() == layout.0 * width as usize * height as usize).then_some(Self {
            frame,
            bytes,
            layout,
        })
    }

    /// The pixel that has a number in the frame.
    /// From the first row of the screen in which the two differ to the last.
    pub fn rows_unlike(&self, other: &Self) -> Range<i32> {
        let (frame, length) = (self.frame, self.bytes.len() / self.frame.size().1.max(1) as usize);
        if frame != other.frame || self.bytes.len() != other.bytes.len() {
            return i32::MIN..i32::MAX;
        }
        let rows = self.bytes.chunks(length.max(1)).zip(other.bytes.chunks(length.max(1))).zip(frame.top..frame.bottom);
        let mut unlike = rows.filter(|((own, their), _)| own != their).map(|(_, row)| row);
        let first = unlike.next().unwrap_or_default();
        first..unlike.next_back().unwrap_or(first) + 1
    }

    pub fn at(&self, index: usize) -> [u8; 3] {
        self.layout.1.map(|part| self.bytes[index * self.layout.0 + part])
    }
}

/// A PNG file in Base64, which is transparent where there is no pixel.
pub fn encode(width: i32, height: i32, pixel: impl Fn(i32, i32) -> Option<[u8; 3]>) -> Option<String> {
    let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let bytes = Vec::from_iter(
        points.flat_map(|(x, y)| pixel(x, y).map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX])),
    );
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().ok()?.write_image_data(&bytes).ok()?;
    Some(BASE64_STANDARD.encode(file))
}
