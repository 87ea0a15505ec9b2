//! A worker's life: confine itself, then answer requests until it is killed.

use std::error::Error;
use std::os::fd::{IntoRawFd, OwnedFd};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rustix::process::{Signal, getppid, set_parent_process_death_signal};
use rustix::time::{ClockId, clock_gettime};

use super::cell::Cell;
use super::{Heritage, confine};
use crate::platform::channel::{Area, Channel};
use crate::platform::launch::Launch;
use crate::platform::wait::Arrival;
use crate::plugin::{Answer, Guest, Session, last_breath, stdio};
use crate::protocol::{last_words, status};

/// Where signal handlers find the channel.
pub(super) static CHANNEL: OnceLock<Channel> = OnceLock::new();

pub(super) fn run(
    heritage: Heritage,
    launch: Launch,
    channel: OwnedFd,
    libraries: Vec<OwnedFd>,
) -> ! {
    set_parent_process_death_signal(Some(Signal::KILL)).ok();
    // The host may have died before that took effect.
    if getppid() == heritage.host
        && let Ok(channel) = Channel::map(channel, &launch.quota)
    {
        let channel = CHANNEL.get_or_init(|| channel);
        let libraries = libraries.into_iter().map(IntoRawFd::into_raw_fd).enumerate();
        let guests =
            libraries.map(|(number, library)| Guest::new(Cell { channel, number, library }));
        let answer = Answer::new(&launch.quota, |bytes| channel.log(bytes));
        let mut session = Session::new(guests.collect(), heritage.whole_match, answer);
        match prepare(heritage, launch) {
            Ok(has_landlock) => {
                session.answer.reply.push(has_landlock.into());
                serve(channel, &mut session);
            }
            Err(error) => {
                session.answer.fail(status::REFUSED, error.to_string().as_bytes());
                send(channel, &session.answer, 1);
            }
        }
    }
    // SAFETY: it only ends the process, without running the zygote's exit handlers.
    unsafe { libc::_exit(1) }
}

/// Returns whether Landlock is in force.
fn prepare(heritage: Heritage, launch: Launch) -> Result<bool, Box<dyn Error>> {
    crate::platform::name_process(c"agon-worker");
    if let Some(core) = launch.core {
        crate::pin_thread(core);
    }
    for descriptor in 0..=2 {
        // SAFETY: nothing in a worker uses the zygote's standard descriptors. Printing is trapped.
        unsafe { libc::close(descriptor) };
    }
    stdio::buffer_by_line();
    last_breath::install(say_last)?;
    confine::limit_memory(heritage.baseline_bytes, &launch.quota)?;
    confine::confine()
}

/// It is safe in a signal handler.
pub(super) fn say_last(words: u32) {
    if let Some(channel) = CHANNEL.get() {
        channel.header().last_words.store(words, Relaxed);
    }
}

fn serve(channel: &Channel, session: &mut Session) {
    let header = channel.header();
    let (mut request, mut message) = (Vec::new(), 1u32);
    loop {
        send(channel, &session.answer, message);
        let may_yield = header.may_yield.load(Relaxed) != 0;
        let mut arrival =
            if may_yield { header.request.yield_for(message) } else { Arrival::NotYet };
        while arrival == Arrival::NotYet {
            arrival = header.request.sleep(message, None);
        }
        if arrival == Arrival::Garbled {
            return say_last(last_words::SCRIBBLED);
        }
        message = message.wrapping_add(1);

        request.clear();
        channel.read(Area::Request, 0, header.request_len.load(Relaxed) as usize, &mut request);
        let started = session.recording.then(thread_time);
        session.handle(&request);
        if let Some(started) = started {
            let micros = thread_time().saturating_sub(started).as_micros();
            header.think_micros.store(micros as u32, Relaxed);
        }
    }
}

fn send(channel: &Channel, answer: &Answer, message: u32) {
    let header = channel.header();
    header.status.store(answer.status, Relaxed);
    header.reply_len.store(channel.write(Area::Reply, 0, &answer.reply) as u32, Relaxed);
    header.shown_len.store(channel.write(Area::Shown, 0, &answer.shown) as u32, Relaxed);
    header.shown_dropped.store(answer.shown_dropped.into(), Relaxed);
    header.reply.raise(message);
}

fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
