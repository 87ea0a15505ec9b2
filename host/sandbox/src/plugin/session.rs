//! Turns a worker's requests into calls to its plugin, and what the plugin emits into an answer.

use agon_abi::record::{self, kind};

use super::answer::Answer;
use super::service::Service;
use super::{Guest, WholeMatch, crash_handler, misdeeds, questions, stdio};
use crate::protocol::{Request, status};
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
        questions::note_request(&request);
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
            Request::Told { .. } => return Err("it has asked nothing".to_owned()),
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
