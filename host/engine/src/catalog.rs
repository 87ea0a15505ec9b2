//! The games on offer, by name and by version of their rules.

use std::sync::Arc;

use agon_base::{Error, text};
use agon_referee::{Invalid, MatchSpec, Rules};

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// One for each game.
    latest: Arc<[Arc<Rules>]>,
    earlier: Arc<[Arc<Rules>]>,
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
        let (mut latest, mut earlier) = (Vec::<Arc<Rules>>::new(), Vec::new());
        for rules in all_rules.into_iter().map(Arc::new) {
            match latest.iter_mut().find(|other| other.info.name == rules.info.name) {
                None => latest.push(rules),
                Some(other) if other.info.rules_version < rules.info.rules_version => {
                    earlier.push(std::mem::replace(other, rules));
                }
                Some(_) => earlier.push(rules),
            }
        }
        Self { latest: latest.into(), earlier: earlier.into() }
    }

    /// The latest rules of each game.
    pub fn games(&self) -> &[Arc<Rules>] {
        &self.latest
    }

    /// The rules under which a new match or tournament is played.
    pub fn latest(&self, name: &str) -> Result<&Arc<Rules>, Invalid> {
        let names = self.latest.iter().map(|rules| rules.info.name);
        let found = self.latest.iter().find(|rules| rules.info.name == name);
        found.ok_or_else(|| Invalid(text::unknown("game", name, names)))
    }

    /// The rules under which something stored was begun.
    pub fn find(&self, name: &str, version: u32) -> Result<&Arc<Rules>, MissingRules> {
        let info = &self.latest(name).map_err(MissingRules::Game)?.info;
        let (game, latest) = (info.name, info.rules_version);
        match self.versions_of(game).find(|rules| rules.info.rules_version == version) {
            Some(rules) => Ok(rules),
            None if version > latest => Err(MissingRules::Newer { game, version, latest }),
            None => Err(MissingRules::Older { game, version }),
        }
    }

    pub fn rules_of(&self, spec: &MatchSpec) -> Result<&Arc<Rules>, MissingRules> {
        self.find(&spec.game, spec.rules_version)
    }

    /// Whether some version of a game can seat an agent that was built for this protocol.
    pub(crate) fn serves(&self, game: &str, role: &str, protocol: u32) -> bool {
        self.versions_of(game).any(|rules| rules.serves(role, protocol))
    }

    fn versions_of(&self, game: &str) -> impl Iterator<Item = &Arc<Rules>> {
        self.latest.iter().chain(&*self.earlier).filter(move |rules| rules.info.name == game)
    }
}
