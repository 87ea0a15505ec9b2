//! Has each module compiled once, in a worker that does nothing else and is not used again.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use agon_abi::record;
use agon_base::Cancel;
use agon_sandbox::{Failure, FailureKind, Image, Jail};

use super::code::Code;
use super::job::Job;
use super::worker::{ModuleWorker, Purpose};
use crate::runtime::code_cache::CodeCache;

const MOST_MEMORY_BYTES: u64 = 1 << 30;
const MOST_TIME: Duration = Duration::from_secs(60);

pub(super) struct Compiler {
    cache: CodeCache,
    /// What kind of code this machine's workers load, once one has said.
    compatibility: OnceLock<u64>,
}

impl Compiler {
    pub fn new(cache_folder: PathBuf) -> Self {
        Self { cache: CodeCache::new(cache_folder), compatibility: OnceLock::new() }
    }

    /// The failure is `Refused` if the module is to blame.
    pub fn code_for(
        &self,
        jail: &dyn Jail,
        module: &Image,
        cancel: &Cancel,
    ) -> Result<Code, Failure> {
        let module = module.to_vec().map_err(machine)?;
        let key = blake3::hash(&module).into();
        let compatibility = self.compatibility(jail, cancel)?;
        let code = match self.cache.read(&key, compatibility) {
            Some(code) => code,
            None => {
                let code = compile(jail, &module, cancel)?;
                tracing::debug!(module = module.len(), code = code.len(), "compiled a module");
                self.cache.write(&key, compatibility, &code);
                code
            }
        };
        Ok(Code { key, image: Image::new(&code).map_err(machine)? })
    }

    fn compatibility(&self, jail: &dyn Jail, cancel: &Cancel) -> Result<u64, Failure> {
        if let Some(&known) = self.compatibility.get() {
            return Ok(known);
        }
        let mut worker = start_worker(jail)?;
        let reply = worker.do_chore(&Job::Identify, cancel).map_err(not_the_modules)?;
        let number =
            record::decode(reply).ok_or_else(|| machine("a worker's reply is unreadable"))?;
        Ok(*self.compatibility.get_or_init(|| number))
    }
}

fn start_worker(jail: &dyn Jail) -> Result<ModuleWorker, Failure> {
    ModuleWorker::obtain(jail, Purpose::Compiling, MOST_MEMORY_BYTES, None, || Ok(Vec::new()))
        .map_err(machine)
}

fn compile(jail: &dyn Jail, module: &[u8], cancel: &Cancel) -> Result<Vec<u8>, Failure> {
    let mut worker = start_worker(jail)?;
    worker.append(module, cancel).map_err(not_the_modules)?;
    let code = worker.ask(&Job::Compile, Some(MOST_TIME), cancel);
    code.map(<[u8]>::to_vec).map_err(|failure| {
        let cause = match failure.kind {
            FailureKind::Refused | FailureKind::Cancelled | FailureKind::Machine => return failure,
            FailureKind::Timeout(_) => format!("compiling it takes more than {MOST_TIME:?}"),
            FailureKind::Memory | FailureKind::Illegal => {
                format!("compiling it takes more than {} MiB", MOST_MEMORY_BYTES >> 20)
            }
            _ => format!("the compiler failed on it: {}", failure.cause),
        };
        Failure::new(FailureKind::Refused, cause)
    })
}

fn machine(cause: impl ToString) -> Failure {
    Failure::machine(cause.to_string())
}

fn not_the_modules(failure: Failure) -> Failure {
    if failure.kind == FailureKind::Cancelled { failure } else { machine(failure.cause) }
}
