//! Chooses a jail in the host, and that jail's other half in a process that it started.

use std::path::Path;

use crate::pipes::{self, UnconfinedJail};
use crate::trials::TRIAL_POLICY;
use crate::{Confinement, Image, Jail, Program, Unavailable, WholeMatch, os, platform};

/// `own_program` must call [`become_worker_if_asked`] first thing.
pub fn open_jail(
    own_program: &Path,
    confinement: Confinement,
) -> Result<Box<dyn Jail>, Unavailable> {
    os::prepare_host();
    let jail = match confinement {
        Confinement::Confined => platform::confined_jail(own_program)?,
        Confinement::ModulesOnly | Confinement::Unconfined => {
            Box::new(UnconfinedJail::new(own_program)?)
        }
    };
    // A trial worker, so that a system without confinement is known before any agent is asked for.
    jail.start(Program::Library(&Image::new(&[])?), &TRIAL_POLICY)?;
    tracing::debug!(?confinement, "opened a jail");
    Ok(jail)
}

/// Never returns if this process was started to run plugins. Call it before anything else in `main`.
pub fn become_worker_if_asked(whole_match: WholeMatch) {
    platform::become_zygote_if_asked(whole_match);
    pipes::become_worker_if_asked(whole_match);
}
