//! The pyramid's colours. A tomb is dark in both themes, since agents choose pale colours for it.

use egui::Color32;

use super::{all_rgb, rgb};

pub const NIGHT: Color32 = rgb(0x0b0907);
pub const FLOOR: [Color32; 2] = all_rgb([0x3d3022, 0x362a1e]);
pub const STONE: [Color32; 4] = all_rgb([0xc9a56b, 0xc19c62, 0xd0ad75, 0xbb955c]);
pub const MORTAR: Color32 = rgb(0x82633a);
pub const TORCHLIGHT: Color32 = Color32::from_rgba_unmultiplied_const(255, 184, 92, 95);
pub const HURT: Color32 = rgb(0xff5a5a);
pub const ANKH: Color32 = rgb(0x35c9dc);
pub const GOLD: Color32 = super::COIN;
pub const EXIT: Color32 = rgb(0x4ecb80);
