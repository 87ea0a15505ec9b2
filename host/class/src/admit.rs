//! Starts every agent of every submission once in the sandbox, under the tournament's own settings.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use agon_base::{Cancel, LoadError, Result, pool, text};
use agon_engine::roster::Roster;
use agon_engine::teams::{TeamFile, assemble_among};
use agon_engine::{Agent, Engine, PluginVersion, Settings, load_file_alone};
use agon_league::Config;
use agon_referee::Rules;

use crate::work::{Piece, Progress, Work, gist};

/// Of one file. A student who exports more has not meant any of the rest to enter.
const MOST_AGENTS: usize = 64;

/// An agent that can play.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub agent: Agent,
    /// Within the submission: the file that has the agent, or its project's manifest.
    pub origin: String,
    /// Its plugin, which is there for as long as the student's [`Work`] is.
    pub path: PathBuf,
    /// Its place among the work's pieces.
    pub(crate) piece: usize,
}

impl Candidate {
    /// What tells it from the student's others.
    pub fn title(&self) -> String {
        format!("{} in {}", self.agent.declared.name, self.origin)
    }
}

/// Why a piece, or one agent in it, cannot play.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub piece: usize,
    pub reason: String,
    /// It loads, and may only be there to be imported.
    pub has_no_agent: bool,
}

/// One student's work, with what can play in it.
#[derive(Debug)]
pub struct Tried {
    pub work: Arc<Work>,
    /// For any game, in the order of the pieces and then of their exports.
    pub candidates: Vec<Candidate>,
    pub(crate) failures: Vec<Failure>,
    /// A game that came with it. No tournament plays that.
    pub(crate) game: Option<Arc<Rules>>,
}

/// A whole class, tried. It holds for as long as the game, the settings and the house stay the same.
#[derive(Debug)]
pub struct Admission {
    pub students: Vec<Arc<Tried>>,
    /// The bundled agents, and any others that the tournament names.
    pub roster: Roster,
}

impl Admission {
    /// With no `config`, each agent is tried under its own game's default settings.
    pub fn of(
        engine: &Engine,
        works: &[Arc<Work>],
        config: Option<&Config>,
        cancel: &Cancel,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Self> {
        let engine = &engine.for_class();
        let mut settings = None;
        if let Some(config) = config {
            engine.allow_loading_under(config.settings.iter());
            let rules = &engine.catalog().latest(&config.game)?;
            settings = Some(Settings::new(rules, config.settings.iter())?);
        }
        let roster = Roster::bundled(engine)?;
        let trial = Trial { engine, bundled: &roster.agents, settings };
        let try_one = |index: usize, stop: &Cancel| trial.of_work(&works[index], stop);
        let mut students = Vec::new();
        pool::in_order(engine.jobs(), works.len(), cancel, try_one, |tried| {
            students.push(Arc::new(tried));
            let (done, total) = (students.len(), works.len());
            on_progress(Progress::Counted { doing: "Checking", done, total });
            ControlFlow::Continue(())
        })?;
        Ok(Self { students, roster })
    }

    /// Adds the house's and the panel's agents that are not bundled, from the plugin folders or else
    /// from among the submissions. A submission that is the house's is nobody's entry.
    pub fn with_house(mut self, engine: &Engine, config: &Config, cancel: &Cancel) -> Result<Self> {
        let named = || config.house.iter().chain(&config.panel);
        if named().all(|name| self.roster.entrant(&config.game, name).is_ok()) {
            return Ok(self);
        }
        let bundled =
            std::mem::replace(&mut self.roster, Roster::scan_unless_cancelled(engine, cancel)?);
        for name in named().filter(|name| bundled.entrant(&config.game, name).is_err()) {
            let own_name = name.split('@').next().unwrap_or(name);
            let listed = self.roster.find(&config.game, own_name).ok().cloned();
            let is_meant = |tried: &Tried, candidate: &Candidate| match &listed {
                Some(agent) => agent.source.ends_with(&tried.file_of(candidate)),
                None => candidate.agent.declared.name == own_name,
            };
            let found = self.students.iter().enumerate().find_map(|(index, tried)| {
                let candidate =
                    tried.candidates.iter().find(|candidate| is_meant(tried, candidate))?;
                Some((index, tried.agent_of(candidate)))
            });
            if let Some((index, agent)) = found {
                self.students.remove(index);
                self.roster.agents.extend(listed.is_none().then_some(agent));
            }
        }
        Ok(self)
    }

    /// The game for which most students have an agent.
    pub fn usual_game(&self) -> Option<&'static str> {
        let mut students = BTreeMap::<&'static str, usize>::new();
        for first in self.students.iter().filter_map(|tried| tried.candidates.first()) {
            *students.entry(first.agent.declared.game).or_default() += 1;
        }
        students.into_iter().max_by_key(|(_, count)| *count).map(|(game, _)| game)
    }

    pub fn has_agent_for(&self, game: &str) -> bool {
        let mut candidates = self.students.iter().flat_map(|tried| &tried.candidates);
        candidates.any(|candidate| candidate.agent.declared.game == game)
    }

    /// Every agent of every submission, for a tournament that names its agents.
    pub fn into_roster(mut self) -> Roster {
        for tried in &self.students {
            for candidate in &tried.candidates {
                self.roster.agents.push(tried.agent_of(candidate));
            }
        }
        let key = |agent: &Agent| (agent.declared.game, agent.declared.name.clone());
        let keys: Vec<_> = self.roster.agents.iter().map(key).collect();
        for agent in &mut self.roster.agents {
            let own = key(agent);
            if keys.iter().filter(|&other| *other == own).count() > 1 {
                agent.id = agent.qualified_name();
            }
        }
        self.roster
    }
}

