//! One game: two sides and their history. This is all that a save file holds.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::protocol::{
    ACTIVE_PLACES, BACKFIRE_CHANCE, Character, Deed, Draft, Fighter, INVALID_LISTS_TO_FORFEIT,
    Loadout, MOST_TURNS, Observation, Order, Phase, Side, TEAM_SIZE, play_turn,
};
use crate::Random;

const STARTING_MONEY: RangeInclusive<i32> = 20..=60;
pub(super) const STARTING_ELECTRICITY: RangeInclusive<i32> = 40..=50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    /// By player.
    pub sides: [Side; 2],
    pub history: Vec<Vec<Deed>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// A player, or `None` for a draw.
    pub winner: Option<usize>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Knockout,
    Forfeit,
    TurnLimit,
}

impl Battle {
    pub fn draw(dice: &mut Random) -> Self {
        let sides = [(); 2].map(|()| {
            let mut characters = Character::ALL.to_vec();
            dice.shuffle(&mut characters);
            let team = characters[..TEAM_SIZE].iter().map(|&it| Fighter::new(it)).collect();
            let money = dice.range(STARTING_MONEY) as u32;
            let electricity = dice.range(STARTING_ELECTRICITY) as u32;
            Side { team, money, electricity, starting_electricity: electricity, ..Side::default() }
        });
        Self { sides, history: Vec::new() }
    }

    /// Whether the players have yet to pick and buy.
    pub fn is_in_setup(&self) -> bool {
        self.history.is_empty() && self.sides.iter().all(|side| side.active.is_empty())
    }

    /// From 1.
    pub fn turn(&self) -> u32 {
        self.history.len() as u32 / 2 + 1
    }

    /// The player who moves next.
    pub fn mover(&self) -> usize {
        self.history.len() % 2
    }

    pub fn draft(&self, player: usize) -> Draft<'_> {
        Draft::new(&self.sides[player], &self.sides[1 - player].active)
    }

    pub fn ending(&self) -> Option<Ending> {
        let [first, second] = &self.sides;
        let has_forfeited = |side: &Side| side.invalid_lists >= INVALID_LISTS_TO_FORFEIT;
        let (reason, lead) = if self.is_in_setup() {
            return None;
        } else if self.sides.iter().any(has_forfeited) {
            (Reason::Forfeit, has_forfeited(second).cmp(&has_forfeited(first)))
        } else if self.sides.iter().any(|side| side.active.is_empty()) {
            (Reason::Knockout, first.active.len().cmp(&second.active.len()))
        } else if self.turn() > MOST_TURNS {
            let share = |side: &Side, other: &Side| side.health() * other.starting_health();
            (Reason::TurnLimit, share(first, second).cmp(&share(second, first)))
        } else {
            return None;
        };
        let winner = (lead != Ordering::Equal).then_some(usize::from(lead == Ordering::Less));
        Some(Ending { winner, reason })
    }

    /// All that `player` may know.
    pub fn seen_by(&self, player: usize, game: u32) -> Observation {
        let phase = match self.ending().map(|ending| ending.winner) {
            None if self.is_in_setup() => Phase::Setup,
            None => Phase::Battle,
            Some(None) => Phase::Drawn,
            Some(Some(winner)) if winner == player => Phase::Won,
            Some(Some(_)) => Phase::Lost,
        };
        Observation {
            game,
            phase,
            player: player as u8,
            turn: self.turn(),
            me: self.sides[player].clone(),
            opponents: self.sides[1 - player].active.clone(),
            history: self.history.clone(),
        }
    }

    /// Takes a valid loadout. Without one, the first two of the team start, with nothing bought.
    pub(super) fn equip(&mut self, player: usize, loadout: Option<Loadout>) {
        let side = &mut self.sides[player];
        let loadout = loadout.unwrap_or_else(|| Loadout {
            active: side.team.iter().take(ACTIVE_PLACES).map(|it| it.character).collect(),
            items: Vec::new(),
        });
        side.money -= loadout.price();
        side.active = loadout.active;
        side.items.extend(loadout.items);
    }

    /// Plays the mover's valid list.
    pub(super) fn play(&mut self, orders: &[Order], dice: &mut Random) {
        self.play_with(orders, || dice.chance(BACKFIRE_CHANCE));
    }

    pub(super) fn play_with(&mut self, orders: &[Order], backfires: impl FnMut() -> bool) {
        let mover = self.mover();
        let [first, second] = &mut self.sides;
        let (mine, theirs) = if mover == 0 { (first, second) } else { (second, first) };
        self.history.push(play_turn(mine, theirs, orders, backfires));
    }
}
