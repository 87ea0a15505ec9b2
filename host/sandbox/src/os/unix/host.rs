//! The host's own process.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Whether what the program prints can be seen. Only Windows starts programs with nowhere to print.
pub fn attach_to_terminal() -> bool {
    true
}

/// Makes a write past `ulimit -f` fail with an error, where it would end the process without a word.
pub fn survive_file_size_limit() {
    // SAFETY: this installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

pub(crate) fn prepare_host() {
    // Each worker takes a few descriptors, and there may be hundreds at once.
    let files = getrlimit(Resource::Nofile);
    // macOS calls its limit infinite, and refuses to go past this.
    let most = files.maximum.or(Some(10_240));
    if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: most, ..files }) {
        tracing::debug!(%error, "cannot raise the limit on open files");
    }
    // SAFETY: this installs no handler. An inherited "ignore" would discard workers' exit statuses.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// Advice on the limit that usually lies behind a failure to start a process.
pub(crate) fn limit_behind(error: &io::Error) -> &'static str {
    match error.raw_os_error() {
        Some(libc::EMFILE) => "; raise `ulimit -n`, or lower --jobs",
        Some(libc::EAGAIN) => "; raise `ulimit -u`, or lower --jobs",
        Some(libc::EFBIG) => "; raise `ulimit -f`, which also limits shared memory",
        _ => "",
    }
}
