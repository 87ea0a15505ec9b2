//! Shows one match: its scene, the timeline and the inspector. A live match is a replay that is
//! still growing.

mod branching;
mod reel;
mod reopening;
mod side_by_side;
mod stage;
mod timeline;

use agon_engine::{LiveMatch, Match, Result, replay_file};
use agon_referee::{Replay, Rules, text};
use egui::{Frame, Margin, Panel, Response, Ui};

use crate::inspector::Inspector;
use crate::scenes::{self, AnyScene, View};
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Icon};
use branching::{BranchForm, Trunk};
use reel::Reel;
use reopening::Reopening;
pub use side_by_side::SideBySide;
pub use timeline::NORMAL_SPEED;
use timeline::Playhead;

/// A narrower timeline has icons for its buttons.
const ROOMY_TIMELINE: f32 = 680.0;

pub struct Viewer {
    rules: &'static Rules,
    reel: Reel,
    playhead: Playhead,
    scene: Box<dyn AnyScene>,
    inspector: Inspector,
    live: Option<LiveMatch>,
    /// Where a stored match is from.
    origin: Option<String>,
    branch_form: Option<BranchForm>,
    /// Set if this match is a branch of another.
    trunk: Option<Trunk>,
    /// The turn of the branch, until the match has reached it.
    start_at: Option<u32>,
    reopening: Reopening,
}

impl Viewer {
    pub fn live(shell: &Shell, prepared: Match) -> Result<Self> {
        let mut viewer = Self::new(Replay::new(prepared.spec.clone()), None)?;
        viewer.live = Some(LiveMatch::start(&shell.engine, prepared, shell.wake.clone())?);
        Ok(viewer)
    }

    pub fn stored(replay: Replay, origin: String) -> Result<Self> {
        Self::new(replay, Some(origin))
    }

    fn new(replay: Replay, origin: Option<String>) -> Result<Self> {
        let rules = replay.spec.rules()?;
        let inspector = Inspector::new(replay.spec.seats.len());
        let reel = Reel::new(rules, replay)?;
        let scene = (scenes::of(rules).create)(reel.states()[1]);
        let playhead = Playhead { position: 0.0, playing: true };
        let (live, branch_form, trunk, start_at, reopening) = Default::default();
        Ok(Self {
            rules,
            reel,
            playhead,
            scene,
            inspector,
            live,
            origin,
            branch_form,
            trunk,
            start_at,
            reopening,
        })
    }

    /// Goes on inspecting the same seat, as an author wants to after a rebuild.
    pub fn keeping_seat_of(mut self, earlier: Option<&Self>) -> Self {
        let seat = earlier.map_or(0, |earlier| earlier.inspector.seat);
        self.inspector.seat = seat.min(self.replay().spec.seats.len() - 1);
        self
    }

