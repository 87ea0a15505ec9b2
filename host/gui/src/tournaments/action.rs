//! What the user can ask of a stored tournament, and the button that disqualifies an entrant.

use agon_league::{ResultsTable, Status};
use egui::Ui;

/// What a tournament's page asks for.
#[derive(Clone, Copy)]
pub enum TournamentAction {
    Pause,
    Resume,
    Cancel,
    Delete,
    /// Disqualify this entrant, or let it back in.
    Strike(usize, bool),
}

/// Nothing is offered for an entrant that the rule on faults has put out.
pub fn strike_button(
    ui: &mut Ui,
    table: &ResultsTable,
    entrant: usize,
) -> Option<TournamentAction> {
    let standing = table.standings.iter().find(|it| it.entrant == entrant)?;
    let is_struck = table.struck.contains(&entrant);
    let (label, hint) = match is_struck {
        true => ("Reinstate", "Count its matches again"),
        false if standing.status == Status::Disqualified => return None,
        false => (
            "Disqualify",
            "Strike it from the table. No match is played again, and this can be undone.",
        ),
    };
    ui.button(label)
        .on_hover_text(hint)
        .clicked()
        .then_some(TournamentAction::Strike(entrant, !is_struck))
}
