//! The colours that a game from a file draws with.

use agon_games::package::frame::Ink;
use egui::{Color32, Ui};

use super::{of, rgb};

pub const BLACK: Color32 = rgb(0x171a21);
pub const WHITE: Color32 = rgb(0xf7f5ef);
pub const CARD_BACK: Color32 = rgb(0x3c56a8);
pub const CARD_RED: Color32 = rgb(0xc92f3f);
pub const FELT: Color32 = rgb(0x2e7d5b);
pub const FELT_LINE: Color32 = rgb(0x1d5a40);
pub const RACK: Color32 = rgb(0x2d4596);
pub const SQUARES: [Color32; 2] = [rgb(0xe8d5ae), rgb(0xa97c55)];

pub fn color(ui: &Ui, ink: Ink) -> Color32 {
    let palette = of(ui);
    match ink {
        Ink::Seat(seat) => palette.seat(seat),
        Ink::Weak => palette.weak,
        Ink::Accent => palette.accent,
        Ink::Good => palette.good,
        Ink::Bad => palette.bad,
        Ink::Black => BLACK,
        Ink::White => WHITE,
        _ => palette.text,
    }
}

/// For writing on a card, which is white in both themes.
pub fn on_card(ui: &Ui, ink: Ink) -> Color32 {
    match ink {
        Ink::Text | Ink::White | Ink::Black => BLACK,
        Ink::Bad => CARD_RED,
        other => color(ui, other).lerp_to_gamma(BLACK, 0.3),
    }
}

/// For writing on a piece of this colour.
pub fn on(ground: Color32) -> Color32 {
    if ground.intensity() > 0.45 { BLACK } else { WHITE }
}
