//! A state diagram as SVG and as Graphviz's DOT. Names are an agent's text, so both escape them.

use egui::{Pos2, Rect, Vec2, vec2};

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

    let mut svg = String::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let weight = if graph.is_initial(index) { 2.5 } else { 1.0 };
        let tint = if graph.is_group(index) { 0.12 } else { 0.45 };
        let fill =
            node.color.map_or("fill=\"none\" stroke-dasharray=\"4 3\"".to_owned(), |color| {
                format!("fill=\"{}\" fill-opacity=\"{tint}\"", hex(color))
            });
        let style = format!("rx=\"13\" {fill} stroke=\"{INK}\" stroke-width=\"{weight}\"");
        svg += &svg_rect(layout.boxes[index], &style);
        svg += &svg_text(layout.title(graph, index).center(), &node.name, 13);
    }
    for curve in &layout.curves {
        svg +=
            &format!("<polyline points=\"{}\" fill=\"none\" stroke=\"{INK}\"/>\n", points(curve));
        svg += &format!("<polygon points=\"{}\" fill=\"{INK}\"/>\n", points(&arrowhead(curve)));
    }
    let mut taken: Vec<Rect> = (0..graph.nodes.len()).map(|at| layout.title(graph, at)).collect();
    for (edge, curve) in graph.edges.iter().zip(&layout.curves) {
        let place = label_place(&edge.label, curve, &taken);
        svg += &svg_rect(place, "rx=\"4\" fill=\"white\"");
        svg += &svg_text(place.center(), &edge.label, 11);
        taken.push(place);
    }
    let whole = taken.into_iter().fold(Rect::from_min_size(Pos2::ZERO, layout.size), Rect::union);
    svg_document(&graph.name, whole.expand(16.0), &svg)
}

fn svg_document(title: &str, view: Rect, contents: &str) -> String {
    let (Pos2 { x, y }, Vec2 { x: width, y: height }) = (view.min, view.size());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"{x:.0} {y:.0} {width:.0} {height:.0}\" font-family=\"sans-serif\" stroke=\"none\">\n\
         <title>{}</title>\n{}{contents}</svg>\n",
        xml(title),
        svg_rect(view, "fill=\"white\""),
    )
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

fn svg_rect(rect: Rect, style: &str) -> String {
    let (Pos2 { x, y }, width, height) = (rect.min, rect.width(), rect.height());
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {style}/>\n"
    )
}

fn svg_text(center: Pos2, text: &str, size: u8) -> String {
    let (x, y, text) = (center.x, center.y + 0.35 * f32::from(size), xml(text));
    let style = format!("font-size=\"{size}\" text-anchor=\"middle\" fill=\"{INK}\"");
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{text}</text>\n")
}

fn points(curve: &[Pos2]) -> String {
    curve.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect::<Vec<_>>().join(" ")
}

fn xml(text: &str) -> String {
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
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
