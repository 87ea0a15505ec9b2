//! The result card in words: rows with a cell for each seat, for a terminal or the window.

use std::time::Duration;

use agon_base::text;
use agon_games::card::{Figure, Placing, SeatFigures, Unit};

use crate::{CpuTime, ResultCard};

/// From this share of a limit on, a time is worth a warning.
const NEAR_THE_LIMIT: f64 = 0.8;
/// A shorter decision is not timed.
const SHORTEST_TIMED: Duration = Duration::from_millis(1);

#[derive(Clone, Debug)]
pub struct CardSection {
    pub title: String,
    pub rows: Vec<CardRow>,
    /// What it leaves out, if anything.
    pub note: String,
}

#[derive(Clone, Debug)]
pub struct CardRow {
    pub label: String,
    pub help: String,
    /// The first turn of the round that the row is about.
    pub first_turn: Option<u32>,
    pub cells: Vec<CardCell>,
}

#[derive(Clone, Debug, Default)]
pub struct CardCell {
    /// Empty where the row is not for this seat.
    pub text: String,
    /// How long to draw its bar, from 0 to 1.
    pub bar: Option<f64>,
    pub tone: CellTone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellTone {
    #[default]
    Plain,
    Faint,
    Good,
    Alarming,
}

impl ResultCard {
    pub fn sections(&self, most_rounds: usize) -> Vec<CardSection> {
        let section =
            |title: &str, rows| CardSection { title: title.to_owned(), rows, note: String::new() };
        let mut sections = vec![
            section("Parts of the score", self.part_rows()),
            section("Play", self.figure_rows(|figures| &figures.rates, rate_cell)),
            self.cpu_section(),
            self.round_section(most_rounds),
        ];
        sections.retain(|section| !section.rows.is_empty() || !section.note.is_empty());
        sections
    }

    fn part_rows(&self) -> Vec<CardRow> {
        let parts = self.seats.iter().flat_map(|seat| &seat.figures.parts);
        let largest = parts.filter_map(|part| part.value).map(f64::abs).fold(0.0, f64::max);
        let cell = |part: &Figure| {
            let value = part.value.unwrap_or_default();
            CardCell {
                text: to_scale(value, largest),
                bar: (value > 0.0).then(|| value / largest),
                tone: if value == 0.0 { CellTone::Faint } else { CellTone::Plain },
            }
        };
        self.figure_rows(|figures| &figures.parts, cell)
    }

    /// A row for each key that any seat has.
    fn figure_rows(
        &self,
        list: fn(&SeatFigures) -> &[Figure],
        cell: impl Fn(&Figure) -> CardCell,
    ) -> Vec<CardRow> {
        let mut headings: Vec<&Figure> = Vec::new();
        for figure in self.seats.iter().flat_map(|seat| list(&seat.figures)) {
            let is_worth_showing = !figure.is_rare || figure.value != Some(0.0);
            if is_worth_showing && headings.iter().all(|heading| heading.key != figure.key) {
                headings.push(figure);
            }
        }
        headings.sort_by_key(|heading| heading.is_rare && heading.unit == Unit::Amount);
        let row = |heading: &Figure| {
            let cells = self.seats.iter().map(|seat| {
                let own = list(&seat.figures).iter().find(|figure| figure.key == heading.key);
                own.map(&cell).unwrap_or_default()
            });
            CardRow {
                label: capitalized(&heading.key.replace('_', " ")),
                help: heading.help.to_owned(),
                first_turn: None,
                cells: cells.collect(),
            }
        };
        headings.into_iter().map(row).collect()
    }

