//! One tank: body, gun, and radar with its sweep.

use agon_games::tanks::Tank;
use agon_games::tanks::protocol::{Point, RADAR_RANGE, relative};
use egui::{Color32, Mesh, Shape, Stroke, Vec2};

use super::field::{Field, along};
use super::livery::Livery;
use crate::scenes::brush;
use crate::theme::{self, pixels};

/// A sweep is drawn fading out over this distance, since its full range would cover the field.
const SWEEP_LENGTH: f32 = RADAR_RANGE as f32 / 2.5;

/// On a huge field a tank is drawn larger than life, so that it can be seen.
pub const LEAST_SCALE: f32 = 0.3;

/// A tank part of the way through a turn. Angles are radians.
pub struct Vehicle<'a> {
    pub seat: usize,
    pub livery: Livery,
    pub tank: &'a Tank,
    pub at: Point,
    heading: f64,
    gun: f64,
    radar: f64,
}

fn short_turn(from: f64, to: f64) -> f64 {
    relative((to - from).to_degrees()).to_radians()
}

impl<'a> Vehicle<'a> {
    pub fn between(seat: usize, livery: Livery, before: &Tank, tank: &'a Tank, blend: f32) -> Self {
        let blend = f64::from(blend);
        let angle = |from: f64, to: f64| from + blend * short_turn(from, to);
        let length = |from: f64, to: f64| from + blend * (to - from);
        Self {
            seat,
            livery,
            tank,
            at: Point::new(length(before.at.x, tank.at.x), length(before.at.y, tank.at.y)),
            heading: angle(before.heading, tank.heading),
            gun: angle(before.gun, tank.gun),
            radar: angle(before.radar, tank.radar),
        }
    }

    /// `reach` is a share of the usual length.
    pub fn paint_sweep(&self, field: &Field, reach: f32, is_inspected: bool) {
        let Some(from) = self.tank.swept_from else { return };
        // A still radar scans a line, which is drawn as a sliver.
        let turn = short_turn(from, self.tank.radar);
        let turn = turn.abs().max(0.01).copysign(turn);
        let strength = if is_inspected { 0.24 } else { 0.11 };
        let (center, mut fan) = (field.place(self.at), Mesh::default());
        fan.colored_vertex(center, self.livery.scan.gamma_multiply(strength));
        for step in 0..=8 {
            let edge = along(from + turn * f64::from(step) / 8.0);
            fan.colored_vertex(
                center + edge * reach * SWEEP_LENGTH * field.scale,
                Color32::TRANSPARENT,
            );
            if step > 0 {
                fan.add_triangle(0, step, step + 1);
            }
        }
        field.painter.add(fan);
    }

    pub fn paint(&self, field: &Field) {
        let Field { painter, palette, terrain, .. } = field;
        let (center, scale) = (field.place(self.at), field.scale.max(LEAST_SCALE));
        let outline = Stroke::new((1.2 * scale).max(0.7), pixels::OUTLINE);
        // Parts are given across and along a heading, in the field's units.
        let part = |heading: f64, corners: &[(f32, f32)], fill: Color32, edge: Stroke| {
            let (ahead, right) = (along(heading) * scale, -along(heading).rot90() * scale);
            let corners = corners.iter().map(|&(x, y)| center + right * x + ahead * y);
            painter.add(Shape::convex_polygon(corners.collect(), fill, edge));
        };
        let slab = |left: f32, right, back, front| {
            [(left, front), (right, front), (right, back), (left, back)]
        };
        let greyness = if self.tank.energy == 0.0 { 0.7 } else { 0.0 };
        let [body, radar] = [self.livery.body, self.livery.radar]
            .map(|color| color.lerp_to_gamma(theme::GUNMETAL, greyness));
        if self.tank.team.is_some() {
            let (side, width) = (self.livery.side, if self.tank.leader { 3.0 } else { 1.0 });
            painter.circle(center, 26.0 * scale, side.gamma_multiply(0.14), (width, side));
        }

        brush::glow(
            painter,
            center + Vec2::splat(4.0 * scale),
            Vec2::splat(33.0 * scale),
            terrain.mark,
        );
        // The cleats move with the distance that it has come along its heading.
        let travelled = (self.at.x * self.heading.sin() + self.at.y * self.heading.cos()) as f32;
        for (left, right) in [(-18.0, -10.0), (10.0, 18.0)] {
            part(self.heading, &slab(left, right, -18.0, 18.0), theme::GUNMETAL, outline);
            for cleat in (0..5).filter(|_| scale > 0.5) {
                let back = -17.0 + (6.5 * cleat as f32 + travelled).rem_euclid(32.5);
                part(
                    self.heading,
                    &slab(left, right, back, back + 1.8),
                    pixels::OUTLINE,
                    Stroke::NONE,
                );
            }
        }
        let hull =
            [(-12.0, 10.0), (-7.0, 17.0), (7.0, 17.0), (12.0, 10.0), (12.0, -15.0), (-12.0, -15.0)];
        part(self.heading, &hull, body, outline);
        part(self.heading, &slab(-8.0, 8.0, -14.0, -10.5), pixels::ink(b'b', body), Stroke::NONE);
        part(self.heading, &slab(-6.0, 6.0, 13.0, 15.5), pixels::ink(b'c', body), Stroke::NONE);
        part(self.gun, &slab(-2.3, 2.3, 0.0, 25.0), self.livery.gun, outline);
        part(self.gun, &slab(-3.3, 3.3, 23.0, 28.0), self.livery.gun, outline);
        painter.circle(center, 8.5 * scale, pixels::ink(b'b', body), outline);
        if !self.tank.droid {
            part(
                self.radar,
                &[(-6.5, 4.5), (6.5, 4.5), (0.0, -3.5)],
                pixels::ink(b'c', radar),
                Stroke::NONE,
            );
        }
        if self.tank.sentry {
            painter.circle_stroke(center, 26.0 * scale, (1.0, palette.bad.gamma_multiply(0.7)));
        }
    }
}
