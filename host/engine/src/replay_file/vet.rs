//! Checks that a replay is one that a referee could have recorded, so that whatever shows it can
//! trust its counts and indexes. Its actions are checked as they are played.

use agon_base::text;
use agon_referee::{Cursor, Note, Replay, Rules, SeatOutcome};

const MOST_TURNS: u32 = 4_000_000;
/// Far beyond any game's, and still short enough to print.
const LARGEST_SCORE: f64 = 1e12;
/// A question and a notice.
const MOST_CALLS_IN_A_TURN: usize = 2;
/// More than the sandbox passes on.
const MOST_SHOWN_BYTES: usize = 1 << 20;
const MOST_WARNINGS: usize = 100;
const LONGEST_LINE: usize = 2000;

/// Checks a replay that this process did not record.
pub(crate) fn accept(rules: &Rules, mut replay: Replay) -> Result<Replay, String> {
    make_harmless(&mut replay);
    Cursor::start(rules, &replay).map_err(|why| format!("its match cannot be played: {why}"))?;
    require(replay.transcript.is_empty() == replay.spec.package.is_none(), || {
        "its record of the game does not fit its header".to_owned()
    })?;
    check_turns(&replay)?;
    check_outcome(&replay).map_err(|why| format!("its result {why}"))?;
    check_notes(&replay).map_err(|why| format!("its debug output {why}"))?;
    Ok(replay)
}

pub(super) fn check_turns(replay: &Replay) -> Result<(), String> {
    let most = || text::count(MOST_TURNS.into(), "turn");
    require(replay.outcome.turns <= MOST_TURNS, || format!("it is over the limit of {}", most()))
}

fn check_outcome(Replay { spec, tape, outcome, .. }: &Replay) -> Result<(), String> {
    let (seats, results) = (spec.seats.len(), outcome.seats.len());
    require(results == seats, || format!("is for {results} seats, and its match has {seats}"))?;
    require(outcome.is_final(), || "has no digest".to_owned())?;
    require(outcome.turns as usize * seats <= tape.as_bytes().len(), || {
        format!("has {} turns, which is more than its actions hold", outcome.turns)
    })?;
    for (number, SeatOutcome { score, rank, warnings, fault }) in (1..).zip(&outcome.seats) {
        let gives = |what: String| format!("gives seat {number} {what}");
        require(score.abs() <= LARGEST_SCORE, || gives(format!("a score of {score:e}")))?;
        require((1..=seats).contains(&(*rank as usize)), || gives(format!("rank {rank}")))?;
        let turns = warnings.iter().map(|it| it.turn).chain(fault.iter().map(|it| it.turn));
        require(turns.max() <= Some(last_call(outcome.turns)), || {
            gives("a warning or a fault after the end".to_owned())
        })?;
    }
    Ok(())
}

fn check_notes(Replay { spec, notes, outcome, .. }: &Replay) -> Result<(), String> {
    require(notes.is_sorted_by_key(|note| note.turn), || "is out of order".to_owned())?;
    let mut calls = vec![0; spec.seats.len()];
    for of_turn in notes.chunk_by(|one, next| one.turn == next.turn) {
        calls.fill(0);
        for Note { turn, seat, shown, .. } in of_turn {
            let place = || format!("seat {} in turn {turn}", u32::from(*seat) + 1);
            let count = calls.get_mut(usize::from(*seat));
            let Some(count) = count.filter(|_| *turn <= last_call(outcome.turns)) else {
                return Err(format!("is for {}, which the match does not have", place()));
            };
            *count += 1;
            require(*count <= MOST_CALLS_IN_A_TURN, || {
                format!("has more than {MOST_CALLS_IN_A_TURN} calls to {}", place())
            })?;
            require(shown.len() <= MOST_SHOWN_BYTES, || {
                format!("for {} is over the limit of {} MiB", place(), MOST_SHOWN_BYTES >> 20)
            })?;
        }
    }
    Ok(())
}

/// A fault may end a match in a turn that is then not played.
fn last_call(turns: u32) -> u32 {
    turns + 1
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

/// A stranger's file may hold any text. What the referee wrote passes through unchanged.
fn make_harmless(replay: &mut Replay) {
    let clean = |line: &mut String| *line = text::one_line(line, LONGEST_LINE);
    for seat in &mut replay.spec.seats {
        clean(&mut seat.label);
        if let Some(agent) = &mut seat.agent {
            [&mut agent.plugin, &mut agent.name, &mut agent.role].into_iter().for_each(clean);
            if let Some(runtime) = &mut agent.runtime {
                clean(&mut runtime.name);
                clean(&mut runtime.version);
            }
        }
    }
    for team in &mut replay.spec.teams {
        clean(&mut team.label);
    }
    clean(&mut replay.outcome.digest);
    for seat in &mut replay.outcome.seats {
        seat.warnings.truncate(MOST_WARNINGS);
        seat.warnings.iter_mut().for_each(|warning| clean(&mut warning.message));
        seat.fault.iter_mut().for_each(|fault| clean(&mut fault.message));
    }
}
