//! How an interpreter gets ready to fork seats.

use std::error::Error;
use std::io;

use agon_abi::record;
use rustix::net::{RecvFlags, SendFlags, recv, send};
use rustix::process::{Signal, set_parent_process_death_signal};

use super::{fork_loop, paths};
use crate::plugin::Duty;
use crate::python::PythonSeat;

pub(crate) fn become_python_zygote(seat: PythonSeat) -> ! {
    set_parent_process_death_signal(Some(Signal::KILL)).ok();
    if let Err(raised) = seat.prepare(paths::has_landlock()) {
        raised.end_process();
    }
    let inherited = fork_loop::prepare(c"agon-python");
    if let Err(error) = report_ready() {
        eprintln!("{error}");
        std::process::exit(1);
    }
    fork_loop::fork_workers(inherited, Duty::Python(seat))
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
