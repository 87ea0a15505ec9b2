//! A tournament as a user asks for it: on the command line, in the window or in a TOML file.

use std::collections::BTreeMap;
use std::str::FromStr;

use agon_base::{Target, text};
use agon_games::{Seed, Values};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::Criterion;

/// `docs/tournaments.md` describes each key. People's files and stored specs leave keys out, so a
/// default never changes, and that of a new key is what happened before there was one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub name: Option<String>,
    pub game: String,
    /// As typed, with any parameters. Empty means every agent of the game.
    pub agents: Vec<String>,
    /// With no agents named, the bundled ones stay out if the plugin folders have any others.
    pub class: bool,
    /// Which folder of a submission enters. A `*` stands for any text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enter_folder: Option<String>,
    /// Which of a submission's agents enters: `first`, `last`, or a name with any `*`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enter_agent: Option<String>,
    /// What the submissions' source is built as.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Target,
    /// Entrants that count in the ranks, and get no marks or prizes.
    pub house: Vec<String>,
    /// Opponents that are not ranked.
    pub panel: Vec<String>,
    /// Whom students practise against. The tournament itself ignores them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub practice: Option<Vec<String>>,
    /// Which of several roles a bracket is for. The others' agents are its panel.
    pub role: Option<String>,
    pub format: Format,
    /// `None` is a random one.
    #[serde(deserialize_with = "typed_seed", skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// How many entrants play in one match.
    pub seats: usize,
    pub repeat: u32,
    pub both_seats: bool,
    pub self_play: bool,
    /// Each run is played in a random order.
    pub shuffle: bool,
    /// `None` is as listed where agents are named, and random otherwise.
    pub seeding: Option<Seeding>,
    pub best_of: Option<u32>,
    /// Of a Swiss. `None` is enough to leave one entrant unbeaten.
    pub rounds: Option<u32>,
    pub group_size: Option<usize>,
    /// How many go on from each group.
    pub advance: Option<usize>,
    /// `None` is a knockout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finish: Option<Finish>,
    pub rank_by: RankBy,
    /// `None` is the format's own.
    pub tie_breaks: Option<Vec<Criterion>>,
    /// This many timeouts, memory faults and failed loads disqualify. At 0 nothing does.
    pub disqualify_after: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub attempts: Attempts,
    #[serde(skip_serializing_if = "is_default")]
    pub late: Late,
    /// The marks that late work loses.
    #[serde(skip_serializing_if = "is_default")]
    pub late_penalty: u32,
    pub prizes: usize,
    /// Marks for the entrant that fell soonest.
    pub first_loser: u32,
    pub marks: Vec<MarkRule>,
    /// Only those that differ from the defaults.
    #[serde(deserialize_with = "typed_settings")]
    pub settings: Values,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    RoundRobin,
    Gauntlet,
    Swiss,
    SingleElimination,
    DoubleElimination,
    Groups,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seeding {
    Listed,
    Random,
}

/// What follows the groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    #[default]
    Knockout,
    Final,
}

/// What an entrant gets from one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RankBy {
    #[default]
    Score,
    /// Its score over the sum of the entrants' scores.
    Share,
}

/// What follows an attempt at a file or the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attempts {
    /// Those at files are listed for the organiser. One at the network is a forbidden call.
    #[default]
    List,
    Disqualify,
}

/// What becomes of work that was handed in late.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Late {
    #[default]
    Enter,
    Exclude,
    #[serde(alias = "penalize")]
    Penalise,
}

/// Marks for an entrant that meets every limit given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct MarkRule {
    pub points: u32,
    pub top: Option<usize>,
    pub top_share: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_score: Option<f64>,
}

