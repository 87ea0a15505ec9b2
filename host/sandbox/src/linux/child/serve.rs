//! A worker's life: confine itself, then answer requests until it is killed.

use std::cell::RefCell;
use std::os::fd::{IntoRawFd, OwnedFd};
use std::rc::Rc;

use rustix::process::{Pid, Signal, getppid, set_parent_process_death_signal};

use super::library::ConfinedLibrary;
use super::line::{Line, end, send};
use super::own_channel::CHANNEL;
use super::{confine, java};
use crate::platform::channel::Channel;
use crate::platform::own_process::name_process;
use crate::plugin::{Answer, Duty, Guest, Session, questions, stdio};
use crate::policy::Launch;
use crate::protocol::status;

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
        name_process(c"agon-worker");
        if let Some(task) = launch.java {
            if let Err(error) = java::live(channel, task, *policy, libraries) {
                channel.log(error.to_string().as_bytes());
            }
            end();
        }
        let libraries = libraries.into_iter().map(IntoRawFd::into_raw_fd).enumerate();
        let guests = libraries
            .map(|(number, library)| Guest::new(ConfinedLibrary { channel, number, library }));
        let answer = Answer::new(policy, |bytes| channel.log(bytes));
        let mut session = Session::new(guests.collect(), duty, answer);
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

fn serve(channel: &'static Channel, session: &mut Session) -> ! {
    let (line, mut request) = (Rc::new(RefCell::new(Line::new(channel))), Vec::new());
    let for_questions = line.clone();
    questions::relay_through(move |answer, told| for_questions.borrow_mut().exchange(answer, told));
    loop {
        line.borrow_mut().exchange(&session.answer, &mut request);
        session.handle(&request);
        line.borrow_mut().is_timed = session.recording;
    }
}