    pub fn replay(&self) -> &Replay {
        &self.reel.replay
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, speed: &mut usize) {
        let awaited = self.advance(ui, *speed);
        let (person, finished) = (self.person(), self.playhead.is_at_end(&self.reel));
        let [before, now] = self.reel.states();
        let view = View {
            before,
            now,
            turn: self.reel.turn(),
            blend: self.playhead.blend(),
            replay: &self.reel.replay,
            person: awaited.or(person),
            has_secrets: self.scene.has_secrets(),
            awaited,
            inspected: self.inspector.seat,
            shell,
        };

        let panel =
            Panel::right("inspector").exact_size(theme::inspector_width(ui)).resizable(false);
        panel.show_separator_line(false).frame(widgets::sidebar(ui)).show(ui, |ui| {
            self.inspector.show(ui, self.rules, &view, &*self.scene, finished);
        });
        let (mut action, mut branch, mut back) = (None, false, false);
        widgets::page(ui).show(ui, |ui| {
            timeline_panel(ui).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                self.playhead.track_ui(ui, &self.reel);
                let controls =
                    |ui: &mut Ui| self.playhead.controls_ui(ui, self.rules, &self.reel, speed);
                let is_roomy = ui.available_width() > ROOMY_TIMELINE;
                widgets::split_row(ui, controls, |ui| {
                    save_button_ui(ui, shell, view.replay, is_roomy);
                    let button = timeline_button(ui, Icon::Branch, "Branch from here", is_roomy);
                    branch =
                        button.on_hover_text("Play on with another build, or yourself").clicked();
                });
            });
            let trouble = self.live.as_ref().and_then(LiveMatch::error);
            let trouble = trouble.or_else(|| {
                Some(format!("This replay stops early: {}", self.reel.damage.as_ref()?))
            });
            let faulted = reopening::faulted_seat(view.replay, view.inspected);
            if trouble.is_some()
                || self.origin.is_some()
                || self.trunk.is_some()
                || faulted.is_some()
            {
                let frame = Frame::new().inner_margin(Margin { bottom: 8, ..Margin::ZERO });
                Panel::top("origin").show_separator_line(false).frame(frame).show(ui, |ui| {
                    self.origin
                        .iter()
                        .for_each(|origin| drop(widgets::weak(ui, format!("Replay: {origin}"))));
                    back = self.trunk.as_ref().is_some_and(|trunk| trunk.show(ui, self.rules));
                    if let Some(seat) = faulted {
                        self.reopening.link_ui(ui, shell, view.replay, seat);
                    }
                    trouble.iter().for_each(|trouble| widgets::problem(ui, trouble));
                });
            }
            action = stage::show(ui, &mut *self.scene, &view);
        });

        if let (Some(action), Some(live), Some(_)) = (action, &self.live, awaited) {
            live.answer(action, self.turns_wanted(ui, *speed));
            self.playhead.playing = true;
        }
        if branch {
            self.open_branch_form(shell);
        } else if back {
            self.go_back_to_trunk();
        }
        self.reopening.dialog_ui(ui);
        self.branch_form_ui(ui, shell);
    }

    /// Takes in new turns and moves the playhead. Returns the seat of a person who should act now.
    fn advance(&mut self, ui: &Ui, speed: usize) -> Option<usize> {
        let awaited = self.live.as_ref().and_then(|live| live.catch_up(&mut self.reel.replay));
        self.reel.read_ahead(|game| self.scene.absorb(game));
        let is_indexed = self.inspector.catch_up(&self.reel.replay);
        if !is_indexed || !self.reel.is_caught_up() {
            ui.ctx().request_repaint();
        }

        let pace = scenes::of(self.rules).pace;
        let steering = pace.real_time && self.person().is_some();
        if !steering {
            self.playhead.handle_keys(ui, &self.reel);
        }
        let speed = if steering { speed.min(NORMAL_SPEED) } else { speed };
        self.playhead.advance(ui, &self.reel, pace.turns_per_second, speed);
        self.hurry_to_branch();
        if !self.reel.seek(self.playhead.turn()) {
            ui.ctx().request_repaint();
        }

        // In real time the next action is taken while the last turn still plays, so motion is smooth.
        let ready = match pace.real_time {
            true => self.playhead.playing && self.turns_wanted(ui, speed) > 0,
            false => self.playhead.position >= f64::from(self.reel.len()),
        };
        awaited.filter(|_| ready && self.reel.is_caught_up())
    }

    /// For how many turns a person's action must hold. In real time a slow frame needs several, or
    /// the game would slow down with the window.
    fn turns_wanted(&self, ui: &Ui, speed: usize) -> u32 {
        let pace = scenes::of(self.rules).pace;
        let people = self.replay().spec.seats.iter().filter(|seat| seat.agent.is_none()).count();
        if !pace.real_time {
            return 1;
        }
        let frame = timeline::turns_in_frame(ui, pace.turns_per_second, speed.min(NORMAL_SPEED));
        let reach = self.playhead.position + (1.5 * frame).max(1.0);
        let wanted = (reach - f64::from(self.reel.len())).ceil() as u32;
        // Two people take turns at the one answer, so neither can hold it.
        if people > 1 { wanted.min(1) } else { wanted }
    }

    /// The seat of the person who is playing. Once the match is over, nothing is hidden from them.
    fn person(&self) -> Option<usize> {
        let playing = self.live.is_some() && !self.replay().outcome.is_final();
        self.replay().spec.seats.iter().position(|seat| seat.agent.is_none()).filter(|_| playing)
    }
}

fn timeline_panel(ui: &Ui) -> Panel {
    let frame = widgets::card(ui).inner_margin(Margin::symmetric(12, 6));
    let frame = frame.outer_margin(Margin { top: 12, ..Margin::ZERO });
    Panel::bottom("timeline").show_separator_line(false).frame(frame)
}

fn timeline_button(ui: &mut Ui, icon: Icon, label: &str, is_roomy: bool) -> Response {
    if is_roomy { ui.button(label) } else { widgets::icon_button(ui, icon, 32.0, label) }
}

fn save_button_ui(ui: &mut Ui, shell: &Shell, replay: &Replay, is_roomy: bool) {
    let button = |ui: &mut Ui| timeline_button(ui, Icon::Save, "Save replay", is_roomy);
    let button = ui.add_enabled_ui(replay.outcome.is_final(), button).inner;
    if button.on_disabled_hover_text("The match is not over yet").clicked() {
        let names: Vec<_> =
            replay.spec.seats.iter().take(2).map(|seat| text::one_line(&seat.label, 40)).collect();
        let file_name = format!("{}.{}", names.join("-vs-"), replay_file::EXTENSION);
        let replay = replay.clone();
        shell.save_as("Save the replay", &file_name, move || replay_file::encode(&replay));
    }
}
