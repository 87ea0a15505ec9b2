//! The host's end of a tool's filter: the calls that wait for an answer, and the paths that they name.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::io::{self, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::process::Pid;

use crate::platform::arch::{self, SystemCall};

const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };

pub(super) struct Listener(OwnedFd);

/// A system call whose thread is stopped until it is answered.
pub(super) struct Call {
    id: u64,
    thread: u32,
    common_form: SystemCall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// The kernel runs it. The caller can change its memory meanwhile, so this must be safe
    /// whatever the call's pointers lead to.
    Run,
    /// It does nothing, and returns this.
    Return(i64),
    Fail(i32),
}

impl Listener {
    /// Waits for a new tool to send its listener and its process id. `None` means that it failed first.
    pub fn receive(tool: &UnixStream) -> io::Result<Option<(Self, Pid)>> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut rights = RecvAncillaryBuffer::new(&mut space);
        let mut process_id = [0; 4];
        let flags = RecvFlags::CMSG_CLOEXEC;
        retry_on_intr(|| {
            recvmsg(tool, &mut [IoSliceMut::new(&mut process_id)], &mut rights, flags)
        })?;
        let Some(process) = Pid::from_raw(i32::from_ne_bytes(process_id)) else { return Ok(None) };
        let listener = rights.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut files) => files.next(),
            _ => None,
        });
        let listener = listener.ok_or_else(|| io::Error::from_raw_os_error(libc::EMFILE))?;
        Ok(Some((Self(listener), process)))
    }

    /// The next call, if one comes within a moment.
    pub fn next(&self) -> io::Result<Option<Call>> {
        let mut watched = [PollFd::from_borrowed_fd(self.0.as_fd(), PollFlags::IN)];
        retry_on_intr(|| poll(&mut watched, Some(&PATIENCE)))?;
        if watched[0].revents().contains(PollFlags::HUP) {
            // Every process has ended, and `poll` no longer waits.
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        if !watched[0].revents().contains(PollFlags::IN) {
            return Ok(None);
        }
        // SAFETY: it holds only numbers, and the kernel wants them zeroed.
        let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this request writes one `seccomp_notif`.
        let status =
            unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) };
        Ok(is_still_waiting(status)?.then(|| Call::new(&call)))
    }

    pub fn answer(&self, call: &Call, answer: Answer) -> io::Result<()> {
        let mut response = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        match answer {
            Answer::Run => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Answer::Return(value) => response.val = value,
            Answer::Fail(errno) => response.error = -errno,
        }
        // SAFETY: this request reads one `seccomp_notif_resp`.
        let status =
            unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &response) };
        is_still_waiting(status).map(drop)
    }
}

/// A caller may be killed or interrupted at any moment, which is no failure.
fn is_still_waiting(status: i32) -> io::Result<bool> {
    let error = io::Error::last_os_error();
    match error.raw_os_error() {
        _ if status >= 0 => Ok(true),
        Some(libc::ENOENT | libc::EINTR) => Ok(false),
        _ => Err(error),
    }
}

impl Call {
    fn new(notice: &libc::seccomp_notif) -> Self {
        let arguments = notice.data.args.map(u64::cast_signed);
        let made = SystemCall { number: notice.data.nr.into(), arguments };
        Self { id: notice.id, thread: notice.pid, common_form: arch::in_common_form(made) }
    }

    pub fn number(&self) -> libc::c_long {
        self.common_form.number
    }

    /// An argument that the kernel reads as an `int`.
    pub fn int(&self, index: usize) -> i32 {
        self.common_form.arguments[index] as i32
    }

    pub fn is_made_by(&self, process: Pid) -> bool {
        Path::new(&format!("/proc/{}/task/{}", process.as_raw_pid(), self.thread)).exists()
    }

    /// The path that an argument points to, as the caller wrote it.
    pub fn path(&self, index: usize) -> Option<PathBuf> {
        let memory = File::open(format!("/proc/{}/mem", self.thread)).ok()?;
        let mut bytes = [0; libc::PATH_MAX as usize];
        let len = memory.read_at(&mut bytes, self.common_form.arguments[index] as u64).ok()?;
        Some(OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes[..len]).ok()?.to_bytes()).into())
    }

    /// A path by which the host reaches one of the caller's descriptors, or its working folder.
    pub fn descriptor(&self, descriptor: i32) -> PathBuf {
        match descriptor {
            libc::AT_FDCWD => format!("/proc/{}/cwd", self.thread).into(),
            _ => format!("/proc/{}/fd/{descriptor}", self.thread).into(),
        }
    }
}
