//! Puts a worker's death into words that its author can act on.

use rustix::process::WaitStatus;

use crate::protocol::last_words;
use crate::{Failure, FailureKind};

/// `words` come from the worker. They only choose among fixed sentences.
pub(crate) fn explain(status: WaitStatus, words: u32, memory_bytes: u64, log: &[u8]) -> Failure {
    let signal = status.terminating_signal();
    if signal == Some(libc::SIGSYS) {
        let attempt = match words {
            last_words::SOCKET => "open a network socket",
            last_words::NEW_PROCESS => "start a new process",
            last_words::EXEC => "run another program",
            last_words::OTHER_PROCESS => "signal or inspect another process",
            _ => "make a system call that agents may not",
        };
        return Failure::new(FailureKind::Forbidden, format!("it tried to {attempt}"));
    }
    let cause = match signal {
        _ if words == last_words::OUT_OF_MEMORY => return Failure::out_of_memory(memory_bytes),
        _ if words == last_words::SCRIBBLED => return Failure::scribbled(),
        _ if words == last_words::STACK_OVERFLOW => {
            "it overflowed its stack, by endless recursion or a huge local variable".to_owned()
        }
        None => format!("it exited with status {}", status.exit_status().unwrap_or_default()),
        Some(libc::SIGSEGV) => "it used an invalid memory address (SIGSEGV)".to_owned(),
        Some(libc::SIGBUS) => "it used an invalid memory address (SIGBUS)".to_owned(),
        Some(libc::SIGABRT) => "it aborted (SIGABRT)".to_owned(),
        Some(libc::SIGFPE) => "it divided an integer by zero (SIGFPE)".to_owned(),
        Some(libc::SIGILL) => "it ran an illegal instruction (SIGILL)".to_owned(),
        Some(libc::SIGKILL) => "it was killed, perhaps as the machine ran out of memory".to_owned(),
        Some(other) => format!("it was ended by signal {other}"),
    };
    let log = String::from_utf8_lossy(log);
    let cause = match log.lines().rev().find(|line| !line.trim().is_empty()) {
        Some(line) => format!("{cause}, after printing: {}", line.trim()),
        None => cause,
    };
    Failure::new(FailureKind::Crash, cause)
}
