//! A rule system over a match: how often each rule fired, and what stopped it when it did not.

use std::collections::BTreeMap;

use agon_abi::record::{self, BookRule, RuleBook, RulePass, kind};
use agon_base::text;
use agon_referee::{Note, Replay};

use super::notes::{NoteIndex, records};

const MOST_RULES: usize = 1000;
const MOST_FACT_NAMES: usize = 10_000;
const MOST_CONDITIONS: usize = 64;

#[derive(Default)]
pub struct RuleHistory {
    books: NoteIndex,
    passes: NoteIndex,
    /// Every rule of every book, in order of first appearance.
    counts: Vec<RuleCount>,
    /// A book is sent again when it changes, and its rules keep their counts.
    count_by_text: BTreeMap<String, usize>,
    /// For each rule of the latest book, its place in `counts`.
    in_force: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleCount {
    pub name: String,
    pub action: String,
    /// The passes that reached it, and those in which it fired.
    pub passes: u64,
    pub fired: u64,
    /// For each condition, how it stops the rule, and how often it was the first to.
    obstacles: Vec<(String, u64)>,
}

impl RuleCount {
    /// What most often kept it from firing: "needs GUN_FOCUS", "blocked by LOW_ENERGY".
    pub fn usual_obstacle(&self) -> Option<&str> {
        let met = self.obstacles.iter().rev().filter(|(_, times)| *times > 0);
        met.max_by_key(|(_, times)| *times).map(|(words, _)| words.as_str())
    }
}

pub fn fact_name(book: &RuleBook, fact: u32) -> &str {
    book.facts.get(fact as usize).map_or("?", String::as_str)
}

impl RuleHistory {
    pub fn counts(&self) -> &[RuleCount] {
        &self.counts
    }

    /// The turn in which the last book up to `turn` was sent.
    pub fn turn_of_book(&self, replay: &Replay, turn: u32) -> Option<u32> {
        Some(self.books.latest(replay, turn)?.turn)
    }

    /// The last book up to `turn`, cut down to what can be shown.
    pub fn book_at(&self, replay: &Replay, turn: u32) -> Option<RuleBook> {
        read_book(last_of(kind::RULE_BOOK, self.books.latest(replay, turn)?)?)
    }

    /// The last pass up to `turn`, cut down likewise.
    pub fn pass_at(&self, replay: &Replay, turn: u32) -> Option<RulePass> {
        let note = self.passes.latest(replay, turn)?;
        let mut pass: RulePass = record::decode(last_of(kind::RULE_PASS, note)?)?;
        pass.before.truncate(MOST_FACT_NAMES);
        pass.after.truncate(MOST_FACT_NAMES);
        Some(pass)
    }

    pub(super) fn take_in_book(&mut self, note: usize, record: &[u8]) {
        self.books.push(note);
        self.in_force.clear();
        let Some(book) = read_book(record) else { return };
        let mut repeats: BTreeMap<String, usize> = BTreeMap::new();
        for rule in &book.rules {
            let count = uncounted(&book, rule);
            let text = format!("{count:?}");
            // Two equal rules in one book are still two rules.
            let repeat = repeats.entry(text.clone()).or_default();
            *repeat += 1;
            let place = self.place_of(format!("{text} {repeat}"), count);
            self.in_force.push(place);
        }
    }

    fn place_of(&mut self, text: String, count: RuleCount) -> Option<usize> {
        if !self.count_by_text.contains_key(&text) && self.counts.len() < MOST_RULES {
            self.count_by_text.insert(text.clone(), self.counts.len());
            self.counts.push(count);
        }
        self.count_by_text.get(&text).copied()
    }

    pub(super) fn take_in_pass(&mut self, note: usize, record: &[u8]) {
        self.passes.push(note);
        let Some(pass) = record::decode::<RulePass>(record) else { return };
        for (place, unmet) in self.in_force.iter().zip(pass.unmet) {
            let Some(place) = *place else { continue };
            let count = &mut self.counts[place];
            count.passes += 1;
            count.fired += u64::from(unmet.is_none());
            if let Some((_, times)) = unmet.and_then(|at| count.obstacles.get_mut(at as usize)) {
                *times += 1;
            }
        }
    }
}

fn uncounted(book: &RuleBook, rule: &BookRule) -> RuleCount {
    let obstacles = rule.conditions.iter().take(MOST_CONDITIONS).map(|&(fact, must_hold)| {
        let how = if must_hold { "needs" } else { "blocked by" };
        (format!("{how} {}", fact_name(book, fact)), 0)
    });
    RuleCount {
        name: rule.name.clone(),
        action: rule.action.clone(),
        passes: 0,
        fired: 0,
        obstacles: obstacles.collect(),
    }
}

fn last_of(wanted: u32, note: &Note) -> Option<&[u8]> {
    records(note).filter(|(kind, _)| *kind == wanted).last().map(|(_, data)| data)
}

fn read_book(record: &[u8]) -> Option<RuleBook> {
    let mut book: RuleBook = record::decode(record)?;
    book.facts.truncate(MOST_FACT_NAMES);
    for name in &mut book.facts {
        *name = text::one_line(name, 64);
    }
    book.rules.truncate(MOST_RULES);
    for rule in &mut book.rules {
        rule.name = text::one_line(&rule.name, 64);
        rule.action = text::one_line(&rule.action, 80);
    }
    Some(book)
}
