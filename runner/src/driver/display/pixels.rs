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

    /// A PNG file that has one pixel for each square of `scale` pixels across, with `backdrop` taken out from under it.
    pub fn png(&self, scale: usize, backdrop: Option<[u8; 3]>) -> Option<Vec<u8>> {
        let (width, height) = (self.area.width as usize / scale, self.area.height as usize / scale);
        let mut sums = vec![[0_usize; 3]; width * height];
        for (y, row) in self.bytes.chunks(4 * self.area.width as usize).take(height * scale).enumerate() {
            for (x, &[blue, green, red, _]) in row.as_chunks().0.iter().take(width * scale).enumerate() {
                let sum = &mut sums[y / scale * width + x / scale];
                *sum = [sum[0] + red as usize, sum[1] + green as usize, sum[2] + blue as usize];
            }
        }
        let pixel = |sum: [usize; 3]| {
            let [red, green, blue] = sum.map(|part| (part / (scale * scale)) as u8);
            backdrop.map_or([red, green, blue, u8::MAX], |backdrop| lifted([red, green, blue], backdrop))
        };
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .ok()?
            .write_image_data(Vec::from_iter(sums.into_iter().map(pixel)).as_flattened())
            .ok()?;
        Some(file)
    }
}

/// The thinnest paint that gives a colour on a backdrop. So a smoothed edge is the same on any backdrop.
fn lifted(colour: [u8; 3], backdrop: [u8; 3]) -> [u8; 4] {
    if colour == backdrop {
        return [0; 4];
    }
    let parts = [0, 1, 2].map(|part| (f32::from(colour[part]), f32::from(backdrop[part])));
    // On a backdrop that is nearly white, a shade lighter is not opaque white.
    let opacity =
        |(own, under): (f32, f32)| (own - under).abs() / if own < under { under } else { 255.0 - under }.max(128.0);
    let opacity = parts.map(opacity).into_iter().fold(0.0, f32::max);
    let [red, green, blue] = parts.map(|(own, under)| (under + (own - under) / opacity) as u8);
    [red, green, blue, (255.0 * opacity) as u8]
}
