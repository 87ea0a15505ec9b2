//! Where workers come from, and what they are held to.

use std::io;
use std::path::Path;
use std::sync::Arc;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::Serialize;

use crate::{Image, Quota, Worker, pipes, platform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Confined,
    /// Separate processes with time limits, which can do whatever the user can.
    Unconfined,
}

/// Why no worker could be started. It is never a plugin's doing.
#[derive(Debug, thiserror::Error)]
pub enum Unavailable {
    #[error("cannot start a process for an agent: {0}")]
    Process(#[from] io::Error),
    #[error("agents cannot be confined here ({0}); pass --unconfined to run ones that you trust")]
    Confinement(String),
}

/// One thing that stands between an agent and the machine.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Protection {
    pub name: &'static str,
    pub in_force: bool,
    pub meaning: &'static str,
}

/// One way to start workers.
pub(crate) trait Launcher: Send + Sync {
    fn launch(
        &self,
        libraries: &[&Image],
        quota: Quota,
        core: Option<usize>,
    ) -> Result<Box<dyn Worker>, Unavailable>;

    /// Whether the kernel denies its workers every path, as a worker has reported.
    fn has_landlock(&self) -> bool;
}

/// Starts workers. Clones share one zygote.
#[derive(Clone)]
pub struct Sandbox {
    confinement: Confinement,
    launcher: Arc<dyn Launcher>,
}

impl Sandbox {
    /// `program` must call [`become_zygote_if_asked`](crate::become_zygote_if_asked) first thing.
    pub fn start(program: &Path, confinement: Confinement) -> Result<Self, Unavailable> {
        prepare_host();
        let launcher = match confinement {
            Confinement::Confined => platform::confined_launcher(program)?,
            Confinement::Unconfined => pipes::launcher(program),
        };
        let sandbox = Self { confinement, launcher: launcher.into() };

        // A trial worker, so that a system without confinement is known before any agent is asked for.
        let quota = Quota { memory_bytes: 16 << 20, reply_bytes: 1024, log_bytes: 1024 };
        sandbox.spawn(&Image::new(&[])?, quota, None)?;
        Ok(sandbox)
    }

    pub fn confinement(&self) -> Confinement {
        self.confinement
    }

    /// Every protection that Agon knows, and whether this sandbox's workers are under it.
    pub fn protections(&self) -> Vec<Protection> {
        let confined = self.confinement == Confinement::Confined;
        let protections = [
            ("processes", true, "an agent's crash or hang ends only its own process"),
            ("time-limits", true, "CPU time is limited for each decision and for a match"),
            ("memory-limit", platform::LIMITS_MEMORY, "each agent's memory is limited"),
            ("seccomp", confined, "no files, network, new processes or signals to others"),
            ("landlock", self.launcher.has_landlock(), "a second wall, which denies every path"),
        ];
        protections.map(|(name, in_force, meaning)| Protection { name, in_force, meaning }).into()
    }

    /// A worker that is under its limits and has not yet opened the library.
    pub fn spawn(
        &self,
        library: &Image,
        quota: Quota,
        core: Option<usize>,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        self.launcher.launch(&[library], quota, core)
    }

    /// The same with several libraries, for [`Request::WholeMatch`](crate::Request::WholeMatch).
    /// Naming one image twice gives two copies of the library, each with its own statics. Only a
    /// confined worker can be shared.
    pub fn spawn_shared(
        &self,
        libraries: &[&Image],
        quota: Quota,
        core: Option<usize>,
    ) -> Result<Option<Box<dyn Worker>>, Unavailable> {
        let confined = self.confinement == Confinement::Confined;
        confined.then(|| self.launcher.launch(libraries, quota, core)).transpose()
    }
}

fn prepare_host() {
    // Each library in the roster holds a descriptor, and a class can have thousands.
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).ok();
    // SAFETY: this installs no handler. An inherited "ignore" would discard workers' exit statuses.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}
