//! Rectangles and text on pixels, with no display.

use ab_glyph::{Font, FontRef, ScaleFont, point};

pub type Rgb = [u8; 3];

pub struct Canvas {
    width: u32,
    height: u32,
    pixels: Vec<Rgb>,
    font: FontRef<'static>,
}

impl Canvas {
    pub fn new(width: u32, height: u32, background: Rgb) -> Self {
        let font = FontRef::try_from_slice(damascene_fonts_inter::INTER_VARIABLE);
        let pixels = vec![background; (width * height) as usize];
        Self { width, height, pixels, font: font.expect("the bundled font is sound") }
    }

    pub fn fill(&mut self, (left, top): (u32, u32), (width, height): (u32, u32), color: Rgb) {
        for y in top..top + height {
            (left..left + width).for_each(|x| self.blend(x, y, color, 1.0));
        }
    }

    /// Writes from `left` along a baseline, and returns where the text ends.
    pub fn text(&mut self, (left, baseline): (u32, u32), size: f32, color: Rgb, text: &str) -> u32 {
        let font = self.font.clone().into_scaled(size);
        let mut caret = left as f32;
        for mut glyph in text.chars().map(|c| font.scaled_glyph(c)) {
            glyph.position = point(caret, baseline as f32);
            caret += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                let (left, top) = (corner.x as u32, corner.y as u32);
                outline.draw(|x, y, coverage| self.blend(left + x, top + y, color, coverage));
            }
        }
        caret.ceil() as u32
    }

    pub fn into_png(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        });
        written.expect("the pixels fit the header, and memory takes any write");
        bytes
    }

    fn blend(&mut self, x: u32, y: u32, color: Rgb, coverage: f32) {
        if x < self.width && y < self.height {
            let pixel = &mut self.pixels[(y * self.width + x) as usize];
            for (old, new) in pixel.iter_mut().zip(color) {
                let (from, to) = (f32::from(*old), f32::from(new));
                *old = (from + (to - from) * coverage.min(1.0)).round() as u8;
            }
        }
    }
}
