//! The look of a console RPG: blue windows, a pointing cursor, gauges and outlined numbers.

use egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

pub use crate::scenes::brush::{gradient, shout};
use crate::theme::{self, comprpg as colors};
use crate::widgets;

/// Between windows, and from a window's edge to the stage's.
pub const GAP: f32 = 6.0;
pub const MENU_TEXT: f32 = 13.0;

/// Returns the room inside.
pub fn window(painter: &Painter, rect: Rect) -> Rect {
    gradient(painter, rect.shrink(2.0), colors::WINDOW);
    painter.rect_stroke(rect, 6, (2.0, colors::WINDOW_EDGE), StrokeKind::Inside);
    painter.rect_stroke(rect, 6, (1.0, colors::OUTLINE), StrokeKind::Outside);
    rect.shrink2(vec2(10.0, 6.0))
}

/// One line at an edge or the middle of `rect`, cut to its width.
pub fn line(
    painter: &Painter,
    rect: Rect,
    at: Align2,
    text: &str,
    size: f32,
    color: Color32,
) -> Rect {
    let place = (at.pos_in_rect(&rect), at);
    widgets::cut_text(painter, place, rect.width(), text, theme::strong(size), color)
}

/// Wrapped text, made smaller until it fits.
pub fn paragraph(painter: &Painter, rect: Rect, text: &str, color: Color32) {
    let lay_out = |size| painter.layout(text.to_owned(), theme::font(size), color, rect.width());
    let fitting = [15.0, 14.0, 13.0, 12.0, 11.0]
        .into_iter()
        .map(lay_out)
        .find(|it| it.size().y <= rect.height());
    painter.galley(rect.min, fitting.unwrap_or_else(|| lay_out(10.0)), color);
}

/// A full bar is the starting value, or the value itself when that is more: then the surplus is pale.
pub fn gauge(painter: &Painter, rect: Rect, value: f32, start: u32, color: Color32) {
    let full = value.max(start as f32).max(1.0);
    let edge = (1.0, colors::PLATE);
    painter.rect(rect, rect.height() / 2.0, colors::TROUGH, edge, StrokeKind::Outside);
    if value > start as f32 {
        widgets::bar(painter, rect, 1.0, color.lerp_to_gamma(colors::TEXT, 0.7));
    }
    widgets::bar(painter, rect, value.min(start as f32) / full, color);
}

pub fn triangle(painter: &Painter, tip: Pos2, pointing: egui::Vec2, color: Color32) {
    let (base, wing) = (tip - pointing, pointing.rot90() * 0.65);
    painter.add(Shape::convex_polygon(vec![tip, base + wing, base - wing], color, Stroke::NONE));
}

/// A line of a menu.
#[derive(Default)]
pub struct Entry<'a> {
    pub label: &'a str,
    pub detail: &'a str,
    pub is_chosen: bool,
    /// Why it cannot be picked.
    pub objection: Option<String>,
}

impl<'a> Entry<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, ..Self::default() }
    }

    /// Returns whether it was picked.
    pub fn show(self, ui: &Ui, rect: Rect) -> bool {
        let is_enabled = self.objection.is_none();
        let response = control(ui, rect, self.label, is_enabled);
        let painter = ui.painter();
        if self.is_chosen {
            painter.rect_filled(rect, 4, colors::CHOSEN);
        }
        if is_lit(&response) {
            painter.rect_filled(rect, 4, colors::CHOSEN.gamma_multiply(0.5));
            triangle(painter, rect.left_center() + vec2(11.0, 0.0), vec2(8.0, 0.0), colors::GOLD);
        }
        let inks =
            if is_enabled { [colors::TEXT, colors::FAINT] } else { [colors::UNAVAILABLE; 2] };
        let room = rect.with_min_x(rect.left() + 15.0).with_max_x(rect.right() - 4.0);
        let label = line(painter, room, Align2::LEFT_CENTER, self.label, MENU_TEXT, inks[0]);
        let rest = room.right() - label.right() - 8.0;
        let detail = painter.layout_no_wrap(self.detail.to_owned(), theme::font(11.5), inks[1]);
        let does_fit = detail.size().x <= rest;
        if does_fit {
            let corner = Align2::RIGHT_CENTER.anchor_size(room.right_center(), detail.size()).min;
            painter.galley(corner, detail, inks[1]);
        }
        let unshown = (!does_fit && !self.detail.is_empty()).then(|| self.detail.to_owned());
        with_tip(response, self.objection.or(unshown)).clicked()
    }
}

/// A framed button. Returns whether it was clicked.
pub fn button(ui: &Ui, rect: Rect, label: &str, objection: Option<String>) -> bool {
    button_named(ui, rect, label, label, objection)
}

/// The same, for a `face` that would tell a screen reader nothing.
pub fn button_named(
    ui: &Ui,
    rect: Rect,
    face: &str,
    name: &str,
    objection: Option<String>,
) -> bool {
    let response = control(ui, rect, name, objection.is_none());
    let ink = if objection.is_none() { colors::GOLD } else { colors::UNAVAILABLE };
    let (fill, text) = if is_lit(&response) { (ink, colors::PLATE) } else { (colors::PLATE, ink) };
    ui.painter().rect(rect, 4, fill, (1.0, ink), StrokeKind::Inside);
    line(
        ui.painter(),
        rect,
        Align2::CENTER_CENTER,
        face,
        (rect.height() * 0.5).clamp(11.5, 15.0),
        text,
    );
    with_tip(response, objection).clicked()
}

/// A clickable area that the caller paints. Its name must be the only one of its kind on the stage.
/// It is known by that, so that it keeps the focus and a click when a new plot moves the stage.
pub fn control(ui: &Ui, rect: Rect, name: &str, is_enabled: bool) -> Response {
    let sense = if is_enabled { Sense::click() } else { Sense::hover() };
    let response = ui.interact(rect, ui.scope_id().with(name), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, name));
    response
}

/// Gives painted words to screen readers.
pub fn caption(ui: &Ui, rect: Rect, words: &str) -> Response {
    widgets::describe(ui, rect, ("caption", words, rect.left() as i32, rect.top() as i32), words)
}

pub fn is_lit(response: &Response) -> bool {
    response.sense.senses_click() && (response.hovered() || response.has_focus())
}

fn with_tip(response: Response, tip: Option<String>) -> Response {
    match tip {
        Some(tip) => response.on_hover_text(tip),
        None => response,
    }
}

/// One cell of a grid over `rect`.
pub fn cell(rect: Rect, (columns, rows): (usize, usize), (column, row): (usize, usize)) -> Rect {
    let size = rect.size() / vec2(columns as f32, rows as f32);
    Rect::from_min_size(rect.min + size * vec2(column as f32, row as f32), size)
}
