//! The battlefield: soil, grass and stones, painted lines, the wall, and the sentries' border.
//!
//! Nothing here is in a tank's way, so all of it is flat and faint.

use egui::{Color32, Mesh, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::field::Field;
use crate::scenes::brush::scatter;

/// The soil's shade is chosen at this many points along the field's longer side.
const SOIL_POINTS: f32 = 26.0;
/// Screen area for each tuft or stone.
const AREA_FOR_EACH: f32 = 2200.0;
pub const WALL: f32 = 5.0;

/// The wall is outside the field, so it shows only if `outer` reaches there.
pub fn paint(field: &Field, outer: &Painter) {
    paint_wall(field, outer);
    paint_soil(field);
    paint_scrub(field);
    let Field { painter, rect, scale, terrain, settings, .. } = field;
    let (line, cell) =
        (Stroke::new(1.0, terrain.paint), *scale * if *scale > 0.25 { 100.0 } else { 500.0 });
    let steps =
        |length: f32| (1..(length / cell - 0.01).ceil() as u16).map(|step| f32::from(step) * cell);
    for x in steps(rect.width()) {
        painter.vline(rect.left() + x, rect.y_range(), line);
    }
    for y in steps(rect.height()) {
        painter.hline(rect.x_range(), rect.bottom() - y, line);
    }
    let radius = rect.size().min_elem() * 0.16;
    painter.circle_stroke(rect.center(), radius, (radius * 0.07, terrain.paint));
    if settings.sentries > 0 {
        paint_border(field);
    }
}

fn paint_wall(field: &Field, painter: &Painter) {
    let (outside, [dark, light]) = (field.rect.expand(WALL), field.terrain.wall);
    painter.rect_stroke(field.rect, 0, (WALL, light), StrokeKind::Outside);
    for step in 1..16 {
        let at = outside.lerp_inside(Vec2::splat(step as f32 / 16.0));
        for (top, left) in
            [(outside.top(), outside.left()), (field.rect.bottom(), field.rect.right())]
        {
            painter.vline(at.x, top..=top + WALL, (1.5, dark));
            painter.hline(left..=left + WALL, at.y, (1.5, dark));
        }
    }
    painter.rect_stroke(outside, 1, (1.0, dark), StrokeKind::Inside);
}

/// Smooth noise from 0 to 1, with a hill or a hollow about every `span` points.
fn height(x: u32, y: u32, span: f32) -> f32 {
    let (x, y) = (x as f32 / span, y as f32 / span);
    let ease = |share: f32| share * share * (3.0 - 2.0 * share);
    let along =
        |row: i32| egui::lerp(scatter(x as i32, row)..=scatter(x as i32 + 1, row), ease(x.fract()));
    egui::lerp(along(y as i32)..=along(y as i32 + 1), ease(y.fract()))
}

fn paint_soil(field: &Field) {
    let (rect, [low, high]) = (field.rect, field.terrain.soil);
    let counts = (rect.size() / rect.size().max_elem() * SOIL_POINTS).ceil();
    let (columns, rows, mut mesh) = (counts.x as u32, counts.y as u32, Mesh::default());
    for y in 0..=rows {
        for x in 0..=columns {
            let level = 0.7 * height(x, y, 5.0) + 0.3 * height(x + 40, y, 2.0);
            let at = rect.lerp_inside(vec2(x as f32, y as f32) / counts);
            let index = mesh.vertices.len() as u32;
            mesh.colored_vertex(at, low.lerp_to_gamma(high, (1.7 * level - 0.3).clamp(0.0, 1.0)));
            if x > 0 && y > 0 {
                let above = index - columns - 1;
                mesh.add_triangle(index, index - 1, above);
                mesh.add_triangle(index - 1, above - 1, above);
            }
        }
    }
    field.painter.add(mesh);
}

fn paint_scrub(field: &Field) {
    let (rect, terrain, mut mesh) = (field.rect.shrink(8.0), field.terrain, Mesh::default());
    for index in 0..((rect.area() / AREA_FOR_EACH) as i32).min(400) {
        let at = rect.lerp_inside(vec2(scatter(index, 1), scatter(index, 2))).round();
        let mut block = |x: f32, y: f32, width: f32, height: f32, color: Color32| {
            mesh.add_colored_rect(Rect::from_min_size(at + vec2(x, y), vec2(width, height)), color);
        };
        if scatter(index, 3) < 0.55 {
            for (x, height) in [(-3.0, 3.0), (0.0, 6.0), (3.0, 4.0)] {
                block(x, -height, 1.5, height, terrain.grass);
            }
        } else {
            let side = 2.0 + (3.0 * scatter(index, 4)).floor();
            block(1.0, 1.0, side + 1.0, side, terrain.mark.gamma_multiply(0.4));
            block(0.0, 0.0, side + 1.0, side, terrain.pebble);
        }
    }
    field.painter.add(mesh);
}

/// The strip that the sentries patrol, tinted and fenced off.
fn paint_border(field: &Field) {
    let (rect, warning) = (field.rect, field.palette.bad);
    let width = (field.settings.border as f32 * field.scale).min(rect.size().min_elem() / 2.0);
    let safe = rect.shrink(width);
    let strips = [
        rect.with_max_y(safe.top()),
        rect.with_min_y(safe.bottom()),
        Rect::from_min_max(pos2(rect.left(), safe.top()), safe.left_bottom()),
        Rect::from_min_max(safe.right_top(), pos2(rect.right(), safe.bottom())),
    ];
    let mut tint = Mesh::default();
    for strip in strips {
        tint.add_colored_rect(strip, warning.gamma_multiply(0.13));
    }
    field.painter.add(tint);
    let fence = [
        safe.left_top(),
        safe.right_top(),
        safe.right_bottom(),
        safe.left_bottom(),
        safe.left_top(),
    ];
    field.painter.extend(Shape::dashed_line(&fence, (1.5, warning.gamma_multiply(0.7)), 9.0, 6.0));
}
