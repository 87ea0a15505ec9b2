//! The host's handle on a worker for modules. Each thread keeps its own between matches, with the
//! code that they have loaded, and they end with that thread.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::Duration;

use agon_abi::record;
use agon_base::Cancel;
use agon_referee::Report;
use agon_sandbox::{
    Allowance, Failure, Image, Jail, Policy, Program, Request, Unavailable, Worker,
};
use agon_wasm::ADDRESS_SPACE_OF_A_SEAT;

use super::code::{Code, ModuleKey};
use super::job::Job;
use crate::worker_reply::reply_into;

/// Half of what a request can hold.
const PART_BYTES: usize = 1 << 20;
/// A worker that has loaded more code than this is not kept.
const MOST_CODE_BYTES: u64 = 256 << 20;
/// Nor is one that holds this much besides. Bundled agents are never freed, and so add up.
const MOST_OTHER_BYTES: u64 = 24 << 20;
/// For the referee, the record, and code on its way in.
const ROOM_BYTES: u64 = 512 << 20;
/// Enough for every seat of a large melee.
const MOST_IDLE: usize = 16;
const LOG_BYTES: usize = 4096;
/// For a job that runs none of a module.
const CHORE_TIME: Option<Duration> = Some(Duration::from_secs(30));

thread_local! {
    static IDLE: RefCell<Vec<ModuleWorker>> = const { RefCell::new(Vec::new()) };
}

/// The real CPU time after which fuel that should take this long is the machine's failure.
pub(crate) fn backstop_for(time_in_fuel: Duration) -> Duration {
    Duration::from_secs(30) + 50 * time_in_fuel
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Compiling,
    OneSeat,
    WholeMatch { seats: usize },
}

/// Any worker of the same kind will do.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Kind {
    jail_address: usize,
    purpose: Purpose,
    policy: Policy,
}

pub(crate) struct ModuleWorker {
    worker: Box<dyn Worker>,
    kind: Kind,
    loaded: BTreeSet<ModuleKey>,
    code_bytes: u64,
    job: Vec<u8>,
    report: Report,
}

impl ModuleWorker {
    /// One that this thread has kept, or a new one with these libraries. `memory_bytes` is for each
    /// seat, or for compiling.
    pub fn obtain(
        jail: &dyn Jail,
        purpose: Purpose,
        memory_bytes: u64,
        core: Option<usize>,
        libraries: impl FnOnce() -> std::io::Result<Vec<Image>>,
    ) -> Result<Self, Unavailable> {
        let (seats, reply_mib) = match purpose {
            Purpose::Compiling => (0, 128),
            Purpose::OneSeat => (1, 10),
            Purpose::WholeMatch { seats } => (seats as u64, 64),
        };
        let memory_bytes = match seats {
            0 => memory_bytes,
            _ => seats * memory_bytes.min(ADDRESS_SPACE_OF_A_SEAT) + MOST_CODE_BYTES + ROOM_BYTES,
        };
        let policy =
            Policy { memory_bytes, reply_bytes: reply_mib << 20, log_bytes: LOG_BYTES, core };
        let kind = Kind { jail_address: std::ptr::from_ref(jail).addr(), purpose, policy };
        let kept = IDLE.with_borrow_mut(|idle| {
            let place = idle.iter().rposition(|worker| worker.kind == kind)?;
            Some(idle.remove(place))
        });
        if let Some(kept) = kept {
            return Ok(kept);
        }
        tracing::debug!(seats, "starting a worker for modules");
        let libraries = libraries()?;
        let program = Program::Service {
            libraries: &Vec::from_iter(&libraries),
            reserved_bytes: seats * ADDRESS_SPACE_OF_A_SEAT,
        };
        Ok(Self {
            worker: jail.start(program, &policy)?,
            kind,
            loaded: BTreeSet::new(),
            code_bytes: 0,
            job: Vec::new(),
            report: Report::default(),
        })
    }

    /// Leaves it for this thread's next match. It must hold no seat, and must not have failed.
    pub fn keep(self) {
        let other_bytes = self.worker.memory_bytes().unwrap_or(0).saturating_sub(self.code_bytes);
        if self.code_bytes <= MOST_CODE_BYTES && other_bytes <= MOST_OTHER_BYTES {
            IDLE.with_borrow_mut(|idle| {
                if idle.len() == MOST_IDLE {
                    idle.remove(0);
                }
                idle.push(self);
            });
        }
    }

    /// Gives the reply to a job that may take this much real CPU time.
    pub fn ask(
        &mut self,
        job: &Job,
        most_time: Option<Duration>,
        cancel: &Cancel,
    ) -> Result<&[u8], Failure> {
        self.job.clear();
        record::encode_into(job, &mut self.job);
        let is_quick = matches!(job, Job::Call { .. } | Job::TakeSeat(..) | Job::LeaveSeat);
        self.worker.post(Request::Serve { is_quick, job: &self.job });
        self.await_reply(most_time, cancel)
    }

    /// Whether the last reply is a module's question.
    pub fn is_asking(&self) -> bool {
        self.worker.is_asking()
    }

    /// Answers that question with an encoded request, and gives the job's next reply.
    pub fn tell(
        &mut self,
        told: &[u8],
        most_time: Option<Duration>,
        cancel: &Cancel,
    ) -> Result<&[u8], Failure> {
        self.worker.post(record::decode(told).ok_or_else(|| Failure::machine("it is unreadable"))?);
        self.await_reply(most_time, cancel)
    }

    pub fn last_reply(&self) -> &[u8] {
        &self.report.action
    }

    fn await_reply(
        &mut self,
        most_time: Option<Duration>,
        cancel: &Cancel,
    ) -> Result<&[u8], Failure> {
        self.report.action.clear();
        let allowance = Allowance { call: most_time, budget: None };
        if let Err(failure) = self.worker.wait(&allowance, cancel, reply_into(&mut self.report)) {
            let log = String::from_utf8_lossy(&self.report.log);
            tracing::debug!(failure.cause, %log, "a worker for modules failed");
            // Whatever ended this one may have ended the idle ones too.
            IDLE.take();
            return Err(failure);
        }
        Ok(&self.report.action)
    }

    pub fn do_chore(&mut self, job: &Job, cancel: &Cancel) -> Result<&[u8], Failure> {
        self.ask(job, CHORE_TIME, cancel)
    }

    pub fn append(&mut self, bytes: &[u8], cancel: &Cancel) -> Result<(), Failure> {
        for part in bytes.chunks(PART_BYTES) {
            self.do_chore(&Job::Append(part), cancel)?;
        }
        Ok(())
    }

    /// Sends a module's code, unless the worker has it.
    pub fn load(&mut self, code: &Code, cancel: &Cancel) -> Result<(), Failure> {
        if !self.loaded.contains(&code.key) {
            let bytes = code.image.to_vec().map_err(|why| Failure::machine(why.to_string()))?;
            self.append(&bytes, cancel)?;
            self.do_chore(&Job::Load(code.key), cancel)?;
            self.loaded.insert(code.key);
            self.code_bytes += bytes.len() as u64;
        }
        Ok(())
    }
}
