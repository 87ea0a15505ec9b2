//! The host's end of a worker's pipes. No read or write here blocks.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use super::frame::FrameHeader;
use crate::allowance::SLICE;
use crate::protocol::{REQUEST_BYTES, SHOWN_BYTES};
use crate::{Failure, Policy, Reply};

/// The most that is taken from a pipe at once, so that a flood cannot keep the limits unchecked.
const MOST_READ_BYTES: u64 = 256 << 10;

pub(super) struct Pipes {
    requests: ChildStdin,
    answers: ChildStdout,
    output: ChildStderr,
    policy: Policy,

    unsent: Vec<u8>,
    unread: Vec<u8>,
    printed_bytes: usize,
}

impl Pipes {
    /// All three of the process's standard streams must be piped.
    pub fn take_from(process: &mut Child, policy: Policy) -> io::Result<Self> {
        let pipes = Self {
            requests: process.stdin.take().expect("it was piped"),
            answers: process.stdout.take().expect("it was piped"),
            output: process.stderr.take().expect("it was piped"),
            policy,
            unsent: Vec::new(),
            unread: Vec::new(),
            printed_bytes: 0,
        };
        ioctl_fionbio(&pipes.requests, true)?;
        ioctl_fionbio(&pipes.answers, true)?;
        ioctl_fionbio(&pipes.output, true)?;
        Ok(pipes)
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
        match self.requests.write(&self.unsent) {
            Ok(sent) => drop(self.unsent.drain(..sent)),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            // It has died or stopped listening, which waiting finds out.
            Err(_) => self.unsent.clear(),
        }
    }

    /// Sleeps until a pipe is ready, or for one slice.
    pub fn pause(&self) {
        let mut pipes = [
            PollFd::new(&self.answers, PollFlags::IN),
            PollFd::new(&self.output, PollFlags::IN),
            PollFd::new(&self.requests, PollFlags::OUT),
        ];
        let watched = if self.unsent.is_empty() { 2 } else { 3 };
        poll(&mut pipes[..watched], Timespec::try_from(SLICE).ok().as_ref()).ok();
        // A closed pipe is always ready, and its process may take a moment to end, or never end.
        if pipes.iter().any(|pipe| pipe.revents().contains(PollFlags::HUP)) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn receive(&mut self, reply: &mut Reply) {
        // Answers come first, so that whatever was printed before one is read with it. A read ends
        // in an error whenever its pipe runs dry.
        (&mut self.answers).take(MOST_READ_BYTES).read_to_end(&mut self.unread).ok();
        let mut printed = Vec::new();
        (&mut self.output).take(MOST_READ_BYTES).read_to_end(&mut printed).ok();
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
