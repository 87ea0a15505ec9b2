//! The game so far: its moves, the newest first, and everyone's health by round.

use agon_games::dungeon::protocol::{Action, MAX_HEALTH, Outcome, ROUNDS};
use agon_games::dungeon::{Bout, Dungeon, Rolls};
use egui::{Align2, Color32, Rect, Ui, pos2, vec2};

use crate::scenes::{View, brush};
use crate::theme::{self, Palette};
use crate::widgets::{self, Plot};

const ROW_HEIGHT: f32 = 19.0;

/// The little that is kept of each turn, since a match may have two million.
#[derive(Clone, Copy, Default)]
pub struct Move {
    game: u16,
    round: u8,
    seat: u8,
    /// `None` if an invalid action lost the turn.
    deed: Option<(Action, Outcome)>,
    /// A check has only the first.
    rolls: [i16; 2],
    is_fatal: bool,
}

impl Move {
    pub fn last_of(game: &Dungeon) -> Self {
        let Some(turn) = game.last_turn() else { return Self::default() };
        Self {
            game: game.shown().game() as u16,
            round: turn.round as u8,
            seat: turn.seat as u8,
            deed: turn.deed.map(|(deed, _)| (deed.action, deed.outcome)),
            rolls: match turn.deed {
                Some((_, Rolls::Check(total))) => [total as i16, 0],
                Some((_, Rolls::Battle { attack, defence })) => [attack as i16, defence as i16],
                None => [0; 2],
            },
            is_fatal: turn.fallen.is_some(),
        }
    }

    /// What the player did, what came of it, and the colour of that.
    fn words(&self, view: &View<Dungeon>, palette: &Palette) -> (String, String, Color32) {
        let Some((action, outcome)) = self.deed else {
            return ("loses the turn".to_owned(), String::new(), palette.weak);
        };
        let deed = match action {
            Action::Rest => "rests".to_owned(),
            Action::Train => "trains".to_owned(),
            Action::Build => "builds".to_owned(),
            Action::Attack(id) if id == self.seat => "attacks itself".to_owned(),
            Action::Attack(id) => format!("attacks {}", view.label(id.into())),
        };
        let [own, rivals] = self.rolls;
        let (result, color) = match outcome {
            Outcome::Passed => (format!("{own}, passes"), palette.good),
            Outcome::Failed => (format!("{own}, fails"), palette.weak),
            Outcome::Won(_) if self.is_fatal => {
                (format!("{own}–{rivals}, slays"), palette.accent_text)
            }
            Outcome::Lost(_) if self.is_fatal => (format!("{own}–{rivals}, falls"), palette.bad),
            Outcome::Won(damage) => (format!("{own}–{rivals}, deals {damage}"), palette.good),
            Outcome::Lost(damage) => (format!("{own}–{rivals}, takes {damage}"), palette.bad),
            Outcome::Draw => (format!("{own}–{rivals}, draw"), palette.weak),
        };
        (deed, result, color)
    }
}

/// `played` ends with the last move whose dice have landed.
pub fn paint_moves(ui: &Ui, rect: Rect, view: &View<Dungeon>, bout: &Bout, played: &[Move]) {
    let (palette, painter, font) = (theme::of(ui), ui.painter(), theme::font(theme::SMALL - 0.5));
    let room = brush::panel(ui, rect, "MOVES");
    let mut rows = (0..(room.height() / ROW_HEIGHT) as usize).map(|row| {
        Rect::from_min_size(
            room.min + vec2(0.0, row as f32 * ROW_HEIGHT),
            vec2(room.width(), ROW_HEIGHT),
        )
    });
    let mut round = None;
    for played in played.iter().rev().take_while(|played| u32::from(played.game) == bout.game()) {
        if round.replace(played.round).is_some_and(|later| later != played.round) {
            let Some(row) = rows.next().filter(|_| rows.len() > 0) else { return };
            let (words, small) =
                (format!("Round {}", played.round), theme::font(theme::SMALL - 2.0));
            let title =
                painter.text(row.left_center(), Align2::LEFT_CENTER, words, small, palette.weak);
            painter.hline(title.right() + 6.0..=row.right(), row.center().y, (1.0, palette.border));
        }
        let Some(row) = rows.next() else { return };
        let (deed, result, color) = played.words(view, palette);
        widgets::seat_badge(ui, row.left_center() + vec2(8.0, 0.0), played.seat.into());
        let result =
            painter.text(row.right_center(), Align2::RIGHT_CENTER, result, font.clone(), color);
        let start = (row.left_center() + vec2(21.0, 0.0), Align2::LEFT_CENTER);
        widgets::cut_text(
            painter,
            start,
            result.left() - start.0.x - 5.0,
            &deed,
            font.clone(),
            palette.text,
        );
    }
    if round.is_none() {
        painter.text(
            room.left_top(),
            Align2::LEFT_TOP,
            "Nobody has moved yet.",
            font,
            palette.weak,
        );
    }
}

pub fn paint_health(ui: &Ui, rect: Rect, bout: &Bout) {
    let room = brush::panel(ui, rect, "HEALTH BY ROUND");
    let area = Rect::from_min_max(room.min + vec2(21.0, 6.0), room.max - vec2(6.0, 18.0));
    let range = Rect::from_min_max(pos2(0.0, 0.0), pos2(ROUNDS as f32, MAX_HEALTH as f32));
    let plot = Plot::new(ui, area, range);
    for health in (0..=MAX_HEALTH).step_by(10) {
        plot.level(health as f32);
    }
    for round in (10..=ROUNDS).step_by(10) {
        plot.tick(round as f32);
    }
    for (seat, stats) in bout.players().iter().enumerate() {
        let last = bout.fell_in(seat).unwrap_or(bout.round());
        let past =
            (0..last).zip(bout.past_health(seat)).map(|(round, health)| (round, health.into()));
        plot.line(
            seat,
            past.chain([(last, stats.health)]).map(|(round, health)| [round as f32, health as f32]),
        );
    }
}
