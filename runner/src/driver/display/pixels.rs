//! What is on the screen.

use patchwalk_core::geometry::Rect;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use super::Display;

/// Four bytes a pixel: blue, green, red and an unused one.
pub(in crate::driver) struct Pixels {
    pub area: Rect,
    pub bytes: Vec<u8>,
}

impl Display {
    /// The part of an area that is on the screen.
    pub fn pixels(&self, area: Rect) -> Option<Pixels> {
        let area = area.overlap(self.screen)?;
        let (x, y, width, height) = (area.x as i16, area.y as i16, area.width as u16, area.height as u16);
        let image = self.connection.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, u32::MAX);
        Some(Pixels { area, bytes: image.ok()?.reply().ok()?.data })
    }
}

impl Pixels {
    /// Red, green and blue at a place on the screen.
    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        let start = 4 * ((y - self.area.y as usize) * self.area.width as usize + x - self.area.x as usize);
        [self.bytes[start + 2], self.bytes[start + 1], self.bytes[start]]
    }

    /// A PNG file that has one pixel for each square of `scale` pixels across.
    pub fn png(&self, scale: usize) -> Option<Vec<u8>> {
        let (width, height) = (self.area.width as usize / scale, self.area.height as usize / scale);
        let mut sums = vec![0_usize; 3 * width * height];
        for (y, row) in self.bytes.chunks(4 * self.area.width as usize).take(height * scale).enumerate() {
            for (x, pixel) in row.as_chunks::<4>().0.iter().take(width * scale).enumerate() {
                let start = 3 * (y / scale * width + x / scale);
                (sums[start], sums[start + 1], sums[start + 2]) = (
                    sums[start] + pixel[2] as usize,
                    sums[start + 1] + pixel[1] as usize,
                    sums[start + 2] + pixel[0] as usize,
                );
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let means = Vec::from_iter(sums.into_iter().map(|sum| (sum / (scale * scale)) as u8));
        encoder.write_header().ok()?.write_image_data(&means).ok()?;
        Some(file)
    }
}
