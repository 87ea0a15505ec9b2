//! Says whether a file is fit to enter, and why not.

mod game;
mod trial;

use std::env::consts::DLL_SUFFIX;
use std::path::Path;
use std::sync::Arc;

use agon_base::{Cancel, Error, LoadError, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Engine, Entrant, Settings, load_file};
use agon_referee::Rules;

pub use game::GameTrial;
pub use trial::Trial;

#[derive(Clone, Debug, Default)]
pub struct FileVerdict {
    /// Why the file as a whole cannot be used.
    pub problem: Option<String>,
    pub warnings: Vec<String>,
    pub agents: Vec<AgentVerdict>,
    /// A game's file has this, and no agents.
    pub game: Option<GameTrial>,
}

#[derive(Clone, Debug)]
pub struct AgentVerdict {
    pub agent: Agent,
    pub problem: Option<String>,
    pub warnings: Vec<String>,
    /// `None` if it could not be built.
    pub trial: Option<Trial>,
}

impl FileVerdict {
    pub fn of_game(rules: &Arc<Rules>, cancel: &Cancel) -> Result<Self> {
        let trial = GameTrial::run(rules, cancel)?;
        Ok(Self { problem: trial.problem.clone(), game: Some(trial), ..Self::default() })
    }

    pub fn is_fit(&self) -> bool {
        self.problem.is_none() && self.agents.iter().all(|agent| agent.problem.is_none())
    }
}

/// Loads the file and briefly plays each of its agents, in the sandbox. `bundled` provides the
/// opponents, and plays data files.
pub fn check(
    engine: &Engine,
    bundled: &Roster,
    path: &Path,
    cancel: &Cancel,
) -> Result<FileVerdict> {
    let version = match load_file(engine, &bundled.agents, path, cancel) {
        Ok((_, version)) => version,
        Err(LoadError::Rejected(problem)) => {
            return Ok(FileVerdict { problem: Some(problem), ..FileVerdict::default() });
        }
        Err(failure) => return Err(failure.at(path)),
    };
    let of_game = version.game.map(|rules| FileVerdict::of_game(&rules, cancel)).transpose()?;
    let mut verdict = FileVerdict { warnings: version.notes, ..of_game.unwrap_or_default() };
    for agent in version.agents {
        let rules = match engine.find_game_named(agent.declared.game) {
            Ok(rules) => rules,
            Err(Error::Invalid(why)) => {
                let problem = Some(why);
                verdict.agents.push(AgentVerdict { agent, problem, warnings: vec![], trial: None });
                continue;
            }
            Err(failure) => return Err(failure),
        };
        let settings = Settings::new(&rules, [])?;
        // A game that has only now been found has its opponents only now.
        let with_game = rules.package.as_ref().map(|_| Roster::bundled(engine)).transpose()?;
        let bundled = with_game.as_ref().unwrap_or(bundled);
        let mut tried = check_agent(engine, bundled, agent, settings, Vec::new(), cancel)?;
        tried.warnings.retain(|warning| !verdict.warnings.contains(warning));
        verdict.agents.push(tried);
    }
    if engine.runtimes().plugin_name(path).is_none() {
        verdict
            .warnings
            .push(format!("a plugin folder lists it only if its name ends in {DLL_SUFFIX}"));
    }
    Ok(verdict)
}

/// Starts one agent under these settings, and briefly plays it. With no opponents, it meets the
/// usual bundled ones.
pub fn check_agent(
    engine: &Engine,
    roster: &Roster,
    agent: Agent,
    settings: Settings,
    opponents: Vec<Entrant>,
    cancel: &Cancel,
) -> Result<AgentVerdict> {
    let report = match agent.enter([])?.try_out(engine, &settings, cancel) {
        Ok(report) => report,
        Err(LoadError::Rejected(why)) => {
            return Ok(AgentVerdict { agent, problem: Some(why), warnings: vec![], trial: None });
        }
        Err(failure) => return Err(failure.at(agent.source.as_ref())),
    };
    let turn_name = settings.rules.info.turn_name;
    let trial = Trial::run(engine, roster, settings, &agent, opponents, cancel)?;
    let at_start = report.warnings.iter().map(|warning| text::one_line(warning, 400));
    let warnings = at_start.chain(trial.complaints(turn_name)).collect();
    let problem = trial.fault.as_ref().map(|fault| format!("{}: {}", fault.kind, fault.message));
    Ok(AgentVerdict { agent, problem, warnings, trial: Some(trial) })
}
