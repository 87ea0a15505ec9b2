//! Shows one match: its scene, the timeline and the inspector. A live match is a replay that is
//! still growing.

mod alone;
mod branching;
mod history;
mod over_time;
mod recollection;
mod reopening;
mod replay_reader;
mod side_by_side;
mod stage;
mod timeline;

use std::sync::Arc;

use agon_base::{Result, text};
use agon_engine::{LiveMatch, Match, replay_file};
use agon_referee::{Replay, Rules};
use agon_workbench::branch::Branch;
use egui::{Frame, Margin, Panel, Response, Ui};

use crate::dialog::save_as;
use crate::inspector::{Focus, Inspected, Inspector};
use crate::model::preferences::NORMAL_SPEED;
use crate::render;
use crate::result_card::{CardPanel, MatchOnShow};
use crate::scenes::{self, AnyScene, View};
use crate::shell::{Request, Shell};
use crate::theme;
use crate::widgets::{self, Icon};
use branching::BranchForm;
use history::History;
use over_time::{OverTime, Plots};
use recollection::Recollection;
use reopening::Reopening;
use replay_reader::ReplayReader;
pub use side_by_side::SideBySide;
use timeline::Playhead;

/// A narrower timeline has icons for its buttons.
const ROOMY_TIMELINE: f32 = 720.0;

pub struct Viewer {
    rules: Arc<Rules>,
    reader: ReplayReader,
    playhead: Playhead,
    scene: Box<dyn AnyScene>,
    history: History,
    plots: Plots,
    inspector: Inspector,
    recollection: Recollection,
    live: Option<LiveMatch>,
    /// Where a stored match is from.
    origin: Option<String>,
    branch_form: Option<BranchForm>,
    /// Set if this match is a branch of another.
    original: Option<OriginalMatch>,
    /// The turn of a branch or of a reload, until the match has reached it.
    start_at: Option<u32>,
    reopening: Reopening,
    card: CardPanel,
    /// The replay without what lies past the playhead, once the match has been shown alone.
    so_far: Option<Replay>,
}

/// Where a viewer was, for the one that takes its place.
#[derive(Clone)]
pub struct Bookmark {
    focus: Focus,
    plots: Plots,
    /// The turn, and whether it was playing. A match that a person plays has to begin again.
    moment: Option<(u32, bool)>,
}

impl Bookmark {
    /// For another match, in which the turn would mean nothing.
    pub fn without_turn(self) -> Self {
        Self { moment: None, ..self }
    }
}

impl Viewer {
    pub fn live(shell: &Shell, prepared: Match) -> Result<Self> {
        let mut viewer = Self::new(shell, Replay::new(prepared.spec.clone()), None)?;
        viewer.live = Some(LiveMatch::start(&shell.engine, prepared, shell.wake.clone())?);
        Ok(viewer)
    }

    pub fn stored(shell: &Shell, replay: Replay, origin: String) -> Result<Self> {
        Self::new(shell, replay, Some(origin))
    }

    fn new(shell: &Shell, replay: Replay, origin: Option<String>) -> Result<Self> {
        let rules = &shell.engine.catalog().rules_of(&replay.spec)?;
        let inspector = Inspector::new(replay.spec.seats.len());
        let reader = ReplayReader::new(rules, replay)?;
        let scene = (scenes::of(rules).create)(reader.states()[1]);
        let history = History::new(rules, reader.states()[1], reader.replay.spec.seats.len());
        let playhead = Playhead { playing: true, ..Playhead::default() };
        Ok(Self {
            rules: rules.clone(),
            reader,
            playhead,
            scene,
            history,
            plots: Plots::default(),
            inspector,
            recollection: Recollection::default(),
            live: None,
            origin,
            branch_form: None,
            original: None,
            start_at: None,
            reopening: Reopening::default(),
            card: CardPanel::default(),
            so_far: None,
        })
    }

    pub fn bookmark(&self) -> Bookmark {
        let has_person = self.replay().spec.seats.iter().any(|seat| seat.agent.is_none());
        // The end of one match stands for the end of the next, however long that is.
        let is_at_end = self.playhead.is_at_end(&self.reader);
        let turn = self.start_at.unwrap_or(if is_at_end { u32::MAX } else { self.playhead.turn() });
        Bookmark {
            focus: self.inspector.focus.clone(),
            plots: self.plots.clone(),
            moment: (!has_person).then_some((turn, self.playhead.playing)),
        }
    }

