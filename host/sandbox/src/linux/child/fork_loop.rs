//! The zygote's own loop: fork a worker for each request, and never open a plugin.

use std::ffi::CStr;
use std::io::{self, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;

use agon_abi::record;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, ReturnFlags, SendFlags, recvmsg, send,
};
use rustix::process::{Signal, set_parent_process_death_signal};

use super::full_stack::live_on_full_stack;
use super::serve::{self, Inherited};
use super::{confine, preload};
use crate::platform::launch::{MOST_GUESTS, ZYGOTE_NAME};
use crate::platform::own_process::name_process;
use crate::plugin::Duty;
use crate::policy::Launch;
use crate::{WholeMatch, relaunch};

/// Never returns if this process was started as the zygote.
pub(crate) fn become_zygote_if_asked(whole_match: WholeMatch) {
    if !relaunch::was_started_as(ZYGOTE_NAME) {
        return;
    }
    let failure = live_on_full_stack(serve_libraries, whole_match);
    give_up(&failure.err().unwrap_or(io::ErrorKind::Other.into()));
}

/// Answers the host's first request with the error.
fn give_up(error: &io::Error) -> ! {
    receive();
    let answer = -error.raw_os_error().unwrap_or(libc::ELIBACC);
    send(io::stdin(), &answer.to_ne_bytes(), SendFlags::NOSIGNAL).ok();
    std::process::exit(1);
}

fn serve_libraries(whole_match: WholeMatch) -> ! {
    let prepared = preload::load_libraries().and_then(|()| prepare(c"agon-zygote"));
    fork_workers(prepared.unwrap_or_else(|error| give_up(&error)), Duty::Libraries(whole_match))
}

pub(super) fn fork_workers(inherited: Inherited, duty: Duty) -> ! {
    // The host closing its end of the socket is the order to stop.
    while let Some((launch, channel, libraries)) = receive() {
        let answer = match fork_as_sibling() {
            Ok(0) => serve::run(inherited, duty, &launch, channel, libraries),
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

/// Nothing here may call the C library's `getrandom`, as a hash map does. From glibc 2.41 that maps
/// a state, with which a worker's calls would be answered without a system call, and so unseeded.
pub(super) fn prepare(name: &CStr) -> io::Result<Inherited> {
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
    Ok(Inherited {
        // Not the parent, which is another process if the host was killed while this one started.
        host: rustix::net::sockopt::socket_peercred(io::stdin()).ok().map(|peer| peer.pid),
        baseline_bytes: confine::address_space_bytes()?,
    })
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

fn receive() -> Option<(Launch, OwnedFd, Vec<OwnedFd>)> {
    let mut message = [0; 64];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1 + MOST_GUESTS))];
    let mut rights = RecvAncillaryBuffer::new(&mut space);
    let buffers = &mut [IoSliceMut::new(&mut message)];
    let received = recvmsg(io::stdin(), buffers, &mut rights, RecvFlags::empty()).ok()?;
    // Short of descriptors, the kernel leaves some out.
    if received.flags.contains(ReturnFlags::CTRUNC) {
        return None;
    }
    let Some(RecvAncillaryMessage::ScmRights(mut files)) = rights.drain().next() else {
        return None;
    };
    Some((record::decode(&message[..received.bytes])?, files.next()?, files.collect()))
}

/// Forks a child of the host, which can then reap it, read its exit status, and kill it by an id
/// that cannot have been reused.
fn fork_as_sibling() -> io::Result<i32> {
    let flags = libc::c_long::from(libc::CLONE_PARENT | libc::SIGCHLD);
    // SAFETY: the zygote has one thread, so no lock is held in the copy of its memory. Processors
    // order the later arguments differently, and all of them are zero.
    match unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) } {
        -1 => Err(io::Error::last_os_error()),
        pid => Ok(pid as i32),
    }
}
