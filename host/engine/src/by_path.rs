//! Agents that are named by where they are: a file anywhere, or a project's folder.

use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, LoadError, Result, text};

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
        None if typed.contains('/') => (typed, None),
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
    let file = agent_file(engine, others, path, &Cancel::never())?;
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

/// The file of a folder that holds its agent, as opposed to its modules and scripts. Any other path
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
    let files = plugins_directly_in(engine, path);
    let usual = files.iter().find(|file| file.file_stem().is_some_and(|stem| stem == "agent"));
    if let Some(file) = usual.or(files.first().filter(|_| files.len() == 1)) {
        return Ok(file.clone());
    }
    let (mut sound, mut broken) = (Vec::new(), Vec::new());
    for file in &files {
        match load_file(engine, others, file, cancel) {
            Ok(_) => sound.push(file),
            Err(why) if engine.runtimes().for_file(file).found_no_agent(&why) => {}
            Err(LoadError::Rejected(_)) => broken.push(file),
            Err(failure) => return Err(failure.at(file)),
        }
    }
    let mut candidates = if sound.is_empty() { broken } else { sound };
    let companions = candidates.iter().flat_map(|file| engine.runtimes().companions(file));
    let imported: Vec<_> = companions.map(|(name, _)| path.join(name)).collect();
    if !candidates.iter().all(|file| imported.contains(file)) {
        candidates.retain(|file| !imported.contains(file));
    }
    match candidates[..] {
        [only] => Ok(only.clone()),
        [] => Err(Error::file(path, "no file directly in it is an agent; name the agent's file")),
        _ => {
            let names = candidates.iter().filter_map(|file| file.file_name()).take(10);
            let names: Vec<_> = names.map(|name| text::of_path(name.as_ref())).collect();
            Err(Error::file(
                path,
                format!("it holds several agents; name one of {}", names.join(", ")),
            ))
        }
    }
}
