//! A package that a worker has opened, with the agents that it declares.

use std::collections::BTreeSet;
use std::sync::Arc;

use agon_abi::record::{self, kind};
use agon_base::{Cancel, Error, LoadError, text};
use agon_games::Values;
use agon_games::package::Description;
use agon_referee::{AgentSpec, FaultKind, Report, Rules, RuntimeSpec, SeatSpec, Stop};
use agon_sandbox::{Allowance, Failure, Jail, Policy, Request, Unavailable, Worker};

use crate::load_limits::LoadLimits;
use crate::retry::despite_the_machine;
use crate::runtime::{Launcher, NATIVE, Player};
use crate::teams::{FORMAT, PackedMember, PackedTeam, TEAM};
use crate::worker_reply::{reply_into, stop};
use crate::{Declared, Engine, Package, manifest};

/// For what a plugin says and prints while it is asked for its agents.
const PROBE_BYTES: usize = 4096;

/// A person has no plugin.
type SeatedMember = (SeatSpec, Option<Arc<Plugin>>);

pub struct Plugin {
    pub package: Arc<Package>,
    /// As a spec names it.
    pub runtime: Option<RuntimeSpec>,
    pub agents: Vec<Declared>,
    /// A game has this, and no agents. It is known only if the package has been asked.
    pub(crate) game: Option<Description>,
    /// Calls that were refused while it loaded.
    pub warnings: Vec<String>,
    /// Only a team has these, and no launcher.
    pub(crate) members: Vec<SeatedMember>,
    launcher: Option<Arc<dyn Launcher>>,
}

impl Plugin {
    /// Asks a package for its agents, in the sandbox.
    pub fn open(
        engine: &Engine,
        package: Arc<Package>,
        cancel: &Cancel,
    ) -> Result<Self, LoadError> {
        engine.jail()?;
        if package.runtime == TEAM {
            return Self::open_team(engine, package, cancel);
        }
        engine.check_may_run(&package)?;
        despite_the_machine(cancel, || Self::ask(engine, package.clone(), cancel))
    }

