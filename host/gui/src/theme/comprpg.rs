//! CompRPG's colours: a night and a day backdrop, blue console windows, and the characters' inks.

use agon_games::comprpg::protocol::Character;
use egui::{Color32, Ui};

pub use super::pixels::{OUTLINE, STONE};
use super::{all_rgb, rgb};

/// Pairs run from top to bottom.
pub struct Backdrop {
    pub sky: [Color32; 2],
    pub orb: Color32,
    pub speck: Color32,
    pub far_towers: Color32,
    pub near_towers: Color32,
    pub lamp: Color32,
    pub ground: [Color32; 2],
    pub grid: Color32,
}

pub fn backdrop(ui: &Ui) -> &'static Backdrop {
    if ui.visuals().dark_mode { &NIGHT } else { &DAY }
}

static NIGHT: Backdrop = Backdrop {
    sky: all_rgb([0x0d0f2e, 0x8a3f7c]),
    orb: rgb(0xffe3b3),
    speck: rgb(0xcdd3ff),
    far_towers: rgb(0x43285f),
    near_towers: rgb(0x221a44),
    lamp: rgb(0x6ff2d0),
    ground: all_rgb([0x2c4a66, 0x16283c]),
    grid: rgb(0x3b6a86),
};

static DAY: Backdrop = Backdrop {
    sky: all_rgb([0x58a6ee, 0xdff2fb]),
    orb: rgb(0xfff6cf),
    speck: rgb(0xffffff),
    far_towers: rgb(0xa9cbe6),
    near_towers: rgb(0x7aa0c8),
    lamp: rgb(0xf4fbff),
    ground: all_rgb([0x9bd88c, 0x55a866]),
    grid: rgb(0xb9e8a2),
};

pub const WINDOW: [Color32; 2] = all_rgb([0x2b3f9e, 0x111a52]);
pub const WINDOW_EDGE: Color32 = rgb(0xe8ecff);
pub const CHOSEN: Color32 = rgb(0x4762d4);
pub const PLATE: Color32 = rgb(0x10163c);
pub const TROUGH: Color32 = rgb(0x39426f);
pub const TEXT: Color32 = rgb(0xffffff);
pub const FAINT: Color32 = rgb(0xb4bff0);
pub const UNAVAILABLE: Color32 = rgb(0x7580b5);
pub const SHADOW: Color32 = Color32::from_black_alpha(80);

pub const GOLD: Color32 = rgb(0xffd257);
pub const HEALTH: Color32 = rgb(0x5ee08a);
pub const HARM: Color32 = rgb(0xff6b6b);
pub const PROTECTION: Color32 = rgb(0x7fd8ff);
pub const BOOST: Color32 = rgb(0xffa04d);

/// The colour of a letter of `sprites.txt`. `a`, `b` and `c` are the character's own.
pub fn ink(character: Character, letter: u8) -> Color32 {
    let own = match character {
        Character::BinaryBot => [0x3aa6a0, 0x23686e, 0x7dff8a],
        Character::PythonPal => [0x4b93d6, 0x2c5c94, 0xffd94a],
        Character::NetworkNinja => [0x4a4f73, 0x30334f, 0xf04a5a],
        Character::HtmlHero => [0xf06a30, 0xa8421c, 0xffd257],
        Character::CCharmer => [0x5566e0, 0x343f9c, 0x8ff0ff],
        Character::JavaJudger => [0xc2333f, 0x7e1f2c, 0xffc04d],
        Character::HaskellHeroine => [0x9a5fd6, 0x5e3a94, 0xff8fc4],
        Character::HardwareHacker => [0xf2c23a, 0x2f8f4e, 0x8fe3ff],
        Character::LinuxLegend => [0x363a4e, 0x23263a, 0xffb52e],
    };
    match letter {
        b'a'..=b'c' => rgb(own[usize::from(letter - b'a')]),
        b'g' => rgb(0xb6c0d2),
        b'h' => rgb(0x8d5a34),
        b'r' => rgb(0xe0404f),
        b's' => rgb(0xf2bf94),
        b'w' => rgb(0xf8f8ff),
        _ => OUTLINE,
    }
}