impl Tried {
    /// The game that it is, if it holds one and nothing that was meant as an agent.
    pub fn only_game(&self) -> Option<&Arc<Rules>> {
        let has_no_agent = self.failures.iter().all(|failure| failure.has_no_agent);
        self.game.as_ref().filter(|_| has_no_agent && self.candidates.is_empty())
    }

    /// As a roster would list it.
    fn agent_of(&self, candidate: &Candidate) -> Agent {
        let mut agent = candidate.agent.clone();
        agent.source = self.file_of(candidate);
        agent
    }

    /// Its path within the download.
    pub(crate) fn file_of(&self, candidate: &Candidate) -> String {
        let submission = &self.work.student.submission;
        if submission.rsplit('/').next() == Some(&candidate.origin) {
            return submission.clone();
        }
        format!("{submission}/{}", candidate.origin)
    }
}

struct Trial<'a> {
    engine: &'a Engine,
    bundled: &'a [Agent],
    settings: Option<Settings>,
}

impl Trial<'_> {
    fn of_work(&self, work: &Arc<Work>, cancel: &Cancel) -> Result<Tried> {
        let mut tried =
            Tried { work: work.clone(), candidates: Vec::new(), failures: Vec::new(), game: None };
        let mut teams = Vec::new();
        // It stops the class only if the student has nothing else, since it may be a mere script.
        let mut unconfined = None;
        for (piece, Piece { part, plugins }) in work.pieces.iter().enumerate() {
            let mut fail =
                |reason, has_no_agent| tried.failures.push(Failure { piece, reason, has_no_agent });
            if let Err(errors) = plugins {
                fail(format!("it did not build: {}", gist(errors)), false);
            }
            for path in plugins.iter().flatten() {
                let agents = match load_file_alone(self.engine, self.bundled, path, cancel) {
                    Ok((_, PluginVersion { game: Some(game), .. })) => {
                        fail(format!("it is the game {}, and no agent", game.info.name), true);
                        tried.game = Some(game);
                        continue;
                    }
                    Ok((_, version)) => {
                        let of_file = version.teams.into_iter().take(MOST_AGENTS);
                        teams.extend(of_file.map(|team| (team, piece, path)));
                        version.agents
                    }
                    Err(refusal @ LoadError::Unconfined(_)) => {
                        fail("it cannot be confined on this system".to_owned(), false);
                        unconfined = Some(refusal);
                        continue;
                    }
                    Err(error) => {
                        let has_no_agent =
                            self.engine.runtimes().for_file(path).found_no_agent(&error);
                        fail(own_reason(error, work)?, has_no_agent);
                        continue;
                    }
                };
                for agent in agents.into_iter().take(MOST_AGENTS) {
                    match self.start(&agent, cancel) {
                        Ok(()) => {
                            let (origin, path) = (text::of_path(&part.origin), path.clone());
                            tried.candidates.push(Candidate { agent, origin, path, piece });
                        }
                        Err(error) => {
                            let why = own_reason(error, work)?;
                            fail(format!("{} cannot start: {why}", agent.declared.name), false);
                        }
                    }
                }
            }
        }
        for (team, piece, path) in teams {
            match self.team_of(&team, &tried.candidates) {
                Ok(agent) => {
                    let origin = text::of_path(&work.pieces[piece].part.origin);
                    tried.candidates.push(Candidate { agent, origin, path: path.clone(), piece });
                }
                Err(error) => {
                    let reason =
                        format!("the team {} cannot play: {}", team.name, own_reason(error, work)?);
                    tried.failures.push(Failure { piece, reason, has_no_agent: false });
                }
            }
        }
        match unconfined.filter(|_| tried.candidates.is_empty()) {
            Some(refusal) => Err(refusal.at(work.student.submission.as_ref())),
            None => Ok(tried),
        }
    }

    /// Its members must be the student's own, and have each been started already.
    fn team_of(&self, team: &TeamFile, own: &[Candidate]) -> Result<Agent, LoadError> {
        let lone = own.iter().filter(|candidate| !candidate.agent.is_team()).map(|candidate| {
            let mut agent = candidate.agent.clone();
            agent.source.clone_from(&candidate.origin);
            agent
        });
        let lone: Vec<Agent> = lone.collect();
        let team = assemble_among(team, self.engine.catalog(), &lone.iter().collect::<Vec<_>>())?;
        if let Some(Settings { rules, values, .. }) = &self.settings
            && rules.info.name == team.declared.game
        {
            rules.check_team_size(values, team.members.len()).map_err(LoadError::Rejected)?;
        }
        Ok(team)
    }

    fn start(&self, agent: &Agent, cancel: &Cancel) -> Result<(), LoadError> {
        let game = agent.declared.game;
        let settings = match self.settings.as_ref().filter(|own| own.rules.info.name == game) {
            Some(settings) => settings.clone(),
            None => {
                let rules = &self.engine.find_game_named(game)?;
                Settings::new(rules, [])?
            }
        };
        agent.enter([])?.try_out(self.engine, &settings, cancel).map(drop)
    }
}

/// The student's reason. Any other failure stops the class.
fn own_reason(error: LoadError, work: &Work) -> Result<String> {
    match error {
        LoadError::Rejected(reason) => Ok(reason),
        failure => Err(failure.at(work.student.submission.as_ref())),
    }
}
