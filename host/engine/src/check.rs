//! Says whether a file is fit to enter, and why not.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use agon_referee::{registry, text};

use crate::roster::{Agent, FileKind, Roster, load_file};
use crate::{Engine, Result};

#[derive(Clone, Debug, Default)]
pub struct Verdict {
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
}

impl Verdict {
    pub fn is_fit(&self) -> bool {
        self.problem.is_none() && self.agents.iter().all(|agent| agent.problem.is_none())
    }
}

/// Loads the file and builds each of its agents, in the sandbox. `bundled` plays data files.
pub fn check(
    engine: &Engine,
    bundled: &Roster,
    path: &Path,
    cancel: &AtomicBool,
) -> Result<Verdict> {
    let kind = FileKind::of(path);
    let loaded = load_file(
        engine,
        &bundled.agents,
        path,
        kind.as_ref().unwrap_or(&FileKind::Library),
        cancel,
    );
    let version = match loaded {
        Ok(version) => version,
        Err(problem) => return Ok(Verdict { problem: Some(problem), ..Verdict::default() }),
    };
    let mut verdict = Verdict { warnings: version.notes, ..Verdict::default() };
    for agent in version.agents {
        let tried = agent.enter([])?.try_out(engine, registry::find(agent.declared.game)?, cancel);
        let warnings =
            tried.iter().flat_map(|report| &report.warnings).map(|it| text::one_line(it, 400));
        let warnings = warnings.filter(|warning| !verdict.warnings.contains(warning)).collect();
        verdict.agents.push(AgentVerdict { agent, problem: tried.err(), warnings });
    }
    if kind.is_none() {
        verdict.warnings.push("a plugin folder lists it only if its name ends in .so".to_owned());
    }
    Ok(verdict)
}
