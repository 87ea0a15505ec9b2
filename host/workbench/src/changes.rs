//! What changed: two versions of an agent play the same seeds against the same opponents.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use agon_base::pool::in_order;
use agon_base::{Cancel, Result, text};
use agon_engine::{Engine, Entrant, Match};
use agon_games::Seed;
use agon_referee::{
    Difference, FaultKind, Recording, Replay, Rules, SeatOutcome, first_difference,
};

use crate::Panel;
use crate::scores::told_apart;

/// The seeds are 1 and 2 for every version, so that its scores can be set beside any other's.
const SEEDS: usize = 2;

/// One seed, table and seat, played by each version.
#[derive(Clone, Debug)]
pub struct Rematch {
    pub opponents: Vec<String>,
    pub seat: usize,
    /// `None` for a first version, and once the earlier one has timed out.
    pub before: Option<Played>,
    pub after: Played,
    pub difference: Option<Difference>,
}

#[derive(Clone, Debug)]
pub struct Played {
    pub prepared: Match,
    /// For the agent on trial.
    pub outcome: SeatOutcome,
}

#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub rematches: Vec<Rematch>,
    pub planned: usize,
}

/// The first of the matches that [`what_changed`] plays.
pub fn opening_match(panel: &Panel, agent: &Entrant) -> Match {
    panel.prepare(0, agent, Seed(1))
}

/// Plays both versions. `on_progress` sees the result grow, one rematch at a time.
///
/// A version that times out plays no further, since an endless loop takes the whole limit in each match.
pub fn what_changed(
    engine: &Engine,
    panel: &Panel,
    (before, after): (Option<&Entrant>, &Entrant),
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(&Changes),
) -> Result<Changes> {
    let mut changes = Changes { rematches: Vec::new(), planned: SEEDS * panel.seatings() };
    let has_before_timed_out = AtomicBool::new(false);
    let rematch = |index: usize, stop: &Cancel| {
        let (seed, seating) = (index / panel.seatings() + 1, index % panel.seatings());
        let seat = panel.seat(seating);
        let play = |version| -> Result<(Played, Replay)> {
            let prepared = panel.prepare(seating, version, Seed(seed as u128));
            let replay = prepared.play(engine, Recording::Actions, stop)?;
            let outcome = replay.outcome.of_side(&replay.spec, &replay.spec.sides()[seat]);
            Ok((Played { prepared, outcome }, replay))
        };
        let (after, new) = play(after)?;
        let before = before.filter(|_| !has_before_timed_out.load(Relaxed));
        let (before, old) = before.map(play).transpose()?.unzip();
        let difference = old.and_then(|old| first_difference(&old, &new));
        let seat = new.spec.first_seat_of(seat);
        let opponents = panel.rivals(seating).map(|it| it.seat.label.clone()).collect();
        Ok(Rematch { opponents, seat, before, after, difference })
    };
    in_order(engine.jobs(), changes.planned, cancel, rematch, |mut rematch| {
        if has_before_timed_out.load(Relaxed) {
            // It may have begun already, and the number of jobs must not change the report.
            (rematch.before, rematch.difference) = (None, None);
        } else if rematch.before.as_ref().is_some_and(Played::has_timed_out) {
            has_before_timed_out.store(true, Relaxed);
        }
        changes.rematches.push(rematch);
        on_progress(&changes);
        if changes.is_cut_short() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(changes)
}

impl Played {
    fn has_timed_out(&self) -> bool {
        self.outcome.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::Timeout)
    }
}

impl Rematch {
    /// "against joss, seat 2, seed 1".
    pub fn describe(&self) -> String {
        let seed = self.after.prepared.spec.seed;
        format!("against {}, seat {}, seed {seed}", self.opponents.join(", "), self.seat + 1)
    }

    /// Both matches again, with the agents' debug output.
    pub fn replays(&self, engine: &Engine, cancel: &Cancel) -> Result<(Option<Replay>, Replay)> {
        let play = |played: &Played| played.prepared.play(engine, Recording::Debug, cancel);
        Ok((self.before.as_ref().map(play).transpose()?, play(&self.after)?))
    }
}

impl Changes {
    pub fn is_complete(&self) -> bool {
        self.rematches.len() == self.planned
    }

    /// Whether the later version timed out, so that the other matches are not played.
    pub fn is_cut_short(&self) -> bool {
        self.rematches.last().is_some_and(|rematch| rematch.after.has_timed_out())
    }

    pub fn mean_before(&self) -> Option<f64> {
        self.mean(|rematch| rematch.before.as_ref())
    }

    pub fn mean_after(&self) -> Option<f64> {
        self.mean(|rematch| Some(&rematch.after))
    }

    fn mean(&self, version: impl Fn(&Rematch) -> Option<&Played>) -> Option<f64> {
        let scores = self.rematches.iter().map(|it| Some(version(it)?.outcome.score));
        let count = Some(self.rematches.len()).filter(|&count| count > 0)?;
        Some(scores.sum::<Option<f64>>()? / count as f64)
    }

    /// The index of the first rematch in which the versions chose differently.
    pub fn first_changed(&self) -> Option<usize> {
        self.rematches.iter().position(|it| it.difference.is_some())
    }

    /// The first rematch in which the later version failed.
    pub fn first_fault(&self) -> Option<&Rematch> {
        self.rematches.iter().find(|it| it.after.outcome.fault.is_some())
    }

    /// The scores, and where play first differs, in a sentence or two.
    pub fn summary(&self, rules: &Rules) -> String {
        let Some(after) = self.mean_after() else { return String::new() };
        let matches = text::count(self.rematches.len() as u64, "match");
        let Some(before) = self.mean_before() else {
            return format!("Mean score {} over {matches}.", text::score(after));
        };
        let scores = match told_apart([before, after]) {
            [before, after] if before == after => format!("{after} before and after"),
            [before, after] => format!("{before} before, {after} after"),
        };
        let mut changed = self.rematches.iter().filter_map(|it| Some((it, it.difference?)));
        match changed.next() {
            None => format!("Play is the same at every turn of {matches}. Mean score {scores}."),
            Some((first, difference)) => format!(
                "Mean score {scores}. Play differs in {} of {matches}, first in {} {} {}.",
                1 + changed.count(),
                rules.info.turn_name,
                difference.turn,
                first.describe()
            ),
        }
    }
}
