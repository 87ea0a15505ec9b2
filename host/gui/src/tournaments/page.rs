//! One tournament's page: its heading and its views.

use std::sync::Arc;
use std::time::Duration;

use agon_league::{ResultsTable, evolve};
use agon_tournament::MatchQuery;
use agon_tournament::store::State;
use egui::Ui;

use super::action::TournamentAction;
use super::amend::Amending;
use super::bracket::Bracket;
use super::evolution::Evolution;
use super::heading::Heading;
use super::marks::Marks;
use super::matches::{self, Matches};
use super::{cross_table, faults, standings};
use crate::shell::Shell;
use crate::{render, theme, widgets};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Bracket,
    Standings,
    Marks,
    CrossTable,
    Matches,
    Faults,
    Evolution,
}

#[derive(Default)]
pub struct Page {
    /// `None` is the first that the tournament has.
    section: Option<Section>,
    heading: Heading,
    bracket: Bracket,
    marks: Option<Marks>,
    amending: Option<Amending>,
    matches: Matches,
    evolution: Evolution,
}

impl Page {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        (id, table): (i64, &Arc<ResultsTable>),
        progress: (State, Option<Duration>),
    ) -> Option<TournamentAction> {
        let mut action = self.heading.show(ui, shell, (id, table), progress);
        let mut picked = None;
        let marks = self.marks.take().filter(|marks| marks.is_of(table));
        let marks = marks.unwrap_or_else(|| Marks::of(table));
        let section = self.tabs_ui(ui, table, &marks.tab_title());
        let room = ui.available_rect_before_wrap();
        match section {
            Section::Marks => self.amending = marks.show(ui).or(self.amending.take()),
            Section::Bracket => self.bracket.show(ui, shell, id, table),
            Section::Standings => picked = standings::show(ui, table).map(MatchQuery::of_entrant),
            Section::CrossTable => picked = cross_table::show(ui, table).map(MatchQuery::of_pair),
            Section::Matches => action = action.or(self.matches.show(ui, shell, id, table)),
            Section::Faults => action = action.or(faults::show(ui, shell, id, table, &mut picked)),
            Section::Evolution => self.evolution.show(ui, shell, id, table),
        }
        let used = room.with_max_y(ui.min_rect().bottom());
        match section {
            Section::Standings => render::chart::save_button_ui(ui, used, "standings"),
            Section::CrossTable => render::chart::save_button_ui(ui, used, "cross-table"),
            _ => {}
        }
        self.marks = Some(marks);
        action = action.or(Amending::show(&mut self.amending, ui, shell, (id, table)));
        if let Some(query) = picked {
            match query.run(table)[..] {
                [only] if query.opponent.is_some() => {
                    matches::watch(shell, id, table, only.fixture.number)
                }
                _ => (self.section, self.matches.query) = (Some(Section::Matches), query),
            }
        }
        action
    }

    fn tabs_ui(&mut self, ui: &mut Ui, table: &ResultsTable, marks: &str) -> Section {
        let faults: u32 = table.standings.iter().map(|standing| standing.faults).sum();
        let faults = format!("Faults ({faults})");
        let mut sections = vec![
            (Section::Bracket, "Bracket"),
            (Section::Standings, "Standings"),
            (Section::Marks, marks),
            (Section::CrossTable, "Cross-table"),
            (Section::Matches, "Matches"),
            (Section::Faults, &faults),
            (Section::Evolution, "Evolution"),
        ];
        sections.retain(|(section, _)| match section {
            Section::Bracket => !table.stages.is_empty(),
            Section::Evolution => evolve::applies_to(table) && table.is_complete(),
            _ => true,
        });
        let chosen = self.section.get_or_insert(sections[0].0);
        let tabs = ui.horizontal(|ui| {
            for (section, label) in sections {
                if widgets::tab(ui, label, *chosen == section, 38.0).clicked() {
                    (*chosen, self.matches.query) = (section, MatchQuery::default());
                }
            }
        });
        let rule = (1.0, theme::of(ui).border);
        ui.painter().hline(ui.max_rect().x_range(), tabs.response.rect.bottom(), rule);
        ui.add_space(6.0);
        *chosen
    }
}
