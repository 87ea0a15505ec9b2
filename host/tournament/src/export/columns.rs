//! The standings as people read them, in a terminal or in the report.

use agon_base::text;
use agon_league::{Part, ResultsTable, Standing};

pub struct Column {
    pub heading: String,
    pub kind: ColumnKind,
    /// One for each standing.
    pub cells: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnKind {
    Figure,
    /// The entrant's name.
    Name,
    Words,
}

/// The columns for one role's standings. One with no text in any cell is left out.
pub fn standing_columns(table: &ResultsTable, standings: &[Standing]) -> Vec<Column> {
    use ColumnKind::{Figure, Name, Words};

    let column = |heading: &str, kind, cell: &dyn Fn(&Standing) -> Option<String>| Column {
        heading: heading.to_owned(),
        kind,
        cells: standings.iter().map(|it| cell(it).unwrap_or_default()).collect(),
    };
    let role = standings.first().filter(|_| table.rules.info.roles.len() > 1);
    let role = role.map_or("Agent", |it| table.spec.role_of(it.entrant));
    let has_marks = |it: &Standing| {
        let is_contender = table.spec.entrants[it.entrant].part == Part::Contender;
        table.has_marks() && table.is_complete() && is_contender
    };
    let mut columns = vec![
        column("Rank", Figure, &|it| Some(it.rank.to_string())),
        column(role, Name, &|it| Some(table.label(it.entrant).to_owned())),
        column("Points", Figure, &|it| it.points.map(|points| format!("{points:.1}"))),
        column("Score", Figure, &|it| (it.matches > 0).then(|| text::score(it.score))),
        column("SD", Figure, &|it| it.deviation.map(text::score)),
        column("Rating", Figure, &|it| {
            it.rating.map(|it| format!("{:.0} ±{:>3.0}", it.value, it.high - it.value))
        }),
        column("Won", Figure, &|it| Some(it.wins.to_string())),
        column("Drawn", Figure, &|it| Some(it.draws.to_string())),
        column("Lost", Figure, &|it| Some(it.losses.to_string())),
        column("Faults", Figure, &|it| Some(it.faults.to_string())),
        column("Marks", Figure, &|it| has_marks(it).then(|| it.marks.to_string())),
        column("Notes", Words, &|it| Some(table.remarks(it))),
    ];
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns
}
