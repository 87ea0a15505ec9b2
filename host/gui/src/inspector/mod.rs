//! The inspector that every game shares: stat bars, and what the chosen seat was thinking.

mod journal;
mod machines;
mod messages;
mod rules;
mod seats;
mod totals;

use agon_abi::record::{Watch, kind};
use agon_base::{Result, text};
use agon_builtin::messages::Exchange;
use agon_referee::{Note, Replay, Rules};
use agon_workbench::trace::{MachineHistory, SeatTrace, decoded};
use egui::{Align2, Label, RichText, ScrollArea, Sense, Ui, vec2};

use crate::scenes::{AnyScene, Pick, View};
use crate::{theme, widgets};
use journal::Journal;
use machines::DiagramView;
use rules::RulesView;

const MOST_WATCHES: usize = 64;
const WATCH_ROW_HEIGHT: f32 = 17.0;
const HEADING_HEIGHT: f32 = 37.0;
const LOG_ROW_HEIGHT: f32 = 18.0;
const SHORTEST_LOG: f32 = 70.0;
const STALE_OPACITY: f32 = 0.55;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Thinking,
    Messages,
    Totals,
}

const PAGES: [(Page, &str, &str); 3] = [
    (Page::Thinking, "Thinking", "Its state, rules, watch values and log"),
    (Page::Messages, "Messages", "What it saw and what it answered"),
    (Page::Totals, "Totals", "Its time in each state, and how often each rule fired"),
];

/// What the inspector is open on. It outlasts a match.
#[derive(Clone, Default)]
pub struct Focus {
    pub seat: usize,
    page: Page,
    /// The name of a state machine. A seat that has no such machine shows its first.
    machine: String,
}

pub struct Inspector {
    pub focus: Focus,
    journal: Journal,
    diagram: DiagramView,
    rules: Vec<RulesView>,
    /// For each seat, the most room that its watch values have needed. Keeping it stops the
    /// diagram above them from changing size.
    watches_heights: Vec<f32>,
}

/// What the inspector shows besides the [`View`].
pub struct Inspected<'a> {
    pub rules: &'a Rules,
    pub scene: &'a dyn AnyScene,
    /// The playhead is at the end of a finished match.
    pub is_finished: bool,
    /// The chosen seat's last calls, once they have been worked out.
    pub exchanges: Option<&'a Result<Vec<Exchange>>>,
}

impl Inspector {
    pub fn new(seats: usize) -> Self {
        Self {
            focus: Focus::default(),
            journal: Journal::new(seats),
            diagram: DiagramView::default(),
            rules: (0..seats).map(|_| RulesView::default()).collect(),
            watches_heights: vec![0.0; seats],
        }
    }

    /// Returns whether all of the debug output is indexed.
    pub fn catch_up(&mut self, replay: &Replay) -> bool {
        self.journal.catch_up(replay)
    }

    pub fn shows_messages(&self) -> bool {
        self.focus.page == Page::Messages
    }

    /// The chosen seat's, unless it is a secret.
    pub fn trace(&self, view: &View) -> Option<&SeatTrace> {
        view.may_see(self.focus.seat).then(|| self.journal.trace(self.focus.seat))
    }

    /// The chosen state machine, unless it is a secret.
    pub fn machine(&self, view: &View) -> Option<&MachineHistory> {
        machines::chosen(self.trace(view)?, &self.focus.machine)
    }

    /// The number of the figure that the chosen state machine steers.
    pub fn figure(&self, view: &View) -> Option<usize> {
        machines::figure_of(self.trace(view)?, self.machine(view)?)
    }

    /// Shows the thinking behind a figure that was clicked in the scene.
    pub fn turn_to(&mut self, Pick { seat, number }: Pick) {
        self.focus.seat = seat;
        let Some(number) = number else { return };
        let trace = self.journal.trace(seat);
        let steers_it =
            |machine: &&MachineHistory| machines::figure_of(trace, machine) == Some(number);
        if let Some(machine) = trace.machines.iter().find(steers_it) {
            self.focus.machine.clone_from(&machine.name);
        }
        if self.focus.page == Page::Messages {
            self.focus.page = Page::Thinking;
        }
    }

