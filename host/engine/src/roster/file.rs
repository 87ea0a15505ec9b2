//! Turns one file into agents: a library in the sandbox, or a data file through the agent that
//! plays it.

use std::env::consts::DLL_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use agon_games::{DataAgent, Values};
use agon_referee::{Rules, registry, text};

use super::{Agent, BUNDLED};
use crate::library::hash_of;
use crate::{Engine, Error, Library, Result, text_file};

const MOST_NOTES: usize = 20;

#[derive(Clone, Debug)]
pub(crate) enum FileKind {
    Library,
    /// A text file that is the agent of this name.
    Data(&'static Rules, DataAgent, String),
}

impl FileKind {
    /// What a file's name says that it is. Other platforms' libraries count, so that each is told
    /// why it is refused.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        if [".so", ".dll", ".dylib"].iter().any(|ending| unversioned.ends_with(ending)) {
            return Some(Self::Library);
        }
        registry::all().iter().find_map(|rules| {
            let data = rules.info.data_agent?;
            let agent = if name == data.file_name {
                path.parent()?.file_name()?
            } else {
                name.ends_with(&format!(".{}", data.extension)).then(|| path.file_stem())??
            };
            let agent = text::one_line(&agent.to_string_lossy(), 64).replace([' ', '@', ':'], "-");
            Some(Self::Data(rules, data, agent))
        })
    }

    /// What a copy of the file is called in a plugin folder.
    pub fn name_in_folder(&self, source: &Path) -> OsString {
        match self {
            Self::Data(_, data, name) => format!("{name}.{}", data.extension).into(),
            Self::Library => source.file_name().unwrap_or_default().into(),
        }
    }
}

/// A good version of a file.
#[derive(Clone)]
pub(crate) struct Version {
    pub hash: String,
    pub agents: Vec<Agent>,
    pub notes: Vec<String>,
}

impl Version {
    pub fn of_library(library: Library) -> Self {
        let library = Arc::new(library);
        let agents = library.agents.iter().map(|declared| Agent {
            id: declared.name.clone(),
            source: BUNDLED.to_owned(),
            hash: library.hash.clone(),
            declared: declared.clone(),
            library: library.clone(),
            player: None,
        });
        Self {
            hash: library.hash.clone(),
            agents: agents.collect(),
            notes: library.warnings.clone(),
        }
    }
}

pub(super) fn bundled(engine: &Engine) -> Result<Vec<Agent>> {
    engine.sandbox()?;
    let mut agents = Vec::new();
    for bytes in engine.options().bundled {
        let library = Library::load(engine, bytes, &AtomicBool::new(false));
        let library =
            library.map_err(|why| Error::Host(format!("a bundled library cannot load: {why}")))?;
        agents.extend(Version::of_library(library).agents);
    }
    let place =
        |agent: &Agent| registry::all().iter().position(|it| it.info.name == agent.declared.game);
    agents.sort_by_key(|agent| (place(agent), agent.id.clone()));
    Ok(agents)
}

/// The error is the reason to show beside the file.
pub(crate) fn load(
    engine: &Engine,
    bundled: &[Agent],
    path: &Path,
    kind: &FileKind,
    cancel: &AtomicBool,
) -> Result<Version, String> {
    let FileKind::Data(rules, data, name) = kind else {
        let bytes = text_file::read_bytes(path, engine.options().most_library_bytes)?;
        return Library::load(engine, &bytes, cancel).map(Version::of_library);
    };
    let contents = text_file::read_within(path, text_file::MOST_BYTES)?;
    let is_player =
        |it: &&Agent| it.declared.game == rules.info.name && it.declared.name == data.agent;
    let mut agent = bundled.iter().find(is_player).ok_or("no bundled agent can play it")?.clone();
    let mut fixed = Values::default();
    fixed.set(data.parameter, &contents);
    agent.player = Some((std::mem::replace(&mut agent.declared.name, name.clone()), fixed));
    agent.id.clone_from(name);
    agent.hash = hash_of(contents.as_bytes());
    agent.declared.params.retain(|field| field.key != data.parameter);
    agent.declared.author.clear();
    agent.declared.description = format!("Played by {}", data.agent);

    let report = agent.enter([]).map_err(|why| why.to_string())?.try_out(engine, rules, cancel)?;
    let log = String::from_utf8_lossy(&report.log);
    let notes = log.lines().take(MOST_NOTES).map(|line| text::one_line(line, 400)).collect();
    Ok(Version { hash: agent.hash.clone(), agents: vec![agent], notes })
}

/// Copies a file into the first plugin folder. Returns where the file that it replaced is kept,
/// since one of the same name may be somebody else's.
pub fn install(engine: &Engine, source: &Path) -> Result<Option<PathBuf>> {
    let Some(kind) = FileKind::of(source) else {
        let cause = format!("it is not a plugin; a library's name ends in {DLL_SUFFIX}");
        return Err(Error::file(source, cause));
    };
    let read = |path| text_file::read_bytes(path, engine.options().most_library_bytes);
    let bytes = read(source).map_err(|why| Error::file(source, why))?;
    let name = kind.name_in_folder(source);
    let target = engine.options().plugin_folders[0].join(&name);
    let mut kept = None;
    if let Some(earlier) = read(&target).ok().filter(|earlier| *earlier != bytes) {
        text_file::write(kept.insert(engine.home().join("replaced").join(name)), &earlier)?;
    }
    text_file::write(&target, &bytes)?;
    Ok(kept)
}
