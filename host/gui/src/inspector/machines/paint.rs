//! Paints a laid-out diagram.

use agon_abi::record::CurrentState;
use egui::{
    Align2, Color32, Pos2, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::graph::Graph;
use super::layout::{Layout, Spacing, arrowhead};
use crate::{theme, widgets};

/// Room in a pill for its colour dot and its rounded ends.
const PILL_PADDING: f32 = 30.0;
const GAP: Vec2 = vec2(26.0, 26.0);
const CORNER: u8 = 13;

pub fn lay_out(ui: &Ui, graph: &Graph) -> Layout {
    let width_of = |name: &str| {
        let font = theme::strong(theme::SMALL);
        ui.painter().layout_no_wrap(name.to_owned(), font, Color32::PLACEHOLDER).size().x
    };
    let widest = graph.nodes.iter().map(|node| width_of(&node.name)).fold(40.0, f32::max);
    // The layout is kept, and a scroll bar may come later.
    let width = ui.available_width() - ui.spacing().scroll.allocated_width();
    Layout::new(graph, width, Spacing { pill_width: widest + PILL_PADDING, gap: GAP })
}

pub fn diagram_ui(ui: &mut Ui, graph: &Graph, layout: &Layout, state: Option<&CurrentState>) {
    let (rect, response) = ui.allocate_exact_size(layout.size, Sense::hover());
    let current = state.map(|it| it.state as usize).filter(|&at| at < graph.nodes.len());
    response.widget_info(|| {
        let name = current.map_or("no state", |at| &graph.nodes[at].name);
        WidgetInfo::labeled(Role::Image, true, format!("Diagram of {}, in {name}", graph.name))
    });
    let origin = rect.min.to_vec2();
    for node in 0..graph.nodes.len() {
        let is_active = current.is_some_and(|current| graph.contains(node, current));
        paint_node(ui, graph, layout, node, is_active, origin);
    }

    let pointer = response.hover_pos().map(|at| at - origin);
    let hovered = pointer.map(|at| edges_at(graph, layout, at)).unwrap_or_default();
    let palette = theme::of(ui);
    for (edge, curve) in layout.curves.iter().enumerate() {
        let stroke = match state.and_then(|it| it.via) {
            Some(via) if via as usize == edge => Stroke::new(1.8, palette.accent),
            _ if hovered.contains(&edge) => Stroke::new(1.5, palette.text),
            _ => Stroke::new(1.0, palette.border.lerp_to_gamma(palette.weak, 0.6)),
        };
        let curve: Vec<Pos2> = curve.iter().map(|&at| at + origin).collect();
        ui.painter().add(Shape::convex_polygon(
            arrowhead(&curve).into(),
            stroke.color,
            Stroke::NONE,
        ));
        ui.painter().line(curve, stroke);
    }
    if !hovered.is_empty() {
        let lines = hovered.iter().map(|&at| &graph.edges[at]).map(|edge| {
            let [from, to] = [edge.from, edge.to].map(|at| &graph.nodes[at].name);
            format!("{from} to {to}: {}", edge.label)
        });
        response.on_hover_text_at_pointer(lines.collect::<Vec<_>>().join("\n"));
    }
}

/// The transitions under the pointer, or those that leave the state under it.
fn edges_at(graph: &Graph, layout: &Layout, pointer: Pos2) -> Vec<usize> {
    let node = (0..graph.nodes.len()).find(|&at| layout.title(graph, at).contains(pointer));
    let is_meant = |&edge: &usize| match node {
        Some(node) => graph.edges[edge].from == node,
        None => layout.curves[edge].iter().any(|at| at.distance(pointer) < 5.0),
    };
    (0..graph.edges.len()).filter(is_meant).collect()
}

fn paint_node(
    ui: &Ui,
    graph: &Graph,
    layout: &Layout,
    index: usize,
    is_active: bool,
    origin: Vec2,
) {
    let (palette, node) = (theme::of(ui), &graph.nodes[index]);
    let (whole, title) =
        (layout.boxes[index].translate(origin), layout.title(graph, index).translate(origin));
    let (fill, edge, ink) = match (graph.is_group(index), is_active) {
        (true, true) => (palette.accent.gamma_multiply(0.06), palette.accent, palette.accent_text),
        (false, true) => (palette.accent, palette.accent, palette.on_color),
        (false, false) if node.color.is_some() => (palette.raised, palette.border, palette.text),
        _ => (Color32::TRANSPARENT, palette.border, palette.weak),
    };
    ui.painter().rect(whole, CORNER, fill, (1.0, edge), StrokeKind::Inside);

    let font = if is_active { theme::strong(theme::SMALL) } else { theme::font(theme::SMALL) };
    let mut place = (title.center(), Align2::CENTER_CENTER);
    if let Some(color) = node.color {
        let dot = title.left_center() + vec2(12.0, 0.0);
        ui.painter().circle(dot, 3.5, theme::agents_color(color), (1.0, palette.shadow));
        place = (dot + vec2(9.0, 0.0), Align2::LEFT_CENTER);
    }
    widgets::cut_text(
        ui.painter(),
        place,
        title.width() - PILL_PADDING + 4.0,
        &node.name,
        font,
        ink,
    );
}
