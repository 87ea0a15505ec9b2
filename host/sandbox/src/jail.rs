//! Where workers come from, and what they are held to.

use serde::Serialize;

use crate::{Image, Interpreter, JavaTask, Jdk, Policy, Unavailable, Worker};

/// Starts programs, each in a process of its own. [`open_jail`](crate::open_jail) gives one.
pub trait Jail: Send + Sync {
    /// A worker that is under the policy and has not yet opened a library.
    fn start(&self, program: Program, policy: &Policy) -> Result<Box<dyn Worker>, Unavailable>;

    /// Only a confined jail starts a [`Program::WholeMatch`].
    fn confinement(&self) -> Confinement;

    /// Every protection that Agon knows, and whether this jail's workers are under it. Each is
    /// tried, which takes a moment.
    fn protections(&self) -> Vec<Protection>;
}

/// What a worker runs.
#[derive(Clone, Copy, Debug)]
pub enum Program<'a> {
    Library(&'a Image),
    /// A library for each seat, for [`Request::WholeMatch`](crate::Request::WholeMatch). Naming one
    /// image twice gives two copies of the library, each with its own statics.
    WholeMatch(&'a [&'a Image]),
    /// An agent's [files](crate::join_files), which it reads only once it is under the policy.
    Python(&'a Interpreter, &'a Image),
    /// An agent's [files](crate::JavaFiles), in a virtual machine that boots before it is locked.
    Java(&'a Jdk, JavaTask, &'a Image),
    /// The binary's [`Service`](crate::Service), and libraries that it may open.
    Service {
        libraries: &'a [&'a Image],
        /// Address space that it may reserve and not write to, on top of the policy's memory.
        reserved_bytes: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Confined,
    /// For a system with no confined jail. Its jail is the unconfined one, and whoever holds that
    /// must ask the user before it runs a stranger's code that does not confine itself.
    ModulesOnly,
    /// Separate processes with time limits, which can do whatever the user can.
    Unconfined,
}

impl Confinement {
    /// The most that this system offers.
    pub const BEST: Self = if cfg!(all(
        target_os = "linux",
        target_env = "gnu",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )) {
        Self::Confined
    } else {
        Self::ModulesOnly
    };
}

/// One thing that stands between an agent and the machine.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Protection {
    pub name: &'static str,
    pub in_force: bool,
    pub meaning: &'static str,
}
