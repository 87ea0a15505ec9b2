//! A worker's life: confine itself, then answer requests until it is killed.

use std::error::Error;
use std::fs::File;
use std::io::{Read, Seek};
use std::os::fd::{AsRawFd, IntoRawFd, OwnedFd};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use agon_abi::record::{self, kind};

use rustix::process::{Signal, getppid, set_parent_process_death_signal};
use rustix::time::{ClockId, clock_gettime};

use super::{Guest, Heritage, WholeMatch, confine, last_breath};
use crate::channel::{Area, Channel, SHOWN_BYTES};
use crate::image::memory_file;
use crate::protocol::{Launch, Request, last_words, status};
use crate::wait::Arrival;

/// Room for the channel and the worker's own buffers, which the agent should not pay for.
const OVERHEAD_BYTES: u64 = 4 << 20;

unsafe extern "C" {
    static stdout: *mut libc::FILE;
}

pub(super) fn run(
    heritage: Heritage,
    launch: Launch,
    channel: OwnedFd,
    libraries: Vec<OwnedFd>,
) -> ! {
    set_parent_process_death_signal(Some(Signal::KILL)).ok();
    // The host may have died before that took effect.
    if getppid() == heritage.host
        && let Ok(channel) = Channel::map(channel, &launch.quota)
    {
        let channel: &Channel = Box::leak(Box::new(channel));
        let libraries = libraries.into_iter().map(IntoRawFd::into_raw_fd).enumerate();
        let mut server = Server {
            answer: Answer {
                channel,
                status: status::DONE,
                reply_len: 0,
                shown: Vec::new(),
                dropped: false,
            },
            guests: libraries
                .map(|(number, library)| Guest::new(channel, number, library))
                .collect(),
            whole_match: heritage.whole_match,
            recording: false,
            output: None,
        };
        match server.prepare(heritage, launch) {
            Ok(()) => server.serve(),
            Err(error) => {
                server.answer.fail(status::REFUSED, error.to_string().as_bytes());
                server.answer.send(1);
            }
        }
    }
    // SAFETY: it only ends the process, without running the zygote's exit handlers.
    unsafe { libc::_exit(1) }
}

struct Server {
    answer: Answer,
    guests: Vec<Guest>,
    whole_match: WholeMatch,
    recording: bool,
    /// Where an unconfined worker prints. A confined one's writes are trapped instead.
    output: Option<File>,
}

impl Server {
    fn prepare(&mut self, heritage: Heritage, launch: Launch) -> Result<(), Box<dyn Error>> {
        rustix::thread::set_name(c"agon-worker").ok();
        if let Some(core) = launch.core {
            crate::pin_thread(core);
        }
        if !launch.confined {
            self.output = Some(memory_file("agon-output")?.into());
        }
        // SAFETY: nothing in a worker uses the zygote's three standard descriptors, and C's `stdout`
        // has not been written to yet.
        unsafe {
            for descriptor in 0..=2 {
                match &self.output {
                    Some(file) => libc::dup2(file.as_raw_fd(), descriptor),
                    None => libc::close(descriptor),
                };
            }
            libc::setvbuf(stdout, std::ptr::null_mut(), libc::_IOLBF, 0);
        }
        last_breath::install(self.answer.channel)?;
        let buffers = OVERHEAD_BYTES + (launch.quota.log_bytes + launch.quota.reply_bytes) as u64;
        confine::limit_resources(heritage.baseline_bytes + buffers + launch.quota.memory_bytes)?;
        if launch.confined { confine::confine(self.answer.channel) } else { Ok(()) }
    }

