//! The host's handle on the zygote, the plugin-free process from which workers are forked.

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};

use agon_abi::record;
use rustix::io::retry_on_intr;
use rustix::net::{
    AddressFamily, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags,
    SocketType, recv, sendmsg, socketpair,
};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use crate::channel::Channel;
use crate::protocol::{Launch, MOST_GUESTS, Quota, ZYGOTE_NAME};
use crate::{Image, Worker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Confined,
    /// Separate processes with time and memory limits, which can do whatever the user can.
    Unconfined,
}

/// Why no worker could be started. It is never a plugin's doing.
#[derive(Debug, thiserror::Error)]
pub enum Unavailable {
    #[error("cannot start a process for an agent: {0}")]
    Process(#[from] io::Error),
    #[error("agents cannot be confined here ({0}); pass --unconfined to run ones that you trust")]
    Confinement(String),
}

/// Starts workers. Clones share one zygote.
#[derive(Clone)]
pub struct Sandbox {
    confinement: Confinement,
    zygote: Arc<Mutex<Option<Zygote>>>,
    /// Asks the parent thread for a new zygote. Dropping the last sender ends that thread, and
    /// with it, by their parent-death signal, any process that is left.
    parent: SyncSender<SyncSender<io::Result<Zygote>>>,
}

impl Sandbox {
    /// `program` must call [`become_zygote_if_asked`](crate::become_zygote_if_asked) first thing.
    pub fn start(program: &Path, confinement: Confinement) -> Result<Self, Unavailable> {
        prepare_host();
        let program = PathBuf::from(program);
        let (parent, requests) = sync_channel::<SyncSender<io::Result<Zygote>>>(0);
        std::thread::Builder::new().name("worker-parent".to_owned()).spawn(move || {
            for reply in requests {
                reply.send(Zygote::start(&program)).ok();
            }
        })?;
        let sandbox = Self { confinement, zygote: Arc::default(), parent };

        // A trial worker, so that a system without confinement is known before any agent is asked for.
        let quota = Quota { memory_bytes: 16 << 20, reply_bytes: 1024, log_bytes: 1024 };
        sandbox.spawn(&Image::new(&[])?, quota, None)?;
        Ok(sandbox)
    }

    pub fn confinement(&self) -> Confinement {
        self.confinement
    }

    /// A worker that is confined and has not yet opened the library.
    pub fn spawn(
        &self,
        library: &Image,
        quota: Quota,
        core: Option<usize>,
    ) -> Result<Worker, Unavailable> {
        self.spawn_shared(&[library], quota, core)
    }

    /// The same with several libraries, for [`Request::WholeMatch`](crate::Request::WholeMatch).
    /// Naming one image twice gives two copies of the library, each with its own statics.
    pub fn spawn_shared(
        &self,
        libraries: &[&Image],
        quota: Quota,
        core: Option<usize>,
    ) -> Result<Worker, Unavailable> {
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
        let launch = Launch { confined: self.confinement == Confinement::Confined, quota, core };
        let files: &[_] = &[channel_file.as_fd()]
            .into_iter()
            .chain(libraries.iter().map(AsFd::as_fd))
            .collect::<Vec<_>>();
        // The second try has a new zygote, in case something killed the old one.
        let pid = self.fork(&launch, files).or_else(|_| self.fork(&launch, files))?;
        Worker::adopt(self.clone(), pid, channel, quota)
    }

    fn fork(&self, launch: &Launch, files: &[BorrowedFd]) -> io::Result<Pid> {
        let mut slot = self.zygote.lock().unwrap_or_else(PoisonError::into_inner);
        let zygote = match slot.take() {
            Some(zygote) => zygote,
            None => {
                let (reply, started) = sync_channel(1);
                self.parent.send(reply).map_err(io::Error::other)?;
                started.recv().map_err(io::Error::other)??
            }
        };
        let pid = zygote.fork(launch, files)?;
        *slot = Some(zygote);
        Ok(pid)
    }
}

fn prepare_host() {
    // Each library in the roster holds a descriptor, and a class can have thousands.
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).ok();
    // SAFETY: this installs no handler. An inherited "ignore" would discard workers' exit statuses.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

struct Zygote {
    process: Child,
    socket: OwnedFd,
}

impl Zygote {
    fn start(program: &Path) -> io::Result<Self> {
        let (socket, theirs) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        let process = Command::new(program)
            .arg0(ZYGOTE_NAME)
            .env_clear()
            .current_dir("/")
            // Ctrl-C must reach the host alone, or it would be recorded as the agents' crash.
            .process_group(0)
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
