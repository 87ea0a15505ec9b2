//! Tournaments: what was asked for, who meets whom, playing it, and the table.

mod config;
mod run;
mod schedule;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

use agon_games::{Seed, Values};
use agon_referee::{Rules, SeatSpec, registry, text};
use serde::{Deserialize, Serialize};

use crate::roster::Roster;
use crate::{Entrant, Error, Library, Match, Result, Settings, random_seed};
pub use config::{Config, Format};
pub use run::{Progress, run};
pub use table::{MatchResult, Standing, Status, Table};

/// Everything that decides a tournament. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentSpec {
    pub name: String,
    pub game: String,
    pub rules_version: u32,
    pub format: Format,
    pub seed: Seed,
    pub settings: Values,
    pub repeat: u32,
    pub self_play: bool,
    /// Their labels are distinct.
    pub entrants: Vec<SeatSpec>,
    /// The seats that join every match and are not ranked.
    pub house: Vec<SeatSpec>,
}

impl TournamentSpec {
    pub fn role_of(&self, entrant: usize) -> &str {
        self.entrants[entrant].agent.as_ref().map_or("", |agent| &agent.role)
    }
}

/// A spec that is known to be playable, with the plugin versions that it keeps throughout.
#[derive(Clone, Debug)]
pub struct Tournament {
    pub rules: &'static Rules,
    pub spec: TournamentSpec,
    pub(crate) libraries: BTreeMap<String, Arc<Library>>,
}

impl Tournament {
    pub fn new(roster: &Roster, config: &Config) -> Result<Self> {
        let rules = registry::find(&config.game)?;
        let settings = Settings::new(rules, config.settings.iter())?;
        let mut entrants: Vec<Entrant> = match &config.agents[..] {
            [] => {
                roster.of_game(&config.game).map(|agent| agent.enter([])).collect::<Result<_>>()?
            }
            named => named
                .iter()
                .map(|name| roster.entrant(&config.game, name))
                .collect::<Result<_>>()?,
        };
        number_repeats(&mut entrants);
        let house = settings.house(roster)?;

        let libraries = entrants.iter().chain(&house).filter_map(|entrant| entrant.library.clone());
        let libraries = libraries.map(|library| (library.hash.clone(), library)).collect();
        let seats = |entrants: &[Entrant]| entrants.iter().map(|it| it.seat.clone()).collect();
        let name = text::one_line(config.name.as_deref().unwrap_or_default(), 80);
        let spec = TournamentSpec {
            name: if name.is_empty() {
                format!("{} {}", rules.info.title, config.format.title())
            } else {
                name
            },
            game: config.game.clone(),
            rules_version: rules.info.rules_version,
            format: config.format,
            seed: config.seed.unwrap_or_else(random_seed),
            settings: settings.values.clone(),
            repeat: config.repeat,
            self_play: config.self_play,
            entrants: seats(&entrants),
            house: seats(&house),
        };

        // If the first match starts, they all do: the others differ only in agents and seed.
        let first = schedule::Schedule::new(rules, &spec)?.fixture(0);
        Match::new(
            roster,
            &settings,
            first.seed,
            first.entrants.iter().map(|&it| entrants[it].clone()).collect(),
        )?;
        Ok(Self { rules, spec, libraries })
    }

    pub fn planned_matches(&self) -> Result<usize> {
        Ok(schedule::Schedule::new(self.rules, &self.spec)?.len())
    }

    fn match_for(&self, fixture: &schedule::Fixture) -> Result<Match> {
        let seats = fixture.entrants.iter().map(|&entrant| &self.spec.entrants[entrant]);
        let seats = seats.chain(&self.spec.house).map(|seat| {
            let library = seat.agent.as_ref().and_then(|agent| self.libraries.get(&agent.plugin));
            let library =
                library.ok_or_else(|| Error::Host(format!("{} has no library", seat.label)))?;
            Ok(Entrant { seat: seat.clone(), library: Some(library.clone()) })
        });
        let seats = seats.collect::<Result<_>>()?;
        Ok(Match::unchecked(self.rules, self.spec.settings.clone(), fixture.seed, seats))
    }
}

/// An agent may enter several times: `joss`, `joss#2`.
fn number_repeats(entrants: &mut [Entrant]) {
    let mut uses = BTreeMap::<String, u32>::new();
    for Entrant { seat, .. } in entrants {
        let count = uses.entry(seat.label.clone()).or_default();
        *count += 1;
        if *count > 1 {
            seat.label += &format!("#{count}");
        }
    }
}
