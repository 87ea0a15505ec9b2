//! CompRPG's scene, in the manner of a console RPG, and the window's side of the game's tools.

mod backdrop;
mod console;
mod effects;
mod field;
mod hud;
mod menu;
mod moment;
mod sheet;
mod shop;
mod sprite;
mod words;

use std::path::Path;

use agon_games::comprpg::protocol::{ACTIVE_PLACES, Action, Observation, Order, Phase};
use agon_games::comprpg::{CompRpg, Step};
use agon_games::{Game, wire};
use egui::{Align2, Rect, Ui, vec2};

use super::{Opened, Pace, Plotted, Scene, Stat, View, debug_drawing, verdict};
use crate::sound::{Cue, Passed, Sound};
use crate::theme::{self, comprpg as colors};
use console::GAP;
use field::Field;
use menu::{Menu, Scenery};
use moment::{IMPACT, Moment};
use shop::Shop;

#[derive(Default)]
pub struct CompRpgScene {
    menu: Menu,
    shop: Shop,
    /// The person has seen how the last game ended, and gone on to the next one's shop.
    has_moved_on: bool,
}

impl Scene for CompRpgScene {
    type Game = CompRpg;

    const PACE: Pace = Pace { turns_per_second: 0.55, real_time: false };
    const OPENING: &[&str] = &["tactician", "guardian"];
    const PLOTTED: Plotted = Plotted { figure: "Team's health", is_secret: true, round: "Game" };

    fn new(_: &CompRpg) -> Self {
        Self::default()
    }

    fn figure(game: &CompRpg, seat: usize) -> Option<f64> {
        let battle = game.battle();
        (!battle.is_in_setup()).then(|| battle.sides[game.player_of(seat)].health().into())
    }

    fn round(game: &CompRpg) -> u32 {
        game.game_of_games().0
    }

    fn show(&mut self, ui: &mut Ui, view: &View<CompRpg>) -> Option<Vec<u8>> {
        let seen = view.awaited.map(|seat| view.now.seen_by(seat));
        let is_past_result = self.has_moved_on || view.now.battle().ending().is_none();
        let action = match &seen {
            Some(seen) if seen.phase == Phase::Setup && is_past_result => {
                let stage = ui.max_rect();
                backdrop::paint(ui, stage, stage.center().y);
                let loadout = self.shop.show(ui, stage.shrink(GAP), view, seen);
                self.has_moved_on &= loadout.is_none();
                loadout.map(Action::Setup)
            }
            _ => self.battle_ui(ui, view, seen.as_ref()),
        };
        action.map(|action| wire::encode(&action))
    }

    fn stats(&self, ui: &Ui, view: &View<CompRpg>, seat: usize) -> Vec<Stat> {
        let stat = |label: &str, value: u32, full: u32, color| Stat {
            label: label.to_owned(),
            value: format!("{value}/{full}"),
            share: value as f32 / full.max(1) as f32,
            color: Some(color),
        };
        let (moment, palette) = (Moment::of(view), theme::of(ui));
        let side = &moment.sides()[seat];
        let game = if view.blend < 0.9 { view.before } else { view.now };
        let (won, games) = (game.score(seat), game.game_of_games().1);
        let share = won as f32 / games as f32;
        let mut stats = vec![Stat {
            label: "Games won".to_owned(),
            value: won.to_string(),
            share,
            color: None,
        }];
        stats.extend((0..ACTIVE_PLACES).map(|place| match side.active_fighters().nth(place) {
            Some(it) => {
                stat(it.character.name(), it.health, it.character.starting_health(), palette.good)
            }
            None => Stat { value: String::new(), ..stat("Empty place", 0, 0, palette.good) },
        }));
        stats.push(match view.may_see(seat) {
            true => {
                stat("Electricity", side.electricity, side.starting_electricity, palette.accent)
            }
            false => {
                Stat { value: "hidden".to_owned(), ..stat("Electricity", 0, 0, palette.accent) }
            }
        });
        stats
    }

