//! Pixel figures. A sheet has a name and then sixteen rows of letters for each, facing right.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Vec2, vec2};

/// The side of a figure in its own pixels, with the outline.
pub const SIZE: usize = 18;
const EMPTY: u8 = b'.';
const OUTLINE: u8 = b'k';

pub struct Figure([[u8; SIZE]; SIZE]);

impl Figure {
    pub fn read(sheet: &str, name: &str) -> Self {
        let rows = sheet.lines().skip_while(|line| *line != name).skip(1);
        let mut plain = [[EMPTY; SIZE]; SIZE];
        for (row, letters) in plain[1..SIZE - 1].iter_mut().zip(rows) {
            row[1..SIZE - 1].copy_from_slice(letters.as_bytes());
        }
        let is_inked = |x: usize, y: usize| x < SIZE && y < SIZE && plain[y][x] != EMPTY;
        Self(std::array::from_fn(|y| {
            std::array::from_fn(|x| {
                let around =
                    [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
                let is_edge = !is_inked(x, y) && around.into_iter().any(|(x, y)| is_inked(x, y));
                if is_edge { OUTLINE } else { plain[y][x] }
            })
        }))
    }

    /// `ink` gives each letter's colour.
    pub fn paint(
        &self,
        painter: &Painter,
        spot: Spot,
        faces_left: bool,
        ink: impl Fn(u8) -> Color32,
    ) {
        let (corner, mut mesh) = (spot.rect().min.round(), Mesh::default());
        for (y, row) in self.0.iter().enumerate() {
            let mut start = 0;
            for run in row.chunk_by(|one, next| one == next) {
                let x = if faces_left { SIZE - start - run.len() } else { start };
                start += run.len();
                if run[0] != EMPTY {
                    let at = corner + vec2(x as f32, y as f32) * spot.pixel;
                    let size = vec2(run.len() as f32, 1.0) * spot.pixel;
                    mesh.add_colored_rect(Rect::from_min_size(at, size), ink(run[0]));
                }
            }
        }
        painter.add(mesh);
    }

    #[cfg(test)]
    pub fn silhouette(&self) -> [[bool; SIZE]; SIZE] {
        self.0.map(|row| row.map(|letter| letter != EMPTY))
    }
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

    /// Moved by so many of its own pixels.
    pub fn shifted(self, right: f32, down: f32) -> Self {
        Self { feet: self.feet + vec2(right, down) * self.pixel, ..self }
    }

    pub fn paint_shadow(self, painter: &Painter) {
        let (center, radii) = (self.shifted(0.0, -1.0).feet, vec2(6.5, 1.7) * self.pixel);
        painter.add(egui::Shape::ellipse_filled(center, radii, crate::theme::pixels::SHADOW));
    }
}
