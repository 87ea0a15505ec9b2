//! The games that a worker can referee, and answer questions about.

use std::sync::OnceLock;

use agon_referee::{MatchSpec, Rules};

use crate::Catalog;

static CATALOG: OnceLock<Catalog> = OnceLock::new();

pub(crate) fn set(catalog: &Catalog) {
    CATALOG.get_or_init(|| catalog.clone());
}

fn get() -> Result<&'static Catalog, &'static str> {
    CATALOG.get().ok_or("this worker has no games")
}

pub(crate) fn rules_of(spec: &MatchSpec) -> Result<&'static Rules, String> {
    Ok(get()?.rules_of(spec).map_err(|why| why.to_string())?)
}

/// Runs wherever a library or a module does, under either isolation.
pub(crate) fn answer_question(request: &[u8]) -> Vec<u8> {
    agon_games::questions::reply(request, |game, question, given| {
        (get()?.latest(game).map_err(|why| why.to_string())?.answer)(question, given)
    })
}
