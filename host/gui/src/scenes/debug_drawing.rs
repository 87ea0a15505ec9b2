//! Paints what agents drew with `Context::draw`.

use agon_abi::record::{Drawing, Shape, kind};
use agon_base::text;
use agon_workbench::trace::decoded;
use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind};

use super::View;
use crate::theme;

/// An agent's numbers can be anything, and the tessellator's work grows with them.
const FURTHEST: f32 = 20_000.0;
/// In one turn. Text has a limit of its own, since each new letter must be rasterised.
const MOST_DRAWINGS: usize = 5000;
const MOST_LETTERS: usize = 8000;
const LONGEST_LABEL: usize = 80;

/// Paints the inspected seat's drawings for this turn. `to_screen` maps the game's coordinates.
pub fn paint<G: ?Sized>(painter: &Painter, view: &View<G>, to_screen: impl Fn([f32; 2]) -> Pos2) {
    let seat = view.inspected;
    let notes = view.replay.notes_at(view.turn).iter();
    let notes = notes.filter(|note| usize::from(note.seat) == seat && view.may_see(seat));
    let mut letters = 0;
    for drawing in notes.flat_map(|it| decoded::<Drawing>(it, kind::DRAW)).take(MOST_DRAWINGS) {
        if let Shape::Text { text, .. } = &drawing.shape {
            letters += text.chars().take(LONGEST_LABEL).count();
            if letters > MOST_LETTERS {
                continue;
            }
        }
        paint_one(painter, drawing, &to_screen);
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
                text::one_line(&text, LONGEST_LABEL),
                font,
                stroke.color,
            );
        }
    }
    Some(())
}
