//! How a tournament's table is printed.

use agon_engine::export::standings_json;
use agon_engine::tournament::{Standing, Table};
use agon_referee::text;

use crate::args::Global;
use crate::output;

/// A heading, and a cell's text. A column with no text in any cell is left out.
type Column<'a> = (&'a str, &'a dyn Fn(&Standing) -> Option<String>);

pub fn print(global: &Global, id: i64, table: &Table) -> anyhow::Result<()> {
    match global.json {
        true => output::json(&standings_json(id, table)),
        false => output::result(&table_text(id, table)),
    }
}

fn table_text(id: i64, table: &Table) -> String {
    let spec = &table.spec;
    let mut matches = text::count(table.results.len() as u64, "match");
    if !table.is_complete() {
        matches += &format!(" of {} so far", text::thousands(table.planned as u64));
    }
    let turns = text::count(table.turns(), table.info.turn_name);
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
        text += &format!("{name}: {what} in {times}, first in {first}: {}\n", incident.message);
    }
    text + &format!("Digest {}", table.digest())
}

fn stages_text(table: &Table) -> String {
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

fn role_text(table: &Table, standings: &[Standing]) -> String {
    let role = table.spec.role_of(standings[0].entrant);
    let has_marks = table.has_marks() && table.is_complete();
    let columns: [Column; 12] = [
        (">Rank", &|it| Some(it.rank.to_string())),
        (if table.info.roles.len() > 1 { role } else { "Agent" }, &|it| {
            Some(table.label(it.entrant).to_owned())
        }),
        (">Points", &|it| it.points.map(|points| format!("{points:.1}"))),
        (">Score", &|it| (it.matches > 0).then(|| text::score(it.score))),
        (">SD", &|it| it.deviation.map(text::score)),
        (">Rating", &|it| {
            it.rating.map(|it| format!("{:.0} ±{:>3.0}", it.value, it.high - it.value))
        }),
        (">Won", &|it| Some(it.wins.to_string())),
        (">Drawn", &|it| Some(it.draws.to_string())),
        (">Lost", &|it| Some(it.losses.to_string())),
        (">Faults", &|it| Some(it.faults.to_string())),
        (">Marks", &|it| has_marks.then(|| it.marks.to_string())),
        ("Notes", &|it| Some(table.remarks(it)).filter(|remarks| !remarks.is_empty())),
    ];
    let used = columns.iter().filter(|(_, cell)| standings.iter().any(|it| cell(it).is_some()));
    let (headings, cells): (Vec<&str>, Vec<_>) = used.copied().unzip();
    let row = |it| cells.iter().map(|cell| cell(it).unwrap_or_default()).collect();
    output::table(&headings, standings.iter().map(row))
}
