//! Measures and outlines text in the window's font, with no display.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, OutlineCurve};
use kurbo::{Affine, BezPath, Point};

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(damascene_fonts_inter::INTER_VARIABLE)
        .expect("the bundled font is sound")
});

fn units_per_em() -> f64 {
    f64::from(FONT.units_per_em().expect("the bundled font is sound"))
}

/// In ems. A letter that the font lacks gets a whole one, which is room for most scripts.
fn advance(letter: char) -> f64 {
    let glyph = FONT.glyph_id(letter);
    if glyph.0 == 0 { 1.0 } else { f64::from(FONT.h_advance_unscaled(glyph)) / units_per_em() }
}

pub fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

/// Breaks between words. A word that is wider than `most_width` has a line to itself.
pub fn wrap(text: &str, size: f64, most_width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= most_width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The shape of a line of text whose baseline begins at `start`.
pub fn outline(text: &str, size: f64, start: Point) -> BezPath {
    let (mut path, mut caret) = (BezPath::new(), start);
    let scale = size / units_per_em();
    for letter in text.chars() {
        let mut shape = outline_of_letter(letter);
        let upright = Affine::scale_non_uniform(scale, -scale);
        shape.apply_affine(upright.then_translate(caret.to_vec2()));
        path.extend(shape);
        caret.x += advance(letter) * size;
    }
    path
}

fn outline_of_letter(letter: char) -> BezPath {
    let point = |at: ab_glyph::Point| Point::new(at.x.into(), at.y.into());
    let curves = FONT.outline(FONT.glyph_id(letter)).map(|outline| outline.curves);
    let (mut path, mut pen) = (BezPath::new(), None);
    for curve in curves.unwrap_or_default() {
        let (OutlineCurve::Line(start, end)
        | OutlineCurve::Quad(start, _, end)
        | OutlineCurve::Cubic(start, _, _, end)) = curve;
        if pen.replace(end) != Some(start) {
            path.move_to(point(start));
        }
        match curve {
            OutlineCurve::Line(..) => path.line_to(point(end)),
            OutlineCurve::Quad(_, control, _) => path.quad_to(point(control), point(end)),
            OutlineCurve::Cubic(_, first, second, _) => {
                path.curve_to(point(first), point(second), point(end));
            }
        }
    }
    path
}
