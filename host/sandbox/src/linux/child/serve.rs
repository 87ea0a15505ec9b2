//! A worker's life: confine itself, then answer requests until it is killed.

use std::os::fd::{IntoRawFd, OwnedFd};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rustix::process::{
    DumpableBehavior, Pid, Signal, getppid, set_dumpable_behavior, set_parent_process_death_signal,
};
use rustix::time::{ClockId, clock_gettime};

use super::confine;
use super::library::ConfinedLibrary;
use super::own_channel::{CHANNEL, report_death};
use crate::platform::channel::{Area, Channel};
use crate::platform::own_process::name_process;
use crate::platform::wait::Arrival;
use crate::plugin::{Answer, Duty, Guest, Session, stdio};
use crate::policy::Launch;
use crate::protocol::{death_cause, status};

/// What every worker inherits from the zygote.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    pub host: Option<Pid>,
    /// The address space in use before a plugin has taken any.
    pub baseline_bytes: u64,
}

pub(super) fn run(
    inherited: Inherited,
    duty: Duty,
    launch: &Launch,
    channel: OwnedFd,
    libraries: Vec<OwnedFd>,
) -> ! {
    let policy = &launch.policy;
    set_parent_process_death_signal(Some(Signal::KILL)).ok();
    // The host may have died before that took effect.
    if getppid() == inherited.host
        && let Ok(channel) = Channel::map(channel, policy)
    {
        let channel = CHANNEL.get_or_init(|| channel);
        let libraries = libraries.into_iter().map(IntoRawFd::into_raw_fd).enumerate();
        let guests = libraries
            .map(|(number, library)| Guest::new(ConfinedLibrary { channel, number, library }));
        let answer = Answer::new(policy, |bytes| channel.log(bytes));
        let mut session = Session::new(guests.collect(), duty, answer);
        name_process(c"agon-worker");
        stdio::buffer_by_line();
        if let Err(shortage) = confine::limit_resources(launch, inherited.baseline_bytes) {
            channel.log(shortage.to_string().as_bytes());
            end();
        }
        match confine::apply(launch, &mut session) {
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
    end()
}

fn end() -> ! {
    // SAFETY: it only ends the process, without running the zygote's exit handlers.
    unsafe { libc::_exit(1) }
}

fn serve(channel: &Channel, session: &mut Session) {
    let header = channel.header();
    let (mut request, mut message) = (Vec::new(), 1u32);
    let mut is_dumpable = true;
    loop {
        send(channel, &session.answer, message);
        let may_yield = header.may_yield.load(Relaxed) != 0;
        let mut arrival =
            if may_yield { header.request.yield_for(message) } else { Arrival::NotYet };
        while arrival == Arrival::NotYet {
            arrival = header.request.sleep(message, None);
        }
        if arrival == Arrival::Garbled {
            return report_death(death_cause::CHANNEL_OVERWRITTEN);
        }
        // The limit on core size does not stop a dump that is piped to a crash reporter. This waits
        // for the first request, since under `hidepid` it hides the process from the host.
        if std::mem::take(&mut is_dumpable) {
            set_dumpable_behavior(DumpableBehavior::NotDumpable).ok();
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
