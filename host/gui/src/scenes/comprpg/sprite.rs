//! Each character's pixel figure.

use std::sync::LazyLock;

use agon_games::comprpg::protocol::Character;
use egui::{Color32, Painter};

use crate::scenes::pixel_art::Figure;
pub use crate::scenes::pixel_art::{SIZE, Spot};
use crate::theme::comprpg as colors;

static FIGURES: LazyLock<Vec<Figure>> = LazyLock::new(|| {
    let read = |who: &Character| Figure::read(include_str!("sprites.txt"), who.name());
    Character::ALL.iter().map(read).collect()
});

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
    let ink = |letter| colors::ink(who, letter).lerp_to_gamma(tint.0, tint.1);
    FIGURES[who as usize].paint(painter, spot, faces_left, ink);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_character_has_a_silhouette_of_its_own() {
        let shapes = FIGURES.iter().map(Figure::silhouette);
        let drawn: BTreeSet<_> = shapes.filter(|it| it.as_flattened().contains(&true)).collect();
        assert_eq!(drawn.len(), Character::ALL.len());
    }
}
