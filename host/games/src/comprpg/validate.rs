//! `validate`: a written list of actions, before the referee's own validator.

use agon_games::comprpg::Battle;
use agon_games::comprpg::protocol::Problem;
use agon_games::comprpg::text::{Flaw, problems_of};

use crate::comprpg::history::pasted_values;

/// A list has two actions at most, so nothing is lost by refusing a text past this.
pub const MOST_BYTES: usize = 64 << 10;

/// Everything wrong with `actions` as `player`'s next list, whether or not it is their move.
/// The text is a list of tuples, or the tuples alone.
pub fn problems(battle: &Battle, player: usize, actions: &str) -> Result<Vec<Problem>, Flaw> {
    if actions.len() > MOST_BYTES {
        return Err(Flaw::new(1, format!("it is over the limit of {} KiB", MOST_BYTES >> 10)));
    }
    let values = pasted_values(actions)?;
    let tuples = match &values[..] {
        [] => return Err(Flaw::new(1, "there is no list of actions; a pass is `[]`")),
        [only] => match only.list("the actions")? {
            [name, ..] if name.as_text().is_some() => &values,
            list => list,
        },
        _ => &values[..],
    };
    Ok(problems_of(battle.draft(player), tuples))
}

/// Why this game takes no list at all, if it takes none.
pub fn obstacle(battle: &Battle) -> Option<&'static str> {
    if battle.is_in_setup() {
        Some("the game is still in setup, so nobody can act")
    } else {
        battle.ending().map(|_| "the game is over, so nobody can act")
    }
}
