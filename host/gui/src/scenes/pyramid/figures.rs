//! The hero, the mummies and the pickups, each painted about a centre for a cell of some size.

use egui::{Color32, CornerRadius, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::theme::tomb as colors;

/// An explorer in a sun helmet.
pub fn hero(painter: &Painter, center: Pos2, size: f32, color: Color32, aura: Option<Color32>) {
    let at = |x: f32, y: f32| center + vec2(x, y) * size;
    if let Some(aura) = aura {
        painter.circle(center, size * 0.8, aura.gamma_multiply(0.3), (1.5, aura));
    }
    painter.circle(center, size * 0.43, color, (1.0, colors::NIGHT));
    for side in [-0.15, 0.15] {
        painter.circle_filled(at(side, 0.08), size * 0.07, colors::NIGHT);
    }
    let crown = Rect::from_min_max(at(-0.34, -0.55), at(0.34, -0.16));
    painter.rect_filled(crown, arched(crown), colors::HELMET);
    painter.line_segment([at(-0.55, -0.18), at(0.55, -0.18)], (size * 0.12, colors::HELMET));
}

/// A bandaged head.
pub fn mummy(painter: &Painter, center: Pos2, size: f32, color: Color32) {
    let at = |x: f32, y: f32| center + vec2(x, y) * size;
    painter.circle(center, size * 0.45, color, (1.0, colors::NIGHT));
    let seam = Stroke::new((size * 0.04).max(1.0), colors::NIGHT.gamma_multiply(0.45));
    for [from, to] in [
        [(-0.33, -0.3), (0.36, -0.23)],
        [(-0.41, 0.18), (0.42, 0.1)],
        [(-0.34, 0.26), (0.28, 0.34)],
    ] {
        painter.line_segment([at(from.0, from.1), at(to.0, to.1)], seam);
    }
    painter.rect_filled(Rect::from_min_max(at(-0.32, -0.16), at(0.32, 0.05)), 2, colors::NIGHT);
    for side in [-0.15, 0.15] {
        painter.circle_filled(at(side, -0.055), size * 0.06, color);
    }
}

pub fn ankh(painter: &Painter, center: Pos2, size: f32) {
    let at = |x: f32, y: f32| center + vec2(x, y) * size;
    let stroke = Stroke::new(size * 0.12, colors::ANKH);
    painter.circle_filled(center, size * 0.72, colors::ANKH.gamma_multiply(0.14));
    painter.add(Shape::ellipse_stroke(at(0.0, -0.26), vec2(0.12, 0.17) * size, stroke));
    painter.line_segment([at(0.0, 0.0), at(0.0, 0.52)], stroke);
    painter.line_segment([at(-0.3, 0.05), at(0.3, 0.05)], stroke);
}

/// A chest.
pub fn treasure(painter: &Painter, center: Pos2, size: f32) {
    let at = |x: f32, y: f32| center + vec2(x, y) * size;
    painter.circle_filled(center, size * 0.8, colors::GOLD.gamma_multiply(0.16));
    let chest = Rect::from_min_max(at(-0.45, -0.34), at(0.45, 0.34));
    painter.rect_filled(chest, arched(chest.shrink(size * 0.22)), colors::GOLD);
    painter.line_segment([at(-0.45, -0.03), at(0.45, -0.03)], (size * 0.07, colors::MORTAR));
    painter.circle_filled(at(0.0, 0.0), size * 0.11, colors::NIGHT);
}

/// A doorway full of daylight.
pub fn exit(painter: &Painter, center: Pos2, size: f32) {
    painter.circle_filled(center, size * 1.0, colors::EXIT.gamma_multiply(0.2));
    let door = Rect::from_center_size(center, vec2(0.8, 1.0) * size);
    painter.rect_filled(door, arched(door), colors::EXIT);
    let opening = door.shrink(size * 0.14).with_max_y(door.bottom());
    painter.rect_filled(opening, arched(opening), colors::DAYLIGHT);
}

fn arched(rect: Rect) -> CornerRadius {
    let radius = (rect.width() / 2.0) as u8;
    CornerRadius { nw: radius, ne: radius, sw: 0, se: 0 }
}
