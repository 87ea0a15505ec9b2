//! The games on offer, by name and by version of their rules.

use std::sync::Arc;

use agon_base::{Error, text};
use agon_referee::{Invalid, MatchSpec, Rules};

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Catalog(Arc<[Game]>);

#[derive(Debug)]
struct Game {
    latest: Arc<Rules>,
    earlier: Vec<Arc<Rules>>,
}

/// Why a record's rules cannot be served.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MissingRules {
    #[error("{0}")]
    Game(Invalid),
    #[error("it uses version {version} of the {game} rules, and this Agon has version {latest}")]
    Newer { game: &'static str, version: u32, latest: u32 },
    #[error("it uses version {version} of the {game} rules, which this Agon does not have")]
    Older { game: &'static str, version: u32 },
}

impl From<MissingRules> for Invalid {
    fn from(missing: MissingRules) -> Self {
        Self(missing.to_string())
    }
}

impl From<MissingRules> for Error {
    fn from(missing: MissingRules) -> Self {
        Self::Invalid(missing.to_string())
    }
}

impl Catalog {
    /// Every version of every game. Games keep the order in which they first come.
    pub fn new(all_rules: impl IntoIterator<Item = Rules>) -> Self {
        let mut games: Vec<Game> = Vec::new();
        for mut rules in all_rules.into_iter().map(Arc::new) {
            match games.iter_mut().find(|game| game.latest.info.name == rules.info.name) {
                None => games.push(Game { latest: rules, earlier: Vec::new() }),
                Some(game) => {
                    if rules.info.rules_version > game.latest.info.rules_version {
                        std::mem::swap(&mut rules, &mut game.latest);
                    }
                    game.earlier.push(rules);
                }
            }
        }
        Self(games.into())
    }

    /// The latest rules of each game.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = &Arc<Rules>> + Clone {
        self.0.iter().map(|game| &game.latest)
    }

    /// The rules under which a new match or tournament is played.
    pub fn latest(&self, name: &str) -> Result<&Arc<Rules>, Invalid> {
        Ok(&self.game(name)?.latest)
    }

    /// The rules under which something stored was begun.
    pub fn find(&self, name: &str, version: u32) -> Result<&Arc<Rules>, MissingRules> {
        let game = self.game(name).map_err(MissingRules::Game)?;
        let (name, latest) = (game.latest.info.name, game.latest.info.rules_version);
        match game.versions().find(|rules| rules.info.rules_version == version) {
            Some(rules) => Ok(rules),
            None if version > latest => Err(MissingRules::Newer { game: name, version, latest }),
            None => Err(MissingRules::Older { game: name, version }),
        }
    }

    pub fn rules_of(&self, spec: &MatchSpec) -> Result<&Arc<Rules>, MissingRules> {
        self.find(&spec.game, spec.rules_version)
    }

    /// Whether some version of a game can seat an agent that was built for this protocol.
    pub(crate) fn serves(&self, name: &str, role: &str, protocol: u32) -> bool {
        self.game(name).is_ok_and(|game| game.versions().any(|rules| rules.serves(role, protocol)))
    }

    fn game(&self, name: &str) -> Result<&Game, Invalid> {
        let names = self.games().map(|rules| rules.info.name);
        let found = self.0.iter().find(|game| game.latest.info.name == name);
        found.ok_or_else(|| Invalid(text::unknown("game", name, names)))
    }
}

impl Game {
    fn versions(&self) -> impl Iterator<Item = &Arc<Rules>> {
        [&self.latest].into_iter().chain(&self.earlier)
    }
}
