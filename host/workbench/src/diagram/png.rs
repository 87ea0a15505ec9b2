//! A diagram as PNG, drawn with no display.

use agon_base::{Error, Result};
use kurbo::{Affine, Rect, Size, Stroke};
use vello_cpu::color::{OpaqueColor, Srgb};
use vello_cpu::{Pixmap, RenderContext, Resources};

use super::figures::{BORDER, DASHES, Figure, INK, PAPER, Rgb};
use super::lettering;

/// Pixels for each of the SVG's, which is sharp enough for print.
const SCALE: f64 = 3.0;
/// A larger picture is drawn at a smaller scale.
const MOST_PIXELS: f64 = 16e6;
const LONGEST_SIDE: f64 = 16_000.0;

pub fn png(size: Size, figures: &[Figure]) -> Result<Vec<u8>> {
    let whole = size + Size::new(2.0 * BORDER, 2.0 * BORDER);
    let scale = SCALE.min((MOST_PIXELS / whole.area()).sqrt()).min(LONGEST_SIDE / whole.max_side());
    let pixels = (whole * scale).ceil();
    let (width, height) = (pixels.width as u16, pixels.height as u16);

    let mut canvas = RenderContext::new(width, height);
    canvas.set_paint(paint(PAPER));
    canvas.fill_rect(&Rect::ZERO.with_size(pixels));
    canvas.set_transform(Affine::translate((BORDER, BORDER)).then_scale(scale));
    for figure in figures {
        draw(&mut canvas, figure);
    }
    canvas.flush();
    let mut picture = Pixmap::new(width, height);
    canvas.render(&mut picture, &mut Resources::new());
    picture.into_png().map_err(Error::host)
}

fn draw(canvas: &mut RenderContext, figure: &Figure) {
    match figure {
        Figure::Area { path, color } => {
            canvas.set_paint(paint(*color));
            canvas.fill_path(path);
        }
        Figure::Line { path, width, is_dashed } => {
            let stroke = Stroke::new(*width);
            canvas.set_stroke(if *is_dashed { stroke.with_dashes(0.0, DASHES) } else { stroke });
            canvas.set_paint(paint(INK));
            canvas.stroke_path(path);
        }
        Figure::Text { baseline_start, words, size } => {
            canvas.set_paint(paint(INK));
            canvas.fill_path(&lettering::outline(words, *size, *baseline_start));
        }
    }
}

fn paint([red, green, blue]: Rgb) -> vello_cpu::color::AlphaColor<Srgb> {
    OpaqueColor::from_rgb8(red, green, blue).with_alpha(1.0)
}
