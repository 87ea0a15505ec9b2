//! Both teams in full, with their bars.

use agon_builtin::comprpg::show;
use agon_games::comprpg::Battle;
use agon_games::comprpg::protocol::{Fighter, Side};
use egui::{Color32, Rect, Sense, Ui, vec2};

use super::super::sprite::{self, Spot};
use super::super::{console, words};
use crate::{theme, widgets};

const ROW_HEIGHT: f32 = 38.0;
const PICTURE_WIDTH: f32 = 44.0;

pub fn show(ui: &mut Ui, battle: &Battle) {
    ui.label(show::status(battle));
    ui.spacing_mut().item_spacing = vec2(28.0, 2.0);
    ui.columns(2, |columns| {
        for (player, (ui, side)) in columns.iter_mut().zip(&battle.sides).enumerate() {
            widgets::section(ui, &format!("Player {player} · {} money", side.money));
            side.team.iter().for_each(|fighter| fighter_ui(ui, side, fighter));
            let row =
                ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover()).rect;
            let (value, start) = (side.electricity, side.starting_electricity);
            paint_bar(ui, row, ("Electricity", ""), (value, start), theme::of(ui).accent);
            console::caption(ui, row, &format!("Electricity: {value} of {start}"));
            ui.add_space(4.0);
            ui.add(egui::Label::new(format!("Items: {}", show::items(side))).truncate());
        }
    });
}

fn fighter_ui(ui: &mut Ui, side: &Side, fighter: &Fighter) {
    let row = ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover()).rect;
    let who = fighter.character;
    let spot = Spot { feet: row.left_bottom() + vec2(sprite::SIZE as f32, -1.0), pixel: 2.0 };
    let tint = if fighter.is_defeated() { sprite::PETRIFIED } else { sprite::UNTINTED };
    sprite::paint(ui.painter(), who, spot, false, tint);
    let notes =
        [vec![show::standing(side, fighter).to_owned()], show::conditions(fighter)].concat();
    let (bar, health) =
        (row.with_min_x(row.left() + PICTURE_WIDTH), (fighter.health, who.starting_health()));
    paint_bar(ui, bar, (who.name(), &notes.join(", ")), health, theme::of(ui).good);
    let words = words::state(fighter);
    console::caption(ui, row, &words).on_hover_text(format!("{words}\n{}", words::moves(who)));
}

fn paint_bar(
    ui: &Ui,
    row: Rect,
    (name, note): (&str, &str),
    (value, start): (u32, u32),
    color: Color32,
) {
    let palette = theme::of(ui);
    let (top, bottom) = row.split_top_bottom_at_fraction(0.55);
    widgets::row_text(ui, top, (name, palette.text), (note, palette.weak));
    widgets::row_text(ui, bottom, ("", palette.text), (&format!("{value}/{start}"), palette.text));
    let bar = bottom.shrink2(vec2(0.0, 5.0)).with_max_x(bottom.right() - 48.0);
    widgets::bar(ui.painter(), bar, 1.0, palette.border);
    widgets::bar(ui.painter(), bar, value as f32 / start.max(1) as f32, color);
}
