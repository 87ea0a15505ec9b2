//! The host's handle on the zygote, the plugin-free process from which workers are forked.

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard};

use agon_abi::record;
use agon_base::lock;
use rustix::io::{Errno, retry_on_intr};
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{
    AddressFamily, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags,
    SocketType, recv, sendmsg, socketpair,
};
use rustix::process::Pid;

use super::cores::allowed_cores;
use super::launch::{MOST_GUESTS, ZYGOTE_NAME};
use crate::allowance::LONGEST_STOP;
use crate::policy::Launch;
use crate::relaunch::{self, KillOnDrop};

/// The thread that starts each zygote, and so is the parent of every worker. Dropping the last
/// clone ends that thread, and with it, by their parent-death signal, any process that is left.
#[derive(Clone)]
pub(super) struct ParentThread(SyncSender<SyncSender<io::Result<Zygote>>>);

impl ParentThread {
    fn spawn(start: impl Fn() -> io::Result<Zygote> + Send + 'static) -> io::Result<Self> {
        let (sender, requests) = sync_channel::<SyncSender<io::Result<Zygote>>>(0);
        std::thread::Builder::new().name("worker-parent".to_owned()).spawn(move || {
            for reply in requests {
                if reply.send(start()).is_err() {
                    tracing::debug!("nobody waited for a new zygote");
                }
            }
        })?;
        Ok(Self(sender))
    }

    fn start_zygote(&self) -> io::Result<Zygote> {
        let (reply, started) = sync_channel(1);
        self.0.send(reply).map_err(io::Error::other)?;
        started.recv().map_err(io::Error::other)?
    }
}

/// A zygote forks one worker at a time, which keeps about this many cores busy.
const CORES_FOR_A_ZYGOTE: usize = 4;

/// Keeps a zygote running, from the first fork on. A further one starts only when all are busy.
pub(super) struct ForkServer {
    zygotes: Vec<Mutex<Option<Zygote>>>,
    /// Counts the forks that found every zygote busy, so that they queue evenly.
    queued: AtomicUsize,
    inherited_bytes: AtomicU64,
    pub parent: ParentThread,
}

impl ForkServer {
    pub fn new(own_program: &Path) -> io::Result<Self> {
        let own_program = own_program.to_owned();
        let count = allowed_cores().len().div_ceil(CORES_FOR_A_ZYGOTE).max(1);
        Ok(Self::starting(move || Zygote::start(&own_program))?.with_room_for(count))
    }

    fn with_room_for(mut self, zygotes: usize) -> Self {
        self.zygotes.resize_with(zygotes, Mutex::default);
        self
    }

    pub fn starting(start: impl Fn() -> io::Result<Zygote> + Send + 'static) -> io::Result<Self> {
        Ok(Self {
            zygotes: vec![Mutex::default()],
            queued: AtomicUsize::new(0),
            inherited_bytes: AtomicU64::new(0),
            parent: ParentThread::spawn(start)?,
        })
    }

    /// The memory that an interpreter's workers are born with, and should not pay for.
    pub fn inherited_bytes(&self) -> u64 {
        self.inherited_bytes.load(Relaxed)
    }

    /// `files` are the channel and then the libraries. The caller must reap the process.
    pub fn fork(&self, launch: &Launch, files: &[BorrowedFd]) -> io::Result<Pid> {
        let mut slot = self.free_slot();
        // The second try has a new zygote, in case something killed the old one.
        self.fork_once(&mut slot, launch, files).or_else(|error| {
            tracing::warn!(%error, "cannot fork a worker; replacing the zygote");
            self.fork_once(&mut slot, launch, files)
        })
    }

    fn free_slot(&self) -> MutexGuard<'_, Option<Zygote>> {
        let free = self.zygotes.iter().find_map(|slot| slot.try_lock().ok());
        free.unwrap_or_else(|| {
            lock(&self.zygotes[self.queued.fetch_add(1, Relaxed) % self.zygotes.len()])
        })
    }

    fn fork_once(
        &self,
        slot: &mut Option<Zygote>,
        launch: &Launch,
        files: &[BorrowedFd],
    ) -> io::Result<Pid> {
        let zygote = match slot.take() {
            Some(zygote) => zygote,
            None => self.parent.start_zygote()?,
        };
        let pid = zygote.fork(launch, files)?;
        self.inherited_bytes.store(zygote.inherited_bytes, Relaxed);
        *slot = Some(zygote);
        Ok(pid)
    }
}

pub(super) struct Zygote {
    process: KillOnDrop,
    socket: OwnedFd,
    inherited_bytes: u64,
}

impl Zygote {
    pub fn new(process: KillOnDrop, socket: OwnedFd, inherited_bytes: u64) -> io::Result<Self> {
        set_socket_timeout(&socket, Timeout::Recv, Some(LONGEST_STOP))?;
        Ok(Self { process, socket, inherited_bytes })
    }

    fn start(program: &Path) -> io::Result<Self> {
        let (socket, theirs) = socket_pair()?;
        let process = relaunch::command(program, ZYGOTE_NAME)
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        tracing::debug!(pid = process.id(), "started a zygote");
        Self::new(KillOnDrop(process), socket, 0)
    }

    fn fork(&self, launch: &Launch, files: &[BorrowedFd]) -> io::Result<Pid> {
        send_with_files(&self.socket, &record::encode(launch), files)?;
        let mut answer = [0; 4];
        while let Err(error) = recv(&self.socket, &mut answer, RecvFlags::empty()) {
            match error {
                Errno::AGAIN if self.process.is_stopped() => {
                    return Err(io::Error::other("the zygote was stopped from outside"));
                }
                Errno::AGAIN | Errno::INTR => {}
                _ => return Err(error.into()),
            }
        }
        match i32::from_ne_bytes(answer) {
            errno @ ..0 => Err(io::Error::from_raw_os_error(-errno)),
            pid => Pid::from_raw(pid).ok_or_else(|| io::Error::other("the zygote has ended")),
        }
    }
}

pub(super) fn socket_pair() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?)
}

pub(super) fn send_with_files(
    socket: &OwnedFd,
    message: &[u8],
    files: &[BorrowedFd],
) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1 + MOST_GUESTS))];
    let mut rights = SendAncillaryBuffer::new(&mut space);
    rights.push(SendAncillaryMessage::ScmRights(files));
    let message = [IoSlice::new(message)];
    retry_on_intr(|| sendmsg(socket, &message, &mut rights, SendFlags::NOSIGNAL))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fork_takes_the_first_zygote_that_is_not_busy() {
        let server = ForkServer::starting(|| Err(io::ErrorKind::Unsupported.into()));
        let server = server.unwrap().with_room_for(3);
        let busy = || Vec::from_iter(server.zygotes.iter().map(|slot| slot.try_lock().is_err()));
        let (first, _second) = (server.free_slot(), server.free_slot());
        assert_eq!(busy(), [true, true, false]);
        drop(first);
        let _third = server.free_slot();
        assert_eq!(busy(), [true, true, false]);
    }
}
