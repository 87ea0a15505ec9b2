//! The host's end of an unconfined worker's pipes. No read or write here blocks.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use agon_abi::record;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use tempfile::TempPath;

use super::{Head, WORKER_NAME};
use crate::allowance::{SLICE, Usage};
use crate::protocol::{REQUEST_BYTES, SHOWN_BYTES};
use crate::{Allowance, Failure, Image, Quota, Reply, Request, Worker, relaunch};

/// A worker whose CPU time stands this still is taken to be asleep.
const PROGRESS: Duration = Duration::from_millis(1);
/// The most that is taken from a pipe at once, so that a flood cannot keep the limits unchecked.
const GULP_BYTES: u64 = 256 << 10;

pub(super) struct Piped {
    process: Child,
    requests: ChildStdin,
    answers: ChildStdout,
    output: ChildStderr,
    /// A private copy of the library, until the worker has opened it.
    library: Option<TempPath>,
    is_loading: bool,
    quota: Quota,

    unsent: Vec<u8>,
    unread: Vec<u8>,
    printed_bytes: usize,
    last_words: u32,
    /// The worker's CPU time: its latest figure, and the ones when the call and the budget began.
    cpu: Duration,
    call_start: Duration,
    budget_start: Duration,
}

impl Piped {
    pub fn start(program: &Path, library: &Image, quota: Quota) -> io::Result<Self> {
        let mut copy = tempfile::Builder::new().prefix("agon-plugin-").tempfile()?;
        copy.write_all(&library.to_vec()?)?;
        let library = copy.into_temp_path();
        let mut process = relaunch::command(program, WORKER_NAME)
            .arg(&library)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut worker = Self {
            requests: process.stdin.take().expect("it was piped"),
            answers: process.stdout.take().expect("it was piped"),
            output: process.stderr.take().expect("it was piped"),
            process,
            library: Some(library),
            is_loading: false,
            quota,
            unsent: Vec::new(),
            unread: Vec::new(),
            printed_bytes: 0,
            last_words: 0,
            cpu: Duration::ZERO,
            call_start: Duration::ZERO,
            budget_start: Duration::ZERO,
        };
        ioctl_fionbio(&worker.requests, true)?;
        ioctl_fionbio(&worker.answers, true)?;
        ioctl_fionbio(&worker.output, true)?;
        worker.queue(&record::encode(&quota));
        Ok(worker)
    }

    fn queue(&mut self, message: &[u8]) {
        let message = &message[..message.len().min(REQUEST_BYTES)];
        self.unsent.extend_from_slice(&(message.len() as u32).to_le_bytes());
        self.unsent.extend_from_slice(message);
        self.send();
    }

    fn send(&mut self) {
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
    fn pause(&self) {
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

    fn read_pipes(&mut self, reply: &mut Reply) {
        // Answers come first, so that whatever was printed before one is read with it.
        (&mut self.answers).take(GULP_BYTES).read_to_end(&mut self.unread).ok();
        let mut printed = Vec::new();
        (&mut self.output).take(GULP_BYTES).read_to_end(&mut printed).ok();
        if let Some(room) = self.quota.log_bytes.checked_sub(self.printed_bytes) {
            self.printed_bytes += printed.len();
            reply.log.extend_from_slice(&printed[..printed.len().min(room)]);
            if printed.len() > room {
                reply.note_log_cut(&self.quota);
            }
        }
    }

    /// Works through what has arrived. Returns an answer's head once its bytes are in `reply`.
    fn take_answer(&mut self, reply: &mut Reply) -> Result<Option<Head>, Failure> {
        while let Some((head, rest)) = self.unread.split_first_chunk() {
            let head = Head::from_bytes(head);
            if head.reply_len > self.quota.reply_bytes as u64 || head.shown_len > SHOWN_BYTES as u64
            {
                return Err(Failure::scribbled());
            }
            let Some(body) = rest.get(..(head.reply_len + head.shown_len) as usize) else { break };
            let (action, shown) = body.split_at(head.reply_len as usize);
            reply.action.extend_from_slice(action);
            reply.shown.extend_from_slice(shown);
            self.unread.drain(..Head::BYTES + body.len());
            self.cpu = self.cpu.max(head.cpu());
            match head.status {
                Head::WORKING => {}
                Head::DYING => self.last_words = head.detail as u32,
                _ => return Ok(Some(head)),
            }
        }
        Ok(None)
    }
}

impl Worker for Piped {
    fn post(&mut self, request: Request) {
        self.is_loading = matches!(request, Request::Load { .. });
        self.call_start = self.cpu;
        self.queue(&record::encode(&request));
    }

    fn wait(
        &mut self,
        allowance: &Allowance,
        cancel: &AtomicBool,
        mut reply: Reply,
    ) -> Result<(), Failure> {
        let (mut looked_at, mut cpu_when_awake) = (Instant::now(), self.cpu);
        let (mut call_waited, mut call_asleep) = (Duration::ZERO, Duration::ZERO);
        let mut ended = None;
        loop {
            if cancel.load(Relaxed) {
                return Err(Failure::cancelled());
            }
            self.send();
            self.pause();
            self.read_pipes(&mut reply);
            let answer = self.take_answer(&mut reply)?;

            // A longer gap means that the host itself was stopped or starved.
            let gap = std::mem::replace(&mut looked_at, Instant::now()).elapsed().min(2 * SLICE);
            call_waited += gap;
            call_asleep += gap;
            if self.cpu - cpu_when_awake >= PROGRESS {
                (cpu_when_awake, call_asleep) = (self.cpu, Duration::ZERO);
            }
            let (call_cpu, of_budget) = (self.measured_time(), self.cpu - self.budget_start);
            allowance.check(&Usage { call_cpu, call_asleep, call_waited, of_budget })?;

            if let Some(head) = answer {
                self.library.take_if(|_| self.is_loading);
                return reply.conclude(head.status as u32, head.detail != 0, &self.quota);
            }
            // The pipes have been read once more since it ended, for its last words.
            if let Some(status) = ended {
                return Err(Failure::of_death(status, self.last_words, &self.quota, reply.log));
            }
            ended = self.process.try_wait().ok().flatten();
        }
    }

    fn measured_time(&self) -> Duration {
        self.cpu - self.call_start
    }

    fn claimed_time(&self) -> Duration {
        self.measured_time()
    }

    fn reset_budget(&mut self) {
        self.budget_start = self.cpu;
    }
}

impl Drop for Piped {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
