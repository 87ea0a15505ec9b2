//! The bottom of the dilemma's scene: every play so far, and the running scores.

use agon_games::Game;
use agon_games::dilemma::Dilemma;
use agon_games::dilemma::protocol::Play;
use egui::{Align2, Rect, StrokeKind, Ui, pos2, vec2};

use super::plays::{color_of, paint_play};
use crate::scenes::{View, brush};
use crate::theme;
use crate::widgets::Plot;

const GUTTER: f32 = 26.0;
const GAME_GAP: f32 = 6.0;
const CELL_SIZES: std::ops::RangeInclusive<f32> = 9.0..=34.0;

/// The little that is kept of each round, since a match may have two million.
#[derive(Clone, Copy)]
pub struct RoundSummary {
    pub game: u32,
    pub round: u32,
    pub plays: [Play; 2],
    pub flipped: [bool; 2],
    pub means: [f32; 2],
    pub gives: [u32; 2],
}

/// Two rows for each game. What does not fit scrolls with the playhead.
pub fn paint_ribbon(ui: &Ui, rect: Rect, view: &View<Dilemma>, played: &[RoundSummary]) {
    let (palette, painter, small) = (theme::of(ui), ui.painter(), theme::font(theme::SMALL));
    let room = brush::panel(ui, rect, "PLAYS");
    let mut legend = rect.right_top() + vec2(-10.0, 14.0);
    for (play, word) in [(Play::Take, "take"), (Play::Give, "give")] {
        let label = painter.text(legend, Align2::RIGHT_CENTER, word, small.clone(), palette.weak);
        paint_play(
            painter,
            label.left_center() - vec2(9.0, 0.0),
            5.0,
            play,
            color_of(palette, play),
        );
        legend.x = label.left() - 26.0;
    }

    let (rect, settings) = (room, view.now.settings());
    let longest = settings.rounds + settings.spread;
    let by_height = ((rect.height() + GAME_GAP) / settings.games.min(5) as f32 - GAME_GAP) / 2.0;
    let cell = ((rect.width() - GUTTER) / longest as f32)
        .min(by_height)
        .clamp(*CELL_SIZES.start(), *CELL_SIZES.end());
    let columns = (((rect.width() - GUTTER) / cell + 0.01) as u32).clamp(1, longest);
    let pitch = (rect.width() - GUTTER) / columns as f32;
    let rows = (((rect.height() + GAME_GAP) / (2.0 * cell + GAME_GAP) + 0.01) as u32)
        .clamp(1, settings.games);
    let first_game = played.last().map_or(1, |now| now.game).saturating_sub(rows - 1).max(1);

    // Past two figures, a game's number is in the room's heading alone.
    for (row, game) in (first_game..first_game + rows).enumerate() {
        let corner = rect.left_top() + vec2(GUTTER, row as f32 * (2.0 * cell + GAME_GAP));
        let lane = Rect::from_min_size(corner, vec2(columns as f32 * pitch, 2.0 * cell));
        painter.rect_filled(lane.expand(1.0), 3, palette.raised);
        painter.text(
            lane.left_center() - vec2(13.0, 0.0),
            Align2::RIGHT_CENTER,
            if game < 100 { game.to_string() } else { String::new() },
            small.clone(),
            palette.weak,
        );
        for seat in 0..2 {
            let tick = Rect::from_min_size(
                corner + vec2(-7.0, seat as f32 * cell + 1.0),
                vec2(3.0, cell - 2.0),
            );
            painter.rect_filled(tick, 1, palette.seat(seat));
        }
        let rounds = &played[played.partition_point(|it| it.game < game)
            ..played.partition_point(|it| it.game <= game)];
        for (column, moment) in
            rounds[rounds.len().saturating_sub(columns as usize)..].iter().enumerate()
        {
            let top = corner + vec2(column as f32 * pitch, 0.0);
            for (seat, play) in moment.plays.into_iter().enumerate() {
                let center = top + vec2(0.5 * pitch, (seat as f32 + 0.5) * cell);
                paint_play(painter, center, cell * 0.42, play, color_of(palette, play));
                if moment.flipped[seat] {
                    painter.circle_filled(center, cell * 0.16, palette.panel);
                }
            }
            if played.last().is_some_and(|now| (now.game, now.round) == (game, moment.round)) {
                let frame = Rect::from_min_size(top, vec2(pitch, 2.0 * cell));
                painter.rect_stroke(frame, 3, (1.0, palette.accent), StrokeKind::Outside);
            }
        }
    }
}

pub fn paint_plot(ui: &Ui, rect: Rect, view: &View<Dilemma>, played: &[RoundSummary]) {
    let area = brush::panel(ui, rect, "MEAN SCORE PER ROUND");
    let (bounds, settings) = (view.now.score_bounds(), view.now.settings());
    let (low, span) = (*bounds.start() as f32, ((bounds.end() - bounds.start()) as f32).max(1e-3));
    let is_plain = low >= 0.0 && low + span < 10.0 && (span / 3.0).fract() == 0.0;
    let gutter = if is_plain { 16.0 } else { 38.0 };
    let area = Rect::from_min_max(area.min + vec2(gutter, 6.0), area.max - vec2(6.0, 6.0));
    // The match's true length is not known until it is over.
    let expected = if view.now.is_over() { 2 } else { settings.games * settings.rounds };
    let turns = view.turn.max(expected).max(2);
    let plot =
        Plot::new(ui, area, Rect::from_min_size(pos2(0.0, low), vec2((turns - 1) as f32, span)));
    (0..=3).for_each(|step| plot.level(low + span * step as f32 / 3.0));

    let stride = (turns as usize / area.width().max(1.0) as usize).max(1);
    let Some(last) = played.len().checked_sub(1) else { return };
    for seat in 0..2 {
        let shown = (0..last).step_by(stride).chain([last]);
        plot.line(seat, shown.map(|index| [index as f32, played[index].means[seat]]));
    }
}
