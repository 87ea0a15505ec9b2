//! The games on offer, by name and by version of their rules.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use agon_base::{Error, lock, text};
use agon_referee::{GameSpec, Invalid, MatchSpec, Rules};

/// Cheap to clone. Its clones learn of the same packaged games.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// One for each built-in game.
    latest: Arc<[Arc<Rules>]>,
    earlier: Arc<[Arc<Rules>]>,
    packaged: Arc<Mutex<Packaged>>,
}

/// A packaged game, and where it came from.
#[derive(Clone, Debug)]
pub struct GameFile {
    pub rules: Arc<Rules>,
    /// One that came with a runtime has none.
    pub path: Option<PathBuf>,
}

/// Each map is by name.
#[derive(Debug, Default)]
struct Packaged {
    in_folders: BTreeMap<&'static str, GameFile>,
    /// A course or a command asked for these very ones, so they go before the others.
    chosen: BTreeMap<&'static str, GameFile>,
    listeners: Vec<Weak<dyn Fn() + Send + Sync>>,
    times_chosen: u64,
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
        Self { latest: latest.into(), earlier: earlier.into(), packaged: Arc::default() }
    }

    /// The same built-in games, with a list of packaged ones that is its own.
    pub(crate) fn detached(&self) -> Self {
        Self { packaged: Arc::default(), ..self.clone() }
    }

    /// The latest rules of each game: the built-in ones, and then the others by name.
    pub fn games(&self) -> Vec<Arc<Rules>> {
        let packaged = self.packaged_games().into_iter().map(|game| game.rules);
        self.latest.iter().cloned().chain(packaged).collect()
    }

    pub fn built_in(&self) -> &[Arc<Rules>] {
        &self.latest
    }

    /// Those that have been found so far.
    pub fn packaged_games(&self) -> Vec<GameFile> {
        let packaged = lock(&self.packaged);
        let by_name: BTreeMap<_, _> = packaged.in_folders.iter().chain(&packaged.chosen).collect();
        by_name.into_values().cloned().collect()
    }

    pub fn packaged_game(&self, name: &str) -> Option<GameFile> {
        let packaged = lock(&self.packaged);
        packaged.chosen.get(name).or(packaged.in_folders.get(name)).cloned()
    }

    /// The rules under which a new match or tournament is played. [`Engine::find_game`] also looks
    /// for a game that has not been found yet.
    ///
    /// [`Engine::find_game`]: crate::Engine::find_game
    pub fn latest(&self, name: &str) -> Result<Arc<Rules>, Invalid> {
        let packaged = || Some(self.packaged_game(name)?.rules);
        self.latest_built_in(name).cloned().or_else(packaged).ok_or_else(|| self.unknown(name))
    }

    /// For a game that was chosen earlier, whose file may have gone since.
    pub fn latest_or_first(&self, name: &str) -> Arc<Rules> {
        self.latest(name).unwrap_or_else(|_| self.latest[0].clone())
    }

    pub(crate) fn latest_built_in(&self, name: &str) -> Option<&Arc<Rules>> {
        self.latest.iter().find(|rules| rules.info.name == name)
    }

    fn unknown(&self, name: &str) -> Invalid {
        Invalid(text::unknown("game", name, self.games().iter().map(|rules| rules.info.name)))
    }

    pub(crate) fn choose(&self, game: GameFile) {
        let mut packaged = lock(&self.packaged);
        let name = game.rules.info.name;
        let is_same = |known: &GameFile| known.rules.package == game.rules.package;
        // The one that is known has its workers running.
        let rules = packaged.chosen.get(name).filter(|known| is_same(known));
        let rules = rules.map_or(game.rules.clone(), |known| known.rules.clone());
        if packaged
            .chosen
            .insert(name, GameFile { rules, ..game.clone() })
            .is_none_or(|old| !is_same(&old))
        {
            packaged.times_chosen += 1;
            let listeners: Vec<_> = packaged.listeners.iter().filter_map(Weak::upgrade).collect();
            drop(packaged);
            listeners.iter().for_each(|wake| wake());
        }
    }

    /// Has `wake` called whenever [`times_chosen`](Self::times_chosen) changes.
    pub(crate) fn listen(&self, wake: &Arc<dyn Fn() + Send + Sync>) {
        lock(&self.packaged).listeners.push(Arc::downgrade(wake));
    }

    pub(crate) fn times_chosen(&self) -> u64 {
        lock(&self.packaged).times_chosen
    }

    /// Takes in the games that the plugin folders now have. A chosen game follows its file there.
    pub(crate) fn follow_folders(&self, games: Vec<GameFile>) {
        let mut packaged = lock(&self.packaged);
        packaged.chosen.retain(|_, chosen| games.iter().all(|game| game.path != chosen.path));
        packaged.in_folders = games.into_iter().map(|game| (game.rules.info.name, game)).collect();
    }

    /// The built-in rules under which something stored was begun.
    pub fn find(&self, name: &str, version: u32) -> Result<&Arc<Rules>, MissingRules> {
        let unknown = || MissingRules::Game(self.unknown(name));
        let info = &self.latest_built_in(name).ok_or_else(unknown)?.info;
        let (game, latest) = (info.name, info.rules_version);
        match self.versions_of(game).find(|rules| rules.info.rules_version == version) {
            Some(rules) => Ok(rules),
            None if version > latest => Err(MissingRules::Newer { game, version, latest }),
            None => Err(MissingRules::Older { game, version }),
        }
    }

    pub fn rules_of(&self, spec: &MatchSpec) -> Result<Arc<Rules>, MissingRules> {
        self.rules_of_record(&spec.game, spec.rules_version, spec.package.as_ref())
    }

    /// A packaged game's can always read its records. They can play only if that very version of the
    /// game has been found.
    pub fn rules_of_record(
        &self,
        name: &str,
        version: u32,
        package: Option<&GameSpec>,
    ) -> Result<Arc<Rules>, MissingRules> {
        let Some(package) = package else { return self.find(name, version).cloned() };
        let known = self.packaged_game(name).map(|game| game.rules);
        let rules = match known.filter(|rules| rules.package.as_ref() == Some(package)) {
            Some(rules) => rules,
            None => Arc::new(
                Rules::of_package(package.clone(), None)
                    .map_err(|why| MissingRules::Game(Invalid(why)))?,
            ),
        };
        let (game, latest) = (rules.info.name, rules.info.rules_version);
        if game != name {
            return Err(MissingRules::Game(Invalid("it names two games".to_owned())));
        }
        if version == latest {
            Ok(rules)
        } else {
            Err(MissingRules::Newer { game, version, latest })
        }
    }

    /// Whether some version of a game can seat an agent that was built for this protocol.
    pub(crate) fn serves(&self, game: &str, role: &str, protocol: u32) -> bool {
        self.versions_of(game).any(|rules| rules.serves(role, protocol))
    }

    fn versions_of(&self, game: &str) -> impl Iterator<Item = &Arc<Rules>> {
        self.latest.iter().chain(&*self.earlier).filter(move |rules| rules.info.name == game)
    }
}
