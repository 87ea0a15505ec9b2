//! The latest versions that the workbench has loaded, in `versions` under the home.
//!
//! `files/HASH.EXTENSION` holds a version: a library without its debug information, or a data file.
//! `GAME/NAME.txt` lists an agent's versions, oldest first, as lines of `NUMBER HASH UNIX-SECONDS`.

mod naming;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use agon_referee::registry;

use crate::roster::{Agent, FileKind, Roster, Version, load_file};
use crate::{Engine, Error, Library, Result, text_file};
pub use naming::entrant;

/// For each agent. A new version pushes out the oldest.
const MOST_VERSIONS: usize = 30;
/// On every platform, since a kept library is read and never opened by its name.
const LIBRARY_EXTENSION: &str = "so";

/// One version of one agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    pub game: &'static str,
    pub name: String,
    /// From 1.
    pub number: usize,
    pub hash: String,
    pub kept_at: SystemTime,
}

pub(super) fn folder(engine: &Engine) -> PathBuf {
    engine.home().join("versions")
}

fn list_path(engine: &Engine, game: &str, name: &str) -> PathBuf {
    folder(engine).join(game).join(format!("{name}.txt"))
}

fn file_path(engine: &Engine, hash: &str, extension: &str) -> PathBuf {
    folder(engine).join("files").join(format!("{hash}.{extension}"))
}

/// Held while the folder is changed: the window and `agon dev` may both be watching one project.
pub(super) fn lock(engine: &Engine) -> Result<File> {
    let path = folder(engine).join("lock");
    let file = std::fs::create_dir_all(folder(engine)).and_then(|()| File::create(&path));
    file.and_then(|file| file.lock().map(|()| file))
        .map_err(|why| Error::file(&path, format!("it cannot be written: {}", why.kind())))
}

pub(super) fn is_hash(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// An agent's versions, oldest first. A damaged line is left out.
pub fn history(engine: &Engine, game: &'static str, name: &str) -> Vec<Kept> {
    let list = text_file::read(&list_path(engine, game, name)).unwrap_or_default();
    let versions = list.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        let number = words.next()?.parse().ok()?;
        let hash = words.next().filter(|hash| is_hash(hash))?.to_owned();
        let kept_at = UNIX_EPOCH.checked_add(Duration::from_secs(words.next()?.parse().ok()?))?;
        Some(Kept { game, name: name.to_owned(), number, hash, kept_at })
    });
    versions.collect()
}

/// Makes each agent of the file `source` its latest version, unless it already is, and gives each
/// one's history.
pub(super) fn keep(engine: &Engine, agents: &[Agent], source: &Path) -> Result<Vec<Vec<Kept>>> {
    let _lock = lock(engine)?;
    agents.first().map_or(Ok(()), |agent| keep_file(engine, agent, source))?;
    let (mut histories, mut dropped) = (Vec::new(), Vec::new());
    for agent in agents {
        let (game, name, hash) = (agent.declared.game, &agent.declared.name, agent.hash.clone());
        let mut all = history(engine, game, name);
        if all.last().is_none_or(|last| last.hash != hash) {
            let number = all.last().map_or(1, |last| last.number.saturating_add(1));
            all.push(Kept { game, name: name.clone(), number, hash, kept_at: SystemTime::now() });
            dropped.extend(all.drain(..all.len().saturating_sub(MOST_VERSIONS)));
            let list: String = all.iter().map(Kept::line).collect();
            text_file::write(&list_path(engine, game, name), list.as_bytes())?;
        }
        histories.push(all);
    }
    if !dropped.is_empty() {
        delete_unlisted(engine, &dropped);
    }
    Ok(histories)
}

fn keep_file(engine: &Engine, agent: &Agent, source: &Path) -> Result<()> {
    if let Some(FileKind::Data(_, data, _)) = FileKind::of(source) {
        let contents = text_file::read(source)?;
        text_file::write(&file_path(engine, &agent.hash, data.extension), contents.as_bytes())?;
    } else if let path = file_path(engine, &agent.hash, LIBRARY_EXTENSION)
        && !path.exists()
        && let Some(library) = agent.enter([])?.library
    {
        text_file::write(&path, &library.image.to_vec().map_err(Error::host)?)?;
    }
    Ok(())
}

/// Deletes the files of these versions. A file stays while another version or agent still has it.
fn delete_unlisted(engine: &Engine, dropped: &[Kept]) {
    let paths_in = |name| {
        std::fs::read_dir(folder(engine).join(name))
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path())
    };
    let mut unlisted: BTreeSet<&str> = dropped.iter().map(|kept| &*kept.hash).collect();
    for game in registry::all().iter().map(|rules| rules.info.name) {
        for list in paths_in(game) {
            for kept in
                history(engine, game, &list.file_stem().unwrap_or_default().to_string_lossy())
            {
                unlisted.remove(&*kept.hash);
            }
        }
    }
    for file in paths_in("files") {
        if file.file_stem().and_then(|it| it.to_str()).is_some_and(|hash| unlisted.contains(hash)) {
            // One that cannot be deleted only takes up room.
            std::fs::remove_file(file).ok();
        }
    }
}

/// The kept library with this hash.
pub(super) fn library(engine: &Engine, hash: &str) -> Result<Library> {
    if !is_hash(hash) {
        return Err(Error::Invalid("that is not the hash of a library".to_owned()));
    }
    let path = file_path(engine, hash, LIBRARY_EXTENSION);
    text_file::read_bytes(&path, engine.options().most_library_bytes)
        .and_then(|bytes| Library::probe(engine, hash.to_owned(), &bytes, &AtomicBool::new(false)))
        .map_err(|why| Error::file(&path, why))
}

impl Kept {
    /// "my-bot.v3", which is also how the command line names it.
    pub fn label(&self) -> String {
        format!("{}.v{}", self.name, self.number)
    }

    fn line(&self) -> String {
        let seconds = self.kept_at.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        format!("{} {} {seconds}\n", self.number, self.hash)
    }

    pub fn load(&self, engine: &Engine, roster: &Roster) -> Result<Agent> {
        let data = registry::find(self.game)?.info.data_agent;
        let data = data.map(|data| file_path(engine, &self.hash, data.extension));
        let found = match data.filter(|path| path.exists()) {
            Some(path) => agents_in(engine, roster, &path)?.pop(),
            None => Version::of_library(library(engine, &self.hash)?)
                .agents
                .into_iter()
                .find(|it| it.declared.game == self.game && it.declared.name == self.name),
        };
        let missing = || Error::Invalid(format!("{} is not in its kept file", self.label()));
        let mut agent = found.ok_or_else(missing)?;
        agent.id = self.label();
        Ok(agent)
    }
}

fn agents_in(engine: &Engine, roster: &Roster, path: &Path) -> Result<Vec<Agent>> {
    let kind = FileKind::of(path).unwrap_or(FileKind::Library);
    let bundled: Vec<_> = roster.agents.iter().filter(|it| it.is_bundled()).cloned().collect();
    let version = load_file(engine, &bundled, path, &kind, &AtomicBool::new(false));
    Ok(version.map_err(|why| Error::file(path, why))?.agents)
}