    /// Goes on where an earlier viewer was, as an author wants to after a rebuild.
    pub fn opened_at(mut self, bookmark: Option<Bookmark>) -> Self {
        let Some(Bookmark { focus, plots, moment }) = bookmark else { return self };
        let seat = focus.seat.min(self.replay().spec.seats.len() - 1);
        (self.inspector.focus, self.plots) = (focus, plots);
        self.inspector.focus.seat = seat;
        if let Some((turn, playing)) = moment {
            (self.start_at, self.playhead.playing) = (Some(turn), playing);
        }
        self
    }

    pub fn replay(&self) -> &Replay {
        &self.reader.replay
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, speed: &mut usize) {
        let awaited = self.advance(ui, *speed);
        let (person, finished) = (self.person(), self.playhead.is_at_end(&self.reader));
        let [before, now] = self.reader.states();
        let view = View {
            before,
            now,
            turn: self.reader.turn(),
            blend: self.playhead.blend(),
            replay: &self.reader.replay,
            person: awaited.or(person),
            has_secrets: self.scene.has_secrets(),
            awaited,
            inspected: self.inspector.focus.seat,
            shell: Some(shell),
        };

        let panel =
            Panel::right("inspector").exact_size(theme::inspector_width(ui)).resizable(false);
        if widgets::FoldingPanel::Inspector.is_open(ui) {
            panel.show_separator_line(false).frame(widgets::sidebar(ui)).show(ui, |ui| {
                let inspected = Inspected {
                    rules: &self.rules,
                    scene: &*self.scene,
                    is_finished: finished,
                    exchanges: self.recollection.exchanges(),
                };
                self.inspector.show(ui, &view, &inspected);
            });
        }
        let (mut action, mut branch, mut back) = (None, false, false);
        widgets::page(ui).show(ui, |ui| {
            timeline_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let over_time = OverTime {
                    view: &view,
                    reader: &self.reader,
                    history: &self.history,
                    inspector: &self.inspector,
                    turn_name: self.rules.info.turn_name,
                };
                // In a scope of their own, a new row leaves the controls below with the ids they had.
                ui.scope(|ui| over_time.show(ui, &self.plots, &mut self.playhead));
                self.playhead.track_ui(ui, &self.reader, &self.history);
                let controls =
                    |ui: &mut Ui| self.playhead.controls_ui(ui, &self.rules, &self.reader, speed);
                let is_roomy = ui.available_width() > ROOMY_TIMELINE;
                widgets::split_row(ui, controls, |ui| {
                    if !is_roomy {
                        ui.spacing_mut().item_spacing.x = 0.0;
                    }
                    save_button_ui(ui, shell, view.replay, is_roomy);
                    let button = timeline_button(ui, Icon::Branch, "Branch from here", is_roomy);
                    branch =
                        button.on_hover_text("Play on with another build, or yourself").clicked();
                    render::dialog::button_ui(ui, shell, &self.rules, &view);
                    over_time
                        .menu_ui(&timeline_button(ui, Icon::Plot, "Plots", false), &mut self.plots);
                    self.card.button_ui(ui, view.replay);
                });
            });
            let trouble = self.live.as_ref().and_then(LiveMatch::error);
            let trouble = trouble.or_else(|| {
                Some(format!("This replay stops early: {}", self.reader.damage.as_ref()?))
            });
            let faulted = reopening::faulted_seat(view.replay, view.inspected);
            if trouble.is_some()
                || self.origin.is_some()
                || self.original.is_some()
                || faulted.is_some()
            {
                let frame = Frame::new().inner_margin(Margin { bottom: 8, ..Margin::ZERO });
                Panel::top("origin").show_separator_line(false).frame(frame).show(ui, |ui| {
                    self.origin
                        .iter()
                        .for_each(|origin| drop(widgets::weak(ui, format!("Replay: {origin}"))));
                    back = self
                        .original
                        .as_ref()
                        .is_some_and(|original| original.show(ui, &self.rules));
                    if let Some(seat) = faulted {
                        self.reopening.link_ui(ui, shell, view.replay, seat);
                    }
                    trouble.iter().for_each(|trouble| widgets::problem(ui, trouble));
                });
            }
            let (rules, scene) = (&self.rules, ui.available_rect_before_wrap());
            self.scene.mark_figure(self.inspector.figure(&view));
            action = stage::show(ui, &mut *self.scene, &view);
            if let Some(pick) = self.scene.take_pick() {
                self.inspector.turn_to(pick);
                ui.ctx().request_repaint();
            }
            let shown = MatchOnShow { rules, replay: view.replay, is_at_end: finished, scene };
            if let Some(turn) = self.card.show(ui, shell, &shown) {
                (self.playhead.position, self.playhead.playing) = (turn.into(), true);
            }
        });

        if let (Some(action), Some(live), Some(_)) = (action, &self.live, awaited) {
            live.answer(action, self.turns_wanted(ui, *speed));
            self.playhead.playing = true;
        }
        if branch {
            self.open_branch_form(shell);
        } else if back {
            self.go_back_to_original();
        }
        self.reopening.dialog_ui(ui);
        self.branch_form_ui(ui, shell);
    }

    /// Takes in new turns and moves the playhead. Returns the seat of a person who should act now.
    fn advance(&mut self, ui: &Ui, speed: usize) -> Option<usize> {
        let had_opening = !self.replay().transcript.is_empty();
        let awaited = self.live.as_ref().and_then(|live| live.catch_up(&mut self.reader.replay));
        if !had_opening && !self.replay().transcript.is_empty() {
            self.read_from_the_opening();
        }
        self.read_ahead();
        let is_indexed = self.inspector.catch_up(&self.reader.replay);
        if !is_indexed || !self.reader.is_caught_up() {
            ui.ctx().request_repaint();
        }

        let pace = scenes::of(&self.rules).pace;
        let steering = pace.real_time && self.person().is_some();
        self.hurry_to_start();
        if !steering {
            self.playhead.handle_keys(ui, &self.reader);
        }
        let speed = if steering { speed.min(NORMAL_SPEED) } else { speed };
        self.playhead.advance(ui, &self.reader, pace.turns_per_second, speed);
        if !self.reader.seek(self.playhead.turn()) || !self.recollect() {
            ui.ctx().request_repaint();
        }

        // In real time the next action is taken while the last turn still plays, so motion is smooth.
        let ready = match pace.real_time {
            true => self.playhead.playing && self.turns_wanted(ui, speed) > 0,
            false => self.playhead.position >= f64::from(self.reader.len()),
        };
        awaited.filter(|_| ready && self.reader.is_caught_up())
    }

    /// A live match of a packaged game is on show before its game has said how it opens.
    fn read_from_the_opening(&mut self) {
        match ReplayReader::new(&self.rules, self.replay().clone()) {
            Ok(reader) => self.reader = reader,
            Err(damage) => self.reader.damage = Some(damage),
        }
        self.history =
            History::new(&self.rules, self.reader.states()[1], self.replay().spec.seats.len());
    }

    fn read_ahead(&mut self) {
        self.reader.read_ahead(|game| {
            self.scene.absorb(game);
            self.history.absorb(game);
        });
    }

    /// Works out what the inspected seat saw, if that is on show. Returns whether it is done.
    fn recollect(&mut self) -> bool {
        let seat = self.inspector.focus.seat;
        !self.inspector.shows_messages()
            || self.recollection.keep_up(&self.rules, &mut self.reader, &self.history, seat)
    }

    /// For how many turns a person's action must hold. In real time a slow frame needs several, or
    /// the game would slow down with the window.
    fn turns_wanted(&self, ui: &Ui, speed: usize) -> u32 {
        let pace = scenes::of(&self.rules).pace;
        let people = self.replay().spec.seats.iter().filter(|seat| seat.agent.is_none()).count();
        if !pace.real_time {
            return 1;
        }
        let frame = timeline::turns_in_frame(ui, pace.turns_per_second, speed.min(NORMAL_SPEED));
        let reach = self.playhead.position + (1.5 * frame).max(1.0);
        let wanted = (reach - f64::from(self.reader.len())).ceil() as u32;
        // Two people take turns at the one answer, so neither can hold it.
        if people > 1 { wanted.min(1) } else { wanted }
    }

    /// The seat of the person who is playing. Once the match is over, nothing is hidden from them.
    fn person(&self) -> Option<usize> {
        let playing = self.live.is_some() && !self.replay().outcome.is_final();
        self.replay().spec.seats.iter().position(|seat| seat.agent.is_none()).filter(|_| playing)
    }

    fn open_branch_form(&mut self, shell: &Shell) {
        self.playhead.playing = false;
        self.playhead.position = self.playhead.position.ceil();
        let seats = self.replay().spec.seats.len();
        self.branch_form = Some(BranchForm::new(shell, &self.rules, seats, self.playhead.turn()));
    }

    /// Shows the form, and turns this viewer into the branch's once that is ready.
    fn branch_form_ui(&mut self, ui: &Ui, shell: &Shell) {
        let Some(mut form) = self.branch_form.take() else { return };
        let started = form.preparing.take().map(|prepared| {
            let Branch { prepared, stand_ins } = prepared?;
            for note in stand_ins {
                shell.request(Request::Notice(note));
            }
            Self::live(shell, prepared)
        });
        match started {
            Some(Ok(viewer)) => {
                let viewer = viewer.opened_at(Some(self.bookmark().without_turn()));
                let earlier = Box::new(std::mem::replace(self, viewer));
                self.original = Some(OriginalMatch { viewer: earlier, turn: form.turn });
                self.start_at = Some(form.turn);
                return ui.ctx().request_repaint();
            }
            Some(Err(error)) => form.error = Some(error.to_string()),
            None => {}
        }
        if form.show(ui, shell, &self.rules, &self.reader.replay) {
            self.branch_form = Some(form);
        }
    }

    /// Keeps the playhead at the newest turn until `start_at` is reached, the match ends, or the
    /// user goes elsewhere.
    fn hurry_to_start(&mut self) {
        self.start_at.take_if(|_| std::mem::take(&mut self.playhead.was_moved));
        if let Some(turn) = self.start_at {
            self.playhead.position = turn.min(self.reader.len()).into();
            if turn <= self.reader.len() || self.playhead.is_at_end(&self.reader) {
                self.start_at = None;
            }
        }
    }

    fn go_back_to_original(&mut self) {
        if let Some(original) = self.original.take() {
            *self = *original.viewer;
        }
    }
}

