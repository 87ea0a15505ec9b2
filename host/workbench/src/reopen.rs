//! Reopens a fault: feeds a seat's recorded observations to a library, in this very process, so
//! that a debugger sees the crash. Only a process that exists for that purpose may call [`feed`].

use std::path::Path;

use agon_abi::record::{self, AgentInfo, Start, kind};
use agon_base::text::shell_word;
use agon_base::{Error, Result, text};
use agon_engine::{Catalog, Engine, replay_file};
use agon_games::Move;
use agon_referee::{Patience, Replay, Translate, recall};
use agon_sandbox::{InProcess, Records};

use crate::recent_files::RecentFiles;

const SAVED_FAULTS: RecentFiles =
    RecentFiles { folder: "faults", extension: replay_file::EXTENSION, most: 30 };

/// What happens during [`feed`].
pub enum Step<'a> {
    /// The library is about to be called for this turn. Turn 0 loads and builds the agent.
    Entering(u32),
    Logged(u32, &'a str),
}

#[derive(Debug, Default)]
pub struct Fed {
    /// The first turn in which the library's answer was not the recorded one.
    pub first_other_answer: Option<u32>,
    /// The message of a panic, or of a refusal to start.
    pub failure: Option<String>,
}

/// The seat that was asked for, counted from 1, or else the first with a fault. Returns its index.
pub fn choose_seat(replay: &Replay, number: Option<usize>) -> Result<usize> {
    let faulted = replay.outcome.seats.iter().position(|seat| seat.fault.is_some());
    let index = number.map(|number| number.wrapping_sub(1)).or(faulted);
    let problem = match index.map(|index| (index, replay.spec.seats.get(index))) {
        _ if replay.spec.package.is_some() => {
            "only a match of a built-in game can be reopened; `agon branch` plays on from any"
                .to_owned()
        }
        Some((index, Some(_))) if !can_reopen(replay, index) => format!(
            "seat {} was not played by a library, so there is nothing to reopen. Its traceback is \
             in its log: open the replay in the window, or play the match again with --log",
            index + 1
        ),
        Some((index, Some(seat))) if seat.agent.is_some() => return Ok(index),
        Some((_, Some(_))) => "a person played that seat".to_owned(),
        Some((_, None)) => format!("its seats are 1 to {}", replay.spec.seats.len()),
        None => "no seat of this match has a fault; choose one with --seat N".to_owned(),
    };
    Err(Error::Invalid(problem))
}

/// Whether the seat was played by a library. Any other explains its own fault in the log. An agent
/// of a packaged game cannot be fed without the game, which it may ask to look ahead.
pub fn can_reopen(replay: &Replay, seat: usize) -> bool {
    replay.spec.package.is_none()
        && replay.spec.seats[seat].agent.as_ref().is_none_or(|agent| agent.runtime.is_none())
}

/// Runs `library` with no sandbox and no limits. A crash in it ends this process.
pub fn feed(
    catalog: &Catalog,
    replay: &Replay,
    seat: usize,
    library: &Path,
    on_step: &mut dyn FnMut(Step),
) -> Result<Fed> {
    let (spec, rules) = (&replay.spec, &catalog.rules_of(&replay.spec)?);
    let agent = spec.seats[seat].agent.as_ref();
    let agent = agent.ok_or_else(|| Error::Invalid("a person played that seat".to_owned()))?;
    let start = Start {
        seed: spec.seed.for_seat(seat),
        recording: true,
        params: agent.params.0.clone().into_iter().collect(),
        settings: rules.info.told_to_agents(&spec.checked_settings(rules)?),
    };

    on_step(Step::Entering(0));
    let mut plugin = InProcess::open(library).map_err(|why| Error::file(library, why))?;
    let described = plugin.describe().into_iter().filter(|(kind, _)| *kind == kind::AGENT);
    let suitable = described.enumerate().filter_map(|(index, (_, data))| {
        let info: AgentInfo = record::decode(&data)?;
        (info.game == spec.game && info.role == agent.role && info.protocol == agent.protocol)
            .then_some((index as u32, info.name))
    });
    let suitable: Vec<_> = suitable.collect();
    let only = suitable.first().filter(|_| suitable.len() == 1);
    let Some(&(index, _)) = suitable.iter().find(|(_, name)| *name == agent.name).or(only) else {
        let names = suitable.iter().map(|(_, name)| name.as_str());
        return Err(Error::file(library, text::unknown("agent", &agent.name, names)));
    };

    let mut fed = Fed::default();
    let created = plugin.create(index, &record::encode(&start));
    fed.take_in(0, created, on_step);
    if fed.failure.is_none() && !plugin.has_agent() {
        fed.failure = Some("its `create` function returned null".to_owned());
    }
    let older = rules.older_protocol(&agent.role, agent.protocol);
    recall(rules, replay, u32::MAX, &Patience::endless(), &mut |call| {
        if call.seat != seat || fed.failure.is_some() {
            return;
        }
        on_step(Step::Entering(call.turn));
        let observation = translated(older.map(|older| older.observation), call.observation);
        let records = plugin.decide(call.answer.is_some(), &observation);
        let action = fed.take_in(call.turn, records, on_step);
        let action = translated(older.map(|older| older.action), &action);
        if matches!(call.answer, Some(Move::Answer(recorded)) if recorded != action) {
            fed.first_other_answer.get_or_insert(call.turn);
        }
    })?;
    Ok(fed)
}

fn translated(translate: Option<Translate>, message: &[u8]) -> Vec<u8> {
    let Some(translate) = translate else { return message.to_vec() };
    let mut out = Vec::new();
    translate(message, &mut out);
    out
}

impl Fed {
    /// Returns the action among the records.
    fn take_in(&mut self, turn: u32, records: Records, on_step: &mut dyn FnMut(Step)) -> Vec<u8> {
        let mut action = Vec::new();
        for (kind, data) in records {
            let words = || String::from_utf8_lossy(&data);
            match kind {
                kind::LOG => on_step(Step::Logged(turn, &words())),
                kind::PANIC | kind::REFUSAL => {
                    self.failure = Some(text::one_line(&words(), 600));
                }
                kind::ACTION => action = data,
                _ => {}
            }
        }
        action
    }
}

/// Saves a replay in `faults` under the home, and gives the command that reopens `seat` of it,
/// or else that shows it.
pub fn save_for_reopening(
    engine: &Engine,
    replay: &Replay,
    seat: usize,
    library: &Path,
) -> Result<String> {
    // Two agents can fail alike, and so give one digest.
    let path = SAVED_FAULTS.place_for(engine, &(&replay.spec, &replay.outcome.digest))?;
    replay_file::save(&path, replay)?;
    let [path, library] = [&*path, library].map(|it| shell_word(&it.to_string_lossy()));
    if !can_reopen(replay, seat) {
        return Ok(format!("agon replay {path}"));
    }
    Ok(format!("agon reopen {path} {library} --seat {} --unconfined --gdb", seat + 1))
}
