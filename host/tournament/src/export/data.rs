//! Standings and matches as CSV and JSON.

use std::io::Result;

use agon_base::text;
use agon_games::Seed;
use agon_league::{MatchResult, Part, ResultsTable, Standing};
use serde_json::{Value, json};

/// Whom a file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    Organiser,
    /// Its table has been masked.
    Class,
}

pub(super) fn standings_json_for(audience: Audience, id: i64, table: &ResultsTable) -> Value {
    /// Listed, so that a key which is added later stays private until it is known to be fit.
    const PUBLIC: &str = "id name game format isolation complete matches planned turns digest \
        standings rank agent role house status score deviation points rating rating_low rating_high \
        wins draws losses faults tie_break prize first_loser note";

    let keep_public = |value: &mut Value| {
        if let Some(object) = value.as_object_mut() {
            object.retain(|key, _| PUBLIC.split_whitespace().any(|public| public == key));
        }
    };
    let mut document = standings_json(id, table);
    if audience == Audience::Class {
        keep_public(&mut document);
        for standing in document["standings"].as_array_mut().into_iter().flatten() {
            keep_public(standing);
        }
    }
    document
}

/// What `agon tournament --json` prints.
pub fn standings_json(id: i64, table: &ResultsTable) -> Value {
    let spec = &table.spec;
    let incidents = table.incidents.iter().map(|it| {
        json!({
            "agent": table.label(it.entrant),
            "kind": it.kind.map_or("warning".to_owned(), |kind| kind.to_string()),
            "message": it.message,
            "first_match": it.first_match,
            "matches": it.matches,
        })
    });
    json!({
        "id": id,
        "name": spec.name,
        "game": spec.game,
        "format": spec.config.format,
        "seed": spec.seed,
        "isolation": spec.isolation(),
        "complete": table.is_complete(),
        "matches": table.results.len(),
        "planned": table.planned,
        "turns": table.turns(),
        "digest": table.digest(),
        "standings": table.standings.iter().map(|it| standing_json(table, it)).collect::<Value>(),
        "incidents": incidents.collect::<Value>(),
        "rejected": spec.rejected,
        "warnings": table.warnings(),
        "changes": table.history(),
    })
}

fn standing_json(table: &ResultsTable, it: &Standing) -> Value {
    let entry = &table.spec.entrants[it.entrant];
    json!({
        "rank": it.rank,
        "agent": entry.seat.label,
        "file": entry.file,
        "role": table.spec.role_of(it.entrant),
        "house": entry.part == Part::House,
        "status": it.status,
        "score": it.score,
        "deviation": it.deviation,
        "points": it.points,
        "rating": it.rating.map(|rating| rating.value),
        "rating_low": it.rating.map(|rating| rating.low),
        "rating_high": it.rating.map(|rating| rating.high),
        "matches": it.matches,
        "wins": it.wins,
        "draws": it.draws,
        "losses": it.losses,
        "faults": it.faults,
        "tie_break": it.tie_break,
        "marks": table.is_complete().then_some(it.marks),
        "prize": it.prize,
        "first_loser": it.first_loser,
        "note": it.note,
    })
}

/// An entry of `matches.json`. `seed` is the tournament's.
pub fn match_json(table: &ResultsTable, seed: Seed, result: &MatchResult) -> Value {
    let seats = result.seats().map(|(entrant, seat)| {
        json!({"agent": table.label(entrant), "score": seat.score, "rank": seat.rank, "fault": seat.fault})
    });
    json!({
        "match": result.fixture.number,
        "round": result.fixture.run.map(|run| run + 1),
        "seed": seed.child(result.fixture.seed),
        "turns": result.outcome.turns,
        "digest": result.outcome.digest,
        "seats": seats.collect::<Value>(),
    })
}

pub(super) fn standings_csv(table: &ResultsTable) -> Result<Vec<u8>> {
    let columns = "rank agent file role house status score deviation points rating rating_low \
        rating_high matches wins draws losses faults tie_break note";
    csv(columns, table.standings.iter().map(|it| standing_json(table, it)))
}

/// A row a match, with four columns for each seat. `seed` is the tournament's, which a masked table lacks.
pub(super) fn matches_csv(table: &ResultsTable, seed: Seed) -> Result<Vec<u8>> {
    let seats = table.results.iter().map(|it| it.fixture.entrants.len()).max().unwrap_or(2);
    let seats = (1..=seats).map(|n| format!(" agent_{n} score_{n} rank_{n} fault_{n}"));
    let rows = table.results.iter().map(|result| {
        let mut row = match_json(table, seed, result);
        for (seat, n) in row["seats"].take().as_array().into_iter().flatten().zip(1..) {
            for key in ["agent", "score", "rank"] {
                row[format!("{key}_{n}")] = seat[key].clone();
            }
            row[format!("fault_{n}")] = seat["fault"]["kind"].clone();
        }
        row
    });
    csv(&format!("match round seed turns{} digest", seats.collect::<String>()), rows)
}

/// A line a match, so that a large tournament is never all in memory as JSON values.
pub(super) fn matches_json(table: &ResultsTable, seed: Seed) -> Result<Vec<u8>> {
    let mut bytes = b"[".to_vec();
    for (index, result) in table.results.iter().enumerate() {
        bytes.extend(if index == 0 { &b"\n"[..] } else { b",\n" });
        serde_json::to_writer(&mut bytes, &match_json(table, seed, result))?;
    }
    bytes.extend(b"\n]\n");
    Ok(bytes)
}

pub(super) fn csv(columns: &str, rows: impl Iterator<Item = Value>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.split_whitespace())?;
    for row in rows {
        writer.write_record(columns.split_whitespace().map(|column| cell(&row[column])))?;
    }
    writer.into_inner().map_err(|failed| failed.into_error())
}

pub(super) fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text_cell(text),
        other => other.to_string(),
    }
}

/// A spreadsheet takes a cell that starts with `=`, `+`, `-` or `@` for a formula, and in much of
/// the world it also starts a cell after a semicolon. An apostrophe keeps either as text.
pub fn text_cell(words: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text::one_line(words, 4096).split_inclusive(';').map(guard).collect()
}
