//! A state diagram as SVG and as Graphviz's DOT. Names are an agent's text, so both escape them.

use egui::{Pos2, Rect, Vec2, vec2};
use svg::node::element::{Element, Group, Polygon, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

use super::graph::Graph;
use super::layout::{Layout, Spacing, arrowhead};

/// A generous width for one character, since the reader's font is unknown.
const CHARACTER_WIDTH: f32 = 7.5;
const INK: &str = "#222831";

fn hex([red, green, blue, _]: [u8; 4]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn width_of(text: &str) -> f32 {
    text.chars().count() as f32 * CHARACTER_WIDTH
}

pub fn svg(graph: &Graph) -> String {
    let widest_name = graph.nodes.iter().map(|it| width_of(&it.name)).fold(70.0, f32::max);
    let widest_label = graph.edges.iter().map(|it| width_of(&it.label)).fold(60.0, f32::max);
    let spacing = Spacing { pill_width: widest_name + 40.0, gap: vec2(widest_label + 70.0, 90.0) };
    let layout = Layout::new(graph, 2.0 * spacing.pill_width + spacing.gap.x + 60.0, spacing);

    let mut shapes = Group::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        shapes.append(state_box(graph, index, layout.boxes[index]));
        shapes.append(centered_text(layout.title(graph, index).center(), &node.name, 13));
    }
    for curve in &layout.curves {
        let line = Polyline::new().set("points", points(curve));
        shapes.append(line.set("fill", "none").set("stroke", INK));
        shapes.append(Polygon::new().set("points", points(&arrowhead(curve))).set("fill", INK));
    }
    let mut taken: Vec<Rect> = (0..graph.nodes.len()).map(|at| layout.title(graph, at)).collect();
    for (edge, curve) in graph.edges.iter().zip(&layout.curves) {
        let place = label_place(&edge.label, curve, &taken);
        shapes.append(rectangle(place).set("rx", 4).set("fill", "white"));
        shapes.append(centered_text(place.center(), &edge.label, 11));
        taken.push(place);
    }
    let whole = taken.into_iter().fold(Rect::from_min_size(Pos2::ZERO, layout.size), Rect::union);
    format!("{}\n", document(&graph.name, whole.expand(16.0), shapes))
}

fn document(title: &str, view: Rect, shapes: Group) -> Document {
    let [x, y, width, height] =
        [view.min.x, view.min.y, view.width(), view.height()].map(f32::round_ties_even);
    Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (x, y, width, height))
        .set("font-family", "sans-serif")
        .set("stroke", "none")
        .add(Title::new(allowed_in_xml(title)))
        .add(rectangle(view).set("fill", "white"))
        .add(shapes)
}

fn state_box(graph: &Graph, index: usize, place: Rect) -> Rectangle {
    let weight = if graph.is_initial(index) { 2.5 } else { 1.0 };
    let tint = if graph.is_group(index) { 0.12 } else { 0.45 };
    let outline = rectangle(place).set("rx", 13).set("stroke", INK).set("stroke-width", weight);
    match graph.nodes[index].color {
        Some(color) => outline.set("fill", hex(color)).set("fill-opacity", tint),
        None => outline.set("fill", "none").set("stroke-dasharray", "4 3"),
    }
}

/// The place near a curve's middle that covers the fewest others. The label of a bent curve goes
/// on its outer side, which tells the two arrows of a pair apart.
fn label_place(label: &str, curve: &[Pos2], taken: &[Rect]) -> Rect {
    let size = vec2(0.85 * width_of(label), 14.0);
    let bulge = curve[curve.len() / 2] - curve[0].lerp(curve[curve.len() - 1], 0.5);
    let outward = if bulge.length() > 1.0 { bulge.normalized() } else { Vec2::ZERO };
    let shift = outward * (size / 2.0 + Vec2::splat(2.0));
    let along = [10, 8, 12, 6, 14, 4, 16].map(|twentieths| curve[curve.len() * twentieths / 20]);
    let overlaps = |place: &Rect| taken.iter().filter(|it| it.intersects(*place)).count();
    let places = along.into_iter().map(|at| Rect::from_center_size(at + shift, size));
    places.min_by_key(overlaps).unwrap_or(Rect::ZERO)
}

fn rectangle(place: Rect) -> Rectangle {
    Rectangle::new()
        .set("x", format!("{:.1}", place.min.x))
        .set("y", format!("{:.1}", place.min.y))
        .set("width", format!("{:.1}", place.width()))
        .set("height", format!("{:.1}", place.height()))
}

/// A plain `Element`, since a `Text` is written with line breaks around its words.
fn centered_text(center: Pos2, words: &str, size: u8) -> Element {
    Text::new(allowed_in_xml(words))
        .set("x", format!("{:.1}", center.x))
        .set("y", format!("{:.1}", center.y + 0.35 * f32::from(size)))
        .set("font-size", size)
        .set("text-anchor", "middle")
        .set("fill", INK)
        .into()
}

fn points(curve: &[Pos2]) -> String {
    curve.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect::<Vec<_>>().join(" ")
}

/// No escape can write these two. A `Graph` has already replaced control characters.
fn allowed_in_xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub fn dot(graph: &Graph) -> String {
    let mut dot = format!(
        "digraph {} {{\n  compound=true\n  node [shape=box, style=\"rounded,filled\"]\n",
        quoted(&graph.name)
    );
    dot += &dot_nodes(graph, None, "  ");
    // DOT joins only nodes, so an edge runs to a cluster's first state and is cut at the frame.
    let first_inside = |&at: &usize| graph.children(Some(at)).next();
    let innermost = |node| std::iter::successors(Some(node), first_inside).last().unwrap_or(node);
    for edge in &graph.edges {
        let mut attributes = format!("label={}", quoted(&edge.label));
        for (key, node, other) in [("ltail", edge.from, edge.to), ("lhead", edge.to, edge.from)] {
            if graph.is_group(node) && !graph.contains(node, other) {
                attributes += &format!(", {key}=cluster{node}");
            }
        }
        dot += &format!("  s{} -> s{} [{attributes}]\n", innermost(edge.from), innermost(edge.to));
    }
    dot + "}\n"
}

fn dot_nodes(graph: &Graph, parent: Option<usize>, indent: &str) -> String {
    let statement = |index: usize| {
        let (node, pen) = (&graph.nodes[index], if graph.is_initial(index) { 2.5 } else { 1.0 });
        let label = format!("label={}", quoted(&node.name));
        match node.color {
            _ if graph.is_group(index) => format!(
                "{indent}subgraph cluster{index} {{\n{indent}  graph [{label}, style=rounded]\n{}{indent}}}\n",
                dot_nodes(graph, Some(index), &format!("{indent}  ")),
            ),
            Some(color) => {
                format!(
                    "{indent}s{index} [{label}, fillcolor=\"{}73\", penwidth={pen}]\n",
                    hex(color)
                )
            }
            None => format!("{indent}s{index} [{label}, style=\"rounded,dashed\"]\n"),
        }
    };
    graph.children(parent).map(statement).collect()
}

/// Graphviz reads entities even in a quoted string.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}
