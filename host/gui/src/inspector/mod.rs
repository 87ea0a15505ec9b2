//! The inspector that every game shares: stat bars, and what the chosen seat was thinking.

mod journal;
mod machines;
mod rules;
mod seats;

use agon_abi::record::{Watch, kind};
use agon_base::text;
use agon_referee::{Note, Replay, Rules};
use egui::{Align2, Label, RichText, ScrollArea, Sense, Ui, vec2};

use crate::model::notes::decoded;
use crate::scenes::{AnyScene, View};
use crate::{theme, widgets};
use journal::Journal;

const MOST_WATCHES: usize = 64;
const LOG_ROW_HEIGHT: f32 = 18.0;
const SHORTEST_LOG: f32 = 110.0;
const STALE_OPACITY: f32 = 0.55;

pub struct Inspector {
    pub seat: usize,
    journal: Journal,
}

impl Inspector {
    pub fn new(seats: usize) -> Self {
        Self { seat: 0, journal: Journal::new(seats) }
    }

    /// Returns whether all of the debug output is indexed.
    pub fn catch_up(&mut self, replay: &Replay) -> bool {
        self.journal.catch_up(replay)
    }

    /// `finished` means that the playhead is at the end of a finished match.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rules: &Rules,
        view: &View,
        scene: &dyn AnyScene,
        finished: bool,
    ) {
        let bottom = ui.max_rect().bottom();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let scrolled = ui.clip_rect().top() - ui.max_rect().top();
            widgets::section(ui, if finished { "Result" } else { "Seats" });
            self.seat = seats::show(ui, view, scene, finished).unwrap_or(self.seat);
            self.trouble_ui(ui, rules, view);

            let label = view.label(self.seat);
            if view.replay.spec.seats[self.seat].agent.is_none() {
                widgets::section(ui, label);
                widgets::weak(ui, "A person plays this seat.");
            } else if !view.may_see(self.seat) {
                widgets::section(ui, label);
                widgets::weak(ui, "Its thinking is hidden until your match is over.");
            } else if view.replay.notes.is_empty() && view.replay.outcome.is_final() {
                widgets::section(ui, label);
                widgets::weak(
                    ui,
                    "This replay holds no debug output. For a tournament's match, press With logs in its \
                     list of matches.",
                );
            } else {
                self.thinking_ui(ui, rules, view, scene);
                widgets::section(ui, "Log");
                let room = bottom - ui.cursor().top() - scrolled.max(0.0) - 8.0;
                self.log_ui(ui, view, room.max(SHORTEST_LOG));
            }
        });
    }

    /// The chosen seat's diagram, rules and watch values. They fade once it is out of play.
    fn thinking_ui(&mut self, ui: &mut Ui, rules: &Rules, view: &View, scene: &dyn AnyScene) {
        let notes = self.journal.latest(view.replay, self.seat, view.turn);
        let fault = view.replay.outcome.seats[self.seat].fault.as_ref();
        let is_out = fault.is_some_and(|it| it.turn < view.turn) || scene.is_out(view, self.seat);
        ui.scope(|ui| {
            if let Some(last) = notes.last().filter(|_| is_out) {
                let (name, turn) = (rules.info.turn_name, text::thousands(last.turn.into()));
                ui.add_space(6.0);
                widgets::weak(ui, format!("Out of play. Its thinking as of {name} {turn}:"));
                ui.multiply_opacity(STALE_OPACITY);
            }
            self.journal.thinking_ui(ui, view, self.seat);
            widgets::section(ui, &format!("{}: watch", view.label(self.seat)));
            watches_ui(ui, &notes);
        });
    }

    /// Every seat's fault, since each explains the match, and the chosen seat's warnings.
    fn trouble_ui(&self, ui: &mut Ui, rules: &Rules, view: &View) {
        let seats = &view.replay.outcome.seats;
        let faults: Vec<_> = seats.iter().filter_map(|seat| seat.fault.as_ref()).collect();
        // A warning may quote what the seat alone knows.
        let warnings = if view.may_see(self.seat) { &seats[self.seat].warnings[..] } else { &[] };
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
        let lines = self.journal.lines(self.seat, view.turn);
        let palette = theme::of(ui);
        egui::Frame::new()
            .fill(palette.background)
            .corner_radius(theme::RADIUS)
            .inner_margin(8)
            .show(ui, |ui| {
                ui.set_min_size(vec2(ui.available_width(), height - 16.0));
                if lines.is_empty() {
                    widgets::weak(ui, "Nothing logged yet.");
                    return;
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().interact_size.y = LOG_ROW_HEIGHT;
                let area = ScrollArea::vertical()
                    .id_salt(self.seat)
                    .max_height(height - 16.0)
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

fn watches_ui(ui: &mut Ui, notes: &[&Note]) {
    for watch in notes.iter().flat_map(|it| decoded::<Watch>(it, kind::WATCH)).take(MOST_WATCHES) {
        watch_row(ui, &text::one_line(&watch.name, 200), &text::one_line(&watch.value, 400));
    }
    let micros: u64 = notes.iter().map(|note| u64::from(note.think_micros)).sum();
    let time =
        if micros < 10_000 { format!("{micros} µs") } else { format!("{} ms", micros / 1000) };
    watch_row(ui, "think time", &time);
}

fn watch_row(ui: &mut Ui, name: &str, value: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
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
