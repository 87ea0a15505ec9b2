//! Requests out, and frames and printed text in, over a worker's pipes.

use std::io;
use std::process::Child;

use super::frame::FrameHeader;
use crate::allowance::SLICE;
use crate::os::Streams;
use crate::protocol::{REQUEST_BYTES, SHOWN_BYTES};
use crate::{Failure, Policy, Reply};

/// The most that is taken from a pipe at once, so that a flood cannot keep the limits unchecked.
const MOST_READ_BYTES: u64 = 256 << 10;

pub(super) struct Pipes {
    streams: Streams,
    policy: Policy,

    unsent: Vec<u8>,
    unread: Vec<u8>,
    printed_bytes: usize,
}

impl Pipes {
    /// All three of the process's standard streams must be piped.
    pub fn take_from(process: &mut Child, policy: Policy) -> io::Result<Self> {
        let streams = Streams::new(
            process.stdin.take().expect("it was piped"),
            process.stdout.take().expect("it was piped"),
            process.stderr.take().expect("it was piped"),
        )?;
        Ok(Self { streams, policy, unsent: Vec::new(), unread: Vec::new(), printed_bytes: 0 })
    }

    pub fn queue(&mut self, message: &[u8]) {
        let message = &message[..message.len().min(REQUEST_BYTES)];
        self.unsent.extend_from_slice(&(message.len() as u32).to_le_bytes());
        self.unsent.extend_from_slice(message);
        self.send();
    }

    pub fn send(&mut self) {
        if self.unsent.is_empty() {
            return;
        }
        match self.streams.send(&self.unsent) {
            Ok(sent) => drop(self.unsent.drain(..sent)),
            // It has died or stopped listening, which waiting finds out.
            Err(_) => self.unsent.clear(),
        }
    }

    /// Sleeps until a pipe is ready, or for one slice.
    pub fn pause(&mut self) {
        self.streams.pause(SLICE, !self.unsent.is_empty());
    }

    pub fn receive(&mut self, reply: &mut Reply) {
        // Answers come first, so that whatever was printed before one is read with it.
        self.streams.read_answers(MOST_READ_BYTES, &mut self.unread);
        let mut printed = Vec::new();
        self.streams.read_printed(MOST_READ_BYTES, &mut printed);
        if let Some(room) = self.policy.log_bytes.checked_sub(self.printed_bytes) {
            self.printed_bytes += printed.len();
            reply.log.extend_from_slice(&printed[..printed.len().min(room)]);
            if printed.len() > room {
                reply.note_log_cut(&self.policy);
            }
        }
    }

    /// Takes the next frame, if all of it has been received, and puts its bytes in `reply`.
    pub fn next_frame(&mut self, reply: &mut Reply) -> Result<Option<FrameHeader>, Failure> {
        let Some((header, rest)) = self.unread.split_first_chunk() else { return Ok(None) };
        let header = FrameHeader::from_bytes(header);
        if header.reply_len > self.policy.reply_bytes as u64
            || header.shown_len > SHOWN_BYTES as u64
        {
            return Err(Failure::channel_overwritten());
        }
        let body_len = (header.reply_len + header.shown_len) as usize;
        let Some(body) = rest.get(..body_len) else { return Ok(None) };
        let (action, shown) = body.split_at(header.reply_len as usize);
        reply.action.extend_from_slice(action);
        reply.shown.extend_from_slice(shown);
        self.unread.drain(..FrameHeader::BYTES + body_len);
        Ok(Some(header))
    }
}