impl Format {
    pub const ALL: [Self; 6] = [
        Self::RoundRobin,
        Self::Gauntlet,
        Self::Swiss,
        Self::SingleElimination,
        Self::DoubleElimination,
        Self::Groups,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::RoundRobin => "round-robin",
            Self::Gauntlet => "gauntlet",
            Self::Swiss => "swiss",
            Self::SingleElimination => "single-elimination",
            Self::DoubleElimination => "double-elimination",
            Self::Groups => "groups",
        }
    }

    pub fn title(self) -> String {
        self.name().replace('-', " ").replace("swiss", "Swiss")
    }

    /// What ranks its entrants, before any tie-break.
    pub fn ranked_by(self) -> Criterion {
        match self {
            Self::RoundRobin | Self::Gauntlet => Criterion::Score,
            Self::Swiss => Criterion::Points,
            Self::SingleElimination | Self::DoubleElimination | Self::Groups => Criterion::Stage,
        }
    }

    /// Whether its whole schedule is known in advance.
    pub fn is_league(self) -> bool {
        matches!(self, Self::RoundRobin | Self::Gauntlet)
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|format| format.name() == name);
        found.ok_or_else(|| text::unknown("format", name, Self::ALL.map(Self::name)))
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            name: None,
            game: String::new(),
            agents: Vec::new(),
            class: false,
            enter_folder: None,
            enter_agent: None,
            target: Target::Native,
            house: Vec::new(),
            panel: Vec::new(),
            practice: None,
            role: None,
            format: Format::default(),
            seed: None,
            seats: 2,
            repeat: 1,
            both_seats: false,
            self_play: false,
            shuffle: false,
            seeding: None,
            best_of: None,
            rounds: None,
            group_size: None,
            advance: None,
            finish: None,
            rank_by: RankBy::default(),
            tie_breaks: None,
            disqualify_after: 3,
            attempts: Attempts::default(),
            late: Late::default(),
            late_penalty: 0,
            prizes: 0,
            first_loser: 0,
            marks: Vec::new(),
            settings: Values::default(),
        }
    }
}

impl Config {
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), ..Self::default() }
    }

    /// Reads the text of a tournament file. Its game and settings are not checked here.
    pub fn from_toml(contents: &str) -> Result<Self, String> {
        read_toml(contents)
    }

    /// The most matches in a tie between two entrants.
    pub fn legs(&self) -> u32 {
        self.best_of.unwrap_or(self.repeat.saturating_mul(1 + u32::from(self.both_seats)))
    }

    pub fn largest_group(&self) -> usize {
        self.group_size.unwrap_or(if self.seats > 2 { self.seats } else { 4 })
    }

    pub fn advancing(&self) -> usize {
        let two = self.finish != Some(Finish::Final) && self.largest_group() > 2;
        self.advance.unwrap_or(1 + usize::from(two))
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty() || self.first_loser > 0
    }

    /// The rule on faults, as a sentence.
    pub fn disqualification_rule(&self) -> String {
        let attempts = match self.attempts {
            Attempts::List => "",
            Attempts::Disqualify => " One attempt at a file or the network disqualifies.",
        };
        match self.disqualify_after {
            0 if self.attempts == Attempts::List => "No fault disqualifies.".to_owned(),
            0 => attempts.trim().to_owned(),
            limit => format!(
                "An entrant is disqualified by one forbidden call, or when it has timed out, run \
                 out of memory or failed to load in {}.{attempts}",
                text::count(limit.into(), "match")
            ),
        }
    }

    /// What the user should know before this runs.
    pub fn warning(&self) -> Option<&'static str> {
        let guessable = self.class && self.seed.is_some_and(|seed| seed.0 < 1 << 64);
        guessable.then_some(
            "an entrant could guess so small a seed and foresee the dice; for marks, leave it out",
        )
    }
}

/// A key that version 1 did not have is left out of a spec while it has its default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn read_toml<T: DeserializeOwned>(contents: &str) -> Result<T, String> {
    // Text from a web page or a word processor has spaces and quotes of its own.
    let plain = || contents.replace('\u{a0}', " ").replace(['“', '”'], "\"");
    let parsed = toml::from_str(contents).or_else(|_| toml::from_str(&plain()));
    parsed.map_err(|why| explain(&why))
}

/// The parser quotes the line at fault, which may be the whole file.
fn explain(error: &toml::de::Error) -> String {
    let cut = |line: &str| text::printable(&line.chars().take(600).collect::<String>());
    error.to_string().lines().map(cut).collect::<Vec<_>>().join("\n")
}

/// A TOML value as it would be typed after `--set`.
fn as_typed(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

fn typed_seed<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Seed>, D::Error> {
    as_typed(&toml::Value::deserialize(from)?).parse().map(Some).map_err(serde::de::Error::custom)
}

fn typed_settings<'de, D: Deserializer<'de>>(from: D) -> Result<Values, D::Error> {
    let table = BTreeMap::<String, toml::Value>::deserialize(from)?;
    Ok(Values(table.into_iter().map(|(key, value)| (key, as_typed(&value))).collect()))
}
