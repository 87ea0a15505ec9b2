//! The turn's dice, which tumble into the ring and say what came of them.

use std::f32::consts::{PI, TAU};

use agon_games::dungeon::protocol::{Action, Deed, Outcome};
use agon_games::dungeon::{Dungeon, Rolls};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use crate::scenes::{View, brush};
use crate::theme::{self, pixels};

/// The part of a turn by which the dice have fallen.
pub const LANDED: f32 = 0.4;

pub fn paint(ui: &Ui, ring: Rect, view: &View<Dungeon>) {
    let Some((deed, rolls)) = view.now.last_turn().and_then(|turn| turn.deed) else { return };
    let (actor, painter) = (usize::from(deed.by), ui.painter());
    let target = if let Action::Attack(id) = deed.action { usize::from(id) } else { actor };
    let bonus = view.before.current().players()[actor].intelligence;
    let (faces, sum) = match rolls {
        Rolls::Check(total) if bonus > 0 => {
            (vec![(total - bonus, actor)], format!("+{bonus} INT, needs 11"))
        }
        Rolls::Check(total) => (vec![(total, actor)], "needs 11".to_owned()),
        Rolls::Battle { attack, defence } => {
            (vec![(attack, actor), (defence, target)], String::new())
        }
    };
    let (radius, rolled) =
        ((ring.width() * 0.19).clamp(16.0, 32.0), (view.blend / LANDED).min(1.0));
    let rest = ring.center() - vec2(0.0, radius * 0.55);
    for (index, &(total, seat)) in faces.iter().enumerate() {
        let across = (index as f32 - (faces.len() - 1) as f32 / 2.0) * 2.1;
        let left = 1.0 - rolled;
        let bounce = (2.5 * PI * left).sin().abs() * left * 2.2;
        let center = rest + vec2(across * (1.0 + left), -bounce) * radius;
        let shadow = rest + vec2(across * (1.0 + left), 0.9) * radius;
        painter.add(Shape::ellipse_filled(shadow, vec2(0.85, 0.25) * radius, pixels::SHADOW));
        let passing = 1 + (12.0 * brush::scatter((rolled * 6.0) as i32, index as i32)) as i32;
        let face = if rolled < 1.0 { passing } else { total };
        paint_die(painter, center, radius, 7.0 * left * left, theme::of(ui).seat(seat), face);
    }
    if rolled >= 1.0 {
        let (words, color) = verdict(deed);
        let size = (radius * 0.62).clamp(theme::SMALL + 1.0, 18.0).round();
        let under = rest + vec2(0.0, radius + size * 0.85);
        brush::shout(painter, under, &words, size, color);
        brush::shout(painter, under + vec2(0.0, size), &sum, 10.5, pixels::WHITE);
    }
}

/// A twenty-sided die from above: a hexagon, with one face toward the viewer.
fn paint_die(painter: &Painter, center: Pos2, radius: f32, turn: f32, color: Color32, face: i32) {
    let corner = |sixth: usize, reach: f32| {
        center + Vec2::angled(turn + TAU * (sixth as f32 / 6.0 - 0.25)) * radius * reach
    };
    let edge = Stroke::new((radius / 12.0).max(1.5), pixels::OUTLINE);
    painter.add(Shape::convex_polygon(
        (0..6).map(|sixth| corner(sixth, 1.0)).collect(),
        color,
        edge,
    ));
    let crease = Stroke::new(1.0, pixels::ink(b'b', color));
    for sixth in [0, 2, 4] {
        for outer in [sixth + 5, sixth, sixth + 1] {
            painter.line_segment([corner(sixth, 0.8), corner(outer, 0.96)], crease);
        }
    }
    let front = [0, 2, 4].map(|sixth| corner(sixth, 0.8)).to_vec();
    painter.add(Shape::convex_polygon(front, pixels::ink(b'c', color), crease));
    let font = theme::strong((radius * 0.66).round().max(12.0));
    painter.text(center, Align2::CENTER_CENTER, face, font, pixels::OUTLINE);
}

/// The outcome in a word or two, coloured as it is for the player who acted.
fn verdict(deed: Deed) -> (String, Color32) {
    let (words, color) = match (deed.outcome, deed.action) {
        (Outcome::Won(damage), _) => return (format!("Deals {damage}"), pixels::GAIN),
        (Outcome::Lost(damage), _) => return (format!("Takes {damage}"), pixels::HARM),
        (Outcome::Passed, Action::Rest) => ("Rested", pixels::GAIN),
        (Outcome::Passed, Action::Train) => ("Trained", pixels::GAIN),
        (Outcome::Passed, _) => ("Built", pixels::GAIN),
        (Outcome::Failed, _) => ("Failed", pixels::WHITE),
        (Outcome::Draw, _) => ("Draw", pixels::WHITE),
    };
    (words.to_owned(), color)
}
