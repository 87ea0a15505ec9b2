//! Each entrant's faults and warnings, from which the organiser can disqualify it.

use agon_base::text;
use agon_league::{Incident, ResultsTable, Status};
use agon_tournament::MatchQuery;
use egui::{Label, RichText, ScrollArea, Ui};

use super::action::{TournamentAction, strike_button};
use super::matches;
use crate::shell::Shell;
use crate::{theme, widgets};

const USUAL_CARD_HEIGHT: f32 = 90.0;

/// Sets `filter` when the user asks for an entrant's matches.
pub fn show(
    ui: &mut Ui,
    shell: &Shell,
    id: i64,
    table: &ResultsTable,
    filter: &mut Option<MatchQuery>,
) -> Option<TournamentAction> {
    if table.incidents.is_empty() && table.spec.rejected.is_empty() {
        widgets::empty_state(ui, "No faults", "No agent has crashed or passed a limit.");
        return None;
    }
    widgets::weak(ui, table.spec.config.disqualification_rule());
    let mut action = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let entrants: Vec<_> = table.incidents.chunk_by(|a, b| a.entrant == b.entrant).collect();
        widgets::long_list(ui, "faults", &entrants, USUAL_CARD_HEIGHT, |ui, &incidents| {
            let entrant = incidents[0].entrant;
            widgets::card(ui).inner_margin(12).show(ui, |ui| {
                widgets::split_row(
                    ui,
                    |ui| name_ui(ui, table, entrant),
                    |ui| {
                        action = action.or(strike_button(ui, table, entrant));
                        if incidents[0].kind.is_some() && ui.link("All its faults").clicked() {
                            *filter = Some(MatchQuery::of_faults(entrant));
                        }
                    },
                );
                for incident in incidents {
                    if incident_ui(ui, incident) {
                        matches::watch(shell, id, table, incident.first_match);
                    }
                }
            });
        });
        if !table.spec.rejected.is_empty() {
            widgets::section(ui, "Rejected before the start");
        }
        widgets::long_list(ui, "rejected", &table.spec.rejected, 16.0, |ui, rejected| {
            widgets::problem(ui, &format!("{}: {}", rejected.file, rejected.reason));
        });
    });
    action
}

fn name_ui(ui: &mut Ui, table: &ResultsTable, entrant: usize) {
    let name = text::one_line(table.label(entrant), 40);
    ui.add(Label::new(RichText::new(name).font(theme::strong(theme::BODY))).truncate());
    let standing = table.standings.iter().find(|it| it.entrant == entrant);
    let words = match standing.filter(|it| it.status == Status::Disqualified) {
        Some(standing) => RichText::new(&standing.note).color(theme::of(ui).bad),
        None => RichText::new(&table.spec.entrants[entrant].file).weak(),
    };
    ui.add(Label::new(words.size(theme::SMALL + 0.5)).truncate());
}

fn incident_ui(ui: &mut Ui, incident: &Incident) -> bool {
    let palette = theme::of(ui);
    let (kind, color) = match incident.kind {
        Some(kind) => (kind.to_string(), palette.bad),
        None => ("warning".to_owned(), palette.accent_text),
    };
    let label = format!("Watch match {}: {}", incident.first_match, incident.message);
    let row = widgets::row(ui, theme::CONTROL_HEIGHT, &label, true);
    let count = format!("{kind} in {}", text::count(incident.matches.into(), "match"));
    let inside = row.rect.shrink2(egui::vec2(10.0, 0.0));
    widgets::row_text(ui, inside, (&incident.message, palette.text), (&count, color));
    row.on_hover_text(label).clicked()
}
