//! Confines a tool between its fork and its exec. It needs no privilege and no namespace.

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, make_bitflags, path_beneath_rules,
};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::Resource;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::filter;
use crate::rlimit::lower_limit;
use crate::tool_policy::ToolPolicy;

/// Compilers reserve far more than they use, so real use is measured from outside.
const MOST_ADDRESS_SPACE: u64 = 32 << 30;
const MOST_OPEN_FILES: u64 = 1024;
pub(super) const NULL_DEVICE: &str = "/dev/null";

/// Why this system cannot confine a compiler. A passing shortage is no such reason.
pub fn why_tools_are_unconfined() -> Option<String> {
    if least_ruleset().is_err() {
        return Some("it takes Linux 5.19 or later, with Landlock switched on".to_owned());
    }
    // A filter stays with its thread, so the trial has a thread of its own.
    let trial = std::thread::Builder::new().spawn(|| {
        set_no_new_privs(true)?;
        filter::install(&filter::ALLOW_ALL)
    });
    let error = trial.ok()?.join().ok()?.err()?;
    let is_lasting = [libc::ENOSYS, libc::EINVAL, libc::EBUSY, libc::EPERM, libc::EACCES]
        .contains(&error.raw_os_error()?);
    is_lasting.then(|| format!("this system lets no program listen to a seccomp filter: {error}"))
}

/// The first version of Landlock lets no file move between folders, which rustc must do.
fn least_ruleset() -> Result<Ruleset, RulesetError> {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let ruleset = required.handle_access(AccessFs::from_all(ABI::V2))?;
    Ok(ruleset.set_compatibility(CompatLevel::BestEffort))
}

fn ruleset(policy: &ToolPolicy) -> Result<Option<OwnedFd>, RulesetError> {
    let read = AccessFs::from_read(ABI::V6);
    // Only plain files and folders. The host would follow a link, and would wait on a pipe.
    let change = make_bitflags!(AccessFs::{
        WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    let discard = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});
    let ruleset = least_ruleset()?
        .handle_access(AccessFs::from_all(ABI::V6))?
        .handle_access(AccessNet::from_all(ABI::V6))?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules(&policy.readable, read))?
        .add_rules(path_beneath_rules([NULL_DEVICE], discard))?
        .add_rules(path_beneath_rules([&policy.own_folder], read | change))?;
    Ok(ruleset.into())
}

/// Makes the command confine itself, and send its process id and its filter's listener to `host`.
pub(super) fn on_exec(
    command: &mut Command,
    policy: &ToolPolicy,
    host: UnixStream,
) -> io::Result<()> {
    let ruleset = ruleset(policy).map_err(io::Error::other)?;
    let ruleset = ruleset.ok_or_else(|| io::Error::other("the kernel has no Landlock"))?;
    let program = filter::program();
    // A byte more, so that a file which reaches it is seen to be over the limit.
    let file_bytes = policy.disk_bytes + 1;
    let enter = move || {
        lower_limit(Resource::Core, 0)?;
        lower_limit(Resource::As, MOST_ADDRESS_SPACE)?;
        lower_limit(Resource::Fsize, file_bytes)?;
        give_up_privileges(&ruleset)?;
        send_listener(&host, &filter::install(&program)?)?;
        // Last, since the host may have more files than this open, and the listener needs a number.
        lower_limit(Resource::Nofile, MOST_OPEN_FILES)
    };
    // SAFETY: the closure makes system calls only. It takes no lock and allocates nothing.
    unsafe { command.pre_exec(enter) };
    Ok(())
}

fn give_up_privileges(ruleset: &OwnedFd) -> io::Result<()> {
    // With both, not even root gets a capability back from an exec.
    set_no_new_privs(true)?;
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    // SAFETY: neither call is given a pointer. The first marks what Agon itself inherited.
    let has_failed = unsafe {
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) < 0
            || libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) < 0
    };
    if has_failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn send_listener(host: &UnixStream, listener: &OwnedFd) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut rights = SendAncillaryBuffer::new(&mut space);
    let files = [listener.as_fd()];
    rights.push(SendAncillaryMessage::ScmRights(&files));
    let process_id = std::process::id().to_ne_bytes();
    sendmsg(host, &[IoSlice::new(&process_id)], &mut rights, SendFlags::NOSIGNAL)?;
    Ok(())
}
