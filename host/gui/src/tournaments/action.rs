//! What the user can ask of a stored tournament, and the button that disqualifies an entrant.

use agon_league::ResultsTable;
use egui::Ui;

/// What a tournament's page asks for.
#[derive(Clone, Copy)]
pub enum TournamentAction {
    Pause,
    Resume,
    Cancel,
    Delete,
    HideResults,
    /// Disqualify this entrant, or let it back in.
    Strike(usize, bool),
    /// A change has been stored.
    Amended {
        needs_matches: bool,
    },
}

/// Nothing is offered for an entrant that the rule on faults has put out.
pub fn strike_button(
    ui: &mut Ui,
    table: &ResultsTable,
    entrant: usize,
) -> Option<TournamentAction> {
    let is_out = table.is_disqualified(entrant);
    if !table.spec.is_ranked(entrant) || (is_out && !table.can_reinstate(entrant)) {
        return None;
    }
    let (label, hint) = if is_out {
        ("Reinstate", "Count its matches again")
    } else {
        (
            "Disqualify",
            "Strike it from the table. No match is played again, and this can be undone.",
        )
    };
    ui.button(label)
        .on_hover_text(hint)
        .clicked()
        .then_some(TournamentAction::Strike(entrant, !is_out))
}
