//! Keeps track of each file's last good version across rescans.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use agon_base::{Cancel, Error, LoadError, Result, catch_panic, text};

use super::games;
use super::search::{Found, Search, Stamp, search};
use super::verdicts::Verdicts;
use super::{PluginFile, Roster};
use crate::load::{bundled_agents, for_each_game, installed_game};
use crate::load_limits::LoadLimits;
use crate::{Agent, BUNDLED, Engine, PluginVersion, Wake, load_file_alone, teams};

/// Files load side by side, so that one which hangs does not hold up the others.
const MOST_LOADING: usize = 6;
/// A build often deletes a file and then makes it again. Its agents stay for this long.
const GRACE: Duration = Duration::from_millis(500);
/// A file that the machine failed to load is tried again after this long.
const RETRY_AFTER: Duration = Duration::from_secs(2);
const NOTICE_CANCEL_WITHIN: Duration = Duration::from_millis(50);

impl Roster {
    /// Scans the folders once, and waits for every file's verdict. It fails if the machine does,
    /// since a file that was not judged must not be taken for a bad one.
    pub fn scan(engine: &Engine) -> Result<Self> {
        Self::scan_unless_cancelled(engine, &Cancel::never())
    }

    pub fn scan_unless_cancelled(engine: &Engine, cancel: &Cancel) -> Result<Self> {
        let mut scanner = Scanner::new(engine, Arc::new(|| {}))?;
        scanner.check_folders()?;
        let mut verdicts = Verdicts::read(engine);
        let Search { files, failure, .. } = scanner.search();
        failure.map_or(Ok(()), Err)?;
        for (path, found) in files {
            let mut file = TrackedFile::new(found);
            let stamp = file.found.stamp;
            if let Some(loaded) = verdicts.recall(engine, &scanner.bundled, &path, stamp) {
                file.judge((stamp, engine.load_limits()), loaded);
            }
            scanner.files.insert(path, file);
        }
        scanner.start_loading();
        while scanner.is_loading() && !cancel.is_cancelled() {
            if let Ok(verdict) = scanner.verdicts.recv_timeout(NOTICE_CANCEL_WITHIN) {
                verdicts.remember(engine, &verdict.path, verdict.basis, &verdict.loaded);
                scanner.accept(verdict);
            }
        }
        verdicts.write(engine, scanner.files.keys());
        cancel.check()?;
        for (path, file) in &scanner.files {
            if let Some(failure @ LoadError::Host(_)) = &file.problem {
                return Err(failure.clone().at(path));
            }
        }
        Ok(scanner.roster())
    }
}

/// The state of a file, and the limits that it was loaded under.
type Basis = (Stamp, LoadLimits);

/// What loading a file in one state came to.
struct Verdict {
    path: PathBuf,
    basis: Basis,
    loaded: Result<PluginVersion, LoadError>,
}

struct TrackedFile {
    found: Found,
    /// What `problem` speaks of, and when that was found.
    judged: Option<(Basis, Instant)>,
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

    /// A file that did not load is tried again under higher limits, and soon if it was the
    /// machine that failed, or consent that was lacking.
    fn needs_loading(&self, limits: LoadLimits, has_consent: bool) -> bool {
        let is_judged = self.judged.is_some_and(|((stamp, judged_under), at)| {
            let may_do_better = match self.problem {
                Some(LoadError::Host(_) | LoadError::Missing(_)) => at.elapsed() > RETRY_AFTER,
                Some(LoadError::Unconfined(_)) => has_consent,
                Some(_) => !limits.is_within(judged_under),
                None => false,
            };
            stamp == self.found.stamp && !may_do_better
        });
        self.loading.is_none() && self.missing_since.is_none() && !is_judged
    }

    fn judge(&mut self, basis: Basis, loaded: Result<PluginVersion, LoadError>) {
        self.judged = Some((basis, Instant::now()));
        self.problem = loaded.as_ref().err().cloned();
        if let Ok(version) = loaded
            && self.good.as_ref().is_none_or(|(good, _)| good.hash != version.hash)
        {
            self.good = Some((version, Instant::now()));
            self.versions += 1;
        }
    }
}

