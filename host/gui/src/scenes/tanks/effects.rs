//! Bullets, explosions and wrecks. Each is a function of the turn, so scrubbing shows them too.

use agon_games::tanks::protocol::Point;
use agon_games::tanks::{Battle, Blast, BlastKind, Shot};
use egui::{Color32, Mesh, Shape, Stroke, Vec2, vec2};

use super::field::{Field, along};
use super::livery::Livery;
use crate::scenes::brush;
use crate::theme::{self, pixels};

const TRAIL_LENGTH: f32 = 60.0;

/// A bullet moves the same distance in each turn.
pub fn turns_flown(shot: &Shot) -> u32 {
    let distance = |from: Point| (shot.at.x - from.x).hypot(shot.at.y - from.y);
    (distance(shot.origin) / distance(shot.from).max(1.0)).round() as u32
}

pub fn paint_shot(field: &Field, shot: &Shot, color: Color32, blend: f32) {
    let head = field.place(shot.from).lerp(field.place(shot.at), blend);
    let length = head.distance(field.place(shot.origin)).min(TRAIL_LENGTH * field.scale);
    let radius = ((2.0 + 0.8 * shot.power as f32) * field.scale).max(1.5);
    let ahead = along(shot.heading);
    let mut trail = Mesh::default();
    trail.colored_vertex(head - ahead * length, Color32::TRANSPARENT);
    for side in [-0.8, 0.8] {
        trail.colored_vertex(head + ahead.rot90() * radius * side, color.gamma_multiply(0.7));
    }
    trail.add_triangle(0, 1, 2);
    field.painter.add(trail);
    brush::glow(&field.painter, head, Vec2::splat(3.5 * radius), color.gamma_multiply(0.5));
    field.painter.circle(head, radius * 0.7, pixels::WHITE, (radius * 0.6, color));
    if turns_flown(shot) <= 2 {
        let muzzle = field.place(shot.origin) + ahead * 32.0 * field.scale;
        brush::glow(&field.painter, muzzle, Vec2::splat(18.0 * field.scale), theme::FLASH);
    }
}

pub fn paint_blast(field: &Field, blast: &Blast, blend: f32) {
    let (size, turns, sparks) = match blast.kind {
        BlastKind::Spark => (9.0, 8.0, 4),
        BlastKind::Hit { damage } => (11.0 + damage as f32, 13.0, 6),
        BlastKind::Death => (62.0, Blast::LIFE as f32, 14),
    };
    let progress = (blast.age as f32 + blend) / turns;
    if progress >= 1.0 {
        return;
    }
    let (center, left) = (field.place(blast.at), 1.0 - progress);
    let radius = size * field.scale * (0.3 + 0.7 * progress.sqrt());
    brush::glow(
        &field.painter,
        center,
        Vec2::splat(2.0 * radius),
        theme::FLAME.gamma_multiply(0.6 * left),
    );
    field.painter.circle_filled(center, radius, theme::FLAME.gamma_multiply(0.45 * left));
    field.painter.circle_filled(center, radius * 0.6 * left, theme::FLASH.gamma_multiply(left));
    for spark in 0..sparks {
        // The golden angle scatters them, and the place makes each blast differ.
        let outward = Vec2::angled(2.4 * spark as f32 + blast.at.x as f32);
        let reach = radius * (1.0 + 0.2 * (spark % 3) as f32);
        let ends = [center + outward * reach, center + outward * reach * (1.0 + 0.25 * left)];
        field.painter.line_segment(ends, (1.5, theme::FLAME.gamma_multiply(left)));
    }
}

/// The energy that each hit took, rising from it. In a crowd it would only hide the tanks.
pub fn paint_damage(field: &Field, battle: &Battle, blend: f32) {
    const MOST_NUMBERS: usize = 8;
    let hits = battle.blasts.iter().rev().filter_map(|blast| match blast.kind {
        BlastKind::Hit { damage } if damage >= 1.0 => Some((blast, damage)),
        _ => None,
    });
    for (blast, damage) in hits.take(MOST_NUMBERS) {
        let age = (blast.age as f32 + blend) / Blast::LIFE as f32;
        let at = field.place(blast.at) - vec2(0.0, 14.0 + 22.0 * age.sqrt());
        let size = if field.scale < 0.6 { theme::SMALL } else { theme::BODY + 1.0 };
        brush::shout(&field.painter, at, &format!("−{damage:.0}"), size, pixels::HARM);
    }
}

/// Burnt hulls, which smoke.
pub fn paint_wrecks(field: &Field, battle: &Battle, liveries: &[Livery]) {
    let Field { painter, scale, terrain, .. } = field;
    for (seat, tank) in battle.tanks.iter().enumerate().filter(|(_, tank)| !tank.alive) {
        let (center, ahead) = (field.place(tank.at), along(tank.heading) * *scale);
        brush::glow(painter, center, Vec2::splat(48.0 * scale), terrain.mark);
        let corners = [(-14.0, 12.0), (5.0, 15.0), (14.0, 6.0), (12.0, -14.0), (-13.0, -12.0)];
        let hull = corners.map(|(x, y)| center - ahead.rot90() * x + ahead * y).to_vec();
        let burnt = liveries[seat].side.lerp_to_gamma(pixels::OUTLINE, 0.68).gamma_multiply(0.8);
        painter.add(Shape::convex_polygon(hull, burnt, Stroke::NONE));
        painter
            .line_segment([center, center + along(tank.gun) * 19.0 * *scale], (4.0 * scale, burnt));
        painter.circle_filled(center, 6.0 * scale, pixels::OUTLINE.gamma_multiply(0.7));
        for puff in 0..3 {
            let age = (battle.turn as f32 / 60.0 + puff as f32 / 3.0 + 0.37 * seat as f32).fract();
            let (drift, radius) = (vec2(22.0, -40.0) * age * *scale, (12.0 + 16.0 * age) * scale);
            let smoke = terrain.smoke.gamma_multiply(2.4 * age * (1.0 - age).powi(2) + 0.05);
            brush::glow(painter, center + drift, Vec2::splat(radius), smoke);
        }
    }
}
