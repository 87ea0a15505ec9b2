//! The zygote's own loop: fork a worker for each request, and never open a plugin.

use std::ffi::CStr;
use std::io::{self, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;

use agon_abi::record;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendFlags, recvmsg, send};
use rustix::process::{Signal, set_parent_process_death_signal};

use super::confine;
use super::serve::{self, Inherited};
use crate::platform::launch::{MOST_GUESTS, ZYGOTE_NAME};
use crate::platform::own_process::name_process;
use crate::plugin::Duty;
use crate::{Policy, WholeMatch, relaunch};

/// A plugin can open no file, so the system libraries that it may need are loaded beforehand.
const PRELOADED: [&str; 7] = [
    "libm.so.6",
    "libgcc_s.so.1",
    "libstdc++.so.6",
    "libpthread.so.0",
    "libdl.so.2",
    "librt.so.1",
    "libutil.so.1",
];

/// Never returns if this process was started as the zygote.
pub(crate) fn become_zygote_if_asked(whole_match: WholeMatch) {
    if !relaunch::was_started_as(ZYGOTE_NAME) {
        return;
    }
    for name in PRELOADED {
        // SAFETY: these are the system's own runtime libraries, never a plugin.
        std::mem::forget(unsafe { libloading::Library::new(name) });
    }
    fork_workers(prepare(c"agon-zygote"), Duty::Libraries(whole_match));
}

pub(super) fn fork_workers(inherited: Inherited, duty: Duty) -> ! {
    // The host closing its end of the socket is the order to stop.
    while let Some((policy, channel, libraries)) = receive() {
        let answer = match fork_as_sibling() {
            Ok(0) => serve::run(inherited, duty, &policy, channel, libraries),
            Ok(pid) => pid,
            Err(error) => -error.raw_os_error().unwrap_or(libc::EIO),
        };
        send(io::stdin(), &answer.to_ne_bytes(), SendFlags::NOSIGNAL).ok();
    }
    std::process::exit(0);
}

unsafe extern "C" {
    fn __nss_configure_lookup(database: *const libc::c_char, service: *const libc::c_char) -> i32;
}

pub(super) fn prepare(name: &CStr) -> Inherited {
    set_parent_process_death_signal(Some(Signal::KILL)).ok();
    name_process(name);
    close_inherited_descriptors();
    // Workers inherit this, and are the kernel's first choice when memory runs out.
    std::fs::write("/proc/self/oom_score_adj", "1000").ok();
    for database in [c"passwd", c"group"] {
        // SAFETY: both are valid strings. Without this, asking for the home folder opens a socket
        // to the name service cache, and would earn an innocent agent a `forbidden`.
        unsafe { __nss_configure_lookup(database.as_ptr(), c"files".as_ptr()) };
    }
    // The layout check uses a hash map, and must not draw its keys from a seat's randomness.
    let _ = std::hash::RandomState::new();
    Inherited {
        // Not the parent, which is another process if the host was killed while this one started.
        host: rustix::net::sockopt::socket_peercred(io::stdin()).ok().map(|peer| peer.pid),
        baseline_bytes: confine::address_space_bytes(),
    }
}

fn close_inherited_descriptors() {
    let names = std::fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        names.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: nothing in this process owns them: they leaked in from whoever started the host.
        unsafe { libc::close(descriptor) };
    }
}

fn receive() -> Option<(Policy, OwnedFd, Vec<OwnedFd>)> {
    let mut message = [0; 64];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1 + MOST_GUESTS))];
    let mut rights = RecvAncillaryBuffer::new(&mut space);
    let buffers = &mut [IoSliceMut::new(&mut message)];
    let len = recvmsg(io::stdin(), buffers, &mut rights, RecvFlags::empty()).ok()?.bytes;
    let Some(RecvAncillaryMessage::ScmRights(mut files)) = rights.drain().next() else {
        return None;
    };
    Some((record::decode(&message[..len])?, files.next()?, files.collect()))
}

/// Forks a child of the host, which can then reap it, read its exit status, and kill it by an id
/// that cannot have been reused.
fn fork_as_sibling() -> io::Result<i32> {
    let flags = libc::c_long::from(libc::CLONE_PARENT | libc::SIGCHLD);
    // SAFETY: the zygote has one thread, so no lock is held in the copy of its memory.
    match unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) } {
        -1 => Err(io::Error::last_os_error()),
        pid => Ok(pid as i32),
    }
}
