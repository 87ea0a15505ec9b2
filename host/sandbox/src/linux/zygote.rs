//! The host's handle on the zygote, the plugin-free process from which workers are forked.

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Mutex, OnceLock, PoisonError};

use agon_abi::record;
use rustix::io::retry_on_intr;
use rustix::net::{
    AddressFamily, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags,
    SocketType, recv, sendmsg, socketpair,
};
use rustix::process::Pid;

use super::channel::Channel;
use super::launch::{Launch, MOST_GUESTS, ZYGOTE_NAME};
use super::worker::Confined;
use crate::sandbox::Launcher;
use crate::worker::await_greeting;
use crate::{Image, Quota, Unavailable, Worker, relaunch};

/// Asks the parent thread for a new zygote. Dropping the last one ends that thread, and with it, by
/// their parent-death signal, any process that is left.
#[derive(Clone)]
pub(super) struct Parent(SyncSender<SyncSender<io::Result<Zygote>>>);

struct Forker {
    zygote: Mutex<Option<Zygote>>,
    parent: Parent,
    has_landlock: OnceLock<bool>,
}

pub(crate) fn confined_launcher(program: &Path) -> Result<Box<dyn Launcher>, Unavailable> {
    let program = PathBuf::from(program);
    let (parent, requests) = sync_channel::<SyncSender<io::Result<Zygote>>>(0);
    std::thread::Builder::new().name("worker-parent".to_owned()).spawn(move || {
        for reply in requests {
            reply.send(Zygote::start(&program)).ok();
        }
    })?;
    let parent = Parent(parent);
    Ok(Box::new(Forker { zygote: Mutex::default(), parent, has_landlock: OnceLock::new() }))
}

impl Launcher for Forker {
    fn launch(
        &self,
        libraries: &[&Image],
        quota: Quota,
        core: Option<usize>,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        if libraries.len() > MOST_GUESTS {
            return Err(io::Error::other("a match has too many seats for one process").into());
        }
        let (channel, channel_file) = Channel::create(&quota)?;
        let libraries = libraries.iter().enumerate().map(|(place, &image)| {
            image.reopen(
                libraries[..place].iter().filter(|&&earlier| std::ptr::eq(earlier, image)).count(),
            )
        });
        let libraries = libraries.collect::<io::Result<Vec<_>>>()?;
        let launch = Launch { quota, core };
        let files: &[_] = &[channel_file.as_fd()]
            .into_iter()
            .chain(libraries.iter().map(AsFd::as_fd))
            .collect::<Vec<_>>();
        // The second try has a new zygote, in case something killed the old one.
        let pid = self.fork(&launch, files).or_else(|_| self.fork(&launch, files))?;
        let mut worker = Confined::adopt(self.parent.clone(), pid, channel, quota);
        let greeting = await_greeting(&mut worker)?;
        self.has_landlock.get_or_init(|| greeting == [1]);
        Ok(Box::new(worker))
    }

    fn has_landlock(&self) -> bool {
        self.has_landlock.get() == Some(&true)
    }
}

impl Forker {
    fn fork(&self, launch: &Launch, files: &[BorrowedFd]) -> io::Result<Pid> {
        let mut slot = self.zygote.lock().unwrap_or_else(PoisonError::into_inner);
        let zygote = match slot.take() {
            Some(zygote) => zygote,
            None => {
                let (reply, started) = sync_channel(1);
                self.parent.0.send(reply).map_err(io::Error::other)?;
                started.recv().map_err(io::Error::other)??
            }
        };
        let pid = zygote.fork(launch, files)?;
        *slot = Some(zygote);
        Ok(pid)
    }
}

struct Zygote {
    process: Child,
    socket: OwnedFd,
}

impl Zygote {
    fn start(program: &Path) -> io::Result<Self> {
        let (socket, theirs) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        let process = relaunch::command(program, ZYGOTE_NAME)
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { process, socket })
    }

    fn fork(&self, launch: &Launch, files: &[BorrowedFd]) -> io::Result<Pid> {
        let message = record::encode(launch);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1 + MOST_GUESTS))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        rights.push(SendAncillaryMessage::ScmRights(files));
        let message = [IoSlice::new(&message)];
        retry_on_intr(|| sendmsg(&self.socket, &message, &mut rights, SendFlags::NOSIGNAL))?;

        let mut answer = [0; 4];
        retry_on_intr(|| recv(&self.socket, &mut answer, RecvFlags::empty()))?;
        match i32::from_ne_bytes(answer) {
            errno @ ..0 => Err(io::Error::from_raw_os_error(-errno)),
            pid => Pid::from_raw(pid).ok_or_else(|| io::Error::other("the zygote has ended")),
        }
    }
}

impl Drop for Zygote {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
