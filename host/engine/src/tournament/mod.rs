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
mod spec;
mod table;
#[cfg(test)]
mod tests;
mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;

use agon_games::Survival;
use agon_referee::{Outcome, Rules, registry, text};
use serde::{Deserialize, Serialize};

use crate::roster::Roster;
use crate::{Entrant, Error, Library, Match, Result, Settings, random_seed};
pub use config::{Config, Finish, Format, MarkRule, RankBy, Seeding};
pub use preset::Preset;
pub use ranking::Criterion;
pub use rating::Rating;
pub(crate) use rating::dot;
pub use run::{Progress, estimate, run};
pub use schedule::{Card, Fixture, Row, Side, Stage};
pub use spec::{Entry, Part, Rejected, TournamentSpec};
pub use table::{Incident, Standing, Status, Table};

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
        // Before any is looked up, so that a vast list is refused at once.
        let named = config.agents.len().max(config.house.len() + config.panel.len());
        validate::check_count(named).map_err(Error::Invalid)?;
        let settings = Settings::new(rules, config.settings.iter())?;
        let house_seats = settings.house(roster)?;
        let (entries, entrants): (Vec<_>, Vec<_>) =
            field::choose(roster, &rules.info, config, &house_seats)?.into_iter().unzip();

        let libraries = entrants.iter().chain(&house_seats).filter_map(|it| it.library.clone());
        let libraries = libraries.map(|library| (library.hash.clone(), library)).collect();
        let name = text::one_line(config.name.as_deref().unwrap_or_default(), 80);
        let spec = TournamentSpec {
            version: TournamentSpec::VERSION,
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
