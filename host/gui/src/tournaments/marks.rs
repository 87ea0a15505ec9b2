//! Each mark and why it was given, what is in doubt, and what has been changed.

use std::sync::Arc;

use agon_base::text;
use agon_league::{HistoryEntry, Mark, Recipient, ResultsTable};
use egui::{Align2, ScrollArea, Ui, pos2};

use super::amend::Amending;
use crate::{theme, widgets};

const NAME_WIDTH: f32 = 250.0;
const MARKS_WIDTH: f32 = 90.0;

/// What is shown of one table. It is worked out once, and not in every frame.
pub struct Marks {
    table: Arc<ResultsTable>,
    rows: Vec<(Recipient, Mark)>,
    has_marks: bool,
    warnings: Vec<String>,
    is_noisy: bool,
    history: Vec<HistoryEntry>,
}

impl Marks {
    pub fn of(table: &Arc<ResultsTable>) -> Self {
        let recipients = if table.is_complete() { table.recipients() } else { Vec::new() };
        let row = |recipient: Recipient| (recipient.clone(), table.mark_of(&recipient));
        Self {
            table: table.clone(),
            rows: recipients.into_iter().map(row).collect(),
            has_marks: table.has_marks(),
            warnings: table.warnings(),
            is_noisy: !table.noisy_boundaries().is_empty(),
            history: table.history(),
        }
    }

    pub fn is_of(&self, table: &Arc<ResultsTable>) -> bool {
        Arc::ptr_eq(&self.table, table)
    }

    pub fn tab_title(&self) -> String {
        match self.warnings.len() {
            0 => "Marks".to_owned(),
            count => format!("Marks ({})", text::count(count as u64, "warning")),
        }
    }

    /// Returns a change that the user has begun.
    pub fn show(&self, ui: &mut Ui) -> Option<Amending> {
        let table = &self.table;
        if !table.is_complete() {
            widgets::empty_state(ui, "No marks yet", "They are given once every match is played.");
            return None;
        }
        let mut begun = None;
        ui.horizontal(|ui| {
            if ui.button("Late entry…").on_hover_text("Add one student, or replace one").clicked()
            {
                begun = Some(Amending::entry());
            }
            if ui.button("Change the scheme…").clicked() {
                begun = Some(Amending::scheme(table));
            }
            if table.spec.config.format.is_league() && ui.button("Play more…").clicked() {
                begun = Some(Amending::more_runs(table));
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let scheme = table.scheme_in_words().join(" ");
            ui.label(if scheme.is_empty() { "It has no marking scheme." } else { &scheme });
            for warning in &self.warnings {
                widgets::warning(ui, warning);
            }
            let offer = format!("Play {}…", text::count(table.runs_to_add().into(), "more run"));
            if self.is_noisy && ui.link(offer).clicked() {
                begun = Some(Amending::more_runs(table));
            }
            self.history_ui(ui);
            widgets::section(ui, "Marks");
            widgets::list_card(ui).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::long_list(
                    ui,
                    "marks",
                    &self.rows,
                    theme::CONTROL_HEIGHT,
                    |ui, (recipient, mark)| {
                        if self.row_ui(ui, recipient, mark) {
                            begun = Some(Amending::mark(recipient.clone()));
                        }
                    },
                );
            });
        });
        begun
    }

    /// The latest change comes first, and is open.
    fn history_ui(&self, ui: &mut Ui) {
        if !self.history.is_empty() {
            widgets::section(ui, "Changes");
        }
        for (index, entry) in self.history.iter().enumerate().rev() {
            let count = text::count(entry.moved.len() as u64, "mark");
            let title = format!("{} · {count} moved", text::one_line(&entry.what, 70));
            let header = egui::CollapsingHeader::new(title).id_salt((index, self.history.len()));
            header.default_open(index + 1 == self.history.len()).show(ui, |ui| {
                if !entry.reason.is_empty() {
                    widgets::weak(ui, format!("Reason: {}", entry.reason));
                }
                widgets::long_list(ui, "moved", &entry.moved, 17.0, |ui, moved| {
                    ui.label(moved.to_string());
                });
            });
        }
    }

    fn row_ui(&self, ui: &mut Ui, recipient: &Recipient, mark: &Mark) -> bool {
        let name = self.table.name_of(recipient);
        let marks = if self.has_marks { mark.marks.to_string() } else { String::new() };
        let row =
            widgets::row(ui, theme::CONTROL_HEIGHT, &format!("Mark of {name}: {marks}"), false);
        if !ui.is_rect_visible(row.rect) {
            return row.clicked();
        }
        let (palette, room) = (theme::of(ui), row.rect.shrink2(egui::vec2(12.0, 0.0)));
        let cell = |left: f32, width: f32, words: &str, size: f32, color| {
            let start = (pos2(room.left() + left, room.center().y), Align2::LEFT_CENTER);
            widgets::cut_text(ui.painter(), start, width, words, theme::font(size), color);
        };
        let figure = format!("{marks}{}", if mark.prize { "  prize" } else { "" });
        let why_at = NAME_WIDTH + MARKS_WIDTH;
        cell(0.0, NAME_WIDTH - 12.0, name, theme::BODY, palette.text);
        cell(NAME_WIDTH, MARKS_WIDTH, &figure, theme::BODY, palette.accent_text);
        cell(why_at, room.width() - why_at, &mark.why, theme::SMALL + 0.5, palette.weak);
        row.on_hover_text(format!("{}\nClick to set it by hand, or to disqualify", mark.why))
            .clicked()
    }
}