    fn sounds(&self, view: &View<CompRpg>, passed: Passed) -> Vec<Cue> {
        let mut cues = Vec::from_iter(verdict::fanfare(view, passed));
        let (Some(Step::List { .. }), Some(deeds)) =
            (view.now.last_step(), view.now.battle().history.last())
        else {
            return cues;
        };
        let own_side = Moment::of(view).mover as f32;
        for (index, deed) in deeds.iter().enumerate() {
            let reaches =
                |progress: f32| passed.reaches((index as f32 + progress) / deeds.len() as f32);
            if matches!(deed.order, Order::Swap { .. }) {
                let steps = [0.1, 0.35, 0.6, 0.85].into_iter().filter(|&step| reaches(step));
                cues.extend(steps.map(|_| Sound::Footstep.at(own_side)));
            } else if deed.order.targets().is_empty() {
                cues.extend(reaches(IMPACT).then(|| Sound::Chime.at(own_side)));
            } else {
                cues.extend(reaches(0.0).then(|| Sound::Shot.at(own_side)));
                cues.extend(reaches(IMPACT).then(|| Sound::Hit.at(1.0 - own_side)));
            }
        }
        cues
    }

    fn open(path: &Path) -> Opened {
        sheet::open(path)
    }
}

impl CompRpgScene {
    /// `seen` is the observation of a person who should act.
    fn battle_ui(
        &mut self,
        ui: &Ui,
        view: &View<CompRpg>,
        seen: Option<&Observation>,
    ) -> Option<Action> {
        let (stage, moment) = (ui.max_rect(), Moment::of(view));
        let inside = stage.shrink(GAP);
        let narration = inside.with_max_y(inside.top() + hud::NARRATION_HEIGHT);
        let menu = inside.with_min_y(inside.bottom() - menu::HEIGHT);
        let floor = if view.person.is_some() { menu.top() - GAP } else { inside.bottom() };
        let parties = Rect::from_x_y_ranges(inside.x_range(), floor - hud::PARTY_HEIGHT..=floor);
        let ground =
            Rect::from_x_y_ranges(inside.x_range(), narration.bottom() + GAP..=parties.top() - GAP);

        let field = Field::new(ground);
        backdrop::paint(ui, stage, field.horizon());
        field.paint(ui, &moment);
        effects::paint(ui.painter(), &field, &moment);
        hud::paint_result(ui, ground, view);
        hud::paint_narration(ui, narration, &hud::heading(view), &hud::story(view, &moment));
        file_buttons_ui(ui, narration, view);
        for (seat, side) in moment.sides().iter().enumerate() {
            let ordering =
                seen.filter(|it| it.phase == Phase::Battle && view.awaited == Some(seat));
            let electricity =
                ordering.map_or(side.electricity, |it| self.menu.draft(it).electricity());
            let half = console::cell(parties.expand2(vec2(GAP / 2.0, 0.0)), (2, 1), (seat, 0));
            hud::paint_party(ui, half.shrink2(vec2(GAP / 2.0, 0.0)), view, seat, side, electricity);
        }
        debug_drawing::paint(ui.painter(), view, |[x, y]| stage.lerp_inside(vec2(x, y)));

        let seat = view.person?;
        let menu = console::window(ui.painter(), menu);
        match seen {
            Some(seen) if seen.phase == Phase::Battle => {
                let scenery = Scenery { field: &field, moment: &moment, seat };
                return self.menu.show(ui, menu, seen, &scenery).map(Action::Turn);
            }
            Some(_) => {
                let next =
                    Rect::from_center_size(menu.center(), vec2(160.0, theme::CONTROL_HEIGHT));
                self.has_moved_on = console::button(ui, next, "Next game", None);
            }
            None => {
                let words = "Your menu opens when the timeline reaches your move.";
                console::line(
                    ui.painter(),
                    menu,
                    Align2::CENTER_CENTER,
                    words,
                    12.0,
                    colors::UNAVAILABLE,
                );
            }
        }
        None
    }
}

/// They are in the scene, since the timeline of a small window has no room for them.
fn file_buttons_ui(ui: &Ui, narration: Rect, view: &View<CompRpg>) {
    let Some(shell) = view.shell else { return };
    let tools = Align2::RIGHT_TOP
        .align_size_within_rect(vec2(52.0, 19.0), narration.shrink2(vec2(8.0, 6.0)));
    let secrecy = view
        .person
        .map(|_| "They show both teams, so they wait until your match is over.".to_owned());
    if console::button(ui, tools, "Tools", secrecy) {
        sheet::open_turn(view, shell);
    }
    let save = Align2::RIGHT_TOP
        .anchor_size(tools.left_top() - vec2(GAP, 0.0), vec2(80.0, tools.height()));
    hud::save_button_ui(ui, save, view, shell);
}
