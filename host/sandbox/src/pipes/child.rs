//! An unconfined worker's life: answer requests until the host goes away.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Barrier, Mutex, OnceLock, PoisonError};
use std::thread;

use agon_abi::record;
use rustix::io::Errno;
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};
use rustix::time::{ClockId, clock_gettime};

use super::frame::{FrameHeader, WORKER_NAME};
use crate::allowance::SLICE;
use crate::plugin::{Answer, Duty, Guest, Session, WholeMatch, crash_handler, service, stdio};
use crate::policy::Launch;
use crate::python::PythonSeat;
use crate::{jvm, platform, relaunch};

/// The pipe to the host.
static ANSWERS: OnceLock<File> = OnceLock::new();
/// Whether a call is under way. Holding the lock keeps an answer in one piece.
static BUSY: Mutex<bool> = Mutex::new(false);
static REPORTER_STARTED: Barrier = Barrier::new(2);
/// The reporting thread's own CPU time, which the agent should not pay for.
static REPORTER_MICROS: AtomicU64 = AtomicU64::new(0);
/// Nor for that of a virtual machine's compiler and collector, which is known as each call ends.
static HELPERS_MICROS: AtomicU64 = AtomicU64::new(0);

pub(crate) fn become_worker_if_asked(whole_match: WholeMatch) {
    if !relaunch::was_started_as(WORKER_NAME) {
        return;
    }
    platform::name_process(c"agon-worker");
    give_up(platform::live_on_full_stack(live, whole_match));
}

fn live(whole_match: WholeMatch) -> ! {
    let library = PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    give_up(serve(library, Duty::Libraries(whole_match)))
}

pub(crate) fn become_python_worker(seat: PythonSeat, package: PathBuf) -> ! {
    platform::name_process(c"agon-worker");
    give_up(serve(package, Duty::Python(seat)))
}

fn give_up(outcome: io::Result<()>) -> ! {
    if let Err(error) = outcome {
        writeln!(io::stderr(), "{error}").ok();
    }
    end();
}

/// The loader's failure to do this would be taken for the library's.
fn check_can_be_run(library: &Path) -> io::Result<()> {
    let (file, access) = (File::open(library)?, ProtFlags::READ | ProtFlags::EXEC);
    // SAFETY: the kernel picks the address, and the mapping is removed untouched.
    let mapped = unsafe {
        mmap(std::ptr::null_mut(), 1, access, MapFlags::PRIVATE, file, 0)
            .and_then(|at| munmap(at, 1))
    };
    // Other systems refuse for reasons of their own, such as a signature that is not yet checked.
    if cfg!(target_os = "linux") && mapped == Err(Errno::PERM) {
        return Err(io::Error::other("code cannot be run from the temporary folder; set TMPDIR"));
    }
    Ok(())
}

fn serve(library: PathBuf, duty: Duty) -> io::Result<()> {
    let mut requests = take_standard_streams()?;
    if let Duty::Python(seat) = &duty {
        seat.prepare(true).unwrap_or_else(|raised| raised.end_process());
    }
    let mut request = Vec::new();
    receive(&mut requests, &mut request)?;
    let launch: Launch = record::decode(&request).ok_or(io::ErrorKind::InvalidData)?;

    let reporter = thread::Builder::new().name("reporter".to_owned()).spawn(report_while_busy)?;
    // A thread reserves address space as it starts, which must not come out of the agent's.
    REPORTER_STARTED.wait();
    // A virtual machine has its own handlers of crashes, and its own limit on memory.
    if let Some(task) = launch.java {
        return jvm::on_own_thread(move || {
            let greeting = Answer::new(&launch.policy, |bytes| drop(io::stderr().write_all(bytes)));
            jvm::serve_piped(&library, task, &launch.policy, greeting, move |answer, request| {
                let others = plugin_micros().saturating_sub(micros(ClockId::ThreadCPUTime));
                HELPERS_MICROS.fetch_add(others, Relaxed);
                send(answer);
                receive(&mut requests, request).unwrap_or_else(|_| end());
                *BUSY.lock().unwrap_or_else(PoisonError::into_inner) = true;
                reporter.thread().unpark();
            })
        });
    }
    crash_handler::install(|death_cause| {
        write(
            &FrameHeader {
                status: FrameHeader::DYING,
                detail: death_cause.into(),
                ..FrameHeader::default()
            }
            .to_bytes(),
        );
    })?;
    crash_handler::watch_other_signals();
    let service = if launch.service_reserves.is_some() {
        Some(service::start().map_err(io::Error::other)?)
    } else {
        check_can_be_run(&library)?;
        None
    };
    platform::apply_unconfined(&launch)?;

    let answer = Answer::new(&launch.policy, |bytes| drop(io::stderr().write_all(bytes)));
    let mut session = Session::new(vec![Guest::new(library)], duty, answer);
    session.service = service;
    loop {
        send(&session.answer);
        receive(&mut requests, &mut request)?;
        *BUSY.lock().unwrap_or_else(PoisonError::into_inner) = true;
        reporter.thread().unpark();
        session.handle(&request);
    }
}

