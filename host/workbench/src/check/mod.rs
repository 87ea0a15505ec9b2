//! Says whether a file is fit to enter, and why not.

mod trial;

use std::env::consts::DLL_SUFFIX;
use std::path::Path;

use agon_base::{Cancel, LoadError, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Engine, Entrant, Settings, load_file};

pub use trial::Trial;

#[derive(Clone, Debug, Default)]
pub struct FileVerdict {
    /// Why the file as a whole cannot be used.
    pub problem: Option<String>,
    pub warnings: Vec<String>,
    pub agents: Vec<AgentVerdict>,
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
    let mut verdict = FileVerdict { warnings: version.notes, ..FileVerdict::default() };
    for agent in version.agents {
        let rules = engine.catalog().latest(agent.declared.game)?;
        let settings = Settings::new(rules, [])?;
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
