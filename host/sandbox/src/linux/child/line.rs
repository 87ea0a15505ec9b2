//! A confined worker's end of its channel.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rustix::process::{DumpableBehavior, set_dumpable_behavior};
use rustix::time::{ClockId, clock_gettime};

use super::own_channel::report_death;
use crate::platform::channel::{Area, Channel};
use crate::platform::wait::Arrival;
use crate::plugin::Answer;
use crate::protocol::death_cause;

pub(super) struct Line {
    channel: &'static Channel,
    message: u32,
    is_dumpable: bool,
    /// Whether the host is told how long each later call took.
    pub is_timed: bool,
    call_started: Option<Duration>,
}

impl Line {
    pub fn new(channel: &'static Channel) -> Self {
        Self { channel, message: 1, is_dumpable: true, is_timed: false, call_started: None }
    }

    /// Sends an answer, and replaces `request` with the next one.
    pub fn exchange(&mut self, answer: &Answer, request: &mut Vec<u8>) {
        let (header, message) = (self.channel.header(), self.message);
        if let Some(started) = self.call_started {
            let micros = thread_time().saturating_sub(started).as_micros();
            header.think_micros.store(micros as u32, Relaxed);
        }
        send(self.channel, answer, message);
        let may_yield = header.may_yield.load(Relaxed) != 0;
        let mut arrival =
            if may_yield { header.request.yield_for(message) } else { Arrival::NotYet };
        while arrival == Arrival::NotYet {
            arrival = header.request.sleep(message, None);
        }
        if arrival == Arrival::Garbled {
            report_death(death_cause::CHANNEL_OVERWRITTEN);
            end();
        }
        // The limit on core size does not stop a dump that is piped to a crash reporter. This waits
        // for the first request, since under `hidepid` it hides the process from the host.
        if std::mem::take(&mut self.is_dumpable) {
            set_dumpable_behavior(DumpableBehavior::NotDumpable).ok();
        }
        self.message = message.wrapping_add(1);

        request.clear();
        self.channel.read(Area::Request, 0, header.request_len.load(Relaxed) as usize, request);
        self.call_started = self.is_timed.then(thread_time);
    }
}

pub(super) fn send(channel: &Channel, answer: &Answer, message: u32) {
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

pub(super) fn end() -> ! {
    // SAFETY: it only ends the process, without running the zygote's exit handlers.
    unsafe { libc::_exit(1) }
}