    fn cpu_section(&self) -> CardSection {
        let title = "CPU time".to_owned();
        if self.seats.iter().all(|seat| seat.cpu.is_none()) {
            let note = "not measured in this match".to_owned();
            return CardSection { title, rows: Vec::new(), note };
        }
        let row =
            |what: &str, help: &str, limit: Option<Duration>, time: fn(CpuTime) -> Duration| {
                let cells =
                    self.seats.iter().map(|seat| seat.cpu.map(|cpu| time_cell(time(cpu), limit)));
                let of_limit = limit.map(|limit| format!(", of {limit:?}")).unwrap_or_default();
                CardRow {
                    label: format!("{what}{of_limit}"),
                    help: help.to_owned(),
                    first_turn: None,
                    cells: cells.map(Option::unwrap_or_default).collect(),
                }
            };
        let limits = self.limits;
        let rows = vec![
            row("Whole match", "Against `match-seconds`", limits.budget, CpuTime::total),
            row(
                "Slowest decision",
                "Against `decision-seconds`",
                limits.decision,
                CpuTime::slowest_decision,
            ),
        ];
        CardSection { title, rows, note: String::new() }
    }

    fn round_section(&self, most_rounds: usize) -> CardSection {
        let (name, shown) = (capitalized(self.round_name), most_rounds.min(self.rounds.len()));
        let placings = self.rounds.iter().flat_map(|round| &round.seats);
        let largest = placings.map(|placing| placing.score.abs()).fold(0.0, f64::max);
        let mut rows = Vec::with_capacity(shown);
        let mut first_turn = 1;
        for (number, round) in (1..).zip(&self.rounds[..shown]) {
            let cells =
                round.seats.iter().map(|placing| round_cell(placing, &round.seats, largest));
            let length = (round.last_turn + 1).saturating_sub(first_turn);
            rows.push(CardRow {
                label: format!("{name} {number}"),
                help: format!("It took {}", text::count(length.into(), "turn")),
                first_turn: Some(first_turn),
                cells: cells.collect(),
            });
            first_turn = round.last_turn + 1;
        }
        let note = match u64::from(self.round_count) - shown as u64 {
            0 => String::new(),
            more => format!("and {} more", text::thousands(more)),
        };
        CardSection { title: format!("{name}s"), rows, note }
    }
}

fn rate_cell(figure: &Figure) -> CardCell {
    let Some(value) = figure.value else {
        return CardCell { text: "–".to_owned(), bar: None, tone: CellTone::Faint };
    };
    let text = match figure.unit {
        Unit::Amount if value.abs() < 10.0 && value.fract() != 0.0 => format!("{value:.2}"),
        Unit::Amount => format!("{value:.1}"),
        Unit::Count => text::thousands(value as u64),
        Unit::Share => format!("{:.1}%", 100.0 * value),
    };
    let tone = if value == 0.0 { CellTone::Faint } else { CellTone::Plain };
    CardCell { text, bar: (figure.unit == Unit::Share).then_some(value), tone }
}

fn time_cell(time: Duration, limit: Option<Duration>) -> CardCell {
    let text = match time.as_secs_f64() {
        _ if time < SHORTEST_TIMED => "under 1 ms".to_owned(),
        seconds @ ..1.0 => format!("{:.0} ms", 1000.0 * seconds),
        seconds => format!("{seconds:.1} s"),
    };
    let share = limit.map(|limit| time.div_duration_f64(limit).min(1.0));
    let tone = if share >= Some(NEAR_THE_LIMIT) { CellTone::Alarming } else { CellTone::Plain };
    CardCell { text, bar: share, tone }
}

fn round_cell(placing: &Placing, all: &[Placing], largest_score: f64) -> CardCell {
    let Some(place) = placing.place else { return CardCell::default() };
    let places = || all.iter().filter_map(|placing| placing.place);
    let is_winner = place == 1 && places().filter(|&other| other == 1).count() == 1;
    // Among many, the place says more than the word does.
    let result =
        if places().count() > 2 && place > 1 { ordinal(place) } else { placing.result.to_owned() };
    CardCell {
        text: format!("{result}, {}", to_scale(placing.score, largest_score)),
        bar: None,
        tone: if is_winner { CellTone::Good } else { CellTone::Plain },
    }
}

/// With as many decimals as suit the largest of its kind, so that a column lines up.
fn to_scale(value: f64, largest: f64) -> String {
    let decimals = text::score(largest).split_once('.').map_or(0, |(_, decimals)| decimals.len());
    format!("{value:.decimals$}")
}

fn ordinal(place: u32) -> String {
    let ending = match (place % 10, place % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