/// Moves the pipes out of the plugin's way, and sends all that it prints to standard error.
fn take_standard_streams() -> io::Result<File> {
    let requests = io::stdin().as_fd().try_clone_to_owned()?;
    let answers = io::stdout().as_fd().try_clone_to_owned()?;
    ANSWERS.get_or_init(|| answers.into());
    let nothing = File::open("/dev/null")?;
    // SAFETY: both targets stay open, and nothing has been read from or buffered for either.
    if unsafe { libc::dup2(nothing.as_raw_fd(), 0) < 0 || libc::dup2(2, 1) < 0 } {
        return Err(io::Error::last_os_error());
    }
    stdio::buffer_by_line();
    Ok(requests.into())
}

fn receive(requests: &mut File, request: &mut Vec<u8>) -> io::Result<()> {
    let mut len = [0; 4];
    requests.read_exact(&mut len)?;
    request.resize(u32::from_le_bytes(len) as usize, 0);
    requests.read_exact(request)
}

fn send(answer: &Answer) {
    let header = FrameHeader {
        status: answer.status.into(),
        detail: answer.shown_dropped.into(),
        reply_len: answer.reply.len() as u64,
        shown_len: answer.shown.len() as u64,
        cpu_micros: plugin_micros(),
    };
    let mut busy = BUSY.lock().unwrap_or_else(PoisonError::into_inner);
    *busy = false;
    write(&[&header.to_bytes()[..], &answer.reply, &answer.shown].concat());
}

/// Tells the host how much CPU time a long call has taken. It is also how a worker whose plugin
/// never returns finds out that the host has gone.
fn report_while_busy() {
    REPORTER_STARTED.wait();
    loop {
        thread::sleep(SLICE);
        REPORTER_MICROS.store(micros(ClockId::ThreadCPUTime), Relaxed);
        let busy = BUSY.lock().unwrap_or_else(PoisonError::into_inner);
        if *busy {
            let cpu_micros = plugin_micros();
            write(
                &FrameHeader { status: FrameHeader::WORKING, cpu_micros, ..FrameHeader::default() }
                    .to_bytes(),
            );
        } else {
            drop(busy);
            thread::park();
        }
    }
}

fn plugin_micros() -> u64 {
    micros(ClockId::ProcessCPUTime)
        .saturating_sub(REPORTER_MICROS.load(Relaxed) + HELPERS_MICROS.load(Relaxed))
}

fn micros(clock: ClockId) -> u64 {
    let time = clock_gettime(clock);
    time.tv_sec as u64 * 1_000_000 + time.tv_nsec as u64 / 1000
}

/// It is safe in a signal handler.
fn write(bytes: &[u8]) {
    if ANSWERS.get().is_none_or(|mut answers| answers.write_all(bytes).is_err()) {
        end();
    }
}

fn end() -> ! {
    // SAFETY: it only ends the process, without running the plugin's exit handlers.
    unsafe { libc::_exit(1) }
}
