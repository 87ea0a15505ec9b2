//! What a worker sends back for one request.

use agon_abi::record::{self, kind};

use crate::Policy;
use crate::protocol::{SHOWN_BYTES, status};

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

    /// One that interrupts a call with a question for the host.
    pub(super) fn asking(question: &[u8]) -> Self {
        Self {
            status: status::ASKING,
            reply: question.to_vec(),
            shown: Vec::new(),
            shown_dropped: false,
            most_reply_bytes: question.len(),
            log: Box::new(|_| {}),
        }
    }

    pub fn fail(&mut self, status: u32, reason: &[u8]) {
        self.status = status;
        reason[..reason.len().min(self.most_reply_bytes)].clone_into(&mut self.reply);
    }

    pub(super) fn set_reply(&mut self, reply: Vec<u8>) {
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
