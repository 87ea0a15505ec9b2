//! A stored match, played again with its logs for an appeal.

use agon_base::{Cancel, Error, Result};
use agon_engine::Engine;
use agon_referee::{Outcome, Recording, Replay};

use crate::rule_source;
use crate::store::Store;

pub struct Rematch {
    /// With debug output, and with no rule file's text.
    pub replay: Replay,
    /// What counts in the tournament.
    pub stored: Outcome,
}

impl Rematch {
    pub fn is_same(&self) -> bool {
        let faults = |outcome: &Outcome| -> Vec<_> {
            let faults = outcome.seats.iter().map(|seat| seat.fault.as_ref());
            faults.map(|fault| fault.map(|fault| (fault.kind, fault.turn))).collect()
        };
        let now = &self.replay.outcome.clone().by_side(&self.replay.spec);
        now.digest == self.stored.digest && faults(now) == faults(&self.stored)
    }

    pub fn verdict(&self) -> &'static str {
        if self.is_same() {
            "It went exactly as the stored match did."
        } else {
            "It went differently from the stored match, which still counts. An agent may be near a \
             time limit, read a clock, or play otherwise when its output is recorded."
        }
    }
}

/// Plays with the stored plugins, settings and seed. Nothing in the store changes.
pub fn rematch(engine: &Engine, id: i64, number: u32, cancel: &Cancel) -> Result<Rematch> {
    let store = Store::of(engine)?;
    let examined = store.examine(id)?;
    let Some(result) = examined.table.result(number) else {
        let damage = examined.damage.filter(|damage| damage.matches.contains(&number));
        let missing = format!("tournament {id} has no match {number}");
        return Err(Error::Invalid(damage.map_or(missing, |damage| damage.to_string())));
    };
    let tournament = store.tournament_for(engine, id, Some(&result.fixture))?;
    let mut replay =
        tournament.match_for(&result.fixture)?.play(engine, Recording::Debug, cancel)?;
    rule_source::withhold(&tournament.rules.info, &mut replay);
    Ok(Rematch { replay, stored: result.outcome.clone() })
}
