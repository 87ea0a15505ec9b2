//! Everything that decides a match.

use agon_base::text;
use agon_games::{Field, Game, Occupant, Seed, Table, Values};
use serde::{Deserialize, Serialize};

use crate::{Rules, TeamSpec};

/// A request or a record that cannot be played, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl From<Invalid> for agon_base::Error {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid.0)
    }
}

/// A match is a pure function of this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSpec {
    pub game: String,
    pub rules_version: u32,
    pub seed: Seed,
    /// Every setting and limit, defaults included. A file is here as its contents.
    pub settings: Values,
    pub seats: Vec<SeatSpec>,
    /// In the order of their seats. Every other seat plays alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<TeamSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatSpec {
    /// What the seat is called in results.
    pub label: String,
    /// `None` is a person.
    pub agent: Option<AgentSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentSpec {
    /// The hash of its package.
    pub plugin: String,
    /// What runs the package. `None` is a native library.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<RuntimeSpec>,
    /// The name that the package declares.
    pub name: String,
    pub role: String,
    pub protocol: u32,
    /// Every parameter, defaults included.
    pub params: Values,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuntimeSpec {
    pub name: String,
    pub version: String,
}

impl MatchSpec {
    /// The settings, checked again since a spec may come from a file. A setting that was added
    /// after the spec was made takes its default.
    pub fn checked_settings(&self, rules: &Rules) -> Result<Values, Invalid> {
        resolve_fields("setting", &rules.fields, self.settings.iter())
    }

    /// The state before the first turn.
    pub fn start(&self, rules: &Rules) -> Result<Box<dyn Game>, Invalid> {
        let settings = self.checked_settings(rules)?;
        let house_seats = (rules.info.house_agents)(&settings).len();
        self.check_teams(rules, &settings, house_seats)?;
        let followers: usize = self.teams.iter().map(|team| team.size - 1).sum();
        let filled = self.seats.len().saturating_sub(house_seats + followers);
        if !rules.info.seats.contains(&filled) {
            let (least, most) = rules.info.seats.clone().into_inner();
            let wanted =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(Invalid(format!("{} takes {wanted} agents, not {filled}", self.game)));
        }
        let occupants = self.seats.iter().enumerate().map(|(index, seat)| Occupant {
            name: seat.agent.as_ref().map_or("person", |agent| &agent.name),
            protocol: seat.agent.as_ref().map(|agent| agent.protocol),
            params: seat.agent.as_ref().map(|agent| &agent.params),
            team: self.team_of(index).map(|team| team.first_seat),
        });
        let occupants = &occupants.collect::<Vec<_>>();
        let table = Table { settings: &settings, seats: self.seats.len(), house_seats, occupants };
        (rules.start)(&table, self.seed.for_rules()).map_err(Invalid)
    }
}

/// The defaults of `fields` with `changes` checked and applied. `what` names a field in errors.
pub fn resolve_fields<'a>(
    what: &str,
    fields: &[Field],
    changes: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Values, Invalid> {
    let mut values = Values::defaults(fields);
    for (key, typed) in changes {
        let keys = || fields.iter().map(|field| field.key.as_str());
        let field = fields.iter().find(|field| field.key == key);
        let field = field.ok_or_else(|| Invalid(text::unknown(what, key, keys())))?;
        let value = field.normalize(typed).map_err(|why| Invalid(text::one_line(&why, 300)))?;
        values.set(key, value);
    }
    Ok(values)
}
