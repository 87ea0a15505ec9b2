//! Everything that decides a match.

use std::ops::Range;

use agon_base::text;
use agon_games::package::PackagedGame;
use agon_games::{Field, Game, Occupant, Seed, Table, Values};
use serde::{Deserialize, Serialize};

use crate::{GameSpec, Halt, Rules, RuntimeSpec};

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
    /// Only a game that is not built in has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<GameSpec>,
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

/// Some seats in a row that play together. The first is the leader's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamSpec {
    /// What the team is called in results.
    pub label: String,
    /// From 0.
    pub first_seat: usize,
    pub size: usize,
}

impl TeamSpec {
    pub fn seats(&self) -> Range<usize> {
        self.first_seat..self.first_seat.saturating_add(self.size)
    }
}

/// A team, or a seat that plays alone. It is sides that win and lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side<'a> {
    pub label: &'a str,
    pub seats: Range<usize>,
    pub is_team: bool,
}

impl Side<'_> {
    /// "3", or "1-5" for several.
    pub fn seat_numbers(&self) -> String {
        match (self.seats.start + 1, self.seats.end) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        }
    }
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
        if let Some(package) = &rules.package {
            let (seats, dice) = (self.seats.len(), self.seed.for_rules());
            return Ok(Box::new(PackagedGame::new(&package.description, seats, dice)));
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

    /// Says of a game's failure, which has only its cause, where it happened.
    pub(crate) fn locate(&self, halt: Halt, turn: u32) -> Halt {
        let Halt::Game(cause) = halt else { return halt };
        let when = if turn == 0 { "as it began".to_owned() } else { format!("in turn {turn}") };
        let (game, seats) = (&self.game, text::count(self.seats.len() as u64, "seat"));
        Halt::Game(format!(
            "the game {game} failed {when}, with {seats} and the seed {}. No agent is to blame.\n{}",
            self.seed,
            text::printable(cause.trim_end())
        ))
    }

    pub fn team_of(&self, seat: usize) -> Option<&TeamSpec> {
        self.teams.iter().find(|team| team.seats().contains(&seat))
    }

    /// In the order in which they entered, with the house's seats last.
    pub fn sides(&self) -> Vec<Side<'_>> {
        let side_led_by = |seat: usize| match self.team_of(seat) {
            Some(team) if team.first_seat < seat => None,
            Some(team) => Some(Side { label: &team.label, seats: team.seats(), is_team: true }),
            None => {
                Some(Side { label: &self.seats[seat].label, seats: seat..seat + 1, is_team: false })
            }
        };
        (0..self.seats.len()).filter_map(side_led_by).collect()
    }

    /// The place of a seat's side among the [`sides`](Self::sides).
    pub fn side_of(&self, seat: usize) -> usize {
        let led = |team: &TeamSpec| seat.saturating_sub(team.first_seat).min(team.size - 1);
        seat - self.teams.iter().map(led).sum::<usize>()
    }

    /// The first seat of the side with this place.
    pub fn first_seat_of(&self, side: usize) -> usize {
        self.sides().get(side).map_or(0, |side| side.seats.start)
    }

    /// A spec may come from a file.
    fn check_teams(
        &self,
        rules: &Rules,
        settings: &Values,
        house_seats: usize,
    ) -> Result<(), Invalid> {
        let mut free_from = 0;
        for team in &self.teams {
            let size = rules.check_team_size(settings, team.size);
            size.map_err(|why| Invalid(format!("the team {}: {why}", team.label)))?;
            if team.first_seat < free_from
                || team.seats().end > self.seats.len().saturating_sub(house_seats)
            {
                return Err(Invalid("its teams do not fit its seats".to_owned()));
            }
            free_from = team.seats().end;
        }
        Ok(())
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
        // A packaged game's author may know a key as `board_size`.
        let respelled = || key.replace('_', "-").to_lowercase();
        let field = fields.iter().find(|field| field.key == key);
        let field = field.or_else(|| fields.iter().find(|field| field.key == respelled()));
        let field = field.ok_or_else(|| Invalid(text::unknown(what, key, keys())))?;
        let value = field.normalize(typed).map_err(|why| Invalid(text::one_line(&why, 300)))?;
        values.set(&field.key, value);
    }
    Ok(values)
}
