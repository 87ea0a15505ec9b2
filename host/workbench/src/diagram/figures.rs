//! A diagram as it is printed, dark on white. The SVG and the PNG draw the same list.

use kurbo::{BezPath, Circle, Point, Rect, Shape};

use super::graph::Graph;
use super::layout::{LABEL_SIZE, Layout, NAME_SIZE, STATE_CORNER};
use super::lettering;

pub type Rgb = [u8; 3];

pub const INK: Rgb = [0x22, 0x28, 0x31];
pub const PAPER: Rgb = [0xff; 3];
/// Round the whole picture.
pub const BORDER: f64 = 10.0;
/// The lengths of a dash and of the gap after it.
pub const DASHES: [f64; 2] = [4.0, 3.0];
const TOLERANCE: f64 = 0.05;

pub enum Figure {
    Area { path: BezPath, color: Rgb },
    Line { path: BezPath, width: f64, is_dashed: bool },
    Text { baseline_start: Point, words: String, size: f64 },
}

/// From the back to the front.
pub fn figures(graph: &Graph, layout: &Layout) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (node, frame) in graph.nodes.iter().zip(&layout.frames) {
        if let Some(frame) = frame {
            let path = rounded(*frame);
            figures.push(Figure::Area { path: path.clone(), color: tint(node.color, 0.08) });
            figures.push(Figure::Line { path, width: 0.7, is_dashed: false });
        }
    }
    for arrow in &layout.arrows {
        figures.push(Figure::Line { path: joined(&arrow.points), width: 1.0, is_dashed: false });
        figures.push(Figure::Area { path: joined(&arrow.head()), color: INK });
        if arrow.transitions.is_empty() {
            let path = Circle::new(arrow.points[0], 3.5).to_path(TOLERANCE);
            figures.push(Figure::Area { path, color: INK });
        }
    }
    for (node, &state) in graph.nodes.iter().zip(&layout.states) {
        let path = rounded(state);
        figures.push(Figure::Area { path: path.clone(), color: tint(node.color, 0.35) });
        figures.push(Figure::Line { path, width: 1.2, is_dashed: node.color.is_none() });
        figures.push(text_in(state, &node.name, NAME_SIZE));
    }
    figures.extend(layout.labels.iter().map(|line| text_in(line.place, &line.text, LABEL_SIZE)));
    figures
}

/// A state's colour, paled so that ink can be read on it.
fn tint(color: Option<[u8; 4]>, strength: f32) -> Rgb {
    let [red, green, blue, _] = color.unwrap_or([0xff; 4]);
    [red, green, blue].map(|part| 0xff - (f32::from(0xff - part) * strength) as u8)
}

fn rounded(place: Rect) -> BezPath {
    place.to_rounded_rect(STATE_CORNER).to_path(TOLERANCE)
}

fn joined(points: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(points[0]);
    for &point in &points[1..] {
        path.line_to(point);
    }
    path
}

fn text_in(place: Rect, words: &str, size: f64) -> Figure {
    let Point { x, y } = place.center();
    let baseline_start = Point::new(x - lettering::width(words, size) / 2.0, y + 0.35 * size);
    Figure::Text { baseline_start, words: words.to_owned(), size }
}
