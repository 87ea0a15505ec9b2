//! Says whether a file is fit to enter, and why not.

mod trial;

use std::env::consts::DLL_SUFFIX;
use std::path::Path;

use agon_base::{Cancel, LoadError, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Engine, Settings, load_file};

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
        let tried = match agent.enter([])?.try_out(engine, &Settings::new(rules, [])?, cancel) {
            Ok(report) => Ok(report),
            Err(LoadError::Rejected(problem)) => Err(problem),
            Err(failure) => return Err(failure.at(path)),
        };
        let warnings =
            tried.iter().flat_map(|report| &report.warnings).map(|it| text::one_line(it, 400));
        let mut warnings: Vec<_> = warnings.filter(|it| !verdict.warnings.contains(it)).collect();
        let trial = tried.is_ok().then(|| Trial::run(engine, bundled, rules, &agent, cancel));
        let trial = trial.transpose()?;
        warnings.extend(trial.iter().flat_map(|trial| trial.complaints(rules.info.turn_name)));
        let fault = trial.as_ref().and_then(|trial| trial.fault.as_ref());
        let problem = tried.err().or(fault.map(|it| format!("{}: {}", it.kind, it.message)));
        verdict.agents.push(AgentVerdict { agent, problem, warnings, trial });
    }
    if engine.runtimes().plugin_name(path).is_none() {
        verdict
            .warnings
            .push(format!("a plugin folder lists it only if its name ends in {DLL_SUFFIX}"));
    }
    Ok(verdict)
}
