//! Builds a project whenever its sources are saved, and loads what comes out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use agon_base::{Cancel, Error, FileStamp, FolderWatcher, Result};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Engine, Entrant, agent_file, load_file, plugins_of_project};
use agon_referee::Rules;
use agon_toolchain::{Build, Project, Toolchain};

use crate::check::GameTrial;
use crate::publish::publish;
use crate::versions::{self, KeptVersion, Snapshot, Source, VersionShelf};

const NOTICE_CANCEL_WITHIN: Duration = Duration::from_millis(100);
/// A save during a build starts it again, up to this many times.
const MOST_REBUILDS: usize = 3;
const MOST_FILE_WARNINGS: usize = 3;

#[derive(Clone, Debug)]
pub enum BuildEvent {
    Building,
    Built(Build),
    /// What was built cannot be used, for this reason. The last good version stays.
    Rejected(String),
    /// The agents of the build, which may be the same as those of the one before.
    Loaded(Vec<LoadedAgent>),
    /// The build is a game. It has been checked, and copied to the plugin folder if it is fit.
    Game(GameTrial),
}

#[derive(Clone, Debug)]
pub struct LoadedAgent {
    /// Its id is its version's [label](KeptVersion::label).
    pub agent: Agent,
    /// In the order in which they were last built, so this one is last.
    pub history: Vec<KeptVersion>,
    /// The file as it was built, with its debug information.
    pub file: PathBuf,
    /// Its game, as that was when it was built.
    pub rules: Arc<Rules>,
    pub warnings: Vec<String>,
}

impl LoadedAgent {
    /// The version with this number, or else the one that was built before this, ready for a seat.
    pub(crate) fn earlier(
        &self,
        engine: &Engine,
        roster: &Roster,
        number: Option<u32>,
    ) -> Result<Option<Entrant>> {
        let mut earlier = self.history.iter().rev().skip(1);
        let Some(kept) = earlier.find(|kept| number.is_none_or(|it| it == kept.number)) else {
            return Ok(None);
        };
        let agent = versions::load(engine, roster, kept)?;
        (agent.declared.role == self.agent.declared.role).then(|| agent.enter([])).transpose()
    }
}

/// A folder with a build file, or a plugin to watch as it is, or the folder of one.
pub fn open_project(engine: &Engine, path: &Path) -> Result<Project> {
    let open = |path: &Path| Project::open(path, &|file| engine.runtimes().plugin_name(file));
    match open(path) {
        Err(_) if !plugins_of_project(engine, path).is_empty() => {
            open(&agent_file(engine, &Roster::bundled(engine)?.agents, path, &Cancel::never())?)
        }
        opened => opened,
    }
}

/// Builds now and after every save, until `cancel` is set.
pub fn watch(
    engine: &Engine,
    bundled: &Roster,
    project: &Project,
    cancel: &Cancel,
    on_event: &mut dyn FnMut(BuildEvent),
) {
    let (mut watcher, mut built) = (FolderWatcher::default(), None);
    while !cancel.is_cancelled() {
        if watcher.is_look_due() {
            let mut sources = project.sources();
            for (_, file) in engine.runtimes().companions(&project.path) {
                sources.folders.extend(file.parent().map(Path::to_owned));
                sources.files.extend(FileStamp::of(&file).map(|stamp| (file, stamp)));
            }
            watcher.watch(sources.folders, true);
            if built.as_ref() != Some(&sources.files) {
                built = Some(sources.files);
                build_and_load(engine, bundled, project, cancel, on_event);
            }
        }
        watcher.wait(NOTICE_CANCEL_WITHIN);
    }
}

/// Builds once. A build that loads is kept as a version, and copied to the plugin folder.
pub fn build_and_load(
    engine: &Engine,
    bundled: &Roster,
    project: &Project,
    cancel: &Cancel,
    on_event: &mut dyn FnMut(BuildEvent),
) {
    on_event(BuildEvent::Building);
    let loaded = build_with_source(engine, project, cancel).and_then(|(build, snapshot)| {
        let product = build.product.clone();
        on_event(BuildEvent::Built(build));
        product.map(|file| load(engine, bundled, project, &file, snapshot, cancel)).transpose()
    });
    match loaded {
        Ok(Some(event)) if !cancel.is_cancelled() => on_event(event),
        Ok(_) | Err(Error::Cancelled) => {}
        Err(why) => on_event(BuildEvent::Rejected(why.to_string())),
    }
}

/// A build and the source that it was made from. If that never held still, there is none.
fn build_with_source(
    engine: &Engine,
    project: &Project,
    cancel: &Cancel,
) -> Result<(Build, Snapshot)> {
    let mut before = Source::read(engine, &project.main_file());
    let mut rebuilds = 0;
    loop {
        let build = Toolchain::new(cancel).build_project(project)?;
        let after = Source::read(engine, &project.main_file());
        if build.product.is_none() || after.source == before.source {
            return Ok((build, after));
        }
        if rebuilds == MOST_REBUILDS {
            let left_out =
                vec!["its source is not kept, since it changed during each build".into()];
            return Ok((build, Snapshot { left_out, ..Snapshot::default() }));
        }
        (before, rebuilds) = (after, rebuilds + 1);
    }
}

fn load(
    engine: &Engine,
    bundled: &Roster,
    project: &Project,
    file: &Path,
    mut snapshot: Snapshot,
    cancel: &Cancel,
) -> Result<BuildEvent> {
    let loaded = load_file(engine, &bundled.agents, file, cancel);
    let (package, version) = loaded.map_err(|why| why.at(file))?;
    let mut shelf = VersionShelf::open(engine)?;
    if let Some(rules) = &version.game {
        let trial = GameTrial::run(rules, cancel)?;
        if trial.problem.is_none() {
            publish(engine, &mut shelf.store, file)?;
        }
        return Ok(BuildEvent::Game(trial));
    }
    let games = version.agents.iter().map(|agent| engine.find_game_named(agent.declared.game));
    let games = games.collect::<Result<Vec<_>>>().map_err(|why| Error::file(file, why))?;
    let mut warnings = version.notes;
    warnings.extend(snapshot.left_out.into_iter().take(MOST_FILE_WARNINGS));
    // A file that needs no build was read again to be loaded, and may have been saved in between.
    if file == project.path && Source::read(engine, file).source != snapshot.source {
        snapshot.source = Source::default();
    }
    if let Err(why) = publish(engine, &mut shelf.store, file) {
        warnings.insert(0, why.to_string());
    }
    let mut agents = Vec::new();
    for (mut agent, rules) in version.agents.into_iter().zip(games) {
        let mut package = package.clone();
        // A team's own package holds its members as they are now, and its file does not.
        if agent.is_team()
            && let Some(team) = agent.enter([])?.plugin
        {
            (agent.hash, package) = (team.hash().to_owned(), team.package.clone());
        }
        let history = shelf.keep(&agent, &package, &snapshot.source, &project.main_file())?;
        agent.id = history.last().map_or(agent.id, KeptVersion::label);
        let (file, warnings) = (file.to_owned(), warnings.clone());
        agents.push(LoadedAgent { agent, history, file, rules, warnings });
    }
    Ok(BuildEvent::Loaded(agents))
}
