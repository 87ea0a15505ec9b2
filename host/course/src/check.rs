//! Says whether a hand-in is fit to enter: it is built and admitted by the teacher's own code, and
//! then played briefly under the course's settings.

use std::path::Path;

use agon_base::{Cancel, Error, RealPath, Result};
use agon_class::{Building, Entry, Progress, enter_one};
use agon_engine::Engine;
use agon_engine::roster::Roster;
use agon_league::{Attempts, is_attempt_at_a_file};
use agon_toolchain::is_compiled_source;
use agon_toolchain::wasm::target_asked_in;
use agon_workbench::check::{AgentVerdict, FileVerdict, check_agent};
use agon_workbench::open_project;

use crate::archive::has_extension;
use crate::course::Course;
use crate::pack::pack;
use crate::practice::Practice;

#[derive(Clone, Debug)]
pub struct Checked {
    pub verdict: FileVerdict,
    /// What its compilers said. `None` for a plugin that was checked as it is.
    pub build_log: Option<String>,
}

/// `path` is a zip, a folder or a file. A project's folder is packed first.
pub fn check(
    engine: &Engine,
    course: Option<&Course>,
    path: &Path,
    building: &Building,
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Checked> {
    let engine = &engine.for_own_hand_in();
    if !path.exists() || course.is_none() && is_checked_as_it_is(engine, path) {
        let verdict =
            agon_workbench::check::check(engine, &Roster::bundled(engine)?, path, cancel)?;
        return Ok(Checked { verdict, build_log: None });
    }
    let mut practice = match course {
        Some(course) => {
            let practice = Practice::scan(engine, Some(course), &[], cancel)?;
            // A missing map is the course's fault, and must not be taken for the hand-in's.
            practice.settings(&engine.catalog().latest(&course.config.game)?)?;
            practice
        }
        None => Practice::among(engine, None, &Roster::bundled(engine)?, cancel)?,
    };
    let mut verdict = FileVerdict { warnings: practice.problems.clone(), ..FileVerdict::default() };
    let entry = match enter(engine, course, path, building, cancel, on_progress) {
        Ok(entry) => entry,
        Err(Error::File { cause, .. }) => {
            verdict.problem = Some(cause);
            return Ok(Checked { verdict, build_log: Some(String::new()) });
        }
        Err(failure) => return Err(failure),
    };
    // A course's own folder may hold a game, and a hand-in to that course must hold more.
    let game = entry.tried.as_ref().and_then(|tried| tried.only_game());
    let is_game_meant = course.is_none() || engine.runtimes().plugin_name(path).is_some();
    if let Some(rules) = game.filter(|_| is_game_meant) {
        let build_log = Some(entry.student.build_log.clone());
        return Ok(Checked { verdict: FileVerdict::of_game(rules, cancel)?, build_log });
    }
    if course.is_none() {
        // The agent's game may have been found only now, and its opponents with it.
        practice.roster = Roster::bundled(engine)?.into();
    }
    verdict.problem.clone_from(&entry.student.not_entered);
    verdict.warnings.extend(entry.student.notes.iter().cloned());
    for agent in entry.entering().map(|candidate| candidate.agent.clone()) {
        let rules = &engine.catalog().latest(agent.declared.game)?;
        let opponents = practice.entrants_against(rules, agent.declared.role)?;
        let settings = practice.settings(rules)?;
        let mut tried = check_agent(engine, &practice.roster, agent, settings, opponents, cancel)?;
        if course.is_some_and(|course| course.config.attempts == Attempts::Disqualify) {
            disqualify_for_attempts(&mut tried);
        }
        verdict.agents.push(tried);
    }
    Ok(Checked { verdict, build_log: Some(entry.student.build_log.clone()) })
}

/// A plugin needs no build, and with no course every agent in it is of interest. Any other lone
/// file is tried as a library, which can say best what else it is.
fn is_checked_as_it_is(engine: &Engine, path: &Path) -> bool {
    let is_plugin = engine.runtimes().plugin_name(path).is_some();
    let may_hold_an_agent = has_extension(path, &["zip", "tar", "gz", "tgz", "txt"]);
    !path.is_dir() && (is_plugin || !may_hold_an_agent && !is_compiled_source(path))
}

fn enter(
    engine: &Engine,
    course: Option<&Course>,
    path: &Path,
    building: &Building,
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Entry> {
    let config = course.map(|course| &course.config);
    if !path.is_dir() || open_project(engine, path).is_err() {
        let whole = path.real_path().ok().filter(|whole| whole.is_dir());
        let path = whole.as_deref().unwrap_or(path);
        return enter_one(engine, path, config, building, cancel, on_progress);
    }
    let scratch = tempfile::tempdir().map_err(Error::host)?;
    let zip = scratch.path().join("hand-in.zip");
    pack(engine, path, &zip)?;
    // A course's own target comes before this.
    let building = Building { target: target_asked_in(path)?.unwrap_or_default(), ..*building };
    enter_one(engine, &zip, config, &building, cancel, on_progress)
}

fn disqualify_for_attempts(tried: &mut AgentVerdict) {
    let attempt = tried.warnings.iter().find(|warning| is_attempt_at_a_file(warning));
    let problem = attempt.map(|attempt| format!("the course disqualifies for this: {attempt}"));
    tried.problem = tried.problem.take().or(problem);
}
