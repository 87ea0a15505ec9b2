//! Names for agents that are not in the roster: kept versions, and files anywhere.

use std::path::Path;

use agon_base::{Cancel, Error, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Engine, Entrant, load_file};

use super::{KeptVersion, history, load};

/// Reads whatever [`Roster::entrant`] does, and also `NAME.v3` for a kept version and `PATH` or
/// `PATH:NAME` for a file anywhere. Each may be followed by `@key=value`.
pub fn entrant(engine: &Engine, roster: &Roster, game: &str, typed: &str) -> Result<Entrant> {
    let not_listed = match roster.entrant(game, typed) {
        Ok(entrant) => return Ok(entrant),
        Err(error) => error,
    };
    let end = typed.find('@').filter(|_| !Path::new(typed).is_file());
    let (head, params) = typed.split_at(end.unwrap_or(typed.len()));
    let version = head.rsplit_once(".v").and_then(|(name, n)| Some((name, n.parse().ok()?)));
    let (file, name) = head.rsplit_once(':').map_or((head, None), |(file, it)| (file, Some(it)));

    let mut agent = if Path::new(head).is_file() {
        agent_in_file(engine, roster, game, head, None)?
    } else if Path::new(file).is_file() || head.contains('/') && name.is_none() {
        agent_in_file(engine, roster, game, file, name)?
    } else if let Some((name, number)) = version {
        load(engine, roster, &find(engine, game, name, number)?)?
    } else {
        return Err(not_listed);
    };
    agent.id = text::one_line(head, 200);
    let typed = format!("{}{params}", agent.declared.name);
    Roster { agents: vec![agent], ..Roster::default() }.entrant(game, &typed)
}

fn find(engine: &Engine, game: &str, name: &str, number: u32) -> Result<KeptVersion> {
    let all = history(engine, game, name)?;
    let found = all.iter().find(|kept| kept.number == number).cloned();
    found.ok_or_else(|| {
        let name = text::one_line(name, 80);
        Error::Invalid(match all.first().zip(all.last()) {
            Some((first, last)) => format!(
                "`{name}` has no version {number}; its oldest kept is v{}, and its latest is v{}",
                first.number, last.number
            ),
            None => format!("no version of `{name}` is kept; `agon dev` keeps them"),
        })
    })
}

fn agent_in_file(
    engine: &Engine,
    roster: &Roster,
    game: &str,
    file: &str,
    name: Option<&str>,
) -> Result<Agent> {
    let loaded = load_file(engine, &roster.agents, file.as_ref(), &Cancel::never());
    let mut agents = loaded.map_err(|why| why.at(file.as_ref()))?.1.agents;
    agents.retain(|agent| agent.declared.game == game);
    let names: Vec<_> = agents.iter().map(|agent| agent.declared.name.as_str()).collect();
    let problem = match (name, &agents[..]) {
        (_, []) => format!("it has no agent for {game}"),
        (None, [only]) => return Ok(only.clone()),
        (None, _) => format!("it has several agents; add one of :{}", names.join(", :")),
        (Some(name), _) => match names.iter().position(|it| *it == name) {
            Some(index) => return Ok(agents[index].clone()),
            None => text::unknown("agent", name, names),
        },
    };
    Err(Error::file(file.as_ref(), problem))
}
