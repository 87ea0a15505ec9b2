//! Answers the calls that a tool's filter puts to the host, and notes what the tool was refused.
//!
//! Landlock decides which paths open. They are looked at here only so that a refusal is in the log
//! even when the tool says nothing of it.

use std::fs::{self, Permissions};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use agon_base::{RealPath, text};
use libc::*;
use rustix::fs::{Mode, OFlags};
use rustix::process::Pid;

use super::enter::NULL_DEVICE;
use super::listener::{Answer, Call};
use super::usage::is_in_group;
use crate::tool_policy::ToolPolicy;

const MOST_REFUSALS: usize = 20;
/// The C library and the compilers look in these unasked, and do without them.
const ORDINARY_PROBES: [&str; 7] =
    ["/proc", "/sys", "/usr/share", "/etc/localtime", "/etc/nsswitch.conf", "/dev/tty", "/dev/fd"];
const NEW_NAMESPACES: c_int = CLONE_NEWNS
    | CLONE_NEWUSER
    | CLONE_NEWPID
    | CLONE_NEWNET
    | CLONE_NEWIPC
    | CLONE_NEWUTS
    | CLONE_NEWCGROUP;

pub(super) struct Judge {
    /// The tool's first process, which leads its group.
    leader: Pid,
    own_folder: PathBuf,
    readable: Vec<PathBuf>,
    pub refusals: Vec<String>,
}

/// The place among a call's arguments of a descriptor. Next comes a path that starts from it.
#[derive(Clone, Copy)]
struct PathAt(usize);

pub(super) fn starts_a_task(call: &Call) -> bool {
    call.number() == SYS_clone
}

impl Judge {
    pub fn new(policy: &ToolPolicy, leader: Pid) -> Self {
        let real = |path: &PathBuf| path.real_path().unwrap_or_else(|_| path.clone());
        let readable = policy.readable.iter().map(real).collect();
        Self { leader, own_folder: real(&policy.own_folder), readable, refusals: Vec::new() }
    }

    #[expect(non_upper_case_globals, reason = "the C library's names for the calls")]
    pub fn answer(&mut self, call: &Call) -> Answer {
        let run_if = |is_safe, errno| if is_safe { Answer::Run } else { Answer::Fail(errno) };
        match call.number() {
            SYS_openat => self.open(call, PathAt(0), call.int(2)),
            SYS_unlinkat => self.change(call, &[PathAt(0)]),
            SYS_renameat2 => self.change(call, &[PathAt(0), PathAt(2)]),
            SYS_mkdirat => self.make_folder(call, PathAt(0), call.int(2)),
            // Landlock guards this only since Linux 6.2.
            SYS_truncate => self.refuse("cutting a file short by its name"),
            SYS_symlinkat => self.refuse("making a symbolic link"),

            // Landlock guards no file's mode, owner or dates.
            SYS_fchmodat => self.set_mode(PathAt(0).reach(call), call.int(2)),
            SYS_fchmod => self.set_mode(Some(call.descriptor(call.int(0))), call.int(1)),
            SYS_utimensat => Answer::Return(0),
            SYS_fchown | SYS_fchownat => Answer::Fail(EPERM),
            SYS_umask => Answer::Return(0o022),
            // It could fill a disk between two measurements.
            SYS_fallocate => Answer::Fail(EOPNOTSUPP),

            SYS_socket if call.int(0) == AF_UNIX => self.refuse("opening a Unix socket"),
            SYS_socket => self.refuse("opening a network socket"),
            // A pair for datagrams can send to any address.
            SYS_socketpair => {
                let is_connected = [SOCK_STREAM, SOCK_SEQPACKET].contains(&(call.int(1) & 0xf));
                run_if(call.int(0) == AF_UNIX && is_connected, EACCES)
            }

            SYS_kill | SYS_tkill | SYS_tgkill if self.is_within(call.int(0)) => Answer::Run,
            SYS_kill | SYS_tkill | SYS_tgkill => self.refuse("signalling another program"),
            // The other commands include those that have the kernel signal a process.
            SYS_fcntl => {
                let locks_and_flags = F_DUPFD..=F_SETLKW;
                let others = [F_DUPFD_CLOEXEC, F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW];
                let command = call.int(1);
                run_if(locks_and_flags.contains(&command) || others.contains(&command), EINVAL)
            }
            SYS_ioctl => {
                run_if([FIONBIO, FIONREAD, FIOCLEX].contains(&(call.int(1) as Ioctl)), ENOTTY)
            }
            SYS_prlimit64 => run_if(call.int(0) == 0, EPERM),
            SYS_prctl => run_if([PR_SET_NAME, PR_GET_NAME].contains(&call.int(0)), EINVAL),
            SYS_clone => run_if(call.int(0) & (NEW_NAMESPACES | CLONE_PARENT) == 0, EPERM),
            SYS_setsid | SYS_setpgid => self.refuse("starting a process that outlives the build"),
            _ => Answer::Fail(ENOSYS),
        }
    }

