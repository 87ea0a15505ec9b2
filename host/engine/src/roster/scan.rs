//! Keeps track of each file's last good version across rescans.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use agon_referee::text;

use super::file::{self, Version};
use super::search::{Found, Stamp};
use super::{Agent, PluginFile, Roster};
use crate::{Engine, Error, Result};

/// Files load side by side, so that one which hangs does not hold up the others.
const MOST_LOADING: usize = 6;
/// A build often deletes a file and then makes it again. Its agents stay for this long.
const GRACE: Duration = Duration::from_millis(500);

pub(super) enum Message {
    /// Something in a folder may have changed.
    Hint,
    Loaded(PathBuf, Stamp, Result<Version, String>),
}

struct Tracked {
    found: Found,
    /// The state of the file that `problem` speaks of.
    judged: Option<Stamp>,
    /// Set while it loads; storing true abandons that.
    loading: Option<Arc<AtomicBool>>,
    missing_since: Option<Instant>,
    good: Option<(Version, Instant)>,
    versions: u32,
    problem: Option<String>,
}

pub(super) struct Scanner {
    engine: Engine,
    bundled: Arc<Vec<Agent>>,
    files: BTreeMap<PathBuf, Tracked>,
    pub sender: SyncSender<Message>,
    pub messages: Receiver<Message>,
    /// Whether the roster differs from the last one made.
    pub changed: bool,
}

impl Scanner {
    pub fn new(engine: &Engine) -> Result<Self> {
        let (sender, messages) = sync_channel(64);
        let bundled = Arc::new(file::bundled(engine)?);
        Ok(Self {
            engine: engine.clone(),
            bundled,
            files: BTreeMap::new(),
            sender,
            messages,
            changed: true,
        })
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.engine.options().plugin_folders
    }

    pub fn create_folders(&self) -> Result<()> {
        self.folders().iter().filter(|folder| !folder.exists()).try_for_each(|folder| {
            std::fs::create_dir_all(folder).map_err(|why| {
                Error::file(folder, format!("the plugin folder cannot be made: {why}"))
            })
        })
    }

    pub fn scan_and_wait(&mut self) {
        self.update(super::search::search(self.folders()).files);
        while self.is_loading()
            && let Ok(Message::Loaded(path, stamp, verdict)) = self.messages.recv()
        {
            self.accept(&path, stamp, verdict);
        }
    }

    pub fn is_loading(&self) -> bool {
        self.files.values().any(|file| file.loading.is_some())
    }

    pub fn has_missing_files(&self) -> bool {
        self.files.values().any(|file| file.missing_since.is_some())
    }

    /// Takes in what a search found, and starts loading whatever has changed.
    pub fn update(&mut self, mut found: BTreeMap<PathBuf, Found>) {
        let before = self.files.len();
        self.files.retain(|path, file| {
            let now = found.remove(path);
            if now.as_ref().is_none_or(|now| now.stamp != file.found.stamp) {
                file.loading.iter().for_each(|cancel| cancel.store(true, Relaxed));
            }
            let Some(now) = now else {
                return file.missing_since.get_or_insert_with(Instant::now).elapsed() < GRACE;
            };
            (file.found, file.missing_since) = (now, None);
            true
        });
        self.changed |= self.files.len() != before;
        self.files.extend(found.into_iter().map(|(path, found)| {
            let (judged, loading, missing_since, good, problem) = Default::default();
            (path, Tracked { found, judged, loading, missing_since, good, versions: 0, problem })
        }));
        self.start_loading();
    }

    pub fn accept(&mut self, path: &Path, stamp: Stamp, verdict: Result<Version, String>) {
        if let Some(file) = self.files.get_mut(path)
            && file.loading.take().is_some_and(|cancel| !cancel.load(Relaxed))
        {
            file.judged = Some(stamp);
            file.problem = verdict.as_ref().err().cloned();
            if let Ok(version) = verdict
                && file.good.as_ref().is_none_or(|(good, _)| good.hash != version.hash)
            {
                file.good = Some((version, Instant::now()));
                file.versions += 1;
            }
            self.changed = true;
        }
        self.start_loading();
    }

    fn start_loading(&mut self) {
        let busy = self.files.values().filter(|file| file.loading.is_some()).count();
        let waiting = self.files.iter_mut().filter(|(_, file)| {
            file.loading.is_none()
                && file.missing_since.is_none()
                && file.judged != Some(file.found.stamp)
        });
        for (path, file) in waiting.take(MOST_LOADING.saturating_sub(busy)) {
            let cancel = file.loading.insert(Arc::default()).clone();
            let (engine, bundled, sender) =
                (self.engine.clone(), self.bundled.clone(), self.sender.clone());
            let (path, kind, stamp) = (path.clone(), file.found.kind.clone(), file.found.stamp);
            let started =
                std::thread::Builder::new().name("plugin-load".to_owned()).spawn(move || {
                    let verdict = file::load(&engine, &bundled, &path, &kind, &cancel);
                    sender.send(Message::Loaded(path, stamp, verdict)).ok();
                });
            if let Err(error) = started {
                (file.loading, file.problem) =
                    (None, Some(format!("it cannot be checked: {error}")));
                self.changed = true;
            }
        }
    }

    pub fn roster(&mut self) -> Roster {
        self.changed = false;
        let mut roster = Roster::default();
        let shared_names = tally(self.files.values().map(|file| &file.found.relative));
        for (path, file) in
            self.files.iter().filter(|(_, it)| it.good.is_some() || it.problem.is_some())
        {
            let relative = &file.found.relative;
            let name = if shared_names[relative] > 1 { path } else { relative };
            let name = text::one_line(&name.to_string_lossy(), 4096);
            let version = file.good.as_ref().map(|(version, _)| version);
            let agents = version.iter().flat_map(|version| &version.agents);
            roster
                .agents
                .extend(agents.map(|agent| Agent { source: name.clone(), ..agent.clone() }));
            roster.files.push(PluginFile {
                path: path.clone(),
                name,
                version: file.versions,
                loaded_at: file.good.as_ref().map(|(_, at)| *at),
                problem: file.problem.clone(),
                notes: version.map(|version| version.notes.clone()).unwrap_or_default(),
            });
        }
        roster.agents.extend(self.bundled.iter().cloned());

        let key = |agent: &Agent| (agent.declared.game, agent.declared.name.clone());
        let uses = tally(roster.agents.iter().map(key));
        for agent in roster.agents.iter_mut().filter(|agent| uses[&key(agent)] > 1) {
            agent.id = agent.qualified_name();
        }
        roster
    }
}

impl Drop for Scanner {
    fn drop(&mut self) {
        let loading = self.files.values().filter_map(|file| file.loading.as_ref());
        loading.for_each(|cancel| cancel.store(true, Relaxed));
    }
}

fn tally<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}
