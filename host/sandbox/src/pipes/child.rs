//! An unconfined worker's life: answer requests until the host goes away.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Barrier, Mutex, OnceLock, PoisonError};
use std::thread::{self, Thread};

use agon_abi::record;

use super::frame::{FrameHeader, WORKER_NAME};
use crate::allowance::SLICE;
use crate::plugin::{Answer, Duty, Guest, Session, WholeMatch, crash_handler, questions, service};
use crate::policy::Launch;
use crate::protocol::death_cause;
use crate::python::PythonSeat;
use crate::{jvm, os, platform, relaunch};

/// Room for the worker's own buffers and code, which the agent should not pay for.
const OWN_BYTES: u64 = 12 << 20;

/// The pipe to the host.
static ANSWERS: OnceLock<File> = OnceLock::new();
/// Whether a call is under way. Holding the lock keeps an answer in one piece.
static BUSY: Mutex<bool> = Mutex::new(false);
static REPORTER_STARTED: Barrier = Barrier::new(2);
/// The reporting thread's own CPU time, which the agent should not pay for.
static REPORTER_MICROS: AtomicU64 = AtomicU64::new(0);
/// Nor for that of a virtual machine's compiler and collector, which is known as each call ends.
static HELPERS_MICROS: AtomicU64 = AtomicU64::new(0);
/// By how much the worker has grown since it was ready for its plugin.
static GROWN_BYTES: AtomicU64 = AtomicU64::new(0);

pub(crate) fn become_worker_if_asked(whole_match: WholeMatch) {
    if !relaunch::was_started_as(WORKER_NAME) {
        return;
    }
    platform::name_process(c"agon-worker");
    give_up(platform::live_on_full_stack(live, whole_match));
}

fn live(whole_match: WholeMatch) -> ! {
    let libraries = std::env::args_os().skip(1).map(PathBuf::from).collect();
    give_up(serve(libraries, Duty::Libraries(whole_match)))
}

pub(crate) fn become_python_worker(seat: PythonSeat, package: PathBuf) -> ! {
    platform::name_process(c"agon-worker");
    give_up(serve(vec![package], Duty::Python(seat)))
}

fn give_up(outcome: io::Result<()>) -> ! {
    if let Err(error) = outcome {
        writeln!(io::stderr(), "{error}").ok();
    }
    os::exit_at_once();
}

fn serve(libraries: Vec<PathBuf>, duty: Duty) -> io::Result<()> {
    let (requests, answers) = os::take_standard_streams()?;
    ANSWERS.get_or_init(|| answers);
    if let Duty::Python(seat) = &duty {
        seat.prepare(true).unwrap_or_else(|raised| raised.end_process());
    }
    let mut request = Vec::new();
    receive(&requests, &mut request)?;
    let launch: Launch = record::decode(&request).ok_or(io::ErrorKind::InvalidData)?;

    // A virtual machine has its own limit on memory, and its own handlers of crashes.
    let most_bytes = launch.java.is_none().then_some(launch.policy.memory_bytes + OWN_BYTES);
    let reporter = thread::Builder::new().name("reporter".to_owned());
    let reporter = reporter.spawn(move || report_while_busy(most_bytes))?;
    // A thread reserves address space as it starts, which must not come out of the agent's.
    REPORTER_STARTED.wait();
    if let Some(task) = launch.java {
        return jvm::on_own_thread(move || {
            let greeting = Answer::new(&launch.policy, |bytes| drop(io::stderr().write_all(bytes)));
            jvm::serve_piped(
                &libraries[0],
                task,
                &launch.policy,
                greeting,
                move |answer, request| {
                    let others =
                        plugin_micros().saturating_sub(os::thread_cpu().as_micros() as u64);
                    HELPERS_MICROS.fetch_add(others, Relaxed);
                    exchange(&requests, reporter.thread(), answer, request);
                },
            )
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
    let service = launch.service_reserves.map(|_| service::start());
    let service = service.transpose().map_err(io::Error::other)?;
    libraries.iter().try_for_each(|library| os::check_can_be_run(library))?;
    platform::apply_unconfined(&launch)?;

    let answer = Answer::new(&launch.policy, |bytes| drop(io::stderr().write_all(bytes)));
    let mut session = Session::new(libraries.into_iter().map(Guest::new).collect(), duty, answer);
    session.service = service;
    let (requests, reporter) = (Rc::new(requests), reporter.thread().clone());
    let exchange = move |answer: &Answer, request: &mut Vec<u8>| {
        exchange(&requests, &reporter, answer, request);
    };
    questions::relay_through(exchange.clone());
    loop {
        exchange(&session.answer, &mut request);
        session.handle(&request);
    }
}

/// Sends an answer, and replaces `request` with the next one. The process ends when the host does.
fn exchange(requests: &File, reporter: &Thread, answer: &Answer, request: &mut Vec<u8>) {
    send(answer);
    receive(requests, request).unwrap_or_else(|_| os::exit_at_once());
    *BUSY.lock().unwrap_or_else(PoisonError::into_inner) = true;
    reporter.unpark();
}

fn receive(mut requests: &File, request: &mut Vec<u8>) -> io::Result<()> {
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
        memory_bytes: GROWN_BYTES.load(Relaxed),
    };
    let mut busy = BUSY.lock().unwrap_or_else(PoisonError::into_inner);
    *busy = false;
    write(&[&header.to_bytes()[..], &answer.reply, &answer.shown].concat());
}

/// Tells the host how much CPU time a long call has taken. It is also how a worker whose plugin
/// never returns finds out that the host has gone, and all that limits memory where the system does not.
fn report_while_busy(most_bytes: Option<u64>) {
    let baseline_bytes = os::peak_memory_bytes();
    REPORTER_STARTED.wait();
    loop {
        thread::sleep(SLICE);
        let grown_bytes = os::peak_memory_bytes().saturating_sub(baseline_bytes);
        GROWN_BYTES.store(grown_bytes, Relaxed);
        REPORTER_MICROS.store(os::thread_cpu().as_micros() as u64, Relaxed);
        let busy = BUSY.lock().unwrap_or_else(PoisonError::into_inner);
        if most_bytes.is_some_and(|most| grown_bytes > most) {
            crash_handler::report_death(death_cause::OUT_OF_MEMORY);
            os::exit_at_once();
        }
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
    (os::process_cpu().as_micros() as u64)
        .saturating_sub(REPORTER_MICROS.load(Relaxed) + HELPERS_MICROS.load(Relaxed))
}

/// It is safe in a signal handler.
fn write(bytes: &[u8]) {
    if ANSWERS.get().is_none_or(|mut answers| answers.write_all(bytes).is_err()) {
        os::exit_at_once();
    }
}
