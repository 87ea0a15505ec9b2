//! A match between WebAssembly modules, played in one long-lived worker beside the referee.
//!
//! Each seat is an instance that can reach nothing else in that process. So, unlike with
//! `--isolation match`, the result can be believed, faults and all. Bundled agents may take part
//! natively: they are Agon's own code, as the referee is.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use agon_abi::record;
use agon_base::{Error, Result};
use agon_games::Values;
use agon_referee::{AgentSpec, Limits, MatchSpec, Replay, Tape, Transcript};
use agon_sandbox::{Confinement, Failure, FailureKind, Image};

use crate::games::{GAME_POLICY, game_plugin};
use crate::runtime::WASM;
use crate::runtime::wasm::{Code, Job, MatchResult, ModuleWorker, Purpose, SeatPlayer};
use crate::runtime::wasm::{backstop_for, code_of};
use crate::seat::SeatContext;
use crate::{Engine, Package, Plugin, replay_file};

/// Where there is no zygote, a process takes so long to start that bundled agents share the worker
/// even with no module among them.
pub(crate) fn is_worth_trying(engine: &Engine, plugins: &[Option<Arc<Plugin>>]) -> bool {
    let has_no_zygote = engine.asks_for_consent() || Confinement::BEST != Confinement::Confined;
    has_no_zygote || plugins.iter().flatten().any(|plugin| plugin.package.runtime == WASM)
}

/// `None` means that the match must be played with a worker for each seat, which gives the same
/// result.
pub(crate) fn play(
    engine: &Engine,
    context: SeatContext,
    spec: MatchSpec,
    plugins: &[Option<Arc<Plugin>>],
) -> Result<Option<Replay>> {
    match try_to_play(engine, context, spec, plugins) {
        Ok(replay) => Ok(replay),
        Err(failure) if failure.kind == FailureKind::Cancelled => Err(Error::Cancelled),
        Err(failure) if failure.kind == FailureKind::Machine => Err(Error::Host(failure.cause)),
        Err(failure) => {
            tracing::info!(failure.cause, "a match of modules is played again by seat");
            Ok(None)
        }
    }
}

fn try_to_play(
    engine: &Engine,
    context: SeatContext,
    spec: MatchSpec,
    plugins: &[Option<Arc<Plugin>>],
) -> Result<Option<Replay>, Failure> {
    let SeatContext { jail, rules, limits, core, cancel } = context;
    let (mut seats, mut codes) = (Vec::new(), Vec::<Arc<Code>>::new());
    for (seat, plugin) in spec.seats.iter().zip(plugins) {
        let Some((agent, plugin)) = seat.agent.as_ref().zip(plugin.as_ref()) else {
            return Ok(None);
        };
        let Some(index) = plugin.index_of(rules, agent) else { return Ok(None) };
        if !plugin.package.is_bundled && plugin.package.runtime != WASM {
            return Ok(None);
        }
        plugin.prepare(jail, cancel)?;
        if let Some(code) = code_of(&plugin.package) {
            seats.push(SeatPlayer::Module { key: code.key, index });
            codes.push(code);
        } else if let Some(library) = bundled_library(engine, plugin, agent, index) {
            seats.push(SeatPlayer::Bundled { library, index });
        } else {
            return Ok(None);
        }
    }

    // A packaged game can join them only if it is a module too.
    let game = game_plugin(rules).map(|game| game.prepare(jail, cancel).map(|()| game));
    let game = game.transpose()?.and_then(|game| code_of(&game.package));
    if rules.package.is_some() && game.is_none() {
        return Ok(None);
    }
    codes.extend(game.clone());

    let instances = seats.len() + usize::from(game.is_some());
    let purpose = Purpose::WholeMatch { seats: instances };
    let memory_bytes =
        limits.memory_bytes.max(game.as_ref().map_or(0, |_| GAME_POLICY.memory_bytes));
    let libraries = || bundled_images(engine);
    // It needs more of the machine than a seat does. The jail has logged what was lacking.
    let Ok(mut worker) = ModuleWorker::obtain(jail, purpose, memory_bytes, core, libraries) else {
        return Ok(None);
    };
    for code in codes {
        worker.load(&code, cancel)?;
    }
    let backstop = longest_for_a_seat(&limits).map(|time| backstop_for(time * instances as u32));
    let json = serde_json::to_string(&spec).map_err(|why| Failure::machine(why.to_string()))?;
    let reply = worker.ask(
        &Job::Match { spec: &json, seats, game: game.map(|code| code.key) },
        backstop,
        cancel,
    )?;
    let replay =
        record::decode(reply).and_then(|MatchResult { outcome, cpu, tape, transcript }| {
            let tape = Tape::from_bytes(tape.to_vec());
            let transcript = Transcript::from_bytes(transcript.to_vec()).ok()?;
            replay_file::accept(
                rules,
                Replay { tape, outcome, cpu, transcript, ..Replay::new(spec) },
            )
            .ok()
        });
    worker.keep();
    Ok(replay)
}

fn longest_for_a_seat(limits: &Limits) -> Option<Duration> {
    Some(2 * limits.load? + limits.budget?)
}

/// Which of Agon's own libraries has this agent. A parameter may be a user's text, such as a rule
/// file, so an agent with any changed is left in a process of its own.
fn bundled_library(
    engine: &Engine,
    plugin: &Plugin,
    agent: &AgentSpec,
    index: u32,
) -> Option<usize> {
    let library = engine.bundled_index(plugin.hash())?;
    let defaults = Values::defaults(&plugin.agents.get(index as usize)?.params);
    (plugin.runtime.is_none() && agent.params == defaults).then_some(library)
}

fn bundled_images(engine: &Engine) -> io::Result<Vec<Image>> {
    let packages = engine.options().bundled.iter().map(Package::of_bundled);
    let images = packages.map(|package| package.map(|package| package.image));
    images.collect::<Result<_, _>>().map_err(|why| io::Error::other(why.to_string()))
}
