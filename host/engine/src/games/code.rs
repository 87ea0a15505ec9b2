//! A game's package, with the workers that it keeps between matches.
//!
//! A short match costs less than starting a worker. A game may rely on nothing that an earlier match
//! left behind, which `agon check` tries.

use std::any::Any;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use agon_base::{Cancel, LoadError, lock};
use agon_games::package::{Description, Order};
use agon_referee::{GameCode, GameLink, GameSpec, Halt, Rules, Stop};
use agon_sandbox::{Jail, Policy};

use super::link::{GAME_POLICY, WorkerLink};
use crate::worker_reply::stop;
use crate::{Engine, Package, Plugin};

struct PackagedCode {
    plugin: Arc<Plugin>,
    jail: Arc<dyn Jail>,
    /// Each with the core that it is kept on, and the oldest first.
    idle: Mutex<Vec<(Option<usize>, WorkerLink)>>,
    most_idle: usize,
}

/// The rules of a plugin that describes itself as this game.
pub(crate) fn rules_of_plugin(
    engine: &Engine,
    plugin: Arc<Plugin>,
    description: Description,
) -> Result<Arc<Rules>, LoadError> {
    let (hash, runtime) = (plugin.hash().to_owned(), plugin.runtime.clone());
    // For each job, the match's own and one for each of two seats that look ahead.
    let (jail, most_idle) = (engine.shared_jail()?, 3 * engine.jobs());
    let code = Arc::new(PackagedCode { plugin, jail, idle: Mutex::default(), most_idle });
    let rules = Rules::of_package(GameSpec { hash, runtime, description }, Some(code));
    rules.map(Arc::new).map_err(LoadError::Rejected)
}

/// What a store must keep for a tournament under these rules.
pub fn game_plugin(rules: &Rules) -> Option<&Arc<Plugin>> {
    let code: &dyn Any = rules.code().ok()?;
    Some(&code.downcast_ref::<PackagedCode>()?.plugin)
}

/// Opens a game from a store. It must be here what it was when it was stored.
pub fn open_stored_game(
    engine: &Engine,
    stored: &GameSpec,
    package: Package,
) -> Result<Arc<Rules>, LoadError> {
    let plugin = Plugin::open_stored(engine, package)?;
    let description = plugin.game.clone().ok_or_else(|| LoadError::rejected("it is no game"))?;
    let rules = rules_of_plugin(engine, Arc::new(plugin), description)?;
    let words = |game: &GameSpec| {
        let runtime = game.runtime.iter().map(|own| format!(" under {} {}", own.name, own.version));
        agon_base::text::one_line(
            &format!("\"{}\"{}", game.summary(), String::from_iter(runtime)),
            700,
        )
    };
    match rules.package.as_ref().filter(|&now| now != stored) {
        Some(now) => Err(LoadError::Missing(format!(
            "it was {}, and here it is {}, which may play differently",
            words(stored),
            words(now)
        ))),
        None => Ok(rules),
    }
}

impl PackagedCode {
    fn take_idle(&self, core: Option<usize>) -> Option<WorkerLink> {
        let mut idle = lock(&self.idle);
        let place = idle.iter().rposition(|(its_core, _)| *its_core == core)?;
        Some(idle.remove(place).1)
    }

    fn start_worker(&self, core: Option<usize>) -> Result<WorkerLink, Halt> {
        let prepared = self.plugin.prepare(&*self.jail, &Cancel::never());
        prepared.map_err(|failure| match stop(failure) {
            Stop::Halt(halt) => halt,
            Stop::Fault(_, cause) => Halt::Game(cause),
        })?;
        let worker = self.plugin.start(&*self.jail, &Policy { core, ..GAME_POLICY });
        WorkerLink::open(worker.map_err(|why| Halt::Host(why.to_string()))?)
    }
}

impl GameCode for PackagedCode {
    fn link(&self, core: Option<usize>) -> Box<dyn GameLink + '_> {
        Box::new(Borrowed { code: self, core, link: None })
    }
}

impl std::fmt::Debug for PackagedCode {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.plugin.fmt(f)
    }
}

/// It takes a worker at its first call, and gives that back unless it has failed.
struct Borrowed<'a> {
    code: &'a PackagedCode,
    core: Option<usize>,
    link: Option<WorkerLink>,
}

impl GameLink for Borrowed<'_> {
    fn call(&mut self, order: &Order) -> Result<&[u8], Halt> {
        let mut link = match self.link.take() {
            Some(link) => link,
            None => {
                // One that has been idle may have been ended from outside, which is nobody's failure.
                if let Some(mut idle) = self.code.take_idle(self.core)
                    && idle.send(order).is_ok()
                {
                    return Ok(self.link.insert(idle).reply());
                }
                self.code.start_worker(self.core)?
            }
        };
        link.send(order)?;
        Ok(self.link.insert(link).reply())
    }

    fn cpu_time(&mut self) -> Duration {
        self.link.as_mut().map(WorkerLink::cpu_time).unwrap_or_default()
    }
}

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        let mut idle = lock(&self.code.idle);
        idle.extend(self.link.take().map(|link| (self.core, link)));
        if idle.len() > self.code.most_idle {
            idle.remove(0);
        }
    }
}
