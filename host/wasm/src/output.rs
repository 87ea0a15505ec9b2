//! What a seat emits and prints, held to the same limits as a library's.

use agon_abi::record::{self, kind};
use agon_sandbox::{Failure, FailureKind, Policy, Reply, SHOWN_BYTES};

const MOST_REFUSALS: usize = 16;

pub(crate) struct Output {
    policy: Policy,
    action: Vec<u8>,
    shown: Vec<u8>,
    is_shown_cut: bool,
    log: Vec<u8>,
    /// All that was printed in the match, kept or not.
    printed_bytes: usize,
    was_log_cut: bool,
    /// Every warning of the match, and how many have been passed on.
    refusals: Vec<String>,
    refusals_passed_on: usize,
    /// What a record has made of this call.
    pub failure: Option<Failure>,
}

impl Output {
    pub fn new(policy: &Policy) -> Self {
        Self {
            policy: *policy,
            action: Vec::new(),
            shown: Vec::new(),
            is_shown_cut: false,
            log: Vec::new(),
            printed_bytes: 0,
            was_log_cut: false,
            refusals: Vec::new(),
            refusals_passed_on: 0,
            failure: None,
        }
    }

    pub fn add_record(&mut self, kind: u32, data: &[u8]) {
        let most = self.policy.reply_bytes;
        let reason = || String::from_utf8_lossy(&data[..data.len().min(most)]);
        match kind {
            _ if self.failure.is_some() => {}
            kind::ACTION if data.len() > most => {
                self.failure = Some(Failure::oversized_reply(&self.policy));
            }
            kind::ACTION => data.clone_into(&mut self.action),
            kind::PANIC => self.failure = Some(Failure::panicked(&reason())),
            kind::REFUSAL => self.failure = Some(Failure::new(FailureKind::Refused, reason())),
            kind::LOG => {
                self.print(data);
                self.print(b"\n");
            }
            // A record's kind and length take at most ten bytes.
            _ if self.shown.len() + data.len() + 10 > SHOWN_BYTES => self.is_shown_cut = true,
            _ => record::append(&mut self.shown, kind, data),
        }
    }

    pub fn print(&mut self, bytes: &[u8]) {
        let room = self.policy.log_bytes.saturating_sub(self.printed_bytes);
        self.log.extend_from_slice(&bytes[..bytes.len().min(room)]);
        self.printed_bytes = self.printed_bytes.saturating_add(bytes.len());
    }

    /// Each attempt is named once in a match.
    pub fn refuse(&mut self, attempt: &str) {
        let warning = format!("tried to {attempt}, which was refused");
        if self.refusals.len() < MOST_REFUSALS && !self.refusals.contains(&warning) {
            self.refusals.push(warning);
        }
    }

    /// What has been printed in this call.
    pub fn log(&self) -> &[u8] {
        &self.log
    }

    /// Ends a call. The log and the warnings count even if it failed.
    pub fn pass_on(&mut self, reply: &mut Reply, has_succeeded: bool) {
        reply.log.append(&mut self.log);
        if self.printed_bytes > self.policy.log_bytes && !self.was_log_cut {
            self.was_log_cut = true;
            reply.note_log_cut(&self.policy);
        }
        if self.refusals_passed_on < self.refusals.len() {
            reply.warnings.extend_from_slice(&self.refusals[self.refusals_passed_on..]);
            self.refusals_passed_on = self.refusals.len();
        }
        if std::mem::take(&mut self.is_shown_cut) {
            reply.note_shown_cut();
        }
        reply.shown.append(&mut self.shown);
        if has_succeeded {
            reply.action.append(&mut self.action);
        }
    }
}
