//! One seat's debug output, taken in call by call.

use agon_abi::record::{self, kind};
use agon_base::text;
use agon_referee::{Note, Replay};

use super::machines::{MachineHistory, machine_named_in};
use super::notes::records;
use super::rules::RuleHistory;
use super::series::Series;

const MOST_MACHINES: usize = 256;
const MOST_NUMBERS: usize = 64;
const LONGEST_NUMBER: usize = 400;

#[derive(Default)]
pub struct SeatTrace {
    /// Both in order of first appearance.
    pub machines: Vec<MachineHistory>,
    pub numbers: Vec<WatchedNumber>,
    pub rules: RuleHistory,
}

/// A watch value that has been a number.
pub struct WatchedNumber {
    pub name: String,
    pub series: Series,
    sum: f64,
    count: u64,
}

impl WatchedNumber {
    pub fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }
}

impl SeatTrace {
    /// All that a seat showed in a replay.
    pub fn of(replay: &Replay, seat: usize) -> Self {
        let mut trace = Self::default();
        for (index, note) in replay.notes.iter().enumerate() {
            if usize::from(note.seat) == seat {
                trace.take_in(index, note);
            }
        }
        trace
    }

    /// Takes in the seat's next note, which has this index in its replay.
    pub fn take_in(&mut self, index: usize, note: &Note) {
        for (kind, data) in records(note) {
            match kind {
                kind::DIAGRAM | kind::STATE => {
                    if let Some(machine) = self.machine_for(data) {
                        machine.take_in(index, note.turn, kind, data);
                    }
                }
                kind::RULE_BOOK => self.rules.take_in_book(index, data),
                kind::RULE_PASS => self.rules.take_in_pass(index, data),
                kind::WATCH => {
                    if let Some((name, value)) = record::decode::<(&str, &str)>(data) {
                        self.take_in_watch(note.turn, name, value);
                    }
                }
                _ => {}
            }
        }
    }

    fn machine_for(&mut self, record: &[u8]) -> Option<&mut MachineHistory> {
        let name = machine_named_in(record)?;
        let known = self.machines.iter().position(|machine| machine.is_named(name));
        if known.is_none() && self.machines.len() < MOST_MACHINES {
            self.machines.push(MachineHistory::new(name));
            return self.machines.last_mut();
        }
        self.machines.get_mut(known?)
    }

    fn take_in_watch(&mut self, turn: u32, name: &str, value: &str) {
        let Some(value) = number_in(value) else { return };
        let name = text::one_line(name, 64);
        let known = self.numbers.iter().position(|number| number.name == name);
        let index = known.unwrap_or(self.numbers.len());
        if known.is_none() && index < MOST_NUMBERS {
            self.numbers.push(WatchedNumber {
                name,
                series: Series::default(),
                sum: 0.0,
                count: 0,
            });
        }
        if let Some(number) = self.numbers.get_mut(index) {
            number.series.push(turn, value);
            number.sum += f64::from(value);
            number.count += 1;
        }
    }
}

/// Reads a watch value that is one number, with or without a unit: `-0.5`, `85%`, `12 health`.
pub fn number_in(value: &str) -> Option<f32> {
    let digits = value.trim_start().trim_end_matches(|letter: char| !letter.is_ascii_digit());
    if digits.len() > LONGEST_NUMBER {
        return None;
    }
    digits.parse().ok().filter(|number: &f32| number.is_finite())
}
