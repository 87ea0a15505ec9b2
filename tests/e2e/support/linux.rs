//! What only Linux's tests can do: find and signal processes, and make system calls fail.

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, SeccompRule, TargetArch};

use super::Running;

/// Runs `work` on a thread that, with all that it starts, gets `errno` from a system call where the
/// rules match, or everywhere if there are none. An `errno` of 0 is a success that did nothing.
pub fn with_failing_call<T: Send>(
    call: i64,
    rules: Vec<SeccompRule>,
    errno: i32,
    work: impl FnOnce() -> T + Send,
) -> T {
    let failure = SeccompAction::Errno(errno as u32);
    let filter = SeccompFilter::new(
        [(call, rules)].into(),
        SeccompAction::Allow,
        failure,
        TargetArch::try_from(std::env::consts::ARCH).expect("the sandbox knows it"),
    );
    let filter = BpfProgram::try_from(filter.expect("it is valid")).expect("it compiles");
    let filtered = || {
        // The keys of this thread's own hash maps must not depend on the call.
        let _ = std::hash::RandomState::new();
        seccompiler::apply_filter(&filter).expect("the system has seccomp");
        work()
    };
    std::thread::scope(|scope| scope.spawn(filtered).join().expect("the work does not panic"))
}

impl Running {
    pub fn signal(&self, signal: rustix::process::Signal) {
        let pid = rustix::process::Pid::from_raw(self.id() as i32).expect("an id is positive");
        rustix::process::kill_process(pid, signal).expect("it can be signalled");
    }
}

pub struct Process {
    pub id: u32,
    pub name: String,
    pub cpu_ticks: u64,
}

/// The living processes of a session.
pub fn processes_of(session: u32) -> Vec<Process> {
    let read = |entry: std::fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let (name, rest) = stat.split_once('(')?.1.rsplit_once(") ")?;
        let fields: Vec<&str> = rest.split(' ').collect();
        let alive = fields[0] != "Z" && fields[3].parse() == Ok(session);
        let (user, system): (u64, u64) = (fields[11].parse().ok()?, fields[12].parse().ok()?);
        alive.then_some(Process { id, name: name.to_owned(), cpu_ticks: user + system })
    };
    std::fs::read_dir("/proc").expect("/proc is there").flatten().filter_map(read).collect()
}
