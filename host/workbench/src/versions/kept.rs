//! Keeps each build as a version of its agents, and loads one again.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use agon_base::{Cancel, Error, LoadError, Result};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Engine, Package, Plugin, load_package};
use agon_tournament::store::{KeptVersion, Store};

use super::old_folder;
use super::source::Source;

/// The store, with the sole right to change its versions: the window and `agon dev` may both be
/// watching one project.
pub(crate) struct VersionShelf {
    pub store: Store,
    _lock: File,
}

impl VersionShelf {
    pub fn open(engine: &Engine) -> Result<Self> {
        let mut store = Store::of(engine)?;
        let path = engine.home().join("versions.lock");
        let lock = File::create(&path).and_then(|file| file.lock().map(|()| file));
        let lock =
            lock.map_err(|why| Error::file(&path, format!("it cannot be written: {why}")))?;
        old_folder::move_into(&mut store, engine)?;
        Ok(Self { store, _lock: lock })
    }

    /// Makes a package its agent's current version: a new one, unless it was built before, as after
    /// an undo. It gives the versions in the order in which they were last built.
    pub fn keep(
        &mut self,
        agent: &Agent,
        package: &Package,
        source: &Source,
        main_file: &Path,
    ) -> Result<Vec<KeptVersion>> {
        let (game, name) = (agent.declared.game, &agent.declared.name);
        let earlier = self.store.versions(game, name)?;
        let same = earlier.iter().rfind(|version| version.hash == package.hash);
        let next = earlier.last().map_or(1, |latest| latest.number.saturating_add(1));
        let number = same.map_or(next, |same| same.number);
        let source = (!source.files.is_empty()).then(|| source.encode());
        self.store.add_version(
            (game, name, number),
            SystemTime::now(),
            package,
            source.as_deref(),
        )?;

        let mut versions = self.store.versions(game, name)?;
        versions.sort_by_key(|version| version.recency);
        if let Some(current) = versions.last() {
            self.store.add_build_place(current, main_file)?;
        }
        Ok(versions)
    }
}

/// An agent's versions, oldest first.
pub fn history(engine: &Engine, game: &str, name: &str) -> Result<Vec<KeptVersion>> {
    VersionShelf::open(engine)?.store.versions(game, name)
}

/// The kept plugin with this hash, if there is one that loads.
pub(crate) fn plugin(engine: &Engine, hash: &str) -> Result<Option<Plugin>> {
    let Some(package) = VersionShelf::open(engine)?.store.kept_package(hash)? else {
        return Ok(None);
    };
    match Plugin::open_stored(engine, package) {
        Ok(plugin) => Ok(Some(plugin)),
        Err(LoadError::Rejected(why)) => {
            tracing::warn!(hash, "a kept version no longer loads: {why}");
            Ok(None)
        }
        Err(failure) => Err(Error::host(failure)),
    }
}

/// The agent as it was, with the version's label for an id.
pub fn load(engine: &Engine, roster: &Roster, version: &KeptVersion) -> Result<Agent> {
    let label = version.label();
    let missing = || Error::Invalid(format!("{label} is no longer kept"));
    let package = VersionShelf::open(engine)?.store.kept_package(&version.hash)?;
    let package = Arc::new(package.ok_or_else(missing)?);
    let loaded = load_package(engine, &roster.agents, &package, &version.name, &Cancel::never());
    let agents = loaded.map_err(|why| why.at(label.as_ref()))?.agents;
    let is_meant =
        |agent: &Agent| agent.declared.game == version.game && agent.declared.name == version.name;
    let mut agent = agents.into_iter().find(is_meant).ok_or_else(missing)?;
    agent.id = label;
    Ok(agent)
}
