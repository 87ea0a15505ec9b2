//! Every match's result card, as CSV and JSON. They are worked out from the stored replays.

use std::io;

use agon_league::{MatchResult, ResultsTable};
use agon_referee::ResultCard;
use serde_json::{Value, json};

use super::data::cell;

pub(super) const CSV: &str = "cards.csv";
pub(super) const JSON: &str = "cards.json";
pub(super) const CSV_START: &str = "match,seat,agent,score,rank,";
const FIRST_COLUMNS: [&str; 8] =
    ["match", "seat", "agent", "score", "rank", "fault", "cpu_seconds", "slowest_decision_seconds"];

/// The two files, growing by a match at a time.
pub(super) struct CardFiles {
    csv: csv::Writer<Vec<u8>>,
    json: Vec<u8>,
    /// The keys of the parts and of the rates, once the first card has shown them.
    keys: Option<[Vec<&'static str>; 2]>,
}

impl CardFiles {
    pub fn new() -> Self {
        Self { csv: csv::Writer::from_writer(Vec::new()), json: b"[".to_vec(), keys: None }
    }

    pub fn add(
        &mut self,
        table: &ResultsTable,
        result: &MatchResult,
        card: &ResultCard,
    ) -> io::Result<()> {
        let is_first = self.keys.is_none();
        let [parts, rates] = &*self.keys.get_or_insert_with(|| keys_of(card));
        if is_first {
            let parts = parts.iter().map(|key| format!("part_{key}"));
            let rates = rates.iter().map(|key| format!("rate_{key}"));
            self.csv.write_record(
                FIRST_COLUMNS.map(String::from).into_iter().chain(parts).chain(rates),
            )?;
        }

        let number = result.fixture.number;
        let mut seats = Vec::new();
        for (seat, (entrant, outcome)) in result.seats().enumerate().take(card.seats.len()) {
            let mut facts = serde_json::to_value(card.facts_of(seat))?;
            facts["agent"] = table.label(entrant).into();
            facts["score"] = outcome.score.into();
            facts["rank"] = outcome.rank.into();
            facts["fault"] = json!(outcome.fault);

            let mut row = vec![number.to_string(), (seat + 1).to_string()];
            row.extend(FIRST_COLUMNS[2..].iter().map(|&column| match column {
                "fault" => cell(&facts[column]["kind"]),
                _ => cell(&facts[column]),
            }));
            row.extend(parts.iter().map(|&key| cell(&facts["parts"][key])));
            row.extend(rates.iter().map(|&key| cell(&facts["rates"][key])));
            self.csv.write_record(row)?;
            seats.push(facts);
        }
        self.json.extend(if is_first { &b"\n"[..] } else { b",\n" });
        let line =
            json!({"limits": card.limit_facts(), "match": number, "seats": Value::from(seats)});
        Ok(serde_json::to_writer(&mut self.json, &line)?)
    }

    /// The CSV, and the JSON.
    pub fn finish(mut self) -> io::Result<[Vec<u8>; 2]> {
        if self.keys.is_none() {
            self.csv.write_record(FIRST_COLUMNS)?;
        }
        self.json.extend(b"\n]\n");
        Ok([self.csv.into_inner().map_err(|failed| failed.into_error())?, self.json])
    }
}

/// Every match has every role, so one card shows all the keys.
fn keys_of(card: &ResultCard) -> [Vec<&'static str>; 2] {
    let (mut parts, mut rates) = (Vec::new(), Vec::new());
    for seat in &card.seats {
        for (keys, figures) in
            [(&mut parts, &seat.figures.parts), (&mut rates, &seat.figures.rates)]
        {
            for figure in figures {
                if !keys.contains(&figure.key) {
                    keys.push(figure.key);
                }
            }
        }
    }
    [parts, rates]
}