/// Where a branch came from.
struct OriginalMatch {
    viewer: Box<Viewer>,
    turn: u32,
}

impl OriginalMatch {
    /// Returns whether the user wants the original match back.
    fn show(&self, ui: &mut Ui, rules: &Rules) -> bool {
        let turn = text::thousands(self.turn.into());
        let row = ui.horizontal(|ui| {
            widgets::weak(ui, format!("Branched from {} {turn}", rules.info.turn_name));
            widgets::small_link(ui, "Back to the original").clicked()
        });
        row.inner
    }
}

/// A panel only ever grows by itself, so this one is told how high its contents last were. The scene
/// then gets back the room of a plot that is put away.
fn timeline_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = widgets::card(ui).inner_margin(Margin::symmetric(12, 6));
    let frame = frame.outer_margin(Margin { top: 12, ..Margin::ZERO });
    let id = ui.scope_id().with("timeline height");
    let known: Option<f32> = ui.data(|data| data.get_temp(id));
    let mut panel = Panel::bottom("timeline").show_separator_line(false).frame(frame);
    if let Some(height) = known {
        panel = panel.exact_size(height + frame.total_margin().sum().y);
    }
    let height = panel.show(ui, |ui| ui.scope(contents).response.rect.height()).inner.ceil();
    if known.is_none_or(|known| (known - height).abs() > 1.0) {
        ui.data_mut(|data| data.insert_temp(id, height));
        ui.ctx().request_repaint();
    }
}

fn timeline_button(ui: &mut Ui, icon: Icon, label: &str, is_roomy: bool) -> Response {
    if is_roomy { ui.button(label) } else { widgets::icon_button(ui, icon, 32.0, label) }
}

fn save_button_ui(ui: &mut Ui, shell: &Shell, replay: &Replay, is_roomy: bool) {
    let button = |ui: &mut Ui| timeline_button(ui, Icon::Save, "Save replay", is_roomy);
    let button = ui.add_enabled_ui(replay.outcome.is_final(), button).inner;
    if button.on_disabled_hover_text("The match is not over yet").clicked() {
        let names: Vec<_> =
            replay.spec.sides().iter().take(2).map(|side| text::one_line(side.label, 40)).collect();
        let file_name = format!("{}.{}", names.join("-vs-"), replay_file::EXTENSION);
        let replay = replay.clone();
        save_as(shell, "Save the replay", &file_name, move || replay_file::encode(&replay));
    }
}
