//! How a tournament's table is printed.

use agon_base::text;
use agon_league::{HistoryEntry, ResultsTable, Standing};
use agon_tournament::export::{ColumnKind, standing_columns, standings_json};

use crate::context::Global;
use crate::output;

pub fn print(global: &Global, id: i64, table: &ResultsTable) -> anyhow::Result<()> {
    match global.json {
        true => output::json(&standings_json(id, table)),
        false => output::result(&table_text(id, table)),
    }
}

fn table_text(id: i64, table: &ResultsTable) -> String {
    let spec = &table.spec;
    let mut matches = text::count(table.results.len() as u64, "match");
    if !table.is_complete() {
        matches += &format!(" of {} so far", text::thousands(table.planned as u64));
    }
    let turns = text::count(table.turns(), table.rules.info.turn_name);
    let mut text = format!(
        "Tournament {id}: {} ({})\n{matches}, {turns}, seed {}\n\n",
        spec.name,
        spec.describe(),
        spec.seed
    );
    text += &stages_text(table);
    text.extend(table.by_role().map(|standings| role_text(table, standings) + "\n"));
    for incident in &table.incidents {
        let times = text::count(incident.matches.into(), "match");
        let what = incident.kind.map_or("warning".to_owned(), |kind| format!("{kind} fault"));
        let (name, first) = (table.label(incident.entrant), incident.first_match);
        text +=
            &format!("{name}: {what} in {times}, first in match {first}: {}\n", incident.message);
    }
    text += &warnings_text(id, table);
    text.extend(table.history().iter().map(change_text));
    text + &format!("Digest {}", table.digest())
}

pub fn warnings_text(id: i64, table: &ResultsTable) -> String {
    let mut text: String =
        table.warnings().iter().map(|warning| format!("warning: {warning}\n")).collect();
    if !table.noisy_boundaries().is_empty() {
        let runs = text::count(table.runs_to_add().into(), "more run");
        text += &format!("`agon marks {id} --play-more` plays {runs}.\n");
    }
    text
}

pub fn change_text(entry: &HistoryEntry) -> String {
    let mut text = entry.what.clone();
    if !entry.reason.is_empty() {
        text += &format!(" Reason: {}", entry.reason);
    }
    if entry.moved.is_empty() {
        text += "\n  No mark has moved.";
    }
    text.extend(entry.moved.iter().map(|mark| format!("\n  {mark}")));
    text + "\n"
}

fn stages_text(table: &ResultsTable) -> String {
    let mut text = String::new();
    for stage in &table.stages {
        let played = stage.cards.iter().filter(|card| !card.matches.is_empty());
        let lines = played.map(|card| {
            let rows = card.rows.iter();
            let rows =
                rows.map(|row| format!("{} {}", table.side_label(row.side), card.figure(row)));
            let note =
                if card.note.is_empty() { String::new() } else { format!(" ({})", card.note) };
            format!("  {}{note}\n", rows.collect::<Vec<_>>().join(", "))
        });
        let lines: String = lines.collect();
        if !lines.is_empty() {
            text += &format!("{}\n{lines}\n", stage.title);
        }
    }
    text
}

fn role_text(table: &ResultsTable, standings: &[Standing]) -> String {
    let columns = standing_columns(table, standings);
    let aligned = columns.iter().map(|column| match column.kind {
        ColumnKind::Figure => format!(">{}", column.heading),
        ColumnKind::Name | ColumnKind::Words => column.heading.clone(),
    });
    let headings: Vec<String> = aligned.collect();
    let row = |at: usize| columns.iter().map(|column| column.cells[at].clone()).collect();
    let headings: Vec<&str> = headings.iter().map(String::as_str).collect();
    output::table(&headings, (0..standings.len()).map(row))
}