    /// The chosen seat's watch values as of the turn on show, unless they are a secret.
    pub fn watches<'a>(&self, view: &View<'a>) -> impl Iterator<Item = Watch> + 'a {
        let mut notes = self.journal.latest(view.replay, self.focus.seat, view.turn);
        notes.retain(|_| view.may_see(self.focus.seat));
        notes.into_iter().flat_map(|note| decoded(note, kind::WATCH)).take(MOST_WATCHES)
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, inspected: &Inspected) {
        let Inspected { rules, scene, is_finished, .. } = *inspected;
        let height = ui.available_height();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let bottom = ui.max_rect().top() + height;
            widgets::section(ui, if is_finished { "Result" } else { "Seats" });
            self.focus.seat = seats::show(ui, view, scene, is_finished).unwrap_or(self.focus.seat);
            self.trouble_ui(ui, rules, view);
            self.tabs_ui(ui);
            self.page_ui(ui, view, inspected, bottom);
        });
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (page, label, about) in PAGES {
                let tab = widgets::tab(ui, label, self.focus.page == page, theme::CONTROL_HEIGHT);
                if tab.on_hover_text(about).clicked() {
                    self.focus.page = page;
                }
            }
        });
    }

    /// `bottom` is where the panel ends, when it is not scrolled.
    fn page_ui(&mut self, ui: &mut Ui, view: &View, inspected: &Inspected, bottom: f32) {
        let Focus { seat, page, .. } = self.focus;
        let is_person = view.replay.spec.seats[seat].agent.is_none();
        let nothing_to_show = if is_person && page != Page::Messages {
            "A person plays this seat."
        } else if !view.may_see(seat) {
            "Its thinking is hidden until your match is over."
        } else if page == Page::Messages {
            // They may be those of the seat that was chosen until this frame.
            let exchanges = inspected.exchanges.filter(|_| view.inspected == seat);
            return messages::show(ui, inspected.rules, view, exchanges);
        } else if view.replay.notes.is_empty() && view.replay.outcome.is_final() {
            "This replay holds no debug output, though Messages needs none. For a tournament's \
             match, press With logs in its list of matches."
        } else if page == Page::Totals {
            let (trace, turn_name) = (self.journal.trace(seat), inspected.rules.info.turn_name);
            return totals::show(ui, view, turn_name, trace, &mut self.focus.machine);
        } else {
            self.thinking_ui(ui, view, inspected, bottom);
            widgets::section(ui, "Log");
            return self.log_ui(ui, view, (bottom - ui.cursor().top() - 8.0).max(SHORTEST_LOG));
        };
        widgets::section(ui, view.label(seat));
        widgets::weak(ui, nothing_to_show);
    }

    /// The chosen seat's diagram, rules and watch values. They fade once it is out of play.
    fn thinking_ui(&mut self, ui: &mut Ui, view: &View, inspected: &Inspected, bottom: f32) {
        let seat = self.focus.seat;
        let notes = self.journal.latest(view.replay, seat, view.turn);
        let fault = view.replay.outcome.seats[seat].fault.as_ref();
        let is_out =
            fault.is_some_and(|fault| fault.turn < view.turn) || inspected.scene.is_out(view, seat);
        let watches: Vec<Watch> = self.watches(view).collect();
        let has_log = !self.journal.lines(seat, u32::MAX).is_empty();
        let log_height = if has_log { SHORTEST_LOG } else { LOG_ROW_HEIGHT };
        let below_diagram = self.watches_heights[seat] + 2.0 * HEADING_HEIGHT + log_height + 8.0;
        ui.scope(|ui| {
            if let Some(last) = notes.last().filter(|_| is_out) {
                let (name, turn) =
                    (inspected.rules.info.turn_name, text::thousands(last.turn.into()));
                ui.add_space(6.0);
                widgets::weak(ui, format!("Out of play. Its thinking as of {name} {turn}:"));
                ui.multiply_opacity(STALE_OPACITY);
            }
            let trace = self.journal.trace(seat);
            if !trace.machines.is_empty() {
                widgets::section(ui, &format!("{}: state", view.label(seat)));
            }
            if let Some(machine) = machines::choice_ui(ui, trace, &mut self.focus.machine) {
                self.diagram.show(ui, view, machine, bottom - below_diagram);
            }
            self.rules[seat].show(ui, view, &trace.rules);
            widgets::section(ui, &format!("{}: watch", view.label(seat)));
            let height = ui.scope(|ui| watches_ui(ui, &watches, &notes)).response.rect.height();
            self.watches_heights[seat] = self.watches_heights[seat].max(height);
        });
    }

    /// Every seat's fault, since each explains the match, and the chosen seat's warnings.
    fn trouble_ui(&self, ui: &mut Ui, rules: &Rules, view: &View) {
        let seats = &view.replay.outcome.seats;
        let faults: Vec<_> = seats.iter().filter_map(|seat| seat.fault.as_ref()).collect();
        // A warning may quote what the seat alone knows.
        let warnings =
            if view.may_see(self.focus.seat) { &seats[self.focus.seat].warnings[..] } else { &[] };
        if !faults.is_empty() || !warnings.is_empty() {
            widgets::section(ui, "Trouble");
        }
        for fault in faults {
            widgets::problem(ui, &format!("{}: {}", fault.kind, fault.message));
        }
        for warning in warnings {
            widgets::warning(ui, &text::one_line(&warning.describe(rules.info.turn_name), 600));
        }
    }

    fn log_ui(&self, ui: &mut Ui, view: &View, height: f32) {
        let lines = self.journal.lines(self.focus.seat, view.turn);
        if lines.is_empty() {
            widgets::weak(ui, "Nothing logged yet.");
            return;
        }
        let palette = theme::of(ui);
        egui::Frame::new()
            .fill(palette.background)
            .corner_radius(theme::RADIUS)
            .inner_margin(8)
            .show(ui, |ui| {
                ui.set_min_size(vec2(ui.available_width(), height - 16.0));
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().interact_size.y = LOG_ROW_HEIGHT;
                let area = ScrollArea::vertical()
                    .id_salt(self.focus.seat)
                    .max_height(height - 16.0)
                    .min_scrolled_height(0.0)
                    .auto_shrink(false);
                area.stick_to_bottom(true).show_rows(
                    ui,
                    LOG_ROW_HEIGHT,
                    lines.len(),
                    |ui, rows| {
                        for line in &lines[rows] {
                            ui.horizontal(|ui| {
                                ui.label(
                                    RichText::new(format!("{:>3}", line.turn)).monospace().weak(),
                                );
                                let words = text::one_line(line.text(view.replay), 600);
                                ui.add(Label::new(RichText::new(words).monospace()).truncate());
                            });
                        }
                    },
                );
            });
    }
}

fn watches_ui(ui: &mut Ui, watches: &[Watch], notes: &[&Note]) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for watch in watches {
        watch_row(ui, &text::one_line(&watch.name, 200), &text::one_line(&watch.value, 400));
    }
    let micros: u64 = notes.iter().map(|note| u64::from(note.think_micros)).sum();
    let time =
        if micros < 10_000 { format!("{micros} µs") } else { format!("{} ms", micros / 1000) };
    watch_row(ui, "think time", &time);
}

fn watch_row(ui: &mut Ui, name: &str, value: &str) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), WATCH_ROW_HEIGHT), Sense::hover());
    let (palette, whole) = (theme::of(ui), format!("{name}: {value}"));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &whole));
    let (start, end) =
        ((rect.left_center(), Align2::LEFT_CENTER), (rect.right_center(), Align2::RIGHT_CENTER));
    let taken = widgets::cut_text(
        ui.painter(),
        start,
        rect.width() * 0.6,
        name,
        theme::mono(),
        palette.weak,
    );
    widgets::cut_text(
        ui.painter(),
        end,
        rect.right() - taken.right() - 8.0,
        value,
        theme::mono(),
        palette.text,
    );
    response.on_hover_text(whole);
}
