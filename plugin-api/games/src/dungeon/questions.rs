//! The dungeon's [questions](crate::questions): which actions are valid, and how they turn out.

use super::protocol::{Action, Id, Outcome, State, Stats};
use crate::questions::{Answer, on, try_on, unknown};

/// No dungeon has a stronger player, and the odds take time and memory for each point.
const MOST_STRENGTH: i32 = 1000;

pub(super) fn answer(question: &str, given: &[u8]) -> Answer {
    match question {
        "opening" => on(given, |(me, players): (Id, u8)| State::new(me, players.into())),
        "actions" => try_on(given, |state: State| check(&state).map(|()| state.actions())),
        "outcomes" => try_on(given, outcomes),
        other => unknown(other),
    }
}

fn check(state: &State) -> Result<(), String> {
    if state.players.len() >= usize::from(Id::MAX) {
        return Err(format!("a table has fewer than {} players", Id::MAX));
    }
    if usize::from(state.me) >= state.players.len() {
        return Err(format!("`me` is {}, and there is no such player", state.me));
    }
    if state.players.iter().any(|stats| !(0..=MOST_STRENGTH).contains(&stats.strength)) {
        return Err(format!("a player's strength must be from 0 to {MOST_STRENGTH}"));
    }
    Ok(())
}

/// An outcome, its chance, and the players that it changes: most stay as they are.
type Branch = (Outcome, f64, Vec<(Id, Stats)>);

fn outcomes((state, action): (State, Action)) -> Result<Vec<Branch>, String> {
    check(&state)?;
    let branch = |(outcome, chance)| {
        let mut after = state.clone();
        after.apply(action, outcome);
        let players = (0..=Id::MAX).zip(after.players);
        let changed = players.filter(|(id, stats)| *stats != state.players[usize::from(*id)]);
        (outcome, chance, changed.collect())
    };
    Ok(state.outcomes(action).into_iter().map(branch).collect())
}
