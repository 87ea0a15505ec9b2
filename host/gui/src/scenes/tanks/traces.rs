//! What a round leaves on the ground: tracks that fade, and the scorches of hits.

use agon_games::tanks::protocol::Point;
use agon_games::tanks::{Battle, BlastKind};
use egui::{Mesh, Pos2, Vec2};

use super::field::Field;
use crate::scenes::brush;

/// Positions are kept for one turn in this many.
const STRIDE: usize = 5;
const TRACK_POINTS: usize = 30;
const MOST_SCORCHES_SHOWN: usize = 50;
/// From a tank's centre to the middle of a tread, and half a tread's width, in the field's units.
const GAUGE: f32 = 14.5;
const HALF_TREAD: f32 = 3.0;

#[derive(Default)]
pub struct Traces {
    turns: usize,
    /// Every tank's position, for turn `STRIDE`, then for twice that, and so on.
    positions: Vec<[u16; 2]>,
    /// In order of turn.
    scorches: Vec<Scorch>,
}

struct Scorch {
    turn: u32,
    at: [u16; 2],
    radius: u8,
}

fn packed(at: Point) -> [u16; 2] {
    [at.x.round() as u16, at.y.round() as u16]
}

fn place(field: &Field, [x, y]: [u16; 2]) -> Pos2 {
    field.place(Point::new(x.into(), y.into()))
}

impl Traces {
    pub fn absorb(&mut self, battle: &Battle) {
        self.turns += 1;
        if self.turns.is_multiple_of(STRIDE) {
            self.positions.extend(battle.tanks.iter().map(|tank| packed(tank.at)));
        }
        for blast in battle.blasts.iter().filter(|blast| blast.age == 0) {
            if let BlastKind::Hit { damage } = blast.kind {
                let radius = (12.0 + damage) as u8;
                self.scorches.push(Scorch {
                    turn: self.turns as u32,
                    at: packed(blast.at),
                    radius,
                });
            }
        }
    }

    /// Those of this round, up to the match's `turn`.
    pub fn paint(&self, field: &Field, battle: &Battle, turn: u32) {
        let round_start = turn.saturating_sub(battle.turn);
        let past = &self.scorches[..self.scorches.partition_point(|scorch| scorch.turn <= turn)];
        let recent = past.iter().rev().take(MOST_SCORCHES_SHOWN);
        for scorch in recent.take_while(|scorch| scorch.turn > round_start) {
            let radii = Vec2::splat(f32::from(scorch.radius) * field.scale);
            brush::glow(&field.painter, place(field, scorch.at), radii, field.terrain.mark);
        }

        let seats = battle.tanks.len();
        let end = (turn as usize / STRIDE).min(self.positions.len() / seats);
        let start = (round_start as usize / STRIDE).max(end.saturating_sub(TRACK_POINTS));
        let mut mesh = Mesh::default();
        for (seat, tank) in battle.tanks.iter().enumerate() {
            let mut later = field.place(tank.at);
            for (age, sample) in (start..end).rev().enumerate() {
                let earlier = place(field, self.positions[sample * seats + seat]);
                let strength = 0.5 * (1.0 - age as f32 / TRACK_POINTS as f32);
                add_treads(&mut mesh, field, [earlier, later], strength);
                later = earlier;
            }
        }
        field.painter.add(mesh);
    }
}

fn add_treads(mesh: &mut Mesh, field: &Field, [from, to]: [Pos2; 2], strength: f32) {
    const CLEAT_PITCH: f32 = 7.0;
    let cleats = (from.distance(to) / (CLEAT_PITCH * field.scale).max(4.0)).round().min(12.0);
    let (across, color) = (
        (to - from).normalized().rot90() * field.scale,
        field.terrain.mark.gamma_multiply(strength),
    );
    for cleat in 0..cleats as u8 {
        let [back, front] =
            [0.0, 0.6].map(|share| from.lerp(to, (f32::from(cleat) + share) / cleats));
        for side in [-GAUGE, GAUGE] {
            let (first, [inner, outer]) =
                (mesh.vertices.len() as u32, [side - HALF_TREAD, side + HALF_TREAD]);
            for (end, reach) in [(back, inner), (back, outer), (front, outer), (front, inner)] {
                mesh.colored_vertex(end + across * reach, color);
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
    }
}
