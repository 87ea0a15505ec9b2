//! Every version that the workbench has loaded, in `versions` under the home.
//!
//! `files/HASH.EXTENSION` holds a version: a library without its debug information, or a data file.
//! `GAME/NAME.txt` lists an agent's versions, one a line, and a line's number is its version's.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use agon_referee::{registry, text};

use crate::roster::{Agent, FileKind, Roster, Version, load_file};
use crate::{Engine, Entrant, Error, Library, Result, text_file};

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

fn list_path(engine: &Engine, game: &str, name: &str) -> PathBuf {
    engine.home().join("versions").join(game).join(format!("{name}.txt"))
}

fn file_path(engine: &Engine, hash: &str, extension: &str) -> PathBuf {
    engine.home().join("versions/files").join(format!("{hash}.{extension}"))
}

fn is_hash(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// An agent's versions, oldest first. A damaged line is left out, and the others keep their numbers.
pub fn history(engine: &Engine, game: &'static str, name: &str) -> Vec<Kept> {
    let list = text_file::read(&list_path(engine, game, name)).unwrap_or_default();
    let versions = list.lines().zip(1..).filter_map(|(line, number)| {
        let (hash, seconds) = line.trim().split_once(' ').filter(|(hash, _)| is_hash(hash))?;
        let kept_at = UNIX_EPOCH.checked_add(Duration::from_secs(seconds.parse().ok()?))?;
        Some(Kept { game, name: name.to_owned(), number, hash: hash.to_owned(), kept_at })
    });
    versions.collect()
}

/// Makes `agent`, which was loaded from `source`, its latest version, unless it already is.
pub(super) fn keep(engine: &Engine, agent: &Agent, source: &Path) -> Result<Vec<Kept>> {
    let (game, name) = (agent.declared.game, &agent.declared.name);
    if let Some(FileKind::Data(_, data, _)) = FileKind::of(source) {
        let contents = text_file::read(source)?;
        text_file::write(&file_path(engine, &agent.hash, data.extension), contents.as_bytes())?;
    } else if let path = file_path(engine, &agent.hash, LIBRARY_EXTENSION)
        && !path.exists()
        && let Some(library) = agent.enter([])?.library
    {
        text_file::write(&path, &library.image.to_vec().map_err(Error::host)?)?;
    }

    let path = list_path(engine, game, name);
    let append = || -> std::io::Result<Vec<Kept>> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut list = File::options().create(true).append(true).open(&path)?;
        // The window and `agon dev` may both be watching one project.
        list.lock()?;
        if history(engine, game, name).last().is_none_or(|last| last.hash != agent.hash) {
            let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            let cut_short = std::fs::read(&path)?.last().is_some_and(|&byte| byte != b'\n');
            let start = if cut_short { "\n" } else { "" };
            list.write_all(format!("{start}{} {seconds}\n", agent.hash).as_bytes())?;
        }
        Ok(history(engine, game, name))
    };
    append().map_err(|why| Error::file(&path, format!("it cannot be written: {}", why.kind())))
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

/// Reads whatever [`Roster::entrant`] does, and also `NAME.v3` for a kept version and `PATH` or
/// `PATH:NAME` for a file anywhere. Each may be followed by `@key=value`.
pub fn entrant(
    engine: &Engine,
    roster: &Roster,
    game: &'static str,
    typed: &str,
) -> Result<Entrant> {
    let not_listed = match roster.entrant(game, typed) {
        Ok(entrant) => return Ok(entrant),
        Err(error) => error,
    };
    let end = typed.find('@').filter(|_| !Path::new(typed).is_file());
    let (head, params) = typed.split_at(end.unwrap_or(typed.len()));
    let version = head.rsplit_once(".v").and_then(|(name, n)| Some((name, n.parse().ok()?)));
    let (file, name) = head.rsplit_once(':').map_or((head, None), |(file, it)| (file, Some(it)));

    let mut agent = if Path::new(head).is_file() {
        agent_in_file(engine, roster, game, head, None)?
    } else if Path::new(file).is_file() || head.contains('/') && name.is_none() {
        agent_in_file(engine, roster, game, file, name)?
    } else if let Some((name, number)) = version {
        find(engine, game, name, number)?.load(engine, roster)?
    } else {
        return Err(not_listed);
    };
    agent.id = text::one_line(head, 200);
    let typed = format!("{}{params}", agent.declared.name);
    Roster { agents: vec![agent], ..Roster::default() }.entrant(game, &typed)
}

fn find(engine: &Engine, game: &'static str, name: &str, number: usize) -> Result<Kept> {
    let all = history(engine, game, name);
    let found = all.iter().find(|kept| kept.number == number).cloned();
    found.ok_or_else(|| {
        let name = text::one_line(name, 80);
        Error::Invalid(match all.last() {
            Some(last) => {
                format!("`{name}` has no version {number}; its latest is v{}", last.number)
            }
            None => format!("no version of `{name}` is kept; `agon dev` keeps them"),
        })
    })
}

fn agent_in_file(
    engine: &Engine,
    roster: &Roster,
    game: &str,
    file: &str,
    name: Option<&str>,
) -> Result<Agent> {
    let mut agents = agents_in(engine, roster, file.as_ref())?;
    agents.retain(|agent| agent.declared.game == game);
    let names: Vec<_> = agents.iter().map(|agent| agent.declared.name.as_str()).collect();
    let problem = match (name, &agents[..]) {
        (_, []) => format!("it has no agent for {game}"),
        (None, [only]) => return Ok(only.clone()),
        (None, _) => format!("it has several agents; add one of :{}", names.join(", :")),
        (Some(name), _) => match names.iter().position(|it| *it == name) {
            Some(index) => return Ok(agents[index].clone()),
            None => text::unknown("agent", name, names),
        },
    };
    Err(Error::file(file.as_ref(), problem))
}
