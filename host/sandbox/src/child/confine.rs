//! Everything that is taken from a worker before it opens the library.

use std::error::Error;

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, Scope};
use rustix::process::{
    DumpableBehavior, Resource, Rlimit, getrlimit, set_dumpable_behavior, setrlimit,
};

use crate::channel::Channel;

pub(super) const STACK_BYTES: u64 = 8 << 20;

/// These hold for an unconfined worker too.
pub(super) fn limit_resources(address_space: u64) -> Result<(), Box<dyn Error>> {
    for (resource, wanted) in
        [(Resource::As, address_space), (Resource::Stack, STACK_BYTES), (Resource::Core, 0)]
    {
        let limit = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    Ok(())
}

pub(super) fn confine(channel: &'static Channel) -> Result<(), Box<dyn Error>> {
    // The limit on core size does not stop a dump that is piped to a crash reporter.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    rustix::thread::set_no_new_privs(true)?;
    // Landlock is a second wall, where the kernel has it. The filter alone is enough.
    deny_all_paths().ok();
    filter_system_calls(channel)
}

fn deny_all_paths() -> Result<(), landlock::RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V6))?
        .handle_access(AccessNet::from_all(ABI::V6))?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .restrict_self()
        .map(drop)
}

#[cfg(target_arch = "x86_64")]
fn filter_system_calls(channel: &'static Channel) -> Result<(), Box<dyn Error>> {
    super::trap::install(channel)?;
    super::seccomp::install()
}

#[cfg(not(target_arch = "x86_64"))]
fn filter_system_calls(_: &'static Channel) -> Result<(), Box<dyn Error>> {
    Err("the system call filter is written for x86-64 only".into())
}
