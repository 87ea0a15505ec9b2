//! One tournament's page: its heading, progress and views.

use agon_engine::tournament::Table;
use agon_referee::{registry, text};
use egui::{Label, RichText, Ui};

use super::matches::{self, Filter};
use super::running::Running;
use super::{cross_table, standings};
use crate::shell::Shell;
use crate::{theme, widgets};

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Standings,
    CrossTable,
    Matches,
    Faults,
}

#[derive(Default)]
pub struct Page {
    section: Section,
    filter: Filter,
}

impl Page {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        id: i64,
        table: &Table,
        running: Option<&Running>,
    ) {
        heading_ui(ui, table, running);
        let faults: u32 = table.standings.iter().map(|standing| standing.faults).sum();
        let faults = format!("Faults ({faults})");
        let sections = [
            (Section::Standings, "Standings"),
            (Section::CrossTable, "Cross-table"),
            (Section::Matches, "Matches"),
            (Section::Faults, &faults),
        ];
        let tabs = ui.horizontal(|ui| {
            for (section, label) in sections {
                if widgets::tab(ui, label, self.section == section, 38.0).clicked() {
                    *self = Self { section, filter: Filter::All };
                }
            }
        });
        ui.painter().hline(
            ui.max_rect().x_range(),
            tabs.response.rect.bottom(),
            (1.0, theme::of(ui).border),
        );
        ui.add_space(6.0);

        let picked = match self.section {
            Section::Standings => standings::show(ui, table).map(Filter::Entrant),
            Section::CrossTable => cross_table::show(ui, table).map(Filter::Pair),
            Section::Matches => return matches::show(ui, shell, id, table, &mut self.filter),
            Section::Faults => return matches::show(ui, shell, id, table, &mut Filter::Faults),
        };
        let Some(filter) = picked else { return };
        match (filter, &filter.apply(table)[..]) {
            (Filter::Pair(_), [only]) => matches::watch(shell, id, table, only.number),
            _ => *self = Self { section: Section::Matches, filter },
        }
    }
}

fn heading_ui(ui: &mut Ui, table: &Table, running: Option<&Running>) {
    let spec = &table.spec;
    let game = registry::find(&spec.game).map_or(&*spec.game, |rules| rules.info.title);
    let entrants = text::count(spec.entrants.len() as u64, "entrant");
    let about = format!("{game} · {} · {entrants} · seed {}", spec.format.title(), spec.seed);
    let title_ui = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.add(Label::new(RichText::new(&spec.name).heading()).truncate());
            ui.add(Label::new(RichText::new(about).size(theme::SMALL + 0.5).weak()).truncate());
        });
    };
    widgets::split_row(ui, title_ui, |ui| {
        if let Some(running) = running
            && ui.button("Cancel").on_hover_text("Stop, and keep the finished matches").clicked()
        {
            running.cancel();
        }
        let played = text::thousands(table.results.len() as u64);
        let mut state = format!("{played} of {}", text::count(table.planned as u64, "match"));
        match running.map(|running| running.time_left) {
            Some(Some(left)) if left.as_secs() >= 120 => {
                state += &format!(" · about {} min left", left.as_secs() / 60)
            }
            Some(Some(left)) => state += &format!(" · about {} s left", left.as_secs() + 1),
            Some(None) => {}
            None => state += if table.is_complete() { " · finished" } else { " · stopped" },
        }
        ui.allocate_ui_with_layout(
            egui::vec2(250.0, 44.0),
            egui::Layout::top_down(egui::Align::Min),
            |ui| {
                ui.add_space(12.0);
                widgets::progress_bar(
                    ui,
                    250.0,
                    table.results.len() as f32 / table.planned as f32,
                    "Progress",
                );
                widgets::weak(ui, state);
            },
        );
    });
}
