//! The colours of one tank: those that its agent chose, and its side's for the rest.

use agon_games::tanks::Tanks;
use egui::Color32;

use crate::scenes::View;
use crate::theme::{self, Palette};

#[derive(Clone, Copy)]
pub struct Livery {
    /// Its energy bar, its wreck and its team's ring keep this, so that sides can be told apart.
    pub side: Color32,
    pub body: Color32,
    pub gun: Color32,
    pub radar: Color32,
    pub bullet: Color32,
    pub scan: Color32,
}

impl Livery {
    pub fn of(view: &View<Tanks>, palette: &Palette, seat: usize) -> Self {
        let (side, chosen) = (palette.seat(view.side(seat)), view.now.colors(seat));
        let color_of = |chosen: Option<u32>| {
            let [_, red, green, blue] = chosen?.to_be_bytes();
            // Black on the dark ground, or white on the light one, would not show.
            Some(theme::agents_color([red, green, blue, 255]).lerp_to_gamma(palette.weak, 0.2))
        };
        Self {
            side,
            body: color_of(chosen.body).unwrap_or(side),
            gun: color_of(chosen.gun).unwrap_or(theme::pixels::ink(b'g', side)),
            radar: color_of(chosen.radar).unwrap_or(side),
            bullet: color_of(chosen.bullet).unwrap_or(side),
            scan: color_of(chosen.scan).unwrap_or(side),
        }
    }
}
