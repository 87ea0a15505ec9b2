//! One version of a plugin: its bytes, its hash and the agents that it declares.

mod inspect;
mod manifest;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use agon_abi::record::{self, kind};
use agon_referee::{AgentSpec, Report, Rules, text};
use agon_sandbox::{Allowance, Image, Quota, Request};

use crate::Engine;
use crate::seat::reply_into;
pub use manifest::Declared;

const PROBE_QUOTA: Quota = Quota { memory_bytes: 256 << 20, reply_bytes: 4096, log_bytes: 4096 };
const PROBE_TIME: Allowance = Allowance { call: Some(Duration::from_secs(5)), budget: None };

#[derive(Debug)]
pub struct Library {
    /// Of the whole file.
    pub hash: String,
    pub agents: Vec<Declared>,
    /// Calls that were refused while it loaded.
    pub warnings: Vec<String>,
    pub(crate) image: Image,
}

pub(crate) fn hash_of(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

impl Library {
    /// Checks a file's bytes and asks it for its agents, in the sandbox. The error is the reason
    /// to show beside the file.
    pub fn load(engine: &Engine, bytes: &[u8], cancel: &AtomicBool) -> Result<Self, String> {
        // Debug information follows what the loader maps, and is most of a debug build.
        let loaded = &bytes[..inspect::loaded_len(bytes)?];
        Self::probe(engine, hash_of(bytes), loaded, cancel)
    }

    /// An agent's place in the library's list.
    pub(crate) fn index_of(&self, rules: &Rules, agent: &AgentSpec) -> Option<u32> {
        let is_it = |it: &Declared| it.name == agent.name && it.game == rules.info.name;
        self.agents.iter().position(is_it).map(|index| index as u32)
    }

    /// Like [`load`](Self::load), for the part of a file that the store keeps.
    pub(crate) fn probe(
        engine: &Engine,
        hash: String,
        loaded: &[u8],
        cancel: &AtomicBool,
    ) -> Result<Self, String> {
        let image = Image::new(loaded).map_err(|error| format!("it cannot be copied: {error}"))?;
        let sandbox = engine.sandbox().map_err(|why| why.to_string())?;
        let mut worker = sandbox.spawn(&image, PROBE_QUOTA, None).map_err(|why| why.to_string())?;
        let mut report = Report::default();
        for request in [Request::Load { seed: [0; 32], recording: false }, Request::Describe] {
            worker.post(request);
            worker.wait(&PROBE_TIME, cancel, reply_into(&mut report)).map_err(|failure| {
                let cause = text::one_line(&failure.cause, 400);
                match crate::seat::fault_kind(failure.kind) {
                    None | Some(agon_referee::FaultKind::Load) => cause,
                    Some(kind) => format!("{kind} while loading: {cause}"),
                }
            })?;
        }
        let mut records = &report.shown[..];
        let records = std::iter::from_fn(|| record::take(&mut records));
        let infos =
            records.filter(|(kind, _)| *kind == kind::AGENT).map(|(_, data)| record::decode(data));
        let infos = infos.collect::<Option<_>>().ok_or("its list of agents is unreadable")?;
        let warnings = report.warnings.iter().map(|it| text::one_line(it, 400)).collect();
        Ok(Self { hash, agents: manifest::check(infos)?, warnings, image })
    }
}