    /// Opens a package from a store, which may have been made on another system.
    pub fn open_stored(engine: &Engine, stored: Package) -> Result<Self, LoadError> {
        Self::open(engine, Arc::new(engine.for_this_system(stored)?), &Cancel::never())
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
        plugin.warnings =
            report.warnings.iter().map(|warning| text::one_line(warning, 400)).collect();
        let mut records = &report.shown[..];
        let records: Vec<_> = std::iter::from_fn(|| record::take(&mut records)).collect();
        if let Some((_, json)) = records.iter().find(|(kind, _)| *kind == kind::GAME) {
            plugin.game = Some(serde_json::from_slice(json).map_err(|why| {
                let why = text::one_line(&why.to_string(), 200);
                LoadError::Rejected(format!("what it says of its game is unreadable: {why}"))
            })?);
            return Ok(plugin);
        }
        let infos = records
            .into_iter()
            .filter(|(kind, _)| *kind == kind::AGENT)
            .map(|(_, data)| record::decode(data));
        let infos = infos.collect::<Option<Vec<_>>>();
        let infos = infos.ok_or_else(|| LoadError::rejected("its list of agents is unreadable"))?;
        if infos.is_empty() {
            let runtime = engine.runtimes().named(&plugin.package.runtime)?;
            return Err(LoadError::rejected(runtime.why_no_agent()));
        }
        plugin.agents = manifest::check(engine.catalog(), infos).map_err(LoadError::Rejected)?;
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
            game: None,
            warnings: Vec::new(),
            package,
            members: Vec::new(),
            launcher: Some(launcher),
        })
    }

    pub(crate) fn pack_team(
        declared: Declared,
        members: Vec<SeatedMember>,
        nameless_hash: String,
    ) -> Result<Self, LoadError> {
        let mut packages: Vec<&Package> = Vec::new();
        let mut team = PackedTeam {
            name: &declared.name,
            game: declared.game,
            members: Vec::new(),
            packages: Vec::new(),
        };
        for (seat, plugin) in &members {
            let package = plugin.as_ref().map(|plugin| {
                let known = packages.iter().position(|package| package.hash == plugin.hash());
                known.unwrap_or_else(|| {
                    packages.push(&plugin.package);
                    packages.len() - 1
                })
            });
            let (agent, params) =
                seat.agent.clone().map(|agent| (agent.name, agent.params)).unwrap_or_default();
            team.members.push(PackedMember { label: seat.label.clone(), package, agent, params });
        }
        let contents =
            packages.iter().map(|package| package.contents()).collect::<Result<Vec<_>, _>>()?;
        for (package, contents) in packages.iter().zip(&contents) {
            team.packages.push((&package.runtime, &package.hash, contents));
        }
        let mut package = team.to_package()?;
        package.nameless_hash = Some(nameless_hash);
        Ok(Self::of_team(Arc::new(package), declared, members))
    }

    fn open_team(
        engine: &Engine,
        package: Arc<Package>,
        cancel: &Cancel,
    ) -> Result<Self, LoadError> {
        let damaged = || LoadError::rejected("its team is damaged, or from a newer Agon");
        let contents = package.contents()?;
        let team = PackedTeam::read(&contents).ok_or_else(damaged)?;
        let rules = &engine.catalog().latest(team.game).map_err(LoadError::rejected)?;
        let mut plugins = Vec::new();
        for (runtime, hash, contents) in team.packages {
            let package =
                engine.for_this_system(Package::new(runtime, hash.to_owned(), contents)?)?;
            plugins.push(Arc::new(Self::open(engine, Arc::new(package), cancel)?));
        }
        let seated = |PackedMember { label, package, agent, params }| {
            let plugin: &Arc<Self> = plugins.get(package?)?;
            let declared =
                plugin.agents.iter().find(|own| own.name == agent && own.game == team.game)?;
            Some((
                plugin.seat_for(declared, text::one_line(&label, 2000), params),
                Some(plugin.clone()),
            ))
        };
        let members = team.members.into_iter().map(seated).collect::<Option<_>>();
        Ok(Self::of_team(
            package,
            Declared::of_team(rules, team.name),
            members.ok_or_else(damaged)?,
        ))
    }

    fn of_team(package: Arc<Package>, declared: Declared, members: Vec<SeatedMember>) -> Self {
        // A stored tournament goes on only under the same version, so this one holds the members'.
        let runtimes = members.iter().filter_map(|(seat, _)| seat.agent.as_ref()?.runtime.as_ref());
        let runtimes: BTreeSet<String> = runtimes
            .map(|runtime| format!(", with {} {}", runtime.name, runtime.version))
            .collect();
        let version = format!("{FORMAT}{}", String::from_iter(runtimes));
        let runtime = Some(RuntimeSpec { name: TEAM.to_owned(), version });
        Self {
            package,
            runtime,
            agents: vec![declared],
            game: None,
            warnings: Vec::new(),
            members,
            launcher: None,
        }
    }

    /// The spec of a seat for one of its agents.
    pub(crate) fn seat_for(&self, declared: &Declared, label: String, params: Values) -> SeatSpec {
        let agent = AgentSpec {
            plugin: self.hash().to_owned(),
            runtime: self.runtime.clone(),
            name: declared.name.clone(),
            role: declared.role.to_owned(),
            protocol: declared.protocol,
            params,
        };
        SeatSpec { label, agent: Some(agent) }
    }

    fn launcher(&self) -> &dyn Launcher {
        self.launcher.as_deref().expect("a match seats a team's members, and never the team")
    }

    pub fn hash(&self) -> &str {
        &self.package.hash
    }

    /// An agent's place in the plugin's list.
    pub(crate) fn index_of(&self, rules: &Rules, agent: &AgentSpec) -> Option<u32> {
        let is_meant = |own: &Declared| {
            own.name == agent.name && (own.game == rules.info.name || own.is_for_any_game())
        };
        self.agents.iter().position(is_meant).map(|index| index as u32)
    }

    pub(crate) fn prepare(&self, jail: &dyn Jail, cancel: &Cancel) -> Result<(), Failure> {
        self.launcher().prepare(jail, &self.package, cancel)
    }

    /// It must have been prepared.
    pub(crate) fn start(
        &self,
        jail: &dyn Jail,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        self.launcher().start(jail, &self.package, policy)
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
