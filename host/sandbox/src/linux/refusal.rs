//! The system calls that a worker was refused: noted by the worker, worded by the host.

use std::sync::atomic::Ordering::Relaxed;

use super::channel::{Header, Refusal};

/// Notes a refused call, unless the same one is already there. It is safe in a signal handler.
pub(crate) fn note(header: &Header, call: libc::c_long, path: &[u8]) {
    let count = header.refusal_count.load(Relaxed) as usize;
    let Some(free) = header.refusals.get(count) else { return };
    let path = &path[..path.len().min(free.path.len())];
    let same = |noted: &Refusal| {
        noted.call.load(Relaxed) == call as u32 && path_of(noted).eq(path.iter().copied())
    };
    if !header.refusals[..count].iter().any(same) {
        free.call.store(call as u32, Relaxed);
        for (slot, &byte) in free.path.iter().zip(path) {
            slot.store(byte, Relaxed);
        }
        header.refusal_count.store(count as u32 + 1, Relaxed);
    }
}

fn path_of(refusal: &Refusal) -> impl Iterator<Item = u8> {
    refusal.path.iter().map(|byte| byte.load(Relaxed)).take_while(|&byte| byte != 0)
}

pub(crate) fn describe(refusal: &Refusal) -> String {
    let path: Vec<u8> = path_of(refusal).collect();
    let attempt = match libc::c_long::from(refusal.call.load(Relaxed)) {
        _ if !path.is_empty() => format!("use the file {}", String::from_utf8_lossy(&path)),
        libc::SYS_clone => "start a thread".to_owned(),
        libc::SYS_mmap => "map shared or special memory".to_owned(),
        libc::SYS_clock_gettime => "read another process's clock".to_owned(),
        libc::SYS_pipe2 => "open a pipe".to_owned(),
        libc::SYS_getcwd => "read the working folder".to_owned(),
        call => match syscalls::Sysno::new(call as usize) {
            Some(known) => format!("call `{}`", known.name()),
            None => format!("make the unknown system call {call}"),
        },
    };
    format!("tried to {attempt}, which was refused")
}
