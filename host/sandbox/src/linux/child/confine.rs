//! Applies a policy to a worker before it opens a library: its core, limits, paths and filter.

use std::error::Error;
use std::io;

use rustix::process::{Resource, getrlimit};

use super::own_channel::report_death;
use super::{own_signals, paths, seccomp, trap};
use crate::platform::cores::pin_thread;
use crate::plugin::{Session, crash_handler, service};
use crate::policy::Launch;
use crate::rlimit::{STACK_BYTES, lower_limit};

/// Room for the channel and the worker's own buffers, which the agent should not pay for.
const OVERHEAD_BYTES: u64 = 4 << 20;
pub(super) const MOST_OPEN_FILES: u64 = 128;

/// Confines this process for good, once [`limit_resources`] has been applied. Returns whether
/// Landlock is in force.
pub(super) fn apply(launch: &Launch, session: &mut Session) -> Result<bool, Box<dyn Error>> {
    let policy = &launch.policy;
    if let Some(core) = policy.core {
        pin_thread(core);
    }
    for descriptor in 0..=2 {
        // SAFETY: nothing in a worker uses the zygote's standard descriptors. Printing is trapped.
        unsafe { libc::close(descriptor) };
    }
    // The filter refuses new handlers, so these come first.
    crash_handler::install(report_death)?;
    if launch.service_reserves.is_some() {
        session.service = Some(service::start()?);
    }
    trap::install(policy)?;

    rustix::thread::set_no_new_privs(true)?;
    // Each open file is memory of the kernel's, which no other limit counts.
    lower_limit(Resource::Nofile, MOST_OPEN_FILES)?;
    // Without Landlock the filter lets no file be opened, which is enough.
    let has_landlock = paths::restrict();
    seccomp::install()?;
    if !trap::is_in_force() {
        return Err("the system accepted a seccomp filter, and does not apply it".into());
    }
    // The layout check uses a hash map, and must not draw its keys from a seat's randomness.
    let _ = std::hash::RandomState::new();
    Ok(has_landlock)
}

/// The part of the policy that holds for a worker that is otherwise unconfined.
pub(crate) fn apply_unconfined(launch: &Launch) -> io::Result<()> {
    // A system with no seccomp is one reason to be unconfined.
    own_signals::trap_uncatchable().ok();
    limit_resources(launch, address_space_bytes()?)
}

/// The address space that this process has taken so far.
pub(super) fn address_space_bytes() -> io::Result<u64> {
    address_space_in(&std::fs::read_to_string("/proc/self/statm")?)
}

pub(super) fn address_space_in(statm: &str) -> io::Result<u64> {
    let pages = statm.split(' ').next().and_then(|pages| pages.parse::<u64>().ok());
    Ok(pages.ok_or(io::ErrorKind::InvalidData)? * rustix::param::page_size() as u64)
}

/// `baseline_bytes` is the address space that is not the plugin's. It fails if an inherited limit
/// would leave the plugin less than the policy gives it.
pub(super) fn limit_resources(launch: &Launch, baseline_bytes: u64) -> io::Result<()> {
    let policy = &launch.policy;
    let buffers = OVERHEAD_BYTES + (policy.log_bytes + policy.reply_bytes) as u64;
    let needed = baseline_bytes + buffers + policy.memory_bytes;
    let with_reserve = needed + launch.service_reserves.unwrap_or(0);
    if let Some(most) = getrlimit(Resource::As).maximum.filter(|&most| most < with_reserve)
        && launch.service_reserves.is_some()
    {
        return Err(io::Error::other(format!(
            "`ulimit -v` allows {} MiB, and WebAssembly agents need {} of address space, most of \
             which is never used; raise it",
            most >> 20,
            with_reserve.div_ceil(1 << 20)
        )));
    }
    for (resource, option, needed) in
        [(Resource::As, 'v', with_reserve), (Resource::Data, 'd', needed)]
    {
        if let Some(most) = getrlimit(resource).maximum.filter(|&most| most < needed) {
            return Err(io::Error::other(format!(
                "`ulimit -{option}` allows {} MiB, and an agent with {} MiB of memory needs {}; \
                 raise it, or lower `memory-mib`",
                most >> 20,
                policy.memory_bytes >> 20,
                needed.div_ceil(1 << 20)
            )));
        }
        lower_limit(resource, needed)?;
    }
    lower_limit(Resource::Core, 0)?;
    lower_limit(Resource::Stack, STACK_BYTES)
}
