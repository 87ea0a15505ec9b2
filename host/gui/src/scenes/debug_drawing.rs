//! Paints what agents drew with `Context::draw`.

use agon_abi::record::{self, Drawing, Shape, kind};
use agon_referee::text;
use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind};

use super::View;
use crate::inspector::records;
use crate::theme;

/// An agent's numbers can be anything, and the tessellator's work grows with them.
const FURTHEST: f32 = 20_000.0;

/// Paints the inspected seat's drawings for this turn. `to_screen` maps the game's coordinates.
pub fn paint<G: ?Sized>(painter: &Painter, view: &View<G>, to_screen: impl Fn([f32; 2]) -> Pos2) {
    let seat = view.inspected;
    let notes = view.replay.notes_at(view.turn).iter();
    let shown =
        notes.filter(|note| usize::from(note.seat) == seat && view.may_see(seat)).flat_map(records);
    for (_, data) in shown.filter(|(kind, _)| *kind == kind::DRAW) {
        record::decode(data).and_then(|drawing| paint_one(painter, drawing, &to_screen));
    }
}

fn paint_one(
    painter: &Painter,
    drawing: Drawing,
    to_screen: &impl Fn([f32; 2]) -> Pos2,
) -> Option<()> {
    let place = |point| Some(to_screen(point)).filter(|at| at.to_vec2().length() < FURTHEST);
    let stroke = Stroke::new(1.2, theme::agents_color(drawing.color));
    match drawing.shape {
        Shape::Line { from, to } => drop(painter.line_segment([place(from)?, place(to)?], stroke)),
        Shape::Circle { center: [x, y], radius } => {
            let center = place([x, y])?;
            painter.circle_stroke(center, center.distance(place([x + radius, y])?), stroke);
        }
        Shape::Rect { min, max } => {
            painter.rect_stroke(
                Rect::from_two_pos(place(min)?, place(max)?),
                0,
                stroke,
                StrokeKind::Middle,
            );
        }
        Shape::Text { at, text } => {
            let font = theme::font(theme::SMALL);
            painter.text(
                place(at)?,
                Align2::CENTER_CENTER,
                text::one_line(&text, 80),
                font,
                stroke.color,
            );
        }
    }
    Some(())
}
