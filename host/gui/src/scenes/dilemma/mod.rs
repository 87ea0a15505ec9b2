//! The dilemma's scene: two prisoners and the pile, the payoffs, every play, and the running scores.

mod history;
mod plays;
mod prison;

use agon_base::text;
use agon_games::dilemma::protocol::Play;
use agon_games::dilemma::{Dilemma, PlayedRound};
use agon_games::{Game, wire};
use egui::{Key, Rect, Ui, UiBuilder, vec2};

use super::{Pace, Plotted, Scene, Stat, View, debug_drawing, verdict};
use crate::sound::{Cue, Passed, Sound};
use crate::{theme, widgets};
use history::RoundSummary;

const GAP: f32 = 8.0;
/// A narrower stage has no plot.
const WIDE_STAGE: f32 = 660.0;

#[derive(Default)]
pub struct DilemmaScene {
    /// One for each turn.
    rounds: Vec<RoundSummary>,
}

impl Scene for DilemmaScene {
    type Game = Dilemma;

    const PACE: Pace = Pace { turns_per_second: 1.5, real_time: false };
    const OPENING: &[&str] = &["learner", "joss"];
    const PLOTTED: Plotted = Plotted { figure: "Score so far", is_secret: false, round: "Game" };

    fn new(_: &Dilemma) -> Self {
        Self::default()
    }

    fn absorb(&mut self, dilemma: &Dilemma) {
        let Some(&PlayedRound { game, round, plays, flipped, .. }) = dilemma.last_round() else {
            return;
        };
        let earlier = self.rounds.last().map_or([0; 2], |moment| moment.gives);
        let gives = [0, 1].map(|seat| earlier[seat] + u32::from(plays[seat] == Play::Give));
        let means = [0, 1].map(|seat| dilemma.score(seat) as f32);
        self.rounds.push(RoundSummary { game, round, plays, flipped, means, gives });
    }

    fn figure(game: &Dilemma, seat: usize) -> Option<f64> {
        Some(game.score(seat))
    }

    fn round(game: &Dilemma) -> u32 {
        game.last_round().map_or(1, |round| round.game)
    }

    fn show(&mut self, ui: &mut Ui, view: &View<Dilemma>) -> Option<Vec<u8>> {
        let stage = ui.max_rect().shrink(10.0);
        let (top, bottom) = stage
            .split_top_bottom_at_y(stage.bottom() - (stage.height() * 0.36).clamp(112.0, 220.0));
        let choice_height =
            if view.person.is_some() { theme::CONTROL_HEIGHT + 2.0 * GAP } else { GAP };
        let (room, buttons) = top.split_top_bottom_at_y(top.bottom() - choice_height);
        prison::paint(ui, room, view);

        let (payoffs, rest) = bottom
            .split_left_right_at_x(bottom.left() + (stage.width() * 0.26).clamp(168.0, 230.0));
        let mut ribbon = rest.with_min_x(rest.left() + GAP);
        let played = &self.rounds[..self.rounds.len().min(view.turn as usize)];
        plays::paint_payoffs(ui, payoffs, view);
        if stage.width() >= WIDE_STAGE {
            let plot = ribbon.with_min_x(egui::lerp(ribbon.x_range(), 0.56));
            history::paint_plot(ui, plot, view, played);
            ribbon.max.x = plot.left() - GAP;
        }
        history::paint_ribbon(ui, ribbon, view, played);
        debug_drawing::paint(ui.painter(), view, |[x, y]| stage.lerp_inside(vec2(x, y)));
        view.person.and_then(|_| choice_ui(ui, buttons, view)).map(|play| wire::encode(&play))
    }

    fn sounds(&self, view: &View<Dilemma>, passed: Passed) -> Vec<Cue> {
        let mut cues = Vec::from_iter(verdict::fanfare(view, passed));
        let gains = view.now.last_round().map_or([0.0; 2], |last| last.gains);
        for (seat, gain) in gains.into_iter().enumerate() {
            // One after the other, so that the two can be told apart.
            if passed.reaches(prison::LANDED - 0.2 + 0.15 * seat as f32) {
                cues.push(if gain > 0.0 { Sound::Coin } else { Sound::Thud }.at(seat as f32));
            }
        }
        cues
    }

    fn stats(&self, ui: &Ui, view: &View<Dilemma>, seat: usize) -> Vec<Stat> {
        let (score, bounds) = (view.now.score(seat), view.now.score_bounds());
        let gives =
            self.rounds.get((view.turn as usize).wrapping_sub(1)).map_or(0, |it| it.gives[seat]);
        let giving = gives as f32 / view.turn.max(1) as f32;
        vec![
            Stat {
                label: "Score".to_owned(),
                value: text::score(score),
                share: ((score - bounds.start()) / (bounds.end() - bounds.start())) as f32,
                color: None,
            },
            Stat {
                label: "Gives".to_owned(),
                value: format!("{:.0}%", giving * 100.0),
                share: giving,
                color: Some(theme::of(ui).good),
            },
        ]
    }
}

fn choice_ui(ui: &mut Ui, rect: Rect, view: &View<Dilemma>) -> Option<Play> {
    const WIDTH: f32 = 130.0;
    let row = Rect::from_center_size(rect.center(), vec2(2.0 * WIDTH + 8.0, theme::CONTROL_HEIGHT));
    let mut ui = ui.new_child(
        UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    if view.awaited.is_none() {
        ui.disable();
    }
    let keys_are_free = ui.is_enabled() && !ui.ctx().egui_wants_keyboard_input();
    let offered = [(Play::Give, "Give (G)", Key::G), (Play::Take, "Take (T)", Key::T)];
    let chosen = offered.map(|(play, label, key)| {
        let clicked = widgets::primary_button(&mut ui, label, WIDTH).clicked();
        (clicked || keys_are_free && ui.input(|input| input.key_pressed(key))).then_some(play)
    });
    chosen.into_iter().flatten().next()
}
