//! The table: each player's base on its rim, and the turn's arrow and dice.

use std::f32::consts::TAU;

use agon_games::dungeon::protocol::{Action, Deed, Outcome};
use agon_games::dungeon::{Bout, Dungeon, Rolls};
use egui::emath::easing;
use egui::epaint::QuadraticBezierShape;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::scenes::View;
use crate::theme;

/// The part of a turn by which the dice have fallen.
pub const LANDED: f32 = 0.35;

pub fn paint(ui: &Ui, room: Rect, cards: &[Rect], view: &View<Dungeon>, bout: &Bout) {
    let (palette, painter, center) = (theme::of(ui), ui.painter(), room.center());
    let across = room.width() / 2.0 - cards[0].width() - 8.0;
    let radii =
        vec2(across.min(room.height() * 0.7), (room.height() / 2.0 - 2.0).min(across * 1.3));
    painter.add(Shape::ellipse_filled(center, radii, palette.raised));
    painter.add(Shape::ellipse_stroke(center, radii, (3.0, palette.border)));

    let unit = (radii.min_elem() * 0.15).clamp(11.0, 48.0);
    // Evenly round the rim, with each base on the side of its card.
    let (inner, step) = (radii - vec2(1.5, 1.5) * unit, TAU / cards.len() as f32);
    let first = if cards.len().is_multiple_of(2) { 0.5 } else { 0.25 };
    let angle = |seat: usize| (seat as f32 - first) * step - TAU / 4.0;
    let bases: Vec<Pos2> =
        (0..cards.len()).map(|it| center + Vec2::angled(angle(it)) * inner).collect();
    for (seat, stats) in bout.players().iter().enumerate() {
        let color = palette.seat(seat).gamma_multiply(if stats.is_alive() { 1.0 } else { 0.25 });
        paint_base(ui, bases[seat], unit, stats.base, seat, color);
    }

    let Some((deed, rolls)) = view.now.last_turn().and_then(|turn| turn.deed) else { return };
    let (actor, progress) = (usize::from(deed.by), (view.blend / LANDED).min(1.0));
    let target = if let Action::Attack(id) = deed.action { usize::from(id) } else { actor };
    let stroke = Stroke::new((unit * 0.13).max(2.0), palette.seat(actor));
    if target != actor {
        let path = bowed([bases[actor], bases[target]], center, unit);
        paint_arrow(painter, &path, easing::cubic_out(progress), stroke);
    } else if matches!(deed.action, Action::Attack(_)) {
        let turn = |step: u8| Vec2::angled(f32::from(step) * 0.14 - 1.2) * unit * 1.3;
        let path: Vec<Pos2> = (0..=40).map(|step| bases[actor] + turn(step)).collect();
        paint_arrow(painter, &path, progress, stroke);
    }

    let faces = match rolls {
        Rolls::Check(total) => vec![(total, actor)],
        Rolls::Battle { attack, defence } => vec![(attack, actor), (defence, target)],
    };
    let side = (unit * 1.5).max(24.0);
    for (index, &(total, seat)) in faces.iter().enumerate() {
        let offset = (index as f32 - (faces.len() - 1) as f32 / 2.0) * side * 1.2;
        let die = Rect::from_center_size(center + vec2(offset, -side * 0.3), vec2(side, side));
        painter.rect(
            die,
            side * 0.22,
            palette.seat(seat),
            (2.0, palette.raised),
            StrokeKind::Outside,
        );
        let face = if progress < 1.0 { "?".to_owned() } else { total.to_string() };
        let font = theme::strong((side * 0.52).round());
        painter.text(die.center(), Align2::CENTER_CENTER, face, font, palette.on_color);
    }
    if progress >= 1.0 {
        let (words, ink) = match verdict(deed) {
            (words, Some(true)) => (words, palette.good),
            (words, Some(false)) => (words, palette.bad),
            (words, None) => (words, palette.weak),
        };
        let font = theme::strong((unit * 0.6).clamp(theme::SMALL, theme::LARGE).round());
        painter.text(center + vec2(0.0, side * 0.35), Align2::CENTER_TOP, words, font, ink);
    }
}

