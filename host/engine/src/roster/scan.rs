//! Keeps track of each file's last good version across rescans.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use agon_base::{Cancel, Error, FileStamp, LoadError, Result, catch_panic, text};

use super::search::{Found, Search, search};
use super::{PluginFile, Roster};
use crate::load::bundled_agents;
use crate::{Agent, Engine, PluginVersion, Wake, load_file};

/// Files load side by side, so that one which hangs does not hold up the others.
const MOST_LOADING: usize = 6;
/// A build often deletes a file and then makes it again. Its agents stay for this long.
const GRACE: Duration = Duration::from_millis(500);
/// A file that the machine failed to load is tried again after this long.
const RETRY_AFTER: Duration = Duration::from_secs(2);

impl Roster {
    /// Scans the folders once, and waits for every file's verdict. It fails if the machine does,
    /// since a file that was not judged must not be taken for a bad one.
    pub fn scan(engine: &Engine) -> Result<Self> {
        let mut scanner = Scanner::new(engine, Arc::new(|| {}))?;
        scanner.create_folders()?;
        scanner.update(scanner.search().files);
        while scanner.is_loading() {
            let verdict = scanner.verdicts.recv().map_err(Error::host)?;
            scanner.accept(verdict);
        }
        for (path, file) in &scanner.files {
            if let Some(failure @ LoadError::Host(_)) = &file.problem {
                return Err(failure.clone().at(path));
            }
        }
        Ok(scanner.roster())
    }
}

/// What loading a file in one state came to.
struct Verdict {
    path: PathBuf,
    stamp: FileStamp,
    loaded: Result<PluginVersion, LoadError>,
}

struct TrackedFile {
    found: Found,
    /// The state of the file that `problem` speaks of, and when that was found.
    judged: Option<(FileStamp, Instant)>,
    /// Set while it loads.
    loading: Option<Cancel>,
    missing_since: Option<Instant>,
    good: Option<(PluginVersion, Instant)>,
    versions: u32,
    problem: Option<LoadError>,
}

impl TrackedFile {
    fn new(found: Found) -> Self {
        Self {
            found,
            judged: None,
            loading: None,
            missing_since: None,
            good: None,
            versions: 0,
            problem: None,
        }
    }

    fn needs_loading(&self) -> bool {
        let is_judged = self.judged.is_some_and(|(stamp, at)| {
            let is_machines_failure = matches!(self.problem, Some(LoadError::Host(_)));
            stamp == self.found.stamp && !(is_machines_failure && at.elapsed() > RETRY_AFTER)
        });
        self.loading.is_none() && self.missing_since.is_none() && !is_judged
    }
}

pub(super) struct Scanner {
    engine: Engine,
    bundled: Arc<Vec<Agent>>,
    files: BTreeMap<PathBuf, TrackedFile>,
    sender: SyncSender<Verdict>,
    verdicts: Receiver<Verdict>,
    on_verdict: Wake,
    /// Whether the roster differs from the last one made.
    pub changed: bool,
}

impl Scanner {
    pub fn new(engine: &Engine, on_verdict: Wake) -> Result<Self> {
        let (sender, verdicts) = sync_channel(64);
        Ok(Self {
            engine: engine.clone(),
            bundled: Arc::new(bundled_agents(engine)?),
            files: BTreeMap::new(),
            sender,
            verdicts,
            on_verdict,
            changed: true,
        })
    }

    fn folders(&self) -> &[PathBuf] {
        &self.engine.options().plugin_folders
    }

    pub fn search(&self) -> Search {
        search(self.engine.runtimes(), self.folders())
    }

    pub fn create_folders(&self) -> Result<()> {
        self.folders().iter().filter(|folder| !folder.exists()).try_for_each(|folder| {
            std::fs::create_dir_all(folder).map_err(|why| {
                Error::file(folder, format!("the plugin folder cannot be made: {why}"))
            })
        })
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
                file.loading.iter().for_each(Cancel::cancel);
            }
            let Some(now) = now else {
                return file.missing_since.get_or_insert_with(Instant::now).elapsed() < GRACE;
            };
            (file.found, file.missing_since) = (now, None);
            true
        });
        self.changed |= self.files.len() != before;
        self.files.extend(found.into_iter().map(|(path, found)| (path, TrackedFile::new(found))));
        self.start_loading();
    }

    /// Takes in the files that have finished loading.
    pub fn accept_verdicts(&mut self) {
        while let Ok(verdict) = self.verdicts.try_recv() {
            self.accept(verdict);
        }
    }

    fn accept(&mut self, Verdict { path, stamp, loaded }: Verdict) {
        if let Some(file) = self.files.get_mut(&path)
            && file.loading.take().is_some_and(|cancel| !cancel.is_cancelled())
        {
            log_verdict(&path, &loaded);
            file.judged = Some((stamp, Instant::now()));
            file.problem = loaded.as_ref().err().cloned();
            if let Ok(version) = loaded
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
        let waiting = self.files.iter_mut().filter(|(_, file)| file.needs_loading());
        for (path, file) in waiting.take(MOST_LOADING.saturating_sub(busy)) {
            let cancel = file.loading.insert(Cancel::default()).clone();
            let (engine, bundled) = (self.engine.clone(), self.bundled.clone());
            let (sender, on_verdict) = (self.sender.clone(), self.on_verdict.clone());
            let (path, stamp) = (path.clone(), file.found.stamp);
            let load = move || {
                let loaded = catch_panic(|| Ok(load_file(&engine, &bundled, &path, &cancel)));
                let loaded = loaded.map_err(LoadError::from).flatten().map(|(_, version)| version);
                if sender.send(Verdict { path, stamp, loaded }).is_ok() {
                    on_verdict();
                }
            };
            let thread = std::thread::Builder::new().name("plugin-load".to_owned());
            if let Err(error) = thread.spawn(load) {
                file.loading = None;
                file.problem = Some(LoadError::Host(format!("it cannot be checked: {error}")));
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
                problem: file.problem.as_ref().map(LoadError::to_string),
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
        loading.for_each(Cancel::cancel);
    }
}

fn log_verdict(path: &Path, loaded: &Result<PluginVersion, LoadError>) {
    match loaded {
        Ok(version) => tracing::debug!(?path, version.hash, "loaded"),
        Err(why @ LoadError::Host(_)) => tracing::warn!(?path, "not checked: {why}"),
        Err(why) => tracing::info!(?path, "rejected: {why}"),
    }
}

fn tally<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}
