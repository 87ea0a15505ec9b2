//! Tournaments: what was asked for, who meets whom, playing it, and the table.
//!
//! The schedule and the table are pure functions of the spec and the finished matches. Resuming
//! therefore needs no other state, and neither job count nor finishing order changes anything.

pub mod bracket;
mod config;
mod cross;
mod field;
mod marks;
mod preset;
mod ranking;
mod rating;
mod run;
mod schedule;
pub mod shard;
mod table;
#[cfg(test)]
mod tests;
mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;

use agon_games::{Seed, Survival, Values};
use agon_referee::{Isolation, Outcome, Rules, SeatSpec, registry, text};
use serde::{Deserialize, Serialize};

use crate::roster::Roster;
use crate::{Entrant, Error, Library, Match, Result, Settings, random_seed};
pub use config::{Config, Finish, Format, MarkRule, RankBy, Seeding};
pub use preset::Preset;
pub use ranking::Criterion;
pub use rating::Rating;
pub use run::{Progress, estimate, run};
pub use schedule::{Card, Fixture, Row, Side, Stage};
pub use table::{Incident, Standing, Status, Table};

/// Everything that decides a tournament. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentSpec {
    pub name: String,
    pub game: String,
    pub rules_version: u32,
    pub seed: Seed,
    /// Every setting, with files read in.
    pub settings: Values,
    pub config: Config,
    /// Their labels are distinct.
    pub entrants: Vec<Entry>,
    /// The seats that the game adds to every match.
    pub house_seats: Vec<SeatSpec>,
    /// The files that could not enter. They are listed with the marks.
    pub rejected: Vec<Rejected>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub seat: SeatSpec,
    /// Its file within the plugin folder, which in a class holds the student's id.
    pub file: String,
    pub part: Part,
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

/// One finished match. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    #[serde(flatten)]
    pub fixture: Fixture,
    /// It has the fixture's entrants first, and then any seats that the game adds.
    pub outcome: Outcome,
    /// For each entrant, where there is a first loser to find.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub survival: Vec<Survival>,
}

impl MatchResult {
    /// Each entrant with its seat's outcome.
    pub fn seats(&self) -> impl Iterator<Item = (usize, &agon_referee::SeatOutcome)> + Clone {
        self.fixture.entrants.iter().copied().zip(&self.outcome.seats)
    }

    /// The entrant that ranks above all the others, if one does.
    pub fn winner(&self) -> Option<usize> {
        let sound = self.seats().filter(|(_, seat)| seat.fault.is_none());
        let (best, seat) = sound.min_by_key(|(_, seat)| seat.rank)?;
        (self.seats().filter(|(_, it)| it.rank <= seat.rank).count() == 1).then_some(best)
    }
}

impl TournamentSpec {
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

/// A spec that is known to be playable, with the plugin versions that it keeps throughout.
#[derive(Clone, Debug)]
pub struct Tournament {
    pub rules: &'static Rules,
    pub spec: Arc<TournamentSpec>,
    pub(crate) libraries: BTreeMap<String, Arc<Library>>,
}

impl Tournament {
    pub fn new(roster: &Roster, config: &Config) -> Result<Self> {
        let rules = registry::find(&config.game)?;
        let settings = Settings::new(rules, config.settings.iter())?;
        let house_seats = settings.house(roster)?;
        let (entries, entrants): (Vec<_>, Vec<_>) =
            field::choose(roster, &rules.info, config, &house_seats)?.into_iter().unzip();

        let libraries = entrants.iter().chain(&house_seats).filter_map(|it| it.library.clone());
        let libraries = libraries.map(|library| (library.hash.clone(), library)).collect();
        let name = text::one_line(config.name.as_deref().unwrap_or_default(), 80);
        let spec = TournamentSpec {
            name: if name.is_empty() {
                format!("{} {}", rules.info.title, config.format.title())
            } else {
                name
            },
            game: config.game.clone(),
            rules_version: rules.info.rules_version,
            seed: config.seed.unwrap_or_else(random_seed),
            settings: settings.values.clone(),
            config: config.clone(),
            entrants: entries,
            house_seats: house_seats.into_iter().map(|it| it.seat).collect(),
            rejected: config.rejected(roster),
        };
        validate::check(&rules.info, &spec).map_err(Error::Invalid)?;

        // If the largest match starts, they all do: the others differ only in agents and seed.
        let pending = schedule::draw(&rules.info, &spec, &[]).pending;
        if let Some(largest) = pending.iter().max_by_key(|fixture| fixture.entrants.len()) {
            let seats = largest.entrants.iter().map(|&it| entrants[it].clone()).collect();
            let trial = Match::new(roster, &settings, spec.seed, seats)?;
            if config.first_loser > 0 && trial.spec.start(rules)?.survival(0).is_none() {
                let why = format!("{} puts no seat out, so it has no `first-loser`", spec.game);
                return Err(Error::Invalid(why));
            }
        }
        Ok(Self { rules, spec: Arc::new(spec), libraries })
    }

    /// The most that it can take. A tie that is decided early takes fewer.
    pub fn planned_matches(&self) -> usize {
        schedule::draw(&self.rules.info, &self.spec, &[]).planned()
    }

    pub(crate) fn match_for(&self, fixture: &Fixture) -> Result<Match> {
        let seats = fixture.entrants.iter().map(|&entrant| &self.spec.entrants[entrant].seat);
        let seats = seats.chain(&self.spec.house_seats).map(|seat| {
            let library = seat.agent.as_ref().and_then(|agent| self.libraries.get(&agent.plugin));
            let library =
                library.ok_or_else(|| Error::Host(format!("{} has no library", seat.label)))?;
            Ok(Entrant { seat: seat.clone(), library: Some(library.clone()) })
        });
        let (seats, seed) = (seats.collect::<Result<_>>()?, self.spec.seed.child(fixture.seed));
        Ok(Match::unchecked(self.rules, self.spec.settings.clone(), seed, seats))
    }
}
