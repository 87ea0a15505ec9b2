//! The pyramid's scene: the tomb from above, the hero's health and ankh, and a person's steering.

mod figures;
mod sounds;
mod status;
mod tomb;

use agon_base::text;
use agon_games::pyramid::protocol::{Order, Point, Progress, TICKS_PER_SECOND};
use agon_games::pyramid::{GUARDIANS, HERO, Pyramid};
use agon_games::{Game, wire};
use egui::{Align, Event, Key, Layout, Ui, UiBuilder};

use super::{Pace, Pick, Plotted, Scene, Stat, View, debug_drawing};
use crate::sound::{Cue, Passed};
use crate::theme;
use tomb::{Overlays, Tomb};

const BAR_HEIGHT: f32 = 30.0;
const STEERING: [([Key; 2], Point); 4] = [
    ([Key::ArrowLeft, Key::A], Point::new(-1.0, 0.0)),
    ([Key::ArrowRight, Key::D], Point::new(1.0, 0.0)),
    ([Key::ArrowUp, Key::W], Point::new(0.0, -1.0)),
    ([Key::ArrowDown, Key::S], Point::new(0.0, 1.0)),
];

pub struct PyramidScene {
    /// In the light, nothing is hidden from the hero.
    has_secrets: bool,
    /// Where the match stands, which may be a few ticks ahead of the playhead.
    latest: Progress,
    pick: Option<Pick>,
    /// The number of the mummy whose machine is being inspected.
    marked: Option<usize>,
}

impl Scene for PyramidScene {
    type Game = Pyramid;

    const PACE: Pace = Pace { turns_per_second: TICKS_PER_SECOND as f64, real_time: true };
    const OPENING: &[&str] = &["explorer", "mummy"];
    const PLOTTED: Plotted = Plotted { figure: "Hero's health", is_secret: true, round: "Game" };

    fn new(start: &Pyramid) -> Self {
        Self {
            has_secrets: start.settings().darkness.is_some(),
            latest: start.current().progress,
            pick: None,
            marked: None,
        }
    }

    fn absorb(&mut self, game: &Pyramid) {
        self.latest = game.current().progress;
    }

    fn figure(game: &Pyramid, seat: usize) -> Option<f64> {
        (seat == HERO).then(|| game.shown().health.into())
    }

    fn round(game: &Pyramid) -> u32 {
        game.shown().progress.game
    }

    fn show(&mut self, ui: &mut Ui, view: &View<Pyramid>) -> Option<Vec<u8>> {
        self.has_secrets |= view.person == Some(GUARDIANS);
        let stage = ui.max_rect().shrink(f32::from(theme::MARGIN) - 4.0);
        let (top, rest) = stage.split_top_bottom_at_y(stage.top() + BAR_HEIGHT);
        let (room, bottom) = rest.split_top_bottom_at_y(rest.bottom() - BAR_HEIGHT);
        let overlays = overlays_ui(ui, bottom, view);

        let tomb = Tomb::new(ui, room.shrink2(egui::vec2(0.0, 4.0)), view, overlays);
        self.pick = tomb.paint(ui, self.marked.filter(|_| view.inspected == GUARDIANS));
        debug_drawing::paint(&tomb.painter, view, |[x, y]| tomb.at(Point::new(x.into(), y.into())));
        status::paint_bars(ui, top, view);
        let next = view.now.current();
        let is_waiting = view.awaited.is_some() && next.progress.tick == 0;
        status::paint_banner(ui, tomb.frame, view, is_waiting);

        let seat = view.awaited?;
        let steer = steering(ui, self.latest)?;
        Some(match seat {
            HERO => wire::encode(&steer),
            _ => {
                let order = Order { steer, state: "Steered".to_owned(), color: [255; 4] };
                wire::encode(&vec![order; next.mummies.len()])
            }
        })
    }

    fn sounds(&self, view: &View<Pyramid>, passed: Passed) -> Vec<Cue> {
        sounds::of(view, passed)
    }

    fn take_pick(&mut self) -> Option<Pick> {
        self.pick.take()
    }

    fn mark_figure(&mut self, number: Option<usize>) {
        self.marked = number;
    }

    fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    fn stats(&self, ui: &Ui, view: &View<Pyramid>, seat: usize) -> Vec<Stat> {
        let raid = view.now.shown();
        let (label, count, most, color) = if seat == HERO {
            ("Health", raid.health as usize, raid.settings.health as usize, theme::of(ui).good)
        } else {
            let sensing = raid.mummies.iter().filter(|it| raid.senses_of(it).hero.is_some());
            ("Sensing", sensing.count(), raid.mummies.len(), theme::of(ui).seat(seat))
        };
        let (value, share) = (count.to_string(), count as f32 / most.max(1) as f32);
        let own = Stat { label: label.to_owned(), value, share, color: Some(color) };
        let score = view.now.score(seat);
        let (label, value) = ("Score".to_owned(), text::score(score));
        let score = Stat { label, value, share: score as f32, color: None };
        if view.may_see(seat) { vec![own, score] } else { vec![score] }
    }
}

fn overlays_ui(ui: &mut Ui, rect: egui::Rect, view: &View<Pyramid>) -> Overlays {
    let id = egui::Id::unique("pyramid overlays");
    let mut overlays: Overlays = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if view.shell.is_none() {
        status::paint_goal(ui, rect, view);
        return overlays;
    }
    let mut row =
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    let small = |label| egui::RichText::new(label).size(theme::SMALL);
    row.checkbox(&mut overlays.close_up, small("Close-up"))
        .on_hover_text("Follow the hero from nearer");
    row.checkbox(&mut overlays.ranges, small("Sense rings"));
    row.checkbox(&mut overlays.sight_lines, small("Sight lines"));
    status::paint_goal(ui, rect.with_min_x(row.min_rect().right() + 12.0), view);
    ui.data_mut(|data| data.insert_temp(id, overlays));
    overlays
}

/// The direction of the keys that are held. `None` keeps a game that has not begun waiting.
fn steering(ui: &Ui, progress: Progress) -> Option<Point> {
    let is_typing = ui.ctx().text_edit_focused();
    let (steer, is_fresh) = ui.input(|input| {
        let is_held = |key: &Key| !is_typing && (input.key_down(*key) || input.key_pressed(*key));
        let held = STEERING.iter().filter(|(keys, _)| keys.iter().any(is_held));
        let is_press =
            |event: &Event| matches!(event, Event::Key { pressed: true, repeat: false, .. });
        (held.fold(Point::ZERO, |sum, &(_, way)| sum + way), input.events.iter().any(is_press))
    });
    if steer != Point::ZERO {
        // Otherwise the arrows would also walk the focus from control to control.
        ui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
    }
    // A key still held from the last map does not start the next.
    let begins = steer != Point::ZERO && (is_fresh || progress.game == 1);
    (progress.tick > 0 || begins).then_some(steer)
}
