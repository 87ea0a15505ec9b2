//! The hero, the mummies and the pickups.

use std::sync::LazyLock;

use egui::{Color32, Painter, Pos2, Vec2, vec2};

use crate::scenes::brush;
use crate::scenes::pixel_art::{Figure, Spot};
use crate::theme::{pixels, tomb as colors};

#[derive(Clone, Copy)]
pub enum Kind {
    Explorer,
    Mummy,
    Ankh,
    Treasure,
    Exit,
}

static FIGURES: LazyLock<[Figure; 5]> = LazyLock::new(|| {
    ["Explorer", "Mummy", "Ankh", "Treasure", "Exit"]
        .map(|name| Figure::read(include_str!("sprites.txt"), name))
});

/// Where a figure stands that is at `center`, in a tomb with cells of this size. It is larger than
/// a small cell, so that it can be made out from the back of a room.
pub fn spot(center: Pos2, cell: f32) -> Spot {
    let height = (cell * 2.4).clamp(24.0, 40.0).max(cell * 1.2);
    let pixel = (height / 8.0).round() / 2.0;
    Spot { feet: center + vec2(0.0, (cell * 0.45).max(4.0 * pixel)), pixel }
}

/// Its feet differ, so mirroring it with each step makes it walk.
pub fn paint_walker(painter: &Painter, kind: Kind, spot: Spot, color: Color32, is_mirrored: bool) {
    spot.paint_shadow(painter);
    FIGURES[kind as usize].paint(painter, spot, is_mirrored, |letter| pixels::ink(letter, color));
}

pub fn paint_pickup(painter: &Painter, kind: Kind, spot: Spot) {
    let color = match kind {
        Kind::Ankh => colors::ANKH,
        Kind::Exit => colors::EXIT,
        _ => colors::GOLD,
    };
    let spot = spot.shifted(0.0, 2.0);
    brush::glow(
        painter,
        spot.rect().center(),
        Vec2::splat(17.0 * spot.pixel),
        color.gamma_multiply(0.5),
    );
    FIGURES[kind as usize].paint(painter, spot, false, |letter| pixels::ink(letter, color));
}
