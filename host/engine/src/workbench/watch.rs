//! Builds a project whenever its sources are saved, and loads what comes out.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use notify::{RecursiveMode, Watcher as _};

use super::publish::publish;
use super::versions::{self, Kept};
use super::{Build, Project};
use crate::roster::{Agent, FileKind, Roster, load_file};
use crate::{Engine, Entrant, Error, Result};

/// An editor saves in several steps. This lets it finish.
const SETTLE: Duration = Duration::from_millis(25);
/// Network file systems send no events.
const POLL: Duration = Duration::from_secs(1);
const NOTICE_CANCEL_WITHIN: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub enum Event {
    Building,
    Built(Build),
    /// What was built cannot be used, for this reason. The last good version stays.
    Rejected(String),
    /// The agents of the build, which may be the same as those of the one before.
    Loaded(Vec<Loaded>),
}

#[derive(Clone, Debug)]
pub struct Loaded {
    /// Its id is its version's [label](Kept::label).
    pub agent: Agent,
    /// Oldest first, with this one last.
    pub history: Vec<Kept>,
    /// The file as it was built, with its debug information.
    pub file: PathBuf,
    pub warnings: Vec<String>,
}

impl Loaded {
    /// The version with this number, or else the one before this, ready for a seat.
    pub fn earlier(
        &self,
        engine: &Engine,
        roster: &Roster,
        number: Option<usize>,
    ) -> Result<Option<Entrant>> {
        let mut earlier = self.history.iter().rev().skip(1);
        let Some(kept) = earlier.find(|kept| number.is_none_or(|it| it == kept.number)) else {
            return Ok(None);
        };
        let agent = kept.load(engine, roster)?;
        (agent.declared.role == self.agent.declared.role).then(|| agent.enter([])).transpose()
    }
}

/// Builds now and after every save, until `cancel` is set.
pub fn watch(
    engine: &Engine,
    bundled: &Roster,
    project: &Project,
    cancel: &AtomicBool,
    on_event: &mut dyn FnMut(Event),
) {
    // Our own sender keeps the wait below a wait, even if no watcher can be made.
    let (sender, hints) = sync_channel(1);
    let theirs = sender.clone();
    let mut events = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            theirs.try_send(()).ok();
        }
    });
    let (mut built, mut poll_at) = (None, Instant::now());
    while !cancel.load(Relaxed) {
        if Instant::now() >= poll_at {
            let sources = project.sources();
            if let Ok(events) = &mut events {
                for folder in &sources.folders {
                    events.watch(folder, RecursiveMode::NonRecursive).ok();
                }
            }
            if built.as_ref() != Some(&sources.files) {
                built = Some(sources.files);
                build_and_load(engine, bundled, project, cancel, on_event);
            }
            poll_at = Instant::now() + POLL;
        }
        if hints.recv_timeout(NOTICE_CANCEL_WITHIN).is_ok() {
            std::thread::sleep(SETTLE);
            poll_at = Instant::now();
        }
    }
}

/// Builds once. A build that loads is kept as a version, and copied to the plugin folder.
pub fn build_and_load(
    engine: &Engine,
    bundled: &Roster,
    project: &Project,
    cancel: &AtomicBool,
    on_event: &mut dyn FnMut(Event),
) {
    on_event(Event::Building);
    let Ok(build) = project.build(cancel) else { return };
    let product = build.product.clone();
    on_event(Event::Built(build));
    match product.map(|file| load(engine, bundled, &file, cancel)) {
        _ if cancel.load(Relaxed) => {}
        Some(Ok(agents)) => on_event(Event::Loaded(agents)),
        Some(Err(why)) => on_event(Event::Rejected(why.to_string())),
        None => {}
    }
}

fn load(
    engine: &Engine,
    bundled: &Roster,
    file: &Path,
    cancel: &AtomicBool,
) -> Result<Vec<Loaded>> {
    let kind = FileKind::of(file).unwrap_or(FileKind::Library);
    let version = load_file(engine, &bundled.agents, file, &kind, cancel);
    let version = version.map_err(|why| Error::file(file, why))?;
    let histories = versions::keep(engine, &version.agents, file)?;
    let mut warnings = version.notes;
    if let Err(why) = publish(engine, file, &kind) {
        warnings.insert(0, why.to_string());
    }
    let agents = version.agents.into_iter().zip(histories).map(|(mut agent, history)| {
        agent.id = history.last().map_or(agent.id, Kept::label);
        Loaded { agent, history, file: file.to_owned(), warnings: warnings.clone() }
    });
    Ok(agents.collect())
}
