//! Ways of painting that the scenes share.

use std::f32::consts::{FRAC_PI_4, TAU};

use egui::{
    Align2, Color32, CursorIcon, Mesh, Painter, Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use crate::theme::{self, pixels::OUTLINE};

pub fn gradient(painter: &Painter, rect: Rect, [top, bottom]: [Color32; 2]) {
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(rect, top);
    for vertex in mesh.vertices.iter_mut().filter(|vertex| vertex.pos.y > rect.top()) {
        vertex.color = bottom;
    }
    painter.add(mesh);
}

/// Light or shade that fades to nothing at the edge of an ellipse.
pub fn glow(painter: &Painter, center: Pos2, radii: Vec2, color: Color32) {
    const CORNERS: u32 = 20;
    let mut fan = Mesh::default();
    fan.colored_vertex(center, color);
    for corner in 1..=CORNERS {
        let outward = Vec2::angled(TAU * corner as f32 / CORNERS as f32);
        fan.colored_vertex(center + outward * radii, Color32::TRANSPARENT);
        fan.add_triangle(0, corner, corner % CORNERS + 1);
    }
    painter.add(fan);
}

/// Text that reads on any ground.
pub fn shout(painter: &Painter, center: Pos2, text: &str, size: f32, color: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), theme::strong(size), color);
    let corner = center - galley.size() / 2.0;
    for eighth in 0..8 {
        let offset = (size / 11.0).min(2.0) * Vec2::angled(eighth as f32 * FRAC_PI_4);
        painter.galley_with_override_text_color(corner + offset, galley.clone(), OUTLINE);
    }
    painter.galley(corner, galley, color);
}

/// From 0 to 1, and the same for the same numbers, so that scenery keeps still from frame to frame.
pub fn scatter(one: i32, other: i32) -> f32 {
    let mut bits = (one.cast_unsigned().wrapping_mul(0x9e37_79b1))
        .wrapping_add(other.cast_unsigned().wrapping_mul(0x85eb_ca6b))
        .wrapping_add(0x2545_f491);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Courses of stones of this size, which vary between two shades, with mortar between them.
pub fn masonry(painter: &Painter, wall: Rect, stone: Vec2, shades: [Color32; 2], mortar: Color32) {
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(wall, mortar);
    let reach = (wall.width() / stone.x / 2.0) as i32 + 2;
    for course in 0..(wall.height() / stone.y).ceil() as i32 {
        for place in -reach..reach {
            let steps = vec2(place as f32 + 0.5 * (course % 2) as f32, -1.0 - course as f32);
            let corner = (wall.center_bottom() + steps * stone).round();
            let face = Rect::from_min_size(corner, stone - Vec2::splat(2.0)).intersect(wall);
            if face.is_positive() {
                mesh.add_colored_rect(
                    face,
                    shades[0].lerp_to_gamma(shades[1], scatter(place, course)),
                );
            }
        }
    }
    painter.add(mesh);
}

/// Flagstones in perspective, in a pattern of two shades.
pub fn flagstones(painter: &Painter, floor: Rect, shades: [Color32; 2], joint: Color32) {
    const ROWS: i32 = 6;
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(floor, joint);
    // Stones are twice as wide at the front as at the back.
    let width = (floor.width() / 11.0).max(40.0);
    let at = |across: f32, row: f32| {
        let depth = (row / ROWS as f32 + (row / ROWS as f32).powi(2)) / 2.0;
        floor.center_top() + vec2(across * width * (1.0 + depth), depth * floor.height())
    };
    for row in 0..ROWS {
        for place in -7..7 {
            let shade = 0.5 * ((row + place) & 1) as f32 + 0.5 * scatter(row, place);
            let (left, back) = (place as f32 + 0.5 * (row % 2) as f32, row as f32);
            let first = mesh.vertices.len() as u32;
            for (x, y) in [(0.02, 0.03), (0.98, 0.03), (0.98, 0.97), (0.02, 0.97)] {
                mesh.colored_vertex(
                    at(left + x, back + y),
                    shades[0].lerp_to_gamma(shades[1], shade),
                );
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
    }
    painter.with_clip_rect(floor).add(mesh);
}

/// Rounds off scenery that was painted with square corners, and draws its edge.
pub fn frame(ui: &Ui, rect: Rect) {
    let (palette, radius) = (theme::of(ui), theme::CARD_RADIUS);
    let corners = ui.painter().with_clip_rect(rect.expand(1.0));
    corners.rect_stroke(rect, radius, (f32::from(radius), palette.stage), StrokeKind::Outside);
    corners.rect_stroke(rect, radius, (1.0, palette.border), StrokeKind::Inside);
}

/// A card with a small heading. Returns the room under that.
pub fn panel(ui: &Ui, rect: Rect, title: &str) -> Rect {
    let (palette, painter) = (theme::of(ui), ui.painter());
    painter.rect(
        rect,
        theme::CARD_RADIUS,
        palette.panel,
        (1.0, palette.border),
        StrokeKind::Inside,
    );
    let (inside, font) = (rect.shrink2(vec2(10.0, 8.0)), theme::strong(theme::SMALL - 1.0));
    painter.text(inside.left_top(), Align2::LEFT_TOP, title, font, palette.weak);
    inside.with_min_y(inside.top() + 20.0)
}

/// Makes a figure clickable, with the pointer alone: the inspector's own list serves the keyboard.
pub fn is_picked(ui: &Ui, figure: Rect, seat: usize) -> bool {
    let response = ui.interact(figure, ui.scope_id().with(("figure", seat)), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Figure of seat {}", seat + 1))
    });
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
