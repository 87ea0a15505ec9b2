//! Finds the agents that a team or a battle names, among the files near it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{Cancel, LoadError, RealPath, text};

use super::TeamFile;
use super::assembly::assemble;
use super::names::{best_match, name_and_version, plain};
use crate::load::load_file_alone;
use crate::{Agent, Engine, Package, PluginVersion, plugins_directly_in};

/// How far above a file the folder of its packages may be.
const MOST_FOLDERS_UP: usize = 6;
/// Where Robocode keeps its robots, beside the folder of its battles.
const ROBOTS_FOLDER: &str = "robots";
/// Of the files beside a team or a battle, no more are loaded to see what they hold.
const MOST_NEIGHBOURS: usize = 64;

/// Packs a file and loads it. The bundled agents among `others` play data files. A team's members
/// are looked for in the file, near it, and then among `others`.
pub fn load_file(
    engine: &Engine,
    others: &[Agent],
    path: &Path,
    cancel: &Cancel,
) -> Result<(Arc<Package>, PluginVersion), LoadError> {
    let (package, mut version) = load_file_alone(engine, others, path, cancel)?;
    for team in std::mem::take(&mut version.teams) {
        match Finder::near(engine, others, path, cancel).assemble(&team, &version.agents) {
            Ok((team, _)) => version.agents.push(team),
            Err(LoadError::Rejected(why)) if !version.agents.is_empty() => {
                version.notes.push(format!("the team {} cannot play: {why}", team.name));
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok((package, version))
}

#[derive(Clone, Debug)]
pub struct FoundAgent {
    pub agent: Agent,
    /// Its plugin, if it is not one of the agents that were already known.
    pub file: Option<PathBuf>,
}

/// Looks near one file, as Robocode lays its folders out, and then among known agents.
pub struct Finder<'a> {
    engine: &'a Engine,
    known: &'a [Agent],
    folder: PathBuf,
    cancel: &'a Cancel,
    loaded: BTreeMap<PathBuf, Result<PluginVersion, LoadError>>,
}

impl<'a> Finder<'a> {
    pub fn near(engine: &'a Engine, known: &'a [Agent], file: &Path, cancel: &'a Cancel) -> Self {
        let file = file.real_path().unwrap_or_else(|_| file.to_owned());
        let folder = file.parent().unwrap_or(&file).to_owned();
        Self { engine, known, folder, cancel, loaded: BTreeMap::new() }
    }

    /// An agent or a team. If there is none, and a file with its name cannot load, that is the error.
    pub fn find(&mut self, wanted: &str) -> Result<Option<FoundAgent>, LoadError> {
        self.search(wanted, true)
    }

    /// A team from the file that it was made for, which holds `own` agents too.
    pub(crate) fn assemble(
        &mut self,
        team: &TeamFile,
        own: &[Agent],
    ) -> Result<(Agent, Vec<PathBuf>), LoadError> {
        let mut files = Vec::new();
        let team = assemble(team, self.engine.catalog(), |name| {
            // A packaged team may give its members its own version.
            if let Some(agent) = best_match(name, own).or(best_match(name_and_version(name).0, own))
            {
                return Ok(Some(agent.clone()));
            }
            let Some(found) = self.search(name, false)? else { return Ok(None) };
            files.extend(found.file);
            Ok(Some(found.agent))
        })?;
        Ok((team, files))
    }

    fn search(&mut self, wanted: &str, with_teams: bool) -> Result<Option<FoundAgent>, LoadError> {
        let near = match self.first_among(&self.files_near(wanted), wanted, with_teams) {
            // An agent that has the name for some other reason must not hide an author's mistake.
            found @ (Ok(Some(_)) | Err(LoadError::Rejected(_))) => return found,
            not_found => not_found,
        };
        let known = self.known.iter().filter(|agent| with_teams || !agent.is_team());
        if let Some(agent) = best_match(wanted, known) {
            return Ok(Some(FoundAgent { agent: agent.clone(), file: None }));
        }
        // A library's agents need not be named after it.
        for file in plugins_directly_in(self.engine, &self.folder).iter().take(MOST_NEIGHBOURS) {
            match self.look_in(file, wanted, false) {
                Ok(None) | Err(LoadError::Rejected(_) | LoadError::Missing(_)) => {}
                found => return found,
            }
        }
        near?;
        let installed = self.files_under(self.engine.runtimes().installed_agents(), wanted);
        self.first_among(&installed, wanted, with_teams)
    }

    /// If no file has it, the error is that of the first which cannot load.
    fn first_among(
        &mut self,
        files: &[PathBuf],
        wanted: &str,
        with_teams: bool,
    ) -> Result<Option<FoundAgent>, LoadError> {
        let mut failure = None;
        for file in files {
            match self.look_in(file, wanted, with_teams) {
                Ok(None) => {}
                Err(why) => failure = failure.or(Some(with_file(why, file))),
                found => return found,
            }
        }
        failure.map_or(Ok(None), Err)
    }

    /// The files that are named like an agent, best first.
    fn files_near(&self, wanted: &str) -> Vec<PathBuf> {
        let named_file = self.folder.join(wanted.rsplit_once(':').map_or(wanted, |(file, _)| file));
        let mut files = Vec::from_iter(named_file.is_file().then_some(named_file));
        let above = self.folder.ancestors().take(1 + MOST_FOLDERS_UP).map(Path::to_owned);
        let robots = self.folder.ancestors().take(2).map(|above| above.join(ROBOTS_FOLDER));
        files.extend(self.files_under(above.chain(robots).collect(), wanted));
        let class = plain(name_and_version(wanted).0);
        files.extend(self.newest_first(&self.folder, |stem| plain(stem) == class));
        files
    }

    /// `pkg/Name.*`, or a package `pkg.Name_1.2.*`, under any of these roots.
    fn files_under(&self, roots: Vec<PathBuf>, wanted: &str) -> Vec<PathBuf> {
        let (name, _) = name_and_version(wanted);
        let Some((packages, class)) = name.rsplit_once('.') else { return Vec::new() };
        if packages.split('.').any(|part| part.is_empty() || part.contains(['/', '\\', ':'])) {
            return Vec::new();
        }
        let is_package = |stem: &str| {
            stem.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
        };
        let mut files = Vec::new();
        for root in roots {
            let folder = root.join(PathBuf::from_iter(packages.split('.')));
            files.extend(self.newest_first(&folder, |stem| plain(stem) == plain(class)));
            files.extend(self.newest_first(&root, is_package));
        }
        files
    }

    /// A folder's plugins, by their names without the extension. Of two versions, the newer is tried first.
    fn newest_first(&self, folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let mut files = plugins_directly_in(self.engine, folder);
        files.retain(|file| is_wanted(&file.file_stem().unwrap_or_default().to_string_lossy()));
        files.sort_by_cached_key(|file| {
            Reverse(file.metadata().and_then(|about| about.modified()).ok())
        });
        files
    }

    fn look_in(
        &mut self,
        file: &Path,
        wanted: &str,
        with_teams: bool,
    ) -> Result<Option<FoundAgent>, LoadError> {
        let Self { engine, known, cancel, .. } = *self;
        let loaded = self.loaded.entry(file.to_owned()).or_insert_with(|| {
            let (_, mut version) = load_file_alone(engine, known, file, cancel)?;
            for agent in &mut version.agents {
                agent.source = text::of_path(file);
            }
            Ok(version)
        });
        let PluginVersion { agents, teams, .. } = loaded.as_ref().map_err(Clone::clone)?;
        let is_named = |team: &&TeamFile| plain(&team.name) == plain(name_and_version(wanted).0);
        let agent = match (best_match(wanted, agents), teams.iter().find(is_named)) {
            (Some(agent), _) => agent.clone(),
            (None, Some(team)) if with_teams => {
                Finder::near(engine, known, file, cancel).assemble(team, agents)?.0
            }
            _ => return Ok(None),
        };
        Ok(Some(FoundAgent { agent, file: Some(file.to_owned()) }))
    }
}

fn with_file(error: LoadError, file: &Path) -> LoadError {
    match error {
        LoadError::Rejected(why) => LoadError::Rejected(format!("{}: {why}", text::of_path(file))),
        other => other,
    }
}
