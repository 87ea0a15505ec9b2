//! Chooses a jail in the host, and that jail's other half in a process that it started.

use std::path::Path;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::pipes::{self, UnconfinedJail};
use crate::trials::TRIAL_POLICY;
use crate::{Confinement, Image, Jail, Program, Unavailable, WholeMatch, platform};

/// `own_program` must call [`become_worker_if_asked`] first thing.
pub fn open_jail(
    own_program: &Path,
    confinement: Confinement,
) -> Result<Box<dyn Jail>, Unavailable> {
    prepare_host();
    let jail = match confinement {
        Confinement::Confined => platform::confined_jail(own_program)?,
        Confinement::Unconfined => Box::new(UnconfinedJail::new(own_program)),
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

/// Makes a write past `ulimit -f` fail with an error, where it would end the process without a word.
pub fn survive_file_size_limit() {
    // SAFETY: this installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

fn prepare_host() {
    // Each worker takes a few descriptors, and there may be hundreds at once.
    let files = getrlimit(Resource::Nofile);
    if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }) {
        tracing::debug!(%error, "cannot raise the limit on open files");
    }
    // SAFETY: this installs no handler. An inherited "ignore" would discard workers' exit statuses.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}
