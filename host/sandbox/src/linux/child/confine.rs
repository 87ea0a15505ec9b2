//! Applies a policy to a worker before it opens a library: its core, limits, paths and filter.

use std::error::Error;
use std::io;

use rustix::process::{DumpableBehavior, Resource, set_dumpable_behavior};

use super::own_channel::report_death;
use super::{paths, seccomp, trap};
use crate::Policy;
use crate::platform::cores::pin_thread;
use crate::plugin::crash_handler;
use crate::rlimit::{STACK_BYTES, lower_limit};

/// Room for the channel and the worker's own buffers, which the agent should not pay for.
const OVERHEAD_BYTES: u64 = 4 << 20;
const MOST_OPEN_FILES: u64 = 128;

/// Whether [`apply_unconfined`] limits memory.
pub(crate) const LIMITS_MEMORY: bool = true;

/// Holds this process to the policy for good. `baseline_bytes` is the address space that is not the
/// plugin's. Returns whether Landlock is in force.
pub(super) fn apply(policy: &Policy, baseline_bytes: u64) -> Result<bool, Box<dyn Error>> {
    if let Some(core) = policy.core {
        pin_thread(core);
    }
    for descriptor in 0..=2 {
        // SAFETY: nothing in a worker uses the zygote's standard descriptors. Printing is trapped.
        unsafe { libc::close(descriptor) };
    }
    // The filter refuses new handlers, so these come first.
    crash_handler::install(report_death)?;
    trap::install()?;

    limit_resources(policy, baseline_bytes)?;
    // The limit on core size does not stop a dump that is piped to a crash reporter.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    rustix::thread::set_no_new_privs(true)?;
    // Each open file is memory of the kernel's, which no other limit counts.
    lower_limit(Resource::Nofile, MOST_OPEN_FILES)?;
    // Without Landlock the filter lets no file be opened, which is enough.
    let has_landlock = paths::restrict();
    seccomp::install()?;
    Ok(has_landlock)
}

/// The part of the policy that holds for a worker that is otherwise unconfined.
pub(crate) fn apply_unconfined(policy: &Policy) -> io::Result<()> {
    limit_resources(policy, address_space_bytes())
}

/// The address space that this process has taken so far.
pub(super) fn address_space_bytes() -> u64 {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let pages = statm.split(' ').next().and_then(|pages| pages.parse().ok()).unwrap_or(65_536u64);
    pages * rustix::param::page_size() as u64
}

fn limit_resources(policy: &Policy, baseline_bytes: u64) -> io::Result<()> {
    let buffers = OVERHEAD_BYTES + (policy.log_bytes + policy.reply_bytes) as u64;
    lower_limit(Resource::Core, 0)?;
    lower_limit(Resource::As, baseline_bytes + buffers + policy.memory_bytes)?;
    lower_limit(Resource::Stack, STACK_BYTES)
}
