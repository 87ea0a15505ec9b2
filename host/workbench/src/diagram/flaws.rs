//! What a layout promises, as a check. The tests here and those of the bundled agents share it.

use kurbo::{Line, Point, Rect};

use super::graph::Graph;
use super::layout::Layout;

/// Shapes that share no more than this only touch.
const TOUCH: f64 = 0.01;

/// A line for each broken promise.
pub fn flaws(graph: &Graph, layout: &Layout) -> Vec<String> {
    let states = graph.nodes.iter().map(|node| &node.name).zip(layout.states.iter().copied());
    let labels = layout.labels.iter().map(|line| (&line.text, line.place));
    let places: Vec<(&String, Rect)> =
        states.chain(labels).map(|(text, place)| (text, place.inset(-TOUCH))).collect();

    let mut flaws = Vec::new();
    for (index, &(text, place)) in places.iter().enumerate() {
        if !layout.size.to_rect().contains_rect(place) {
            flaws.push(format!("`{text}` is outside the picture"));
        }
        for (other, _) in places[..index].iter().filter(|(_, other)| other.overlaps(place)) {
            flaws.push(format!("`{text}` overlaps `{other}`"));
        }
        if layout.arrows.iter().any(|arrow| crosses(&arrow.points, place)) {
            flaws.push(format!("an arrow runs through `{text}`"));
        }
        let is_cut_by = |frame: &Rect| frame.overlaps(place) && !frame.contains_rect(place);
        if layout.frames.iter().flatten().any(is_cut_by) {
            flaws.push(format!("a frame runs through `{text}`"));
        }
    }
    flaws.extend(misplaced_states(graph, layout));
    flaws.extend((0..graph.edges.len()).filter_map(|edge| flaw_of_transition(graph, layout, edge)));
    flaws
}

fn crosses(points: &[Point], place: Rect) -> bool {
    let corners =
        [(place.x0, place.y0), (place.x1, place.y0), (place.x1, place.y1), (place.x0, place.y1)];
    let side_of = |line: Line, corner: Point| (line.p1 - line.p0).cross(corner - line.p0);
    points.windows(2).map(|pair| Line::new(pair[0], pair[1])).any(|line| {
        let sides = corners.map(|corner| side_of(line, corner.into()));
        Rect::from_points(line.p0, line.p1).overlaps(place)
            && sides.iter().any(|&side| side > 0.0)
            && sides.iter().any(|&side| side < 0.0)
    })
}

fn misplaced_states(graph: &Graph, layout: &Layout) -> Vec<String> {
    let mut flaws = Vec::new();
    for parent in (0..graph.nodes.len()).filter(|&node| graph.is_group(node)) {
        for (node, &state) in layout.states.iter().enumerate() {
            let is_framed = layout.frames[parent].is_some_and(|frame| frame.contains_rect(state));
            if is_framed != graph.contains(parent, node) {
                flaws.push(format!("state {node} is on the wrong side of frame {parent}"));
            }
        }
    }
    flaws
}

fn flaw_of_transition(graph: &Graph, layout: &Layout, index: usize) -> Option<String> {
    let edge = &graph.edges[index];
    let Some(arrow) = layout.arrows.iter().find(|arrow| arrow.transitions.contains(&index)) else {
        return Some(format!("transition {index} has no arrow"));
    };
    let ends = [(edge.from, arrow.points[0]), (edge.to, arrow.points[arrow.points.len() - 1])];
    if !ends.iter().all(|&(node, end)| layout.states[node].inset(TOUCH).contains(end)) {
        return Some(format!("the arrow of transition {index} misses its states"));
    }
    let lines = layout.labels.iter().filter(|line| line.transition == index);
    let shown: Vec<&str> = lines.flat_map(|line| line.text.split_whitespace()).collect();
    let wanted: Vec<&str> = edge.label.split_whitespace().collect();
    (!shown.ends_with(&wanted)).then(|| format!("transition {index} lacks its label"))
}
