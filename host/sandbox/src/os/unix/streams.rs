//! The host's end of a worker's three pipes. No read or write here blocks.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

pub(crate) struct Streams {
    requests: ChildStdin,
    answers: ChildStdout,
    printed: ChildStderr,
}

impl Streams {
    pub fn new(
        requests: ChildStdin,
        answers: ChildStdout,
        printed: ChildStderr,
    ) -> io::Result<Self> {
        ioctl_fionbio(&requests, true)?;
        ioctl_fionbio(&answers, true)?;
        ioctl_fionbio(&printed, true)?;
        Ok(Self { requests, answers, printed })
    }

    /// Gives how many bytes the pipe took.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.requests.write(bytes) {
            Err(why) if matches!(why.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                Ok(0)
            }
            sent => sent,
        }
    }

    /// Sleeps until a pipe is ready, or for at most this long.
    pub fn pause(&mut self, longest: Duration, has_more_to_send: bool) {
        let mut pipes = [
            PollFd::new(&self.answers, PollFlags::IN),
            PollFd::new(&self.printed, PollFlags::IN),
            PollFd::new(&self.requests, PollFlags::OUT),
        ];
        let watched = if has_more_to_send { 3 } else { 2 };
        poll(&mut pipes[..watched], Timespec::try_from(longest).ok().as_ref()).ok();
        // A closed pipe is always ready, and its process may take a moment to end, or never end.
        if pipes.iter().any(|pipe| pipe.revents().contains(PollFlags::HUP)) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Appends what has arrived. A read ends in an error whenever its pipe runs dry.
    pub fn read_answers(&mut self, most_bytes: u64, into: &mut Vec<u8>) {
        (&mut self.answers).take(most_bytes).read_to_end(into).ok();
    }

    pub fn read_printed(&mut self, most_bytes: u64, into: &mut Vec<u8>) {
        (&mut self.printed).take(most_bytes).read_to_end(into).ok();
    }
}
