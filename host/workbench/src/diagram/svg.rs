//! A diagram as SVG. Its words stay text, which can be searched and edited.

use kurbo::{BezPath, PathEl, Point, Size};
use svg::node::element::{Element, Path, Rectangle, Text, Title};
use svg::{Document, Node};

use super::figures::{BORDER, DASHES, Figure, INK, PAPER, Rgb};
use super::lettering;

pub fn svg(title: &str, size: Size, figures: &[Figure]) -> String {
    let [width, height] = [size.width, size.height].map(|side| (side + 2.0 * BORDER).ceil());
    let paper = Rectangle::new().set("x", -BORDER).set("y", -BORDER).set("fill", hex(PAPER));
    let mut document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (-BORDER, -BORDER, width, height))
        .set("font-family", "Inter, Helvetica, Arial, sans-serif")
        .add(Title::new(allowed_in_xml(title)))
        .add(paper.set("width", width).set("height", height));
    for figure in figures {
        document.append(element(figure));
    }
    format!("{document}\n")
}

/// A plain `Element`, since a `Text` is written with line breaks around its words.
fn element(figure: &Figure) -> Element {
    match figure {
        Figure::Area { path, color } => outline(path).set("fill", hex(*color)).into(),
        Figure::Line { path, width, is_dashed } => {
            let line = outline(path).set("fill", "none").set("stroke", hex(INK));
            let line = line.set("stroke-width", *width);
            if *is_dashed { line.set("stroke-dasharray", DASHES.to_vec()) } else { line }.into()
        }
        Figure::Text { baseline_start, words, size } => Text::new(allowed_in_xml(words))
            .set("x", short(baseline_start.x))
            .set("y", short(baseline_start.y))
            .set("font-size", *size)
            .set("fill", hex(INK))
            // A reader that has another font fits the words to the same room.
            .set("textLength", short(lettering::width(words, *size)))
            .set("lengthAdjust", "spacingAndGlyphs")
            .into(),
    }
}

fn outline(path: &BezPath) -> Path {
    let round = |point: Point| Point::new(short(point.x), short(point.y));
    let rounded = path.iter().map(|element| match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(round(to)),
        PathEl::LineTo(to) => PathEl::LineTo(round(to)),
        PathEl::QuadTo(control, to) => PathEl::QuadTo(round(control), round(to)),
        PathEl::CurveTo(first, second, to) => {
            PathEl::CurveTo(round(first), round(second), round(to))
        }
        PathEl::ClosePath => PathEl::ClosePath,
    });
    Path::new().set("d", rounded.collect::<BezPath>().to_svg())
}

fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// No escape can write these two. A `Graph` has already replaced control characters.
fn allowed_in_xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
