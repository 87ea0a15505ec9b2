//! The match that the user has set up, by names rather than versions.

use std::sync::Arc;

use agon_base::{Error, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Entrant, Match, Settings};
use agon_games::{Field, Kind, Seed, Values};
use agon_referee::{MatchSpec, Rules};
use serde::{Deserialize, Serialize};

/// In bytes. A replay may hold any text as a parameter.
const LONGEST_VALUE: usize = 16 << 10;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchSetup {
    pub seats: Vec<SeatChoice>,
    /// Only those that differ from the defaults.
    pub settings: Values,
    /// As typed. Empty means a new one for each match.
    pub seed: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatChoice {
    /// A qualified name. `None` is the person at the window.
    pub agent: Option<String>,
    pub params: Values,
}

impl SeatChoice {
    pub fn of(agent: &str) -> Self {
        Self { agent: Some(agent.to_owned()), params: Values::default() }
    }

    pub fn find<'a>(&self, rules: &Rules, roster: &'a Roster) -> Option<&'a Agent> {
        roster.find(rules.info.name, self.agent.as_ref()?).ok()
    }

    fn enter(&self, rules: &Rules, roster: &Roster) -> Result<Entrant> {
        let Some(name) = &self.agent else { return Ok(Entrant::person()) };
        let gone =
            || Error::Invalid(format!("{name} is not in the plugin folders; choose another agent"));
        let agent = self.find(rules, roster).ok_or_else(gone)?;
        // A rebuilt agent may have dropped a parameter.
        agent.enter(
            self.params
                .iter()
                .filter(|(key, _)| agent.declared.params.iter().any(|it| it.key == *key)),
        )
    }
}

impl MatchSetup {
    /// A match between these bundled agents, with the default settings.
    pub fn of_bundled(agents: &[&str]) -> Self {
        Self {
            seats: agents.iter().map(|name| SeatChoice::of(&format!("bundled:{name}"))).collect(),
            ..Self::default()
        }
    }

    /// The setup that plays a stored match again, and the keys of the values that it cannot hold.
    /// A seat whose agent is not in the roster keeps its name.
    pub fn from_spec(
        rules: &Rules,
        spec: &MatchSpec,
        roster: &Roster,
    ) -> Option<(Self, Vec<String>)> {
        let settings = spec.checked_settings(rules).ok()?;
        let filled = spec.seats.len().checked_sub((rules.info.house_agents)(&settings).len())?;
        let mut left_out = Vec::new();
        let seats = spec.seats[..filled].iter().map(|seat| {
            let Some(played) = &seat.agent else { return SeatChoice::default() };
            let name = text::one_line(seat.label.split(['@', '#']).next().unwrap_or_default(), 200);
            match roster.find(rules.info.name, &name) {
                Ok(agent) => SeatChoice {
                    agent: Some(agent.qualified_name()),
                    params: differences(&played.params, &agent.declared.params, &mut left_out),
                },
                Err(_) => SeatChoice::of(&name),
            }
        });
        let seats = seats.collect();
        let settings = differences(&settings, &rules.fields, &mut left_out);
        Some((Self { seats, settings, seed: spec.seed.to_string() }, left_out))
    }

    /// The name of the first agent that is not in the roster.
    pub fn first_missing(&self, rules: &Rules, roster: &Roster) -> Option<&str> {
        let mut unfilled = self.seats.iter().filter(|seat| seat.find(rules, roster).is_none());
        unfilled.find_map(|seat| seat.agent.as_deref())
    }

    /// Puts an agent in a free seat. With none free, the user's own agent takes the first seat of
    /// its role and a bundled one the last, so that the two meet.
    pub fn seat(&mut self, rules: &Rules, agent: &Agent) {
        let choice = SeatChoice::of(&agent.qualified_name());
        let mut places =
            (0..self.seats.len()).filter(|&seat| rules.info.role_of(seat) == agent.declared.role);
        let place = if agent.is_bundled() { places.next_back() } else { places.next() };
        match place {
            Some(seat) if self.seats.len() >= *rules.info.seats.end() => self.seats[seat] = choice,
            _ => self.seats.push(choice),
        }
    }

    /// The version of each seat's agent, or `None` for a person or an agent that is gone.
    pub fn versions(&self, rules: &Rules, roster: &Roster) -> Vec<Option<String>> {
        self.seats.iter().map(|seat| Some(seat.find(rules, roster)?.hash.clone())).collect()
    }

    pub fn fixed_seed(&self) -> Result<Option<Seed>> {
        let typed = Some(self.seed.trim()).filter(|typed| !typed.is_empty());
        typed.map(str::parse).transpose().map_err(Error::Invalid)
    }

    /// It may read a map or a save, so it does not belong in the frame loop.
    pub fn prepare(&self, rules: &Arc<Rules>, roster: &Roster, seed: Seed) -> Result<Match> {
        let entrants =
            self.seats.iter().map(|seat| seat.enter(rules, roster)).collect::<Result<_>>()?;
        roster.prepare(&Settings::new(rules, self.settings.iter())?, seed, entrants)
    }
}

/// The values that differ from the defaults. One is left out if it is a file's contents, which has
/// no path, or is too long for a form.
fn differences(values: &Values, fields: &[Field], left_out: &mut Vec<String>) -> Values {
    let mut changes = Values::default();
    for field in fields {
        let Some(value) = values.0.get(&field.key).filter(|&value| *value != field.default) else {
            continue;
        };
        let is_contents = matches!(&field.kind, Kind::File(words) if !words.contains(value));
        if is_contents || value.len() > LONGEST_VALUE {
            left_out.push(field.key.clone());
        } else {
            changes.set(&field.key, value);
        }
    }
    changes
}
