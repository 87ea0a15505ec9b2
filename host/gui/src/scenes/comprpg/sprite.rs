//! Each character's pixel figure. `sprites.txt` has a name and sixteen rows for each, facing right.

use std::sync::LazyLock;

use agon_games::comprpg::protocol::Character;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Vec2, vec2};

use crate::theme::comprpg as colors;

/// The side of a figure in its own pixels, with the outline.
pub const SIZE: usize = 18;
const EMPTY: u8 = b'.';

type Pixels = [[u8; SIZE]; SIZE];

static FIGURES: LazyLock<Vec<Pixels>> =
    LazyLock::new(|| Character::ALL.iter().map(|it| outlined(read(it.name()))).collect());

fn read(name: &str) -> Pixels {
    let rows = include_str!("sprites.txt").lines().skip_while(|line| *line != name).skip(1);
    let mut pixels = [[EMPTY; SIZE]; SIZE];
    for (row, letters) in pixels[1..SIZE - 1].iter_mut().zip(rows) {
        row[1..SIZE - 1].copy_from_slice(letters.as_bytes());
    }
    pixels
}

fn outlined(plain: Pixels) -> Pixels {
    let is_inked = |x: usize, y: usize| x < SIZE && y < SIZE && plain[y][x] != EMPTY;
    std::array::from_fn(|y| {
        std::array::from_fn(|x| {
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let is_edge = !is_inked(x, y) && around.into_iter().any(|(x, y)| is_inked(x, y));
            if is_edge { b'k' } else { plain[y][x] }
        })
    })
}

/// Where a figure stands, and how large one of its pixels is.
#[derive(Clone, Copy)]
pub struct Spot {
    pub feet: Pos2,
    pub pixel: f32,
}

impl Spot {
    pub fn rect(self) -> Rect {
        let side = self.pixel * SIZE as f32;
        Rect::from_min_size(self.feet - vec2(side / 2.0, side), Vec2::splat(side))
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        let pixel = egui::lerp(self.pixel..=other.pixel, share);
        Self { feet: self.feet.lerp(other.feet, share), pixel }
    }
}

pub const UNTINTED: (Color32, f32) = (colors::TEXT, 0.0);
pub const PETRIFIED: (Color32, f32) = (colors::STONE, 0.8);

/// `tint` is a colour, and how far the figure goes towards it.
pub fn paint(
    painter: &Painter,
    who: Character,
    spot: Spot,
    faces_left: bool,
    tint: (Color32, f32),
) {
    let (corner, mut mesh) = (spot.rect().min.round(), Mesh::default());
    for (y, row) in FIGURES[who as usize].iter().enumerate() {
        for (x, &letter) in row.iter().enumerate().filter(|(_, letter)| **letter != EMPTY) {
            let x = if faces_left { SIZE - 1 - x } else { x };
            let at = corner + vec2(x as f32, y as f32) * spot.pixel;
            let color = colors::ink(who, letter).lerp_to_gamma(tint.0, tint.1);
            mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(spot.pixel)), color);
        }
    }
    painter.add(mesh);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_character_has_a_silhouette_of_its_own() {
        let shapes = FIGURES.iter().map(|it| it.map(|row| row.map(|letter| letter != EMPTY)));
        let drawn: BTreeSet<_> = shapes.filter(|it| it.as_flattened().contains(&true)).collect();
        assert_eq!(drawn.len(), Character::ALL.len());
    }
}
