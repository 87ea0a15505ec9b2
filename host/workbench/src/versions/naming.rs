//! Names for kept versions, which are not in the roster.

use std::path::Path;

use agon_base::{Error, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Engine, Entrant};

use super::KeptVersion;
use super::kept::{history, load};

/// Reads whatever [`Roster::entrant`] does, and also `NAME.v3` for a kept version, which may be
/// followed by `@key=value`.
pub fn entrant(engine: &Engine, roster: &Roster, game: &str, typed: &str) -> Result<Entrant> {
    let not_listed = match roster.entrant(game, typed) {
        Ok(entrant) => return Ok(entrant),
        Err(error) => error,
    };
    let (head, params) = typed.split_at(typed.find('@').unwrap_or(typed.len()));
    let version = head.rsplit_once(".v").and_then(|(name, n)| Some((name, n.parse().ok()?)));
    let is_path = head.contains(std::path::is_separator) || Path::new(head).exists();
    let Some((name, number)) = version.filter(|_| !is_path) else { return Err(not_listed) };
    let mut agent = load(engine, roster, numbered(&history(engine, game, name)?, name, number)?)?;
    agent.id = text::one_line(head, 200);
    let typed = format!("{}{params}", agent.declared.name);
    Roster { agents: vec![agent], ..Roster::default() }.entrant(game, &typed)
}

/// `all` is an agent's versions, oldest first.
pub(super) fn numbered<'a>(
    all: &'a [KeptVersion],
    name: &str,
    number: u32,
) -> Result<&'a KeptVersion> {
    let found = all.iter().find(|kept| kept.number == number);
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
