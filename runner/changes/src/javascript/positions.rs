//! The parser counts bytes. Runtimes and source maps count UTF-16 units.

pub(super) struct Positions {
    /// Where each character of several bytes ends, and by how much the bytes then outnumber the units.
    excess: Vec<(u32, u32)>,
    line_starts: Vec<u32>,
}

impl Positions {
    pub fn new(source: &str) -> Self {
        let (mut excess, mut line_starts, mut total) = (Vec::new(), vec![0], 0);
        for (offset, letter) in source.char_indices() {
            let end = (offset + letter.len_utf8()) as u32;
            if letter == '\n' {
                line_starts.push(end);
            } else if !letter.is_ascii() {
                total += (letter.len_utf8() - letter.len_utf16()) as u32;
                excess.push((end, total));
            }
        }
        Self { excess, line_starts }
    }

    pub fn units(&self, offset: u32) -> u32 {
        let earlier = &self.excess[..self.excess.partition_point(|(end, _)| *end <= offset)];
        offset - earlier.last().map_or(0, |(_, total)| *total)
    }

    pub fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let line = self.line_starts.partition_point(|start| *start <= offset) - 1;
        (line as u32, self.units(offset) - self.units(self.line_starts[line]))
    }
}
