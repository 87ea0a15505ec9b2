//! Finds a game by what a user typed, and adds it to the catalog.

use std::path::{Path, is_separator};
use std::sync::Arc;

use agon_base::{Cancel, Error, LoadError, RealPath, Result};
use agon_referee::Rules;

use crate::catalog::GameFile;
use crate::engine::Authors;
use crate::load::installed_game;
use crate::roster::Roster;
use crate::{Engine, load_file_alone};

impl Engine {
    /// `typed` is a game's name, or its file's path from `folder`. It may read the plugin folders and
    /// start a worker, so it does not belong in the frame loop.
    pub fn find_game(&self, typed: &str, folder: &Path) -> Result<Arc<Rules>> {
        if let Ok(known) = self.catalog().latest(typed) {
            return Ok(known);
        }
        let path = folder.join(typed);
        if path.is_file() {
            return self.load_game(&path);
        }
        if typed.contains(is_separator) || self.runtimes().plugin_name(&path).is_some() {
            let why = if path.is_dir() { "it is a folder" } else { "there is no such file" };
            return Err(Error::file(&path, format!("{why}; name the game's own file")));
        }
        self.find_game_named(typed)
    }

    /// Like [`find_game`](Self::find_game), for a name that an agent or a replay gives.
    pub fn find_game_named(&self, name: &str) -> Result<Arc<Rules>> {
        if let Ok(known) = self.catalog().latest(name) {
            return Ok(known);
        }
        // The games in the plugin folders are the user's own, whoever's agents are to play them.
        let engine = &self.with_authors(Authors::User);
        if let Some(installed) = installed_game(engine, name) {
            return installed;
        }
        let roster = if self.jail().is_ok() { Roster::scan(engine)? } else { Roster::default() };
        // A file that holds agents too is not rejected, but warns that its game is not offered.
        let warned = roster.files.iter().filter_map(|file| Some((&file.name, file.notes.first()?)));
        let warned: String =
            warned.take(3).map(|(file, note)| format!("\n{file}: {note}")).collect();
        let unknown =
            |why| Error::Invalid(format!("{why}{}{warned}", roster.first_rejections(name)));
        self.catalog().latest(name).map_err(unknown)
    }

    /// The same engine, with a list of packaged games of its own that begins with these rules, if
    /// they are one's.
    pub fn with_only_game(&self, rules: &Arc<Rules>) -> Self {
        let engine = self.with_catalog(self.catalog().detached());
        if rules.package.is_some() {
            engine.catalog().choose(GameFile { rules: rules.clone(), path: None });
        }
        engine
    }

    fn load_game(&self, path: &Path) -> Result<Arc<Rules>> {
        let loaded = load_file_alone(self, &[], path, &Cancel::never());
        let no_game = |why: LoadError| self.runtimes().for_file(path).found_no_agent(&why);
        let rules = match loaded {
            Ok((_, version)) => version.game,
            Err(why) if no_game(why.clone()) => None,
            Err(why) => return Err(why.at(path)),
        };
        let rules = rules.ok_or_else(|| Error::file(path, "it defines no game"))?;
        let path = path.real_path().map_err(|why| Error::file(path, why))?;
        self.catalog().choose(GameFile { rules: rules.clone(), path: Some(path) });
        Ok(rules)
    }

    /// The games that come with what a runtime runs on, such as OpenSpiel's. It takes a moment.
    pub fn installed_games(&self) -> Result<Vec<String>> {
        self.runtimes().installed_games().map_err(|why| Error::Invalid(format!("OpenSpiel: {why}")))
    }
}
