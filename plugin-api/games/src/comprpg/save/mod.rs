//! The save file: one game, between two turns.
//!
//! `layout` finds the values among labels and headings, `sides` and `history` check what they
//! say, and `write` does the reverse.

mod figures;
mod history;
mod layout;
mod sides;
mod write;

use super::Battle;
use super::text::{Flaw, Written};
use figures::{GrowingFigures, number};
use layout::Layout;
pub use layout::is_save;
pub use write::write;

const FIRST_LINE: &str = "comprpg save file";

/// The labels of the optional `#` lines.
const STARTING_ELECTRICITY: &str = "starting electricity";
const INVALID_LISTS: &str = "invalid lists";
const DAMAGE_DEALT: &str = "damage dealt";
const BACKFIRES: &str = "backfires";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub battle: Battle,
    /// The history with its numbers as written.
    pub written: Vec<Vec<Written>>,
}

pub fn read(text: &str) -> Result<Saved, Flaw> {
    let mut layout = Layout::open(text)?;
    let turn = layout.value("the turn")?;
    let turn_number = number(&turn, "the turn")?;
    let mut growing = GrowingFigures::default();
    let (first, first_active) = sides::read(&mut layout, &mut growing, 0)?;
    let (second, second_active) = sides::read(&mut layout, &mut growing, 1)?;
    let turns = layout.history()?;

    let expected = turns.len() / 2 + 1;
    if turn_number as usize != expected {
        let (entries, end) = (turns.len(), layout.last_line());
        return Err(turn.flaw(format!(
            "the turn is {turn_number}, but the history, which ends at line {end}, has {entries} \
             of the players' lists and so makes it {expected}"
        )));
    }
    growing.check(turns.len())?;
    let saved = history::read([first, second], &turns, &layout)?;
    for (side, active) in saved.battle.sides.iter().zip([first_active, second_active]) {
        let has_losses = side.team.iter().any(|fighter| fighter.is_defeated());
        if saved.battle.is_in_setup() && has_losses {
            return Err(active.flaw("a character is defeated, though the game has not begun"));
        } else if !saved.battle.is_in_setup() && side.active.is_empty() && !has_losses {
            return Err(active.flaw("nobody is active, though nobody is defeated"));
        }
    }
    Ok(saved)
}