pub(super) struct Scanner {
    engine: Engine,
    bundled: Arc<Vec<Agent>>,
    files: BTreeMap<PathBuf, TrackedFile>,
    sender: SyncSender<Verdict>,
    verdicts: Receiver<Verdict>,
    on_verdict: Wake,
    has_consent: bool,
    /// The catalog's count, as the last roster had it.
    games_chosen: u64,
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
            has_consent: engine.has_consent(),
            games_chosen: 0,
            changed: true,
        })
    }

    fn folders(&self) -> &[PathBuf] {
        &self.engine.options().plugin_folders
    }

    pub fn search(&self) -> Search {
        search(&self.engine, self.folders())
    }

    /// Makes the home's own plugin folder if it is in use. Any other must be there.
    pub fn check_folders(&self) -> Result<()> {
        for folder in self.folders().iter().filter(|folder| !folder.exists()) {
            if *folder != self.engine.options().default_plugin_folder() {
                return Err(Error::file(folder, "there is no such plugin folder"));
            }
            std::fs::create_dir_all(folder).map_err(|why| {
                Error::file(folder, format!("the plugin folder cannot be made: {why}"))
            })?;
        }
        Ok(())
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

    /// Loads what waited for consent, or drops what had it.
    pub fn follow_consent(&mut self) {
        if self.has_consent == self.engine.has_consent() {
            return;
        }
        self.has_consent ^= true;
        self.changed = true;
        if !self.has_consent {
            for file in self.files.values_mut() {
                file.loading.iter().for_each(Cancel::cancel);
                (file.judged, file.good, file.versions) = (None, None, 0);
            }
        }
        self.start_loading();
    }

    /// Notices a game that was found elsewhere, which needs its bundled agents.
    pub fn follow_catalog(&mut self) {
        let now = self.engine.catalog().times_chosen();
        self.changed |= std::mem::replace(&mut self.games_chosen, now) != now;
    }

    /// Finds the installed games that the files' agents play, so that a window can offer them.
    pub fn find_agents_games(&mut self, tried: &mut BTreeSet<&'static str>) {
        let versions = self.files.values().filter_map(|file| file.good.as_ref());
        for agent in versions.flat_map(|(version, _)| &version.agents) {
            let game = agent.declared.game;
            if tried.insert(game) && self.engine.catalog().latest(game).is_err() {
                let failure = installed_game(&self.engine, game).and_then(Result::err);
                failure.inspect(|why| tracing::info!("an agent's game is missing: {why}"));
            }
        }
    }

    /// Takes in the files that have finished loading.
    pub fn accept_verdicts(&mut self) {
        while let Ok(verdict) = self.verdicts.try_recv() {
            self.accept(verdict);
        }
    }

    fn accept(&mut self, Verdict { path, basis, loaded }: Verdict) {
        if let Some(file) = self.files.get_mut(&path)
            && file.loading.take().is_some_and(|cancel| !cancel.is_cancelled())
        {
            log_verdict(&path, &loaded);
            file.judge(basis, loaded);
            self.changed = true;
        }
        self.start_loading();
    }

    fn start_loading(&mut self) {
        let busy = self.files.values().filter(|file| file.loading.is_some()).count();
        let limits = self.engine.load_limits();
        let waiting =
            self.files.iter_mut().filter(|(_, file)| file.needs_loading(limits, self.has_consent));
        for (path, file) in waiting.take(MOST_LOADING.saturating_sub(busy)) {
            let cancel = file.loading.insert(Cancel::default()).clone();
            let (engine, bundled) = (self.engine.clone(), self.bundled.clone());
            let (sender, on_verdict) = (self.sender.clone(), self.on_verdict.clone());
            let (path, basis) = (path.clone(), (file.found.stamp, limits));
            let load = move || {
                let loaded = catch_panic(|| Ok(load_file_alone(&engine, &bundled, &path, &cancel)));
                let loaded = loaded.map_err(LoadError::from).flatten().map(|(_, version)| version);
                if sender.send(Verdict { path, basis, loaded }).is_ok() {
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

    /// The files that are there for an agent's sake, and need no verdict of their own.
    fn helpers(&self) -> BTreeSet<&PathBuf> {
        let has_no_agent = |path: &Path, file: &TrackedFile| {
            let runtime = self.engine.runtimes().for_file(path);
            file.problem.as_ref().is_some_and(|why| runtime.found_no_agent(why))
        };
        let mut helpers = BTreeSet::new();
        // The subfolders that hold an agent, sound or not.
        let mut projects = BTreeSet::new();
        for (path, file) in self.files.iter().filter(|(path, file)| !has_no_agent(path, file)) {
            if file.found.relative.iter().count() > 1 {
                projects.extend(path.parent());
            }
            for companion in &file.found.companions {
                let Some((companion, module)) = self.files.get_key_value(companion) else {
                    continue;
                };
                // An error in a module shows in the agent that imports it, if it matters there.
                let is_mutual = module.found.companions.contains(path);
                if module.good.is_none() && (!is_mutual || file.good.is_some()) {
                    helpers.insert(companion);
                }
            }
        }
        for (path, file) in &self.files {
            if file.good.is_none()
                && has_no_agent(path, file)
                && path.ancestors().any(|folder| projects.contains(folder))
                && self.engine.runtimes().for_file(path).companions(path).is_some()
            {
                helpers.insert(path);
            }
        }
        helpers
    }

    pub fn roster(&mut self) -> Roster {
        self.changed = false;
        let mut roster = Roster { engine: Some(self.engine.clone()), ..Roster::default() };
        roster.has_consent = self.has_consent;
        let helpers = self.helpers();
        let shared_names = tally(self.files.values().map(|file| &file.found.relative));
        let mut found_games = Vec::new();
        let mut names_in_use = BTreeSet::from([BUNDLED.to_owned()]);
        for (path, file) in
            self.files.iter().filter(|(_, file)| file.judged.is_some() || file.problem.is_some())
        {
            if let Some(why @ (LoadError::Missing(_) | LoadError::Unconfined(_))) = &file.problem {
                roster.unjudged.get_or_insert_with(|| (path.clone(), why.clone()));
            }
            if helpers.contains(path) {
                continue;
            }
            let relative = &file.found.relative;
            let shown = text::of_path(if shared_names[relative] > 1 { path } else { relative });
            // Names that differ only in what cannot be shown must still pick one file each.
            let (mut name, mut copies) = (shown.clone(), 1);
            while !names_in_use.insert(name.clone()) {
                copies += 1;
                name = format!("{shown}#{copies}");
            }
            let version = file.good.as_ref().map(|(version, _)| version);
            let game = version.and_then(|version| version.game.as_ref());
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
                needs_consent: matches!(file.problem, Some(LoadError::Unconfined(_))),
                notes: version.map(|version| version.notes.clone()).unwrap_or_default(),
                game: game.map(|rules| rules.info.name),
            });
            found_games.extend(game.map(|rules| (roster.files.len() - 1, rules.clone())));
        }
        games::offer(self.engine.catalog(), &mut roster, found_games);
        roster.agents.extend(for_each_game(self.engine.catalog(), &self.bundled));
        qualify_namesakes(&mut roster.agents);
        self.add_teams(&mut roster);
        qualify_namesakes(&mut roster.agents);
        roster
    }

    /// Each member is the agent of that name whose file is nearest to the team's.
    fn add_teams(&self, roster: &mut Roster) {
        let paths: BTreeMap<String, PathBuf> =
            roster.files.iter().map(|file| (file.name.clone(), file.path.clone())).collect();
        let mut teams = Vec::new();
        for file in &mut roster.files {
            let Some((version, _)) = &self.files[&file.path].good else { continue };
            for team in &version.teams {
                let nearness = |agent: &&Agent| {
                    let pairs = paths.get(&agent.source)?.components().zip(file.path.components());
                    Some(pairs.take_while(|(theirs, own)| theirs == own).count())
                };
                let mut agents: Vec<&Agent> =
                    roster.agents.iter().filter(|agent| !agent.is_team()).collect();
                agents.sort_by_cached_key(|agent| std::cmp::Reverse(nearness(agent)));
                match teams::assemble_among(team, self.engine.catalog(), &agents) {
                    Ok(team) => teams.push(Agent { source: file.name.clone(), ..team }),
                    // The member may be in one of those files.
                    Err(_) if self.is_loading() => {}
                    Err(why) if version.agents.is_empty() => {
                        (file.version, file.loaded_at) = (0, None);
                        file.problem.get_or_insert(why.to_string());
                    }
                    Err(why) => {
                        file.notes.push(format!("the team {} cannot play: {why}", team.name))
                    }
                }
            }
        }
        let first_bundled = roster.agents.iter().take_while(|agent| !agent.is_bundled()).count();
        roster.agents.splice(first_bundled..first_bundled, teams);
    }
}

fn qualify_namesakes(agents: &mut [Agent]) {
    let key = |agent: &Agent| (agent.declared.game, agent.declared.name.clone());
    let uses = tally(agents.iter().map(key));
    for agent in agents.iter_mut().filter(|agent| uses[&key(agent)] > 1) {
        agent.id = agent.qualified_name();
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
