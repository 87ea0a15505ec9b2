//! The agents on offer: the bundled ones, and those in the plugin folders.

mod file;
mod scan;
mod search;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use agon_games::Values;
use agon_referee::{AgentSpec, SeatSpec, resolve_fields, text};

use crate::{Declared, Engine, Entrant, Error, Library, Result};
pub use file::install;
pub(crate) use file::{FileKind, Version, load as load_file};
pub use watch::Watcher;

/// The source of the agents that come with Agon.
pub const BUNDLED: &str = "bundled";

/// How many `@`s may be part of a file's name. Each one costs a search of the roster.
const MOST_ATS: usize = 16;

/// The roster at one moment. A match made from it keeps these versions.
#[derive(Debug, Default)]
pub struct Roster {
    /// The user's agents by file, then the bundled ones by game and name.
    pub agents: Vec<Agent>,
    pub files: Vec<PluginFile>,
}

#[derive(Clone, Debug)]
pub struct Agent {
    /// The shortest name that picks it: `NAME`, or `FILE:NAME` where names clash.
    pub id: String,
    /// [`BUNDLED`], or its file's [name](PluginFile::name).
    pub source: String,
    /// The hash of its file, which identifies its version.
    pub hash: String,
    pub declared: Declared,
    library: Arc<Library>,
    /// For a data file, the bundled agent that plays it, and the parameter that holds its text.
    player: Option<(String, Values)>,
}

#[derive(Clone, Debug)]
pub struct PluginFile {
    pub path: PathBuf,
    /// Its path within its folder, or its whole path if two folders have the same one.
    pub name: String,
    /// Counts the good versions since Agon started. At 0 the file has no agents.
    pub version: u32,
    pub loaded_at: Option<Instant>,
    /// Why the file as it is now cannot be used. An earlier version may still be playing.
    pub problem: Option<String>,
    /// Warnings about the version in use.
    pub notes: Vec<String>,
}

impl Agent {
    /// A name that picks it whatever else joins the roster.
    pub fn qualified_name(&self) -> String {
        format!("{}:{}", self.source, self.declared.name)
    }

    pub fn is_bundled(&self) -> bool {
        self.source == BUNDLED
    }

    /// This version of the agent with these parameters, ready for a seat.
    pub fn enter<'a>(
        &self,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Entrant> {
        let changes: Vec<_> = changes.into_iter().collect();
        let params = resolve_fields("parameter", &self.declared.params, changes.iter().copied());
        let mut params = params.map_err(|why| Error::Invalid(format!("{}: {why}", self.id)))?;
        let mut label = self.id.clone();
        for (key, value) in params.iter().filter(|(key, _)| changes.iter().any(|it| it.0 == *key)) {
            label += &format!("@{key}={}", text::one_line(value, 40));
        }
        let Declared { name, role, protocol, .. } = &self.declared;
        let name = self.player.as_ref().map_or(name, |(player, _)| player).clone();
        params.0.extend(self.player.iter().flat_map(|(_, fixed)| fixed.0.clone()));
        let plugin = self.library.hash.clone();
        let agent =
            AgentSpec { plugin, name, role: (*role).to_owned(), protocol: *protocol, params };
        Ok(Entrant {
            seat: SeatSpec { label, agent: Some(agent) },
            library: Some(self.library.clone()),
        })
    }

    fn answers_to(&self, typed: &str) -> bool {
        let Some((file, name)) = typed.rsplit_once(':') else { return typed == self.declared.name };
        let source = Path::new(&self.source);
        name == self.declared.name
            && (source.ends_with(file) || source.with_extension("").ends_with(file))
    }
}

impl Roster {
    /// Scans the folders once, and waits for every file's verdict.
    pub fn scan(engine: &Engine) -> Result<Self> {
        let mut scanner = scan::Scanner::new(engine)?;
        scanner.create_folders()?;
        scanner.scan_and_wait();
        Ok(scanner.roster())
    }

    /// The bundled agents alone.
    pub fn bundled(engine: &Engine) -> Result<Self> {
        Ok(Self { agents: file::bundled(engine)?, files: Vec::new() })
    }

    pub fn of_game<'a>(&'a self, game: &'a str) -> impl Iterator<Item = &'a Agent> {
        self.agents.iter().filter(move |agent| agent.declared.game == game)
    }

    /// Finds `NAME` or `FILE:NAME`.
    pub fn find(&self, game: &str, name: &str) -> Result<&Agent> {
        let of_game = || self.agents.iter().filter(|agent| agent.declared.game == game);
        if let Some(exact) = of_game().find(|agent| agent.qualified_name() == name) {
            return Ok(exact);
        }
        match of_game().filter(|agent| agent.answers_to(name)).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(self.not_found(game, name)),
            ref several => {
                let ids: Vec<_> = several.iter().map(|agent| format!("`{}`", agent.id)).collect();
                Err(Error::Invalid(format!(
                    "`{name}` is in several files; say {}",
                    ids.join(" or ")
                )))
            }
        }
    }

    /// Reads `[FILE:]NAME[@key=value]...`.
    pub fn entrant(&self, game: &str, typed: &str) -> Result<Entrant> {
        // A file's name may itself hold an `@`, so each one is tried as the end of the agent's name.
        let ends =
            || typed.match_indices('@').take(MOST_ATS).map(|(at, _)| at).chain([typed.len()]);
        let end = ends().find(|&end| self.find(game, &typed[..end]).is_ok()).or(ends().next());
        let (name, params) = typed.split_at(end.unwrap_or_default());
        let agent = self.find(game, name)?;

        let mut changes: Vec<(&str, String)> = Vec::new();
        for part in params.split_inclusive(['@', ',']).skip(1) {
            let is_key = |key: &str| agent.declared.params.iter().any(|field| field.key == key);
            let continues = changes.last().is_some_and(|(_, value)| value.ends_with(','));
            match (part.split_once('='), changes.last_mut()) {
                (Some((key, value)), last) if !continues || is_key(key) => {
                    last.map(|(_, value)| value.pop());
                    changes.push((key, value.to_owned()));
                }
                (_, Some((_, value))) => value.push_str(part),
                (_, None) => {
                    let typed = text::one_line(typed, 200);
                    return Err(Error::Invalid(format!(
                        "`{typed}`: a parameter is set as NAME@key=value"
                    )));
                }
            }
        }
        agent.enter(changes.iter().map(|(key, value)| (*key, value.as_str())))
    }

    fn not_found(&self, game: &str, name: &str) -> Error {
        if let Some(other) = self.agents.iter().find(|agent| agent.answers_to(name)) {
            return Error::Invalid(format!("`{name}` plays {}, not {game}", other.declared.game));
        }
        let mut message = text::unknown("agent", name, self.of_game(game).map(|agent| &*agent.id));
        let rejected =
            self.files.iter().filter_map(|file| Some((&file.name, file.problem.as_ref()?)));
        for (file, problem) in rejected.take(3) {
            message += &format!("\n{file} was rejected: {problem}");
        }
        Error::Invalid(message)
    }
}