    fn serve(&mut self) {
        let channel = self.answer.channel;
        let signal = &channel.header().request;
        let (mut request, mut message) = (Vec::new(), 1u32);
        loop {
            self.answer.send(message);
            let may_yield = channel.header().may_yield.load(Relaxed) != 0;
            let mut arrival = if may_yield { signal.yield_for(message) } else { Arrival::NotYet };
            while arrival == Arrival::NotYet {
                arrival = signal.sleep(message, None);
            }
            if arrival == Arrival::Garbled {
                return channel.header().last_words.store(last_words::SCRIBBLED, Relaxed);
            }
            message = message.wrapping_add(1);

            request.clear();
            let len = channel.header().request_len.load(Relaxed) as usize;
            channel.read(Area::Request, 0, len, &mut request);
            let started = self.recording.then(thread_time);
            last_breath::forget_errors();
            if let Err(reason) = self.handle(&request) {
                self.answer.fail(status::REFUSED, reason.as_bytes());
            }
            if let Some(started) = started {
                let micros = thread_time().saturating_sub(started).as_micros();
                channel.header().think_micros.store(micros as u32, Relaxed);
            }
            self.flush_output();
        }
    }

    fn handle(&mut self, request: &[u8]) -> Result<(), String> {
        let request = record::decode(request).ok_or("what it must be told is over 2 MiB")?;
        let guest = self.guests.first_mut().ok_or("it has no library")?;
        let emit = &mut |kind, data: &[u8]| self.answer.add(kind, data);
        match request {
            Request::Load { seed, recording } => {
                self.recording = recording;
                guest.load(seed)?;
            }
            Request::Describe => guest.describe(emit),
            Request::Create { index, start } => {
                guest.create(index, start, emit);
                if !guest.has_agent() && self.answer.status == status::DONE {
                    return Err("its `create` function returned null".to_owned());
                }
            }
            Request::Decide { asked, observation } => guest.decide(asked, observation, emit),
            Request::WholeMatch { job } => {
                emit(kind::ACTION, &(self.whole_match)(job, &mut self.guests)?)
            }
        }
        Ok(())
    }

    fn flush_output(&mut self) {
        // SAFETY: `stdout` is valid for the life of the process.
        unsafe { libc::fflush(stdout) };
        if let Some(mut file) = self.output.as_ref()
            && file.stream_position().is_ok_and(|len| len > 0)
        {
            let mut printed = Vec::new();
            let most = self.answer.channel.capacity(Area::Log) as u64 + 1;
            file.rewind().and_then(|()| file.take(most).read_to_end(&mut printed)).ok();
            file.set_len(0).and_then(|()| file.rewind()).ok();
            self.answer.channel.log(&printed);
        }
    }
}

fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// The reply that is being put together.
struct Answer {
    channel: &'static Channel,
    status: u32,
    reply_len: usize,
    shown: Vec<u8>,
    dropped: bool,
}

impl Answer {
    fn add(&mut self, kind: u32, data: &[u8]) {
        match kind {
            _ if self.status != status::DONE => {}
            kind::ACTION if data.len() > self.channel.capacity(Area::Reply) => {
                self.fail(status::OVERSIZED, &[]);
            }
            kind::ACTION => self.reply_len = self.channel.write(Area::Reply, 0, data),
            kind::PANIC => self.fail(status::PANICKED, data),
            kind::REFUSAL => self.fail(status::REFUSED, data),
            kind::LOG => [data, b"\n"].into_iter().for_each(|bytes| self.channel.log(bytes)),
            // A record's kind and length take at most ten bytes.
            _ if self.shown.len() + data.len() + 10 > SHOWN_BYTES => self.dropped = true,
            _ => record::append(&mut self.shown, kind, data),
        }
    }

    fn fail(&mut self, status: u32, reason: &[u8]) {
        self.status = status;
        self.reply_len = self.channel.write(Area::Reply, 0, reason);
    }

    fn send(&mut self, message: u32) {
        let header = self.channel.header();
        header.status.store(self.status, Relaxed);
        header.reply_len.store(self.reply_len as u32, Relaxed);
        header.shown_len.store(self.channel.write(Area::Shown, 0, &self.shown) as u32, Relaxed);
        header.shown_dropped.store(self.dropped.into(), Relaxed);
        header.reply.raise(message);
        (self.status, self.reply_len, self.dropped) = (status::DONE, 0, false);
        self.shown.clear();
    }
}
