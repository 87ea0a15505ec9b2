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

    pub(super) fn row(&self, y: usize) -> &[u8] {
        &self.rgb[3 * y * self.width..3 * (y + 1) * self.width]
    }
}
