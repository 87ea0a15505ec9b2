//! Paints what agents drew with `Context::draw`.

use agon_abi::record::{Drawing, Shape, kind};
use agon_referee::text;
use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind};

use super::View;
use crate::inspector::decoded;
use crate::theme;

/// An agent's numbers can be anything, and the tessellator's work grows with them.
const FURTHEST: f32 = 20_000.0;
/// In one turn. A label costs as much as one shape for each of its letters.
const MOST_DRAWINGS: usize = 5000;
const MOST_LABELS: usize = 500;

/// Paints the inspected seat's drawings for this turn. `to_screen` maps the game's coordinates.
pub fn paint<G: ?Sized>(painter: &Painter, view: &View<G>, to_screen: impl Fn([f32; 2]) -> Pos2) {
    let seat = view.inspected;
    let notes = view.replay.notes_at(view.turn).iter();
    let notes = notes.filter(|note| usize::from(note.seat) == seat && view.may_see(seat));
    let mut labels = 0;
    for drawing in notes.flat_map(|it| decoded::<Drawing>(it, kind::DRAW)).take(MOST_DRAWINGS) {
        let is_label = matches!(drawing.shape, Shape::Text { .. });
        labels += usize::from(is_label);
        if !is_label || labels <= MOST_LABELS {
            paint_one(painter, drawing, &to_screen);
        }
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
