//! The inks of the pixel figures in the dungeon, the pyramid and the dilemma.

use egui::Color32;

use super::rgb;

pub const OUTLINE: Color32 = rgb(0x14121f);
pub const SHADOW: Color32 = Color32::from_black_alpha(70);
/// What the fallen fade towards.
pub const STONE: Color32 = rgb(0x565b70);
/// For outlined words and numbers over scenery.
pub const WHITE: Color32 = rgb(0xf8f8ff);
pub const GAIN: Color32 = rgb(0x5ee08a);
pub const HARM: Color32 = rgb(0xff6b6b);
pub const GOLD: Color32 = rgb(0xffd257);

/// The colour of a letter of a sheet. `a` is the figure's own, `b` its shade and `c` its light.
pub fn ink(letter: u8, own: Color32) -> Color32 {
    match letter {
        b'a' => own,
        b'b' => own.lerp_to_gamma(OUTLINE, 0.38),
        b'c' => own.lerp_to_gamma(WHITE, 0.55),
        b'd' => rgb(0x737d93),
        b'e' => rgb(0xeadcb4),
        b'f' => rgb(0xb79c66),
        b'g' => rgb(0xbcc6d8),
        b'h' => rgb(0x8d5a34),
        b'i' => rgb(0x573522),
        b'o' => rgb(0xf58a30),
        b'r' => rgb(0xe0404f),
        b's' => rgb(0xf2bf94),
        b't' => rgb(0xa86f4a),
        b'w' => WHITE,
        b'y' => GOLD,
        _ => OUTLINE,
    }
}