    fn note(&mut self, refusal: String) {
        if self.refusals.len() < MOST_REFUSALS && !self.refusals.contains(&refusal) {
            self.refusals.push(refusal);
        }
    }

    fn refuse(&mut self, what: &str) -> Answer {
        self.note(what.to_owned());
        Answer::Fail(EACCES)
    }

    fn is_within(&self, target: pid_t) -> bool {
        match target {
            1.. => is_in_group(target, self.leader),
            _ => target == 0 || target == -self.leader.as_raw_pid(),
        }
    }

    fn open(&mut self, call: &Call, named: PathAt, flags: c_int) -> Answer {
        let can_write = [O_WRONLY, O_RDWR].contains(&(flags & O_ACCMODE));
        if flags & O_TRUNC != 0 && !can_write {
            // Before Linux 6.2, Landlock takes this for reading.
            return self.refuse("cutting short a file that is not open for writing");
        }
        if can_write || flags & O_CREAT != 0 {
            return self.change(call, &[named]);
        }
        // The first process is the tool itself, which looks for settings in the folders above.
        if !call.is_made_by(self.leader)
            && let Some(written) = named.written(call)
            && let Ok(real) = named.start(call).join(&written).real_path()
            && !self.is_readable(&real)
            && !is_ordinary_probe(&written)
        {
            self.note(format!("reading {}", shown(&written)));
        }
        Answer::Run
    }

    fn is_readable(&self, real: &Path) -> bool {
        real == Path::new(NULL_DEVICE)
            || real.starts_with(&self.own_folder)
            || self.readable.iter().any(|folder| real.starts_with(folder))
    }

    fn change(&mut self, call: &Call, paths: &[PathAt]) -> Answer {
        for named in paths {
            let Some(written) = named.written(call) else { continue };
            let path = named.start(call).join(&written);
            let nearest = path.ancestors().find_map(|part| part.real_path().ok());
            let is_own = nearest.is_some_and(|real| real.starts_with(&self.own_folder));
            if !is_own && written != Path::new(NULL_DEVICE) && !is_ordinary_probe(&written) {
                self.note(format!("writing {}", shown(&written)));
            }
        }
        Answer::Run
    }

    fn make_folder(&mut self, call: &Call, named: PathAt, mode: c_int) -> Answer {
        if mode & 0o700 != 0o700 {
            // The host could neither measure such a folder nor remove it.
            return self.refuse("making a folder that its owner cannot open");
        }
        // `mkdir -p` asks for each folder on its way.
        let exists = named.reach(call).is_some_and(|path| path.exists());
        if exists { Answer::Run } else { self.change(call, &[named]) }
    }

    /// A linker must make its output executable, so the host does that for it. The file is held
    /// open from the check to the change.
    fn set_mode(&mut self, path: Option<PathBuf>, mode: c_int) -> Answer {
        let Some(path) = path else { return Answer::Fail(EPERM) };
        let file = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(file) => file,
            Err(errno) => return Answer::Fail(errno.raw_os_error()),
        };
        let held = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
        if !held.read_link().is_ok_and(|real| real.starts_with(&self.own_folder)) {
            return self.refuse("changing the permissions of a file outside its folder");
        }
        let least = if held.is_dir() { 0o700 } else { 0o600 };
        match fs::set_permissions(held, Permissions::from_mode(mode as u32 & 0o755 | least)) {
            Ok(()) => Answer::Return(0),
            Err(error) => Answer::Fail(error.raw_os_error().unwrap_or(EPERM)),
        }
    }
}

impl PathAt {
    fn written(self, call: &Call) -> Option<PathBuf> {
        call.path(self.0 + 1)
    }

    /// Where the path starts, if it is relative.
    fn start(self, call: &Call) -> PathBuf {
        call.descriptor(call.int(self.0))
    }

    /// A path by which the host reaches the same file.
    fn reach(self, call: &Call) -> Option<PathBuf> {
        Some(self.start(call).join(self.written(call)?))
    }
}

fn is_ordinary_probe(path: &Path) -> bool {
    ORDINARY_PROBES.iter().any(|probed| path.starts_with(probed)) && !path.ends_with("environ")
}

fn shown(path: &Path) -> String {
    text::one_line(&path.to_string_lossy(), 200)
}
