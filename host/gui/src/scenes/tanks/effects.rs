//! Bullets, explosions and wrecks. Each is a function of the turn, so scrubbing shows them too.

use agon_games::tanks::{Battle, Blast, BlastKind, Shot};
use egui::{Color32, Mesh, Vec2, vec2};

use super::field::{Field, along};
use super::livery::Livery;
use crate::theme;

const TRAIL_LENGTH: f32 = 60.0;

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
    field.painter.circle_filled(head, radius, color);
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

pub fn paint_wrecks(field: &Field, battle: &Battle, liveries: &[Livery]) {
    for (seat, tank) in battle.tanks.iter().enumerate().filter(|(_, tank)| !tank.alive) {
        let (center, color) = (field.place(tank.at), liveries[seat].side.gamma_multiply(0.45));
        field.painter.circle_filled(
            center,
            17.0 * field.scale,
            theme::GUNMETAL.gamma_multiply(0.2),
        );
        for arm in [vec2(6.0, 6.0), vec2(6.0, -6.0)] {
            let arm = arm * field.scale;
            field.painter.line_segment([center - arm, center + arm], (2.0, color));
        }
    }
}
