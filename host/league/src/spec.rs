//! A tournament as it is stored.

use std::collections::BTreeMap;

use agon_base::text;
use agon_games::{Seed, Values};
use agon_referee::{GameSpec, Isolation, SeatSpec};
use serde::{Deserialize, Serialize};

use crate::config::is_default;
use crate::{Amendment, Change, Config, Format, Student};

/// Everything that decides a tournament. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentSpec {
    /// The version that it was made under, and is still scheduled and ranked by.
    pub version: u32,
    pub name: String,
    pub game: String,
    pub rules_version: u32,
    pub seed: Seed,
    /// Every setting, with files read in.
    pub settings: Values,
    pub config: Config,
    /// Their labels are distinct.
    pub entrants: Vec<FieldEntry>,
    /// The seats that the game adds to every match.
    pub house_seats: Vec<SeatSpec>,
    /// The files that could not enter. They are listed with the marks.
    pub rejected: Vec<Rejected>,
    /// From version 2, a class's students, the absent included. Each contender is one student's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Student>,
    /// From version 2, the lowest score that the game can give, where that is below 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lowest_score: f64,
    /// Oldest first. The rest of the spec is as the last of them left it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub amendments: Vec<Amendment>,
    /// From version 2, a game that is not built in. The store has its package.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<GameSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldEntry {
    pub seat: SeatSpec,
    /// Its file within the plugin folder, which in a class holds the student's id.
    pub file: String,
    pub part: Part,
    /// From version 2, what tells its agent apart where the name and hash follow the file's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
}

impl FieldEntry {
    /// The agent's name, its parameters and its code. Identical entries have all three in common.
    pub(crate) fn identity(&self) -> Option<(&str, &BTreeMap<String, String>, &str)> {
        let agent = self.seat.agent.as_ref()?;
        Some(match &self.fingerprint {
            Some(fingerprint) => (fingerprint, &agent.params.0, fingerprint),
            None => (&agent.name, &agent.params.0, &agent.plugin),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Contender,
    /// Ranked, with no marks or prizes.
    House,
    /// An opponent that is not ranked.
    Panel,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejected {
    pub file: String,
    pub reason: String,
}

impl TournamentSpec {
    /// A stored tournament's table is worked out afresh from its spec. So whatever would give a
    /// spec other fixtures, ranks or marks needs a new version, and applies only from that one.
    /// So does a new key, which an earlier release could not honour.
    pub const VERSION: u32 = 2;

    /// `latest_rules` gives the newest version of a game that this Agon has. The error goes on from
    /// "tournament 3".
    pub fn from_json(
        json: &str,
        latest_rules: impl Fn(&str) -> Option<u32>,
    ) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let damaged = |why: serde_json::Error| {
            format!("is damaged: {}", text::one_line(&why.to_string(), 200))
        };
        let newer =
            |needs: String| format!("is from a newer Agon ({needs}), and was left untouched");
        let Versioned { version } = serde_json::from_str(json).map_err(damaged)?;
        if version > Self::VERSION {
            let known = Self::VERSION;
            return Err(newer(format!(
                "tournament format {version}; this one reads up to {known}"
            )));
        }
        let spec: Self = serde_json::from_str(json).map_err(damaged)?;
        if spec.package.is_none() && latest_rules(&spec.game) < Some(spec.rules_version) {
            let (game, version) = (text::one_line(&spec.game, 80), spec.rules_version);
            return Err(newer(format!("it needs version {version} of the rules of {game}")));
        }
        Ok(spec)
    }

    pub fn is_version_1(&self) -> bool {
        self.version == 1
    }

    /// Every entrant, in an order that from version 2 does not depend on how they were listed.
    pub fn in_fixed_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        if !self.is_version_1() {
            order.sort_by_key(|&entrant| &self.entrants[entrant].seat.label);
        }
        order
    }

    pub(crate) fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.amendments.iter().map(|amendment| &amendment.change)
    }

    /// How many entrants it began with. They are the first.
    pub(crate) fn first_field(&self) -> usize {
        let added = |change: &Change| match change {
            Change::Entry { added, .. } => added.len(),
            _ => 0,
        };
        self.entrants.len().saturating_sub(self.changes().map(added).sum())
    }

    /// Whether its entrants are dealt into tables of more than two.
    pub fn is_dealt(&self) -> bool {
        self.config.format == Format::RoundRobin && self.config.seats > 2
    }

    pub fn is_of_a_class(&self) -> bool {
        self.config.class || !self.students.is_empty()
    }

    /// Every entrant's seat, and the house's.
    pub fn seats(&self) -> impl Iterator<Item = &SeatSpec> {
        self.entrants.iter().map(|entry| &entry.seat).chain(&self.house_seats)
    }

    pub fn student_of(&self, entrant: usize) -> Option<&Student> {
        let label = &self.entrants[entrant].seat.label;
        self.students.iter().find(|student| student.entrants.contains(label))
    }

    pub fn entrants_of(&self, student: &Student) -> impl Iterator<Item = usize> {
        let is_theirs = |entry: &FieldEntry| student.entrants.contains(&entry.seat.label);
        (0..self.entrants.len()).filter(move |&entrant| is_theirs(&self.entrants[entrant]))
    }

    pub fn role_of(&self, entrant: usize) -> &str {
        self.entrants[entrant].seat.agent.as_ref().map_or("", |agent| &agent.role)
    }

    pub fn isolation(&self) -> &str {
        Isolation::name_in(&self.settings)
    }

    pub fn is_ranked(&self, entrant: usize) -> bool {
        self.entrants[entrant].part != Part::Panel
    }

    pub fn ranked(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&entrant| self.is_ranked(entrant))
    }

    /// "single elimination · 8 entrants · best of 9".
    pub fn describe(&self) -> String {
        let config = &self.config;
        let entrants = text::count(self.ranked().count() as u64, "entrant");
        let mut parts = vec![config.format.title(), entrants];
        if config.seats > 2 {
            parts.push(format!("up to {} in a match", config.seats));
        } else if !config.format.is_league() && config.legs() > 1 {
            parts.push(format!("best of {}", config.legs()));
        } else if config.repeat > 1 {
            parts.push(text::count(config.repeat.into(), "run"));
        }
        if self.isolation() != Isolation::SEAT {
            parts.push(format!("isolated by {}", self.isolation()));
        }
        parts.join(" · ")
    }
}
