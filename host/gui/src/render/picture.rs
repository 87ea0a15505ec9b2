//! An opaque picture in memory, and its PNG file.

use agon_base::{Error, Result};

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Red, green and blue for each pixel, a row after another from the top.
    pub rgb: Vec<u8>,
}

impl Picture {
    pub fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours and repeated letters pack best, and fastest, with no filter.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(Error::host)?;
        writer.write_image_data(&self.rgb).map_err(Error::host)?;
        writer.finish().map_err(Error::host)?;
        Ok(bytes)
    }

    /// Without the blank at its right and bottom, but for a `margin`.
    pub(super) fn trimmed(&self, margin: usize) -> Self {
        let blank = &self.rgb[..3];
        let inked_width =
            |y: usize| Some(self.row(y).chunks(3).rposition(|pixel| pixel != blank)? + 1);
        let widths: Vec<Option<usize>> = (0..self.height).map(inked_width).collect();
        let width = (widths.iter().flatten().max().unwrap_or(&1) + margin).min(self.width);
        let height =
            (widths.iter().rposition(Option::is_some).unwrap_or(0) + 1 + margin).min(self.height);
        let rows: Vec<&[u8]> = (0..height).map(|y| &self.row(y)[..3 * width]).collect();
        Self { width, height, rgb: rows.concat() }
    }

    pub(super) fn row(&self, y: usize) -> &[u8] {
        &self.rgb[3 * y * self.width..3 * (y + 1) * self.width]
    }
}
