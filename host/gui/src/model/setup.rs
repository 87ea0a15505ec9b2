//! The match that the user has set up, by names rather than versions.

use std::sync::Arc;

use agon_base::{Error, Result};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Entrant, Match, Settings};
use agon_games::{Kind, Seed, Values};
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

    /// The setup that plays a stored match again, as far as its agents are still in the roster.
    pub fn from_spec(rules: &Rules, spec: &MatchSpec, roster: &Roster) -> Option<Self> {
        let settings = spec.checked_settings(rules).ok()?;
        let filled = spec.seats.len().checked_sub((rules.info.house_agents)(&settings).len())?;
        let seats = spec.seats[..filled].iter().map(|seat| {
            let Some(played) = &seat.agent else { return Some(SeatChoice::default()) };
            let agent = roster.find(rules.info.name, seat.label.split(['@', '#']).next()?).ok()?;
            let params = differences(&played.params, &agent.declared.params)?;
            Some(SeatChoice { agent: Some(agent.qualified_name()), params })
        });
        let settings = differences(&settings, &rules.fields)?;
        Some(Self { seats: seats.collect::<Option<_>>()?, settings, seed: spec.seed.to_string() })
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

/// The values that differ from the defaults. `None` if one is a file's contents, which has no path,
/// or is too long for a form.
fn differences(values: &Values, fields: &[agon_games::Field]) -> Option<Values> {
    let mut changes = Values::default();
    for field in fields {
        match values.0.get(&field.key).filter(|&value| *value != field.default) {
            Some(value) if matches!(&field.kind, Kind::File(words) if !words.contains(value)) => {
                return None;
            }
            Some(value) if value.len() > LONGEST_VALUE => return None,
            Some(value) => changes.set(&field.key, value),
            None => {}
        }
    }
    Some(changes)
}
