//! Gives the sandbox what its workers need of the engine.

use crate::{Catalog, module_service, whole_match, worker_catalog};

/// Never returns if this process was started to run plugins. Call it before anything else in `main`.
pub fn become_worker_if_asked(catalog: &Catalog) {
    worker_catalog::set(catalog);
    agon_sandbox::answer_questions_with(worker_catalog::answer_question);
    agon_sandbox::offer_service(module_service::start);
    agon_sandbox::become_worker_if_asked(whole_match::run_in_worker);
}