/// The outcome in a word or two, and whether it is good for the player who acted.
fn verdict(deed: Deed) -> (String, Option<bool>) {
    match (deed.outcome, deed.action) {
        (Outcome::Passed, Action::Rest) => ("Rested".to_owned(), Some(true)),
        (Outcome::Passed, Action::Train) => ("Trained".to_owned(), Some(true)),
        (Outcome::Passed, _) => ("Built".to_owned(), Some(true)),
        (Outcome::Failed, _) => ("Needed 11".to_owned(), None),
        (Outcome::Won(damage), _) => (format!("Deals {damage}"), Some(true)),
        (Outcome::Lost(damage), _) => (format!("Takes {damage}"), Some(false)),
        (Outcome::Draw, _) => ("Draw".to_owned(), None),
    }
}

/// A way between two bases that stops short of both, and bends round the dice.
fn bowed([from, to]: [Pos2; 2], dice: Pos2, unit: f32) -> Vec<Pos2> {
    let (middle, side) = (from.lerp(to, 0.5), (to - from).normalized().rot90());
    let off_centre = (middle - dice).dot(side);
    let clearance = (unit * 2.7).max(44.0);
    let bend = if off_centre.abs() < clearance {
        2.0 * (clearance.copysign(off_centre) - off_centre)
    } else {
        -unit.copysign(off_centre)
    };
    let points = [from, middle + side * bend, to];
    let curve =
        QuadraticBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
    let path = (0..=60_u8).map(|step| curve.sample(f32::from(step) / 60.0));
    path.filter(|point| point.distance(from).min(point.distance(to)) > unit * 1.2).collect()
}

/// Paints `progress` of a path, with a head at its end.
fn paint_arrow(painter: &Painter, path: &[Pos2], progress: f32, stroke: Stroke) {
    let shown = &path[..(path.len() as f32 * progress) as usize];
    let &[.., neck, tip] = shown else { return };
    let ahead = (tip - neck).normalized() * stroke.width * 2.2;
    painter.line(shown.to_vec(), stroke);
    let head = vec![tip + ahead, tip - ahead + ahead.rot90(), tip - ahead - ahead.rot90()];
    painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
}

/// A tent, a hut, a tower and a castle, each within about `unit` of its centre.
fn paint_base(ui: &Ui, center: Pos2, unit: f32, level: i32, seat: usize, color: Color32) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let color = palette.raised.blend(color);
    let at = |x: f32, y: f32| center + vec2(x, y) * unit;
    let block = |left: f32, right: f32, top: f32| {
        painter.rect_filled(Rect::from_min_max(at(left, top), at(right, 0.75)), 0, color);
    };
    let roof = |middle: f32, half: f32, top: f32, bottom: f32| {
        let corners = vec![at(middle, top), at(middle + half, bottom), at(middle - half, bottom)];
        painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    };
    match level {
        0 => roof(0.0, 0.75, -0.5, 0.75),
        1 => {
            block(-0.55, 0.55, -0.12);
            roof(0.0, 0.8, -0.75, -0.1);
        }
        _ => {
            block(-0.55, 0.55, -0.6);
            for left in [-0.55, -0.13, 0.29] {
                block(left, left + 0.26, -0.9);
            }
        }
    }
    if level >= 3 {
        block(-1.0, 1.0, 0.05);
        for side in [-0.88, 0.88] {
            block(side - 0.2, side + 0.2, -0.32);
            roof(side, 0.28, -0.85, -0.3);
        }
    }
    let font = theme::strong((unit * 0.62).max(9.0).round());
    painter.text(at(0.0, 0.34), Align2::CENTER_CENTER, seat + 1, font, palette.on_color);
}
