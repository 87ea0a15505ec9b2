//! Everything that is taken from a worker before it opens the library.

use std::error::Error;
use std::io;

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetStatus, Scope};
use rustix::process::{DumpableBehavior, Resource, set_dumpable_behavior};

use crate::Quota;
use crate::plugin::last_breath::STACK_BYTES;
use crate::plugin::lower_limit;

/// Room for the channel and the worker's own buffers, which the agent should not pay for.
const OVERHEAD_BYTES: u64 = 4 << 20;

/// The address space that this process has taken so far.
pub(super) fn address_space_bytes() -> u64 {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let pages = statm.split(' ').next().and_then(|pages| pages.parse().ok()).unwrap_or(65_536u64);
    pages * rustix::param::page_size() as u64
}

pub(super) fn limit_memory(baseline_bytes: u64, quota: &Quota) -> io::Result<()> {
    let buffers = OVERHEAD_BYTES + (quota.log_bytes + quota.reply_bytes) as u64;
    lower_limit(Resource::As, baseline_bytes + buffers + quota.memory_bytes)?;
    lower_limit(Resource::Stack, STACK_BYTES)
}

/// The memory limit of a worker that is otherwise unconfined.
pub(crate) fn limit_own_memory(quota: &Quota) -> io::Result<()> {
    limit_memory(address_space_bytes(), quota)
}

/// Returns whether Landlock is in force.
pub(super) fn confine() -> Result<bool, Box<dyn Error>> {
    // The limit on core size does not stop a dump that is piped to a crash reporter.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    rustix::thread::set_no_new_privs(true)?;
    // Landlock is a second wall, where the kernel has it. The filter alone is enough.
    let has_landlock = deny_all_paths().is_ok_and(|status| status != RulesetStatus::NotEnforced);
    super::trap::install()?;
    super::seccomp::install()?;
    Ok(has_landlock)
}

fn deny_all_paths() -> Result<RulesetStatus, landlock::RulesetError> {
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V6))?
        .handle_access(AccessNet::from_all(ABI::V6))?
        .scope(Scope::from_all(ABI::V6))?;
    Ok(ruleset.create()?.restrict_self()?.ruleset)
}
