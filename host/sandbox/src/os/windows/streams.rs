//! The host's end of a worker's three pipes. Windows cannot wait on such pipes with a time limit, so
//! a thread waits for answers, and what is printed is looked for whenever the host wakes.

use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::System::Pipes::PeekNamedPipe;

const CHUNK_BYTES: usize = 64 << 10;
const MOST_UNTAKEN_CHUNKS: usize = 4;
/// While a worker is printing or dying, it is looked at this often.
const BRIEF_PAUSE: Duration = Duration::from_micros(500);

pub(crate) struct Streams {
    requests: ChildStdin,
    answers: Receiver<Vec<u8>>,
    printed: ChildStderr,
    /// What ended the last pause.
    arrived: Option<Vec<u8>>,
    is_printing: bool,
}

impl Streams {
    pub fn new(
        requests: ChildStdin,
        answers: ChildStdout,
        printed: ChildStderr,
    ) -> io::Result<Self> {
        let (sender, receiver) = sync_channel(MOST_UNTAKEN_CHUNKS);
        let reader = thread::Builder::new().name("worker-answers".to_owned());
        reader.spawn(move || forward(answers, &sender))?;
        Ok(Self { requests, answers: receiver, printed, arrived: None, is_printing: false })
    }

    /// Gives how many bytes the pipe took. It waits if the pipe is full, which is not for long: a
    /// worker is sent a request only while it waits for one.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.requests.write_all(bytes).map(|()| bytes.len())
    }

    /// Sleeps until an answer arrives, or for at most this long.
    pub fn pause(&mut self, longest: Duration, _has_more_to_send: bool) {
        let patience = if self.is_printing { Duration::ZERO } else { longest };
        match self.answers.recv_timeout(patience) {
            Ok(chunk) => self.arrived = Some(chunk),
            Err(RecvTimeoutError::Timeout) if !self.is_printing => {}
            // This sleep is precise, where a timeout is rounded up to 16 ms.
            Err(_) => thread::sleep(BRIEF_PAUSE),
        }
    }

    /// Appends what has arrived.
    pub fn read_answers(&mut self, most_bytes: u64, into: &mut Vec<u8>) {
        let chunks = self.arrived.take().into_iter().chain(self.answers.try_iter());
        into.extend(chunks.take(most_bytes as usize / CHUNK_BYTES).flatten());
    }

    pub fn read_printed(&mut self, most_bytes: u64, into: &mut Vec<u8>) {
        let (pipe, mut waiting) = (self.printed.as_raw_handle(), 0);
        // SAFETY: the handle is open, and only the count is asked for. A broken pipe leaves it 0.
        unsafe {
            PeekNamedPipe(pipe, ptr::null_mut(), 0, ptr::null_mut(), &mut waiting, ptr::null_mut())
        };
        self.is_printing = waiting > 0;
        (&mut self.printed).take(most_bytes.min(waiting.into())).read_to_end(into).ok();
    }
}

/// It ends with the worker, or when nobody listens.
fn forward(mut answers: ChildStdout, sender: &SyncSender<Vec<u8>>) {
    let mut chunk = vec![0; CHUNK_BYTES];
    while let Ok(len @ 1..) = answers.read(&mut chunk)
        && sender.send(chunk[..len].to_vec()).is_ok()
    {}
}
