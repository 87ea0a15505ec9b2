//! `bars`: both teams' health and electricity as a PNG.
//!
//! All bars of one kind share a scale, on which the largest value fills [`LONGEST_BAR`]. A bar's
//! track is its starting value, and what is above that runs on in a paler colour.

use agon_games::comprpg::Battle;
use agon_games::comprpg::protocol::TEAM_SIZE;

use crate::comprpg::canvas::{Canvas, Rgb};
use crate::comprpg::show;

pub const LONGEST_BAR: u32 = 400;
/// The colour up to the starting value, and the colour beyond it.
pub const HEALTH: [Rgb; 2] = [[76, 201, 130], [190, 245, 205]];
pub const ELECTRICITY: [Rgb; 2] = [[244, 183, 64], [255, 233, 176]];
pub const TRACK: Rgb = [52, 60, 78];

const BACKGROUND: Rgb = [16, 20, 27];
const CARD: Rgb = [26, 31, 42];
const TEXT: Rgb = [232, 235, 242];
const FAINT_TEXT: Rgb = [148, 156, 176];

const MARGIN: u32 = 24;
const BAR_HEIGHT: u32 = 14;
const ROW_HEIGHT: u32 = 52;
const CARD_TOP: u32 = 64;
const CARD_HEADING: u32 = 56;
const CARD_WIDTH: u32 = LONGEST_BAR + 2 * MARGIN;
const CARD_HEIGHT: u32 = CARD_HEADING + (TEAM_SIZE as u32 + 1) * ROW_HEIGHT + MARGIN / 2;

struct Bar {
    name: &'static str,
    note: &'static str,
    value: u32,
    start: u32,
    /// The value that would fill [`LONGEST_BAR`].
    scale: u32,
    colors: [Rgb; 2],
}

pub fn png(battle: &Battle) -> Vec<u8> {
    let size = (2 * CARD_WIDTH + 3 * MARGIN, CARD_TOP + CARD_HEIGHT + MARGIN);
    let mut canvas = Canvas::new(size.0, size.1, BACKGROUND);
    canvas.text((MARGIN, 42), 24.0, TEXT, &show::status(battle));

    let fighters = battle.sides.iter().flat_map(|side| &side.team);
    let most_health = fighters.map(|it| it.health.max(it.character.starting_health())).max();
    let charges = battle.sides.iter().map(|it| it.electricity.max(it.starting_electricity));
    let most_electricity = charges.max();
    for (player, side) in (0..).zip(&battle.sides) {
        let left = MARGIN + player * (CARD_WIDTH + MARGIN);
        canvas.fill((left, CARD_TOP), (CARD_WIDTH, CARD_HEIGHT), CARD);
        canvas.text((left + MARGIN, CARD_TOP + 38), 22.0, TEXT, &format!("Player {player}"));
        let healths = side.team.iter().map(|fighter| Bar {
            name: fighter.character.name(),
            note: show::standing(side, fighter),
            value: fighter.health,
            start: fighter.character.starting_health(),
            scale: most_health.unwrap_or(0),
            colors: HEALTH,
        });
        let electricity = Bar {
            name: "Electricity",
            note: "",
            value: side.electricity,
            start: side.starting_electricity,
            scale: most_electricity.unwrap_or(0),
            colors: ELECTRICITY,
        };
        for (row, bar) in (0..).zip(healths.chain([electricity])) {
            bar.draw(&mut canvas, left + MARGIN, CARD_TOP + CARD_HEADING + row * ROW_HEIGHT);
        }
    }
    canvas.into_png()
}

impl Bar {
    fn draw(&self, canvas: &mut Canvas, left: u32, top: u32) {
        let baseline = top + 18;
        canvas.text((left, baseline), 18.0, TEXT, self.name);
        canvas.text(
            (left + 170, baseline),
            18.0,
            TEXT,
            &format!("{} / {}", self.value, self.start),
        );
        canvas.text((left + 290, baseline), 16.0, FAINT_TEXT, self.note);
        let [within, beyond] = self.colors;
        let layers =
            [(self.start, TRACK), (self.value, beyond), (self.value.min(self.start), within)];
        for (value, color) in layers {
            // Rounded up, so that only zero is invisible.
            let length = (value * LONGEST_BAR).div_ceil(self.scale.max(1));
            canvas.fill((left, top + 26), (length, BAR_HEIGHT), color);
        }
    }
}
