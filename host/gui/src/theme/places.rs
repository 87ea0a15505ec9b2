//! The colours of the dungeon's hall, the dilemma's prison and the tanks' field, by night and by day.

use egui::{Color32, Ui};

use super::{all_rgb, rgb};

/// A stone room. Each pair is the two shades that its stones vary between.
pub struct Room {
    pub wall: [Color32; 2],
    pub mortar: Color32,
    pub floor: [Color32; 2],
    pub joint: Color32,
    /// What is seen through a door or a window, from top to bottom.
    pub beyond: [Color32; 2],
    pub trim: Color32,
    pub iron: Color32,
    pub lamplight: Color32,
    /// Under the ceiling, and at the foot of the wall.
    pub gloom: Color32,
}

pub const RUG: [Color32; 2] = all_rgb([0x7c2432, 0x5c1a28]);
pub const WOOD: [Color32; 2] = all_rgb([0x9a683c, 0x66422a]);

pub fn dungeon(ui: &Ui) -> &'static Room {
    if ui.visuals().dark_mode { &DUNGEON_BY_NIGHT } else { &DUNGEON_BY_DAY }
}

pub fn prison(ui: &Ui) -> &'static Room {
    if ui.visuals().dark_mode { &PRISON_BY_NIGHT } else { &PRISON_BY_DAY }
}

static DUNGEON_BY_NIGHT: Room = Room {
    wall: all_rgb([0x2f2c48, 0x433e60]),
    mortar: rgb(0x1c1a2e),
    floor: all_rgb([0x2e2c3c, 0x403c4e]),
    joint: rgb(0x211f2d),
    beyond: all_rgb([0x07060e, 0x1d1436]),
    trim: rgb(0x5d5880),
    iron: rgb(0x4b4a5e),
    lamplight: Color32::from_rgba_unmultiplied_const(255, 160, 64, 105),
    gloom: Color32::from_black_alpha(130),
};

static DUNGEON_BY_DAY: Room = Room {
    wall: all_rgb([0xb3abb8, 0xcbc4cd]),
    mortar: rgb(0x8f8799),
    floor: all_rgb([0xcdbfa8, 0xe0d5c0]),
    joint: rgb(0xb0a189),
    beyond: all_rgb([0x7cbcf2, 0xe4f4fb]),
    trim: rgb(0xe2dde4),
    iron: rgb(0x55536a),
    lamplight: Color32::from_rgba_unmultiplied_const(255, 214, 130, 150),
    gloom: Color32::from_black_alpha(45),
};

static PRISON_BY_NIGHT: Room = Room {
    wall: all_rgb([0x24384a, 0x30495d]),
    mortar: rgb(0x172533),
    floor: all_rgb([0x27303c, 0x343f4d]),
    joint: rgb(0x1b222c),
    beyond: all_rgb([0x0d0f2e, 0x3d4a94]),
    trim: rgb(0x4d687e),
    iron: rgb(0x10151d),
    lamplight: Color32::from_rgba_unmultiplied_const(255, 214, 120, 90),
    gloom: Color32::from_black_alpha(120),
};

static PRISON_BY_DAY: Room = Room {
    wall: all_rgb([0xb5c6cf, 0xcad8de]),
    mortar: rgb(0x9aadb9),
    floor: all_rgb([0xbdbfc4, 0xd3d4d6]),
    joint: rgb(0xa2a5ad),
    beyond: all_rgb([0x58a6ee, 0xdff2fb]),
    trim: rgb(0xe9eff2),
    iron: rgb(0x465162),
    lamplight: Color32::from_rgba_unmultiplied_const(255, 236, 170, 190),
    gloom: Color32::from_black_alpha(40),
};

pub struct Terrain {
    /// The lowest ground and the highest.
    pub soil: [Color32; 2],
    pub grass: Color32,
    pub pebble: Color32,
    /// Tracks, scorches and shadows, at their darkest.
    pub mark: Color32,
    pub paint: Color32,
    pub wall: [Color32; 2],
    pub smoke: Color32,
}

pub fn terrain(ui: &Ui) -> &'static Terrain {
    if ui.visuals().dark_mode { &TERRAIN_BY_NIGHT } else { &TERRAIN_BY_DAY }
}

static TERRAIN_BY_NIGHT: Terrain = Terrain {
    soil: all_rgb([0x243a33, 0x55543a]),
    grass: rgb(0x4f7d52),
    pebble: rgb(0x6f7468),
    mark: Color32::from_black_alpha(130),
    paint: Color32::from_rgba_unmultiplied_const(235, 240, 220, 22),
    wall: all_rgb([0x39414f, 0x59637a]),
    smoke: rgb(0x8b909c),
};

static TERRAIN_BY_DAY: Terrain = Terrain {
    soil: all_rgb([0xb5c690, 0xeddcae]),
    grass: rgb(0x82a560),
    pebble: rgb(0xb0a488),
    mark: Color32::from_rgba_unmultiplied_const(60, 42, 20, 105),
    paint: Color32::from_rgba_unmultiplied_const(255, 255, 255, 95),
    wall: all_rgb([0x8791a3, 0xb4bccb]),
    smoke: rgb(0x55575f),
};
