//! The games that a worker can referee, and answer questions about.

use std::sync::{Arc, OnceLock};

use agon_games::package::question;
use agon_referee::{MatchSpec, Rules};
use agon_sandbox::Answered;

use crate::Catalog;

static CATALOG: OnceLock<Catalog> = OnceLock::new();

pub(crate) fn set(catalog: &Catalog) {
    CATALOG.get_or_init(|| catalog.clone());
}

fn get() -> Result<&'static Catalog, &'static str> {
    CATALOG.get().ok_or("this worker has no games")
}

pub(crate) fn rules_of(spec: &MatchSpec) -> Result<Arc<Rules>, String> {
    get()?.rules_of(spec).map_err(|why| why.to_string())
}

/// Runs wherever a library or a module does, under either isolation.
pub(crate) fn answer_question(request: &[u8]) -> Answered {
    if postcard::from_bytes(request).is_ok_and(|name: &str| name.starts_with(question::PREFIX)) {
        return agon_sandbox::ask_host(request);
    }
    let reply = agon_games::questions::reply(request, |game, question, given| {
        (get()?.latest(game).map_err(|why| why.to_string())?.answer)(question, given)
    });
    Answered { reply, ..Answered::default() }
}
