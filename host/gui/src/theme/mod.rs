//! Every colour, font and size, for the dark and the light theme.

#![expect(clippy::disallowed_methods, reason = "this is the module that colours belong in")]

pub mod comprpg;
pub mod pixels;
pub mod places;
mod style;
pub mod table;
pub mod tomb;

use egui::{Color32, FontFamily, FontId, Ui};

pub use style::install;

pub const SIDEBAR_WIDTH: f32 = 250.0;
pub const ROW_HEIGHT: f32 = 26.0;
pub const CONTROL_HEIGHT: f32 = 30.0;
pub const MARGIN: i8 = 16;
pub const RADIUS: u8 = 6;
pub const CARD_RADIUS: u8 = 9;

pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 14.0;
pub const LARGE: f32 = 17.0;
pub const TITLE: f32 = 22.0;

const STRONG_FAMILY: &str = "strong";

/// The panel at the right, which takes a share of a large window.
pub fn inspector_width(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().width() * 0.2).round().clamp(290.0, 400.0)
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG_FAMILY.into()))
}

pub fn mono() -> FontId {
    FontId::monospace(SMALL)
}

pub struct Palette {
    /// Behind everything.
    pub background: Color32,
    /// Sidebars and cards.
    pub panel: Color32,
    /// Controls and rows on a panel.
    pub raised: Color32,
    pub hovered: Color32,
    pub border: Color32,
    /// The ground of a scene.
    pub stage: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// The accent, dark enough to read as text.
    pub accent_text: Color32,
    /// Text on the accent or on a seat's colour.
    pub on_color: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub shadow: Color32,
    seats: [Color32; 16],
}

impl Palette {
    /// A seat keeps this colour everywhere.
    pub fn seat(&self, seat: usize) -> Color32 {
        self.seats[seat % self.seats.len()]
    }

    /// From `bad` at 0 through the raised ground to `good` at 1, soft enough to carry text.
    pub fn heat(&self, level: f32) -> Color32 {
        let end = if level < 0.5 { self.bad } else { self.good };
        self.raised.lerp_to_gamma(end, (level.clamp(0.0, 1.0) - 0.5).abs() * 1.1)
    }
}

pub fn of(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// A colour that an agent chose.
pub fn agents_color([red, green, blue, opacity]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// A state's colour, drawn towards grey so that it shows in both themes and carries dark text.
pub fn state_color([red, green, blue, _]: [u8; 4]) -> Color32 {
    Color32::from_rgb(red, green, blue).lerp_to_gamma(rgb(0xa8b0c0), 0.3)
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const fn all_rgb<const N: usize>(hex: [u32; N]) -> [Color32; N] {
    let (mut colors, mut at) = ([Color32::BLACK; N], 0);
    while at < N {
        colors[at] = rgb(hex[at]);
        at += 1;
    }
    colors
}

pub const COIN: Color32 = rgb(0xf2b544);
pub const COIN_EDGE: Color32 = rgb(0xa9761a);
pub const FLAME: Color32 = rgb(0xff8a3c);
pub const FLASH: Color32 = rgb(0xffd66b);
pub const GUNMETAL: Color32 = rgb(0x4a5468);

static DARK: Palette = Palette {
    background: rgb(0x0f1218),
    panel: rgb(0x161a22),
    raised: rgb(0x1f2430),
    hovered: rgb(0x2a3040),
    border: rgb(0x2b3140),
    stage: rgb(0x131a24),
    text: rgb(0xe6e9f0),
    weak: rgb(0x8f97aa),
    accent: rgb(0xf2b544),
    accent_text: rgb(0xf2b544),
    on_color: rgb(0x12151c),
    good: rgb(0x4ecba0),
    bad: rgb(0xf0626e),
    shadow: Color32::from_black_alpha(110),
    seats: all_rgb([
        0x56b4e9, 0xf28e48, 0x4ecba0, 0xd78ad8, 0xe8d55a, 0xf0747e, 0x9a9cf5, 0xa3cf5b, 0x5fd6dd,
        0xc9a27a, 0xf5a3c4, 0xb8c2d4, 0x6f96f0, 0xd9a521, 0x86e3b0, 0xb67ff0,
    ]),
};

static LIGHT: Palette = Palette {
    background: rgb(0xeceff4),
    panel: rgb(0xffffff),
    raised: rgb(0xf0f2f7),
    hovered: rgb(0xe1e5ee),
    border: rgb(0xd3d8e3),
    stage: rgb(0xf8f9fc),
    text: rgb(0x1b2030),
    weak: rgb(0x5f687c),
    accent: rgb(0xf0b03a),
    accent_text: rgb(0x96620a),
    on_color: rgb(0x12151c),
    good: rgb(0x159468),
    bad: rgb(0xd23a4a),
    shadow: Color32::from_black_alpha(45),
    seats: all_rgb([
        0x2f9bdb, 0xe87a2c, 0x22ad7f, 0xc466c6, 0xbfa416, 0xe85a67, 0x8385ee, 0x7cab2e, 0x22b0ba,
        0xb48554, 0xe57aa8, 0x8794ab, 0x5783ea, 0xc48d08, 0x4cbd82, 0xa468e6,
    ]),
};
