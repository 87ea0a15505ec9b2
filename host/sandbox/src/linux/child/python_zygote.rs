//! How an interpreter gets ready to fork seats.

use std::error::Error;
use std::io;

use agon_abi::record;
use rustix::net::{RecvFlags, SendFlags, recv, send};
use rustix::process::{Signal, set_parent_process_death_signal};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::{fork_loop, paths};
use crate::platform::arch;
use crate::plugin::Duty;
use crate::python::PythonSeat;

pub(crate) fn become_python_zygote(seat: PythonSeat) -> ! {
    set_parent_process_death_signal(Some(Signal::KILL)).ok();
    keep_randomness_in_the_kernel().unwrap_or_else(|error| give_up(&*error));
    seat.prepare(paths::has_landlock()).unwrap_or_else(|raised| raised.end_process());
    let inherited = fork_loop::prepare(c"agon-python").unwrap_or_else(|error| give_up(&error));
    report_ready().unwrap_or_else(|error| give_up(&*error));
    fork_loop::fork_workers(inherited, Duty::Python(seat))
}

/// The host shows the last line of standard error.
fn give_up(error: &dyn Error) -> ! {
    eprintln!("{error}");
    std::process::exit(1)
}

/// Importing `random` calls `getrandom`. From glibc 2.41 that maps a state, from which seats' calls
/// would be answered without a system call, and so unseeded. This refuses the mapping.
fn keep_randomness_in_the_kernel() -> Result<(), Box<dyn Error>> {
    let kind = SeccompCmpOp::MaskedEq(libc::MAP_TYPE as u64);
    let is_state =
        SeccompCondition::new(3, SeccompCmpArgLen::Dword, kind, libc::MAP_DROPPABLE as u64)?;
    let rules = [(libc::SYS_mmap, vec![SeccompRule::new(vec![is_state])?])].into();
    let refusal = SeccompAction::Errno(libc::EINVAL as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, arch::FILTER_ARCH)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

fn report_ready() -> Result<(), Box<dyn Error>> {
    let mut message = vec![0; 64 << 10];
    let (len, _) = recv(io::stdin(), &mut message[..], RecvFlags::empty())?;
    paths::set_readable(record::decode(&message[..len]).ok_or("it has too many module folders")?);

    let status = std::fs::read_to_string("/proc/self/status")?;
    let number = |name: &str| {
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        value.split_whitespace().next()?.parse::<u64>().ok()
    };
    if number("Threads:").is_some_and(|threads| threads > 1) {
        return Err("one of its modules starts a thread, so seats cannot be forked from it".into());
    }
    let resident_bytes = number("RssAnon:").unwrap_or(0) << 10;
    send(io::stdin(), &resident_bytes.to_ne_bytes(), SendFlags::NOSIGNAL)?;
    Ok(())
}
