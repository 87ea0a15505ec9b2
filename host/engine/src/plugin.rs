//! A package that a worker has opened, with the agents that it declares.

use std::sync::Arc;

use agon_abi::record::{self, kind};
use agon_base::{Cancel, Error, LoadError, text};
use agon_referee::{AgentSpec, FaultKind, Report, Rules, RuntimeSpec, Stop};
use agon_sandbox::{Allowance, Failure, Jail, Policy, Request, Unavailable, Worker};

use crate::load_limits::LoadLimits;
use crate::retry::despite_the_machine;
use crate::runtime::{Launcher, NATIVE, Player};
use crate::worker_reply::{reply_into, stop};
use crate::{Declared, Engine, Package, manifest};

/// For what a plugin says and prints while it is asked for its agents.
const PROBE_BYTES: usize = 4096;

pub struct Plugin {
    pub package: Arc<Package>,
    /// As a spec names it.
    pub runtime: Option<RuntimeSpec>,
    pub agents: Vec<Declared>,
    /// Calls that were refused while it loaded.
    pub warnings: Vec<String>,
    launcher: Arc<dyn Launcher>,
}

impl Plugin {
    /// Asks a package for its agents, in the sandbox.
    pub fn open(
        engine: &Engine,
        package: Arc<Package>,
        cancel: &Cancel,
    ) -> Result<Self, LoadError> {
        engine.jail()?;
        despite_the_machine(cancel, || Self::ask(engine, package.clone(), cancel))
    }

    fn ask(engine: &Engine, package: Arc<Package>, cancel: &Cancel) -> Result<Self, LoadError> {
        let LoadLimits { memory_bytes, time } = engine.load_limits();
        let policy =
            Policy { memory_bytes, reply_bytes: PROBE_BYTES, log_bytes: PROBE_BYTES, core: None };
        let allowance = Allowance { call: Some(time), budget: None };
        let mut plugin = Self::unasked(engine, package)?;
        plugin.prepare(engine.jail()?, cancel).map_err(refusal)?;
        let worker = plugin.start(engine.jail()?, &policy);
        let mut worker = worker.map_err(|why| match why {
            Unavailable::Interpreter(what) => LoadError::Missing(what),
            why => LoadError::Host(why.to_string()),
        })?;
        let mut report = Report::default();
        for request in [Request::Load { seed: [0; 32], recording: false }, Request::Describe] {
            worker.post(request);
            worker.wait(&allowance, cancel, reply_into(&mut report)).map_err(refusal)?;
        }
        let mut records = &report.shown[..];
        let records = std::iter::from_fn(|| record::take(&mut records));
        let infos =
            records.filter(|(kind, _)| *kind == kind::AGENT).map(|(_, data)| record::decode(data));
        let infos = infos.collect::<Option<Vec<_>>>();
        let infos = infos.ok_or_else(|| LoadError::rejected("its list of agents is unreadable"))?;
        if infos.is_empty() {
            let runtime = engine.runtimes().named(&plugin.package.runtime)?;
            return Err(LoadError::rejected(runtime.why_no_agent()));
        }
        plugin.agents = manifest::check(engine.catalog(), infos).map_err(LoadError::Rejected)?;
        plugin.warnings =
            report.warnings.iter().map(|warning| text::one_line(warning, 400)).collect();
        Ok(plugin)
    }

    /// With no agents yet.
    pub(crate) fn unasked(engine: &Engine, package: Arc<Package>) -> Result<Self, LoadError> {
        let runtime = engine.runtimes().named(&package.runtime)?;
        let Player::Worker(launcher) = runtime.player() else {
            return Err(LoadError::rejected("it is data for a bundled agent, and has no worker"));
        };
        let spec = || RuntimeSpec { name: runtime.name().to_owned(), version: runtime.version() };
        Ok(Self {
            runtime: (runtime.name() != NATIVE).then(spec),
            agents: Vec::new(),
            warnings: Vec::new(),
            package,
            launcher,
        })
    }

    pub fn hash(&self) -> &str {
        &self.package.hash
    }

    /// An agent's place in the plugin's list.
    pub(crate) fn index_of(&self, rules: &Rules, agent: &AgentSpec) -> Option<u32> {
        let is_meant = |own: &Declared| own.name == agent.name && own.game == rules.info.name;
        self.agents.iter().position(is_meant).map(|index| index as u32)
    }

    pub(crate) fn prepare(&self, jail: &dyn Jail, cancel: &Cancel) -> Result<(), Failure> {
        self.launcher.prepare(jail, &self.package, cancel)
    }

    /// It must have been prepared.
    pub(crate) fn start(
        &self,
        jail: &dyn Jail,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        self.launcher.start(jail, &self.package, policy)
    }
}

impl std::fmt::Debug for Plugin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Plugin").field("package", &self.package).finish_non_exhaustive()
    }
}

fn refusal(failure: Failure) -> LoadError {
    match stop(failure) {
        Stop::Halt(halt) => Error::from(halt).into(),
        Stop::Fault(FaultKind::Load, cause) => LoadError::Rejected(text::one_line(&cause, 400)),
        Stop::Fault(kind, cause) => {
            LoadError::Rejected(format!("{kind} while loading: {}", text::one_line(&cause, 400)))
        }
    }
}
