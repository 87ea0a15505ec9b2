//! The match that the user has set up, by names rather than versions.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use agon_base::{Error, Result, text, text_file};
use agon_engine::roster::Roster;
use agon_engine::teams::TeamFile;
use agon_engine::{Agent, Engine, Entrant, Match, Member, Settings};
use agon_games::{Field, Kind, Seed, Values};
use agon_referee::{MatchSpec, Rules, SeatSpec};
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
    /// Whether it plays in a team with the seat before it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub joins: bool,
    /// The plugin of an agent from outside the plugin folders, whose name is then its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
    /// If that agent is a team, the names of its members.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
}

impl SeatChoice {
    pub fn of(agent: &str) -> Self {
        Self { agent: Some(agent.to_owned()), ..Self::default() }
    }

    pub fn find<'a>(&self, rules: &Rules, roster: &'a Roster) -> Option<&'a Agent> {
        find_agent(roster, rules.info.name, self.agent.as_ref().filter(|_| self.file.is_none())?)
    }

    pub fn is_missing(&self, rules: &Rules, roster: &Roster) -> bool {
        self.agent.is_some() && self.file.is_none() && self.find(rules, roster).is_none()
    }

    fn enter(&self, rules: &Rules, roster: &Roster) -> Result<Entrant> {
        let Some(name) = &self.agent else { return Ok(Entrant::person()) };
        if let Some(file) = &self.file {
            let mut entrant =
                roster.entrant(rules.info.name, &format!("{}:{name}", file.display()))?;
            entrant.seat.label.clone_from(name);
            return Ok(entrant);
        }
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
        let mut choice_of = |seat: &SeatSpec| {
            let Some(played) = &seat.agent else { return SeatChoice::default() };
            let name = text::one_line(seat.label.split(['@', '#']).next().unwrap_or_default(), 200);
            match roster.find(rules.info.name, &name) {
                Ok(agent) => SeatChoice {
                    agent: Some(agent.qualified_name()),
                    params: differences(&played.params, &agent.declared.params, &mut left_out),
                    ..SeatChoice::default()
                },
                Err(_) => SeatChoice::of(&name),
            }
        };
        let mut seats = Vec::new();
        for side in spec.sides().into_iter().filter(|side| side.seats.end <= filled) {
            let name = side.label.split('#').next().unwrap_or_default();
            match roster.find(rules.info.name, name) {
                Ok(team) if side.is_team && team.is_team() => {
                    seats.push(SeatChoice::of(&team.qualified_name()))
                }
                _ => seats.extend(side.seats.clone().map(|seat| SeatChoice {
                    joins: seat > side.seats.start,
                    ..choice_of(&spec.seats[seat])
                })),
            }
        }
        let settings = differences(&settings, &rules.fields, &mut left_out);
        Some((Self { seats, settings, seed: spec.seed.to_string() }, left_out))
    }

    /// The name of the first agent that is not in the roster.
    pub fn first_missing(&self, rules: &Rules, roster: &Roster) -> Option<&str> {
        self.seats.iter().find(|seat| seat.is_missing(rules, roster))?.agent.as_deref()
    }

    /// The places of the choices that play together, or of one that plays alone.
    pub fn sides(&self) -> Vec<Range<usize>> {
        let mut sides: Vec<Range<usize>> = Vec::new();
        for (place, seat) in self.seats.iter().enumerate() {
            match sides.last_mut().filter(|_| seat.joins) {
                Some(side) => side.end += 1,
                None => sides.push(place..place + 1),
            }
        }
        sides
    }

    /// If it led a team, the next member does now.
    pub fn remove(&mut self, place: usize) {
        let removed = self.seats.remove(place);
        if let Some(next) = self.seats.get_mut(place) {
            next.joins &= removed.joins;
        }
    }

    /// For each choice, the name of every agent that it seats.
    pub fn names(&self, rules: &Rules, roster: &Roster) -> Vec<Vec<String>> {
        let names_of = |seat: &SeatChoice| match seat.find(rules, roster) {
            Some(team) if team.is_team() => {
                team.members.iter().map(|member| member.agent.declared.name.clone()).collect()
            }
            _ if !seat.members.is_empty() => seat.members.clone(),
            _ => {
                let qualified = seat.agent.as_deref().unwrap_or("You");
                vec![qualified.rsplit(':').next().unwrap_or(qualified).to_owned()]
            }
        };
        self.seats.iter().map(names_of).collect()
    }

    /// Puts an agent in a free seat. With none free, the user's own agent takes the first seat of
    /// its role and a bundled one the last, so that the two meet.
    pub fn seat(&mut self, rules: &Rules, agent: &Agent) {
        let choice = SeatChoice::of(&agent.qualified_name());
        let mut places =
            (0..self.seats.len()).filter(|&seat| rules.info.role_of(seat) == agent.declared.role);
        let place = if agent.is_bundled() { places.next_back() } else { places.next() };
        match place {
            Some(seat) if self.sides().len() >= *rules.info.seats.end() => {
                self.seats[seat] = SeatChoice { joins: self.seats[seat].joins, ..choice };
            }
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
        let enter = |side: Range<usize>| match &self.seats[side] {
            [alone] => alone.enter(rules, roster),
            team => Entrant::team(
                rules,
                team.iter().map(|seat| seat.enter(rules, roster)).collect::<Result<_>>()?,
            ),
        };
        let entrants = self.sides().into_iter().map(enter).collect::<Result<_>>()?;
        roster.prepare(&Settings::new(rules, self.settings.iter())?, seed, entrants)
    }
}

/// As [`Roster::find`], but quick enough for every frame when `name` is a qualified one.
pub fn find_agent<'a>(roster: &'a Roster, game: &str, name: &str) -> Option<&'a Agent> {
    let is_named = |agent: &&Agent| {
        let rest = name.strip_prefix(&agent.source).and_then(|rest| rest.strip_prefix(':'));
        rest == Some(&agent.declared.name) && agent.declared.game == game
    };
    // The bundled agents, which are the most often seated, come last.
    roster.agents.iter().rev().find(is_named).or_else(|| roster.find(game, name).ok())
}

/// Writes these choices as a team file in the plugin folder, under a name that is free.
pub fn save_team(
    engine: &Engine,
    rules: &Rules,
    roster: &Roster,
    choices: &[SeatChoice],
) -> Result<()> {
    let (mut members, mut leader) = (Vec::new(), None);
    for choice in choices {
        let agent = choice.find(rules, roster).ok_or_else(|| {
            Error::Invalid(
                "Only bundled agents and those in the plugin folders can be saved as a team"
                    .to_owned(),
            )
        })?;
        let alone = [Member {
            agent: agent.clone(),
            changes: choice.params.0.clone().into_iter().collect(),
        }];
        for Member { agent, changes } in if agent.is_team() { &agent.members[..] } else { &alone } {
            leader.get_or_insert_with(|| agent.declared.name.clone());
            let changes = changes.iter().map(|(key, value)| format!("@{key}={value}"));
            members.push(agent.qualified_name() + &changes.collect::<String>());
        }
    }
    let text = TeamFile::text_for(&members).map_err(Error::Invalid)?;
    let (folder, leader) = (&engine.options().plugin_folders[0], leader.unwrap_or_default());
    let endings = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
    let mut paths =
        endings.map(|ending| folder.join(format!("{leader}-team{ending}.{}", TeamFile::EXTENSION)));
    text_file::write(&paths.find(|path| !path.exists()).unwrap_or_default(), text.as_bytes())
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
