//! Agents that are named by where they are: a file anywhere, or a project's folder.

use std::path::{Path, PathBuf, is_separator};

use agon_base::{Cancel, Error, LoadError, RealPath, Result, text};

use crate::roster::plugin_files;
use crate::teams::TEAM;
use crate::{Agent, BUNDLED, Engine, load_file, plugins_directly_in};

/// Reads `PATH` or `PATH:NAME`. `None` means that the text is not a path. The bundled agents among
/// `others` play data files.
pub(crate) fn agent_at(
    engine: &Engine,
    others: &[Agent],
    game: &str,
    typed: &str,
) -> Option<Result<Agent>> {
    let exists = |path: &str| Path::new(path).exists() && path != BUNDLED;
    let (path, name) = match typed.rsplit_once(':') {
        _ if exists(typed) => (typed, None),
        Some((path, name)) if exists(path) => (path, Some(name)),
        None if typed.contains(is_separator) => (typed, None),
        // Its colon is that of a drive.
        _ if cfg!(windows) && Path::new(typed).is_absolute() => (typed, None),
        _ => return None,
    };
    Some(agent_in(engine, others, game, path.as_ref(), name).map(|agent| Agent {
        id: text::one_line(typed, 200),
        source: text::one_line(path, 200),
        ..agent
    }))
}

fn agent_in(
    engine: &Engine,
    others: &[Agent],
    game: &str,
    path: &Path,
    name: Option<&str>,
) -> Result<Agent> {
    // A robot's file has its name.
    let is_named = |file: &PathBuf| {
        engine.runtimes().for_file(file).lives_in_subfolders()
            && name.is_some_and(|name| file.file_stem().is_some_and(|stem| stem == name))
    };
    let named = name.and_then(|_| plugins_of_project(engine, path).into_iter().find(is_named));
    let file = named.map_or_else(|| agent_file(engine, others, path, &Cancel::never()), Ok)?;
    let loaded = load_file(engine, others, &file, &Cancel::never());
    let mut agents = loaded.map_err(|why| why.at(&file))?.1.agents;
    agents.retain(|agent| agent.declared.game == game);
    let names: Vec<_> = agents.iter().map(|agent| agent.declared.name.as_str()).collect();
    let teams: Vec<_> = agents.iter().filter(|agent| agent.is_team()).collect();
    if let (None, [team]) = (name, &teams[..]) {
        return Ok((*team).clone());
    }
    let problem = match (name, &agents[..]) {
        (_, []) => format!("it has no agent for {game}"),
        (None, [only]) => return Ok(only.clone()),
        (None, _) => format!("it has several agents; add one of :{}", names.join(", :")),
        (Some(name), _) => match names.iter().position(|own| *own == name) {
            Some(index) => return Ok(agents[index].clone()),
            None => text::unknown("agent", name, names),
        },
    };
    Err(Error::file(&file, problem))
}

/// The plugins that lie directly in a folder, by name. If there are none, those of a source tree.
pub fn plugins_of_project(engine: &Engine, folder: &Path) -> Vec<PathBuf> {
    let mut files = plugins_directly_in(engine, folder);
    if files.is_empty() && folder.is_dir() {
        files = plugin_files(engine, folder);
        files.retain(|file| {
            let runtime = engine.runtimes().for_file(file);
            runtime.lives_in_subfolders() || runtime.name() == TEAM
        });
    }
    files
}

/// The file of a folder that holds its agent, as opposed to its modules, its scripts and its team's
/// members. Any other path
/// is given back. Where the names do not tell, it loads the files in the sandbox.
pub fn agent_file(
    engine: &Engine,
    others: &[Agent],
    path: &Path,
    cancel: &Cancel,
) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let mut files = plugins_of_project(engine, path);
    files.retain(|file| engine.runtimes().for_file(file).may_hold_agent(file));
    let usual = files.iter().find(|file| file.file_stem().is_some_and(|stem| stem == "agent"));
    if let Some(file) = usual.or(files.first().filter(|_| files.len() == 1)) {
        return Ok(file.clone());
    }
    let (mut teams, mut sound, mut broken) = (Vec::new(), Vec::new(), Vec::new());
    for file in &files {
        match load_file(engine, others, file, cancel) {
            Ok((package, _)) if package.runtime == TEAM => teams.push(file),
            Ok(_) => sound.push(file),
            Err(why) if engine.runtimes().for_file(file).found_no_agent(&why) => {}
            Err(LoadError::Rejected(_)) => broken.push(file),
            Err(failure) => return Err(failure.at(file)),
        }
    }
    let mut candidates =
        [teams, sound, broken].into_iter().find(|files| !files.is_empty()).unwrap_or_default();
    let companions = candidates.iter().flat_map(|file| engine.runtimes().companions(file));
    let imported: Vec<_> = companions.flat_map(|(_, file)| file.real_path()).collect();
    let is_imported = |file: &&PathBuf| file.real_path().is_ok_and(|real| imported.contains(&real));
    if !candidates.iter().all(is_imported) {
        candidates.retain(|file| !is_imported(file));
    }
    match candidates[..] {
        [only] => Ok(only.clone()),
        [] => Err(Error::file(path, "no file directly in it is an agent; name the agent's file")),
        _ => {
            let names = candidates.iter().filter_map(|file| file.strip_prefix(path).ok()).take(10);
            let names: Vec<_> = names.map(text::of_path).collect();
            Err(Error::file(
                path,
                format!("it holds several agents; name one of {}", names.join(", ")),
            ))
        }
    }
}
