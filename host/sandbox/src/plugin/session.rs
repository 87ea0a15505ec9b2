//! Turns a worker's requests into calls to its plugin, and what the plugin emits into an answer.

use agon_abi::record::{self, kind};

use super::service::Service;
use super::{Guest, WholeMatch, crash_handler, misdeeds, stdio};
use crate::Policy;
use crate::protocol::{Request, SHOWN_BYTES, status};
use crate::python::PythonSeat;

/// What a worker's guests are.
pub(crate) enum Duty {
    Libraries(WholeMatch),
    Python(PythonSeat),
}

pub(crate) struct Session {
    guests: Vec<Guest>,
    duty: Duty,
    pub service: Option<Box<dyn Service>>,
    pub answer: Answer,
    pub recording: bool,
}

impl Session {
    pub fn new(guests: Vec<Guest>, duty: Duty, answer: Answer) -> Self {
        Self { guests, duty, service: None, answer, recording: false }
    }

    /// Replaces [`answer`](Self::answer) with the one to this request.
    pub fn handle(&mut self, request: &[u8]) {
        self.answer.clear();
        crash_handler::forget_errors();
        if let Err(reason) = self.call(request) {
            self.answer.fail(status::REFUSED, reason.as_bytes());
        }
        stdio::flush();
    }

    fn call(&mut self, request: &[u8]) -> Result<(), String> {
        let request = record::decode(request).ok_or("what it must be told is over 2 MiB")?;
        if let (Some(service), Request::Serve { job, .. }) = (&mut self.service, request) {
            self.answer.set_reply(service.serve(job, &mut self.guests)?);
            return Ok(());
        }
        let guest = self.guests.first_mut().ok_or("it has no library")?;
        let emit = &mut |kind, data: &[u8]| self.answer.add(kind, data);
        if let Request::Load { recording, .. } = request {
            self.recording = recording;
        }
        let whole_match = match &mut self.duty {
            Duty::Libraries(whole_match) => *whole_match,
            Duty::Python(seat) => return seat.handle(request, guest, emit),
        };
        match request {
            Request::Load { seed, .. } => guest.load(seed)?,
            Request::Compile => return Err("a library is compiled already".to_owned()),
            Request::Serve { .. } => return Err("a library is no service".to_owned()),
            Request::Misbehave(misdeed) => misdeeds::commit(misdeed),
            Request::Describe => guest.describe(emit),
            Request::Create { index, start } => {
                guest.create(index, start, emit);
                if !guest.has_agent() && self.answer.status == status::DONE {
                    return Err("its `create` function returned null".to_owned());
                }
            }
            Request::Decide { asked, observation } => guest.decide(asked, observation, emit),
            Request::WholeMatch { job } => emit(kind::ACTION, &whole_match(job, &mut self.guests)?),
        }
        Ok(())
    }
}

type Log = Box<dyn Fn(&[u8])>;

/// The reply that is being put together.
pub(crate) struct Answer {
    pub status: u32,
    /// The action, or the reason for a failure.
    pub reply: Vec<u8>,
    pub shown: Vec<u8>,
    pub shown_dropped: bool,
    most_reply_bytes: usize,
    /// The log leaves at once, so that it survives a crash.
    log: Log,
}

impl Answer {
    pub fn new(policy: &Policy, log: impl Fn(&[u8]) + 'static) -> Self {
        Self {
            status: status::DONE,
            reply: Vec::new(),
            shown: Vec::new(),
            shown_dropped: false,
            most_reply_bytes: policy.reply_bytes,
            log: Box::new(log),
        }
    }

    pub fn fail(&mut self, status: u32, reason: &[u8]) {
        self.status = status;
        reason[..reason.len().min(self.most_reply_bytes)].clone_into(&mut self.reply);
    }

    fn set_reply(&mut self, reply: Vec<u8>) {
        if reply.len() > self.most_reply_bytes {
            self.fail(status::OVERSIZED, &[]);
        } else {
            self.reply = reply;
        }
    }

    pub fn add(&mut self, kind: u32, data: &[u8]) {
        match kind {
            _ if self.status != status::DONE => {}
            kind::ACTION if data.len() > self.most_reply_bytes => self.fail(status::OVERSIZED, &[]),
            kind::ACTION => data.clone_into(&mut self.reply),
            kind::PANIC => self.fail(status::PANICKED, data),
            kind::REFUSAL => self.fail(status::REFUSED, data),
            kind::LOG => {
                (self.log)(data);
                (self.log)(b"\n");
            }
            // A record's kind and length take at most ten bytes.
            _ if self.shown.len() + data.len() + 10 > SHOWN_BYTES => self.shown_dropped = true,
            _ => record::append(&mut self.shown, kind, data),
        }
    }

    pub fn clear(&mut self) {
        self.status = status::DONE;
        self.shown_dropped = false;
        self.reply.clear();
        self.shown.clear();
    }
}
