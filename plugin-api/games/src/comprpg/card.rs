//! CompRPG's result card.

use super::protocol::{Deed, Order};
use super::{Ending, Reason};
use crate::card::{Figure, SeatFigures};

/// What one seat has done in the match. The history of a saved game is no part of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    knockouts: u32,
    wins_on_health: u32,
    wins_by_forfeit: u32,
    draws: u32,
    lists: u32,
    attacks: u32,
    defences: u32,
    items: u32,
    swaps: u32,
    damage: u32,
    backfires: u32,
    pub invalid_lists: u32,
    pub characters_lost: u32,
}

impl Tally {
    pub fn add_list(&mut self, deeds: &[Deed]) {
        self.lists += 1;
        for deed in deeds {
            match deed.order {
                Order::Attack { .. } => self.attacks += 1,
                Order::Defend { .. } => self.defences += 1,
                Order::Use { .. } => self.items += 1,
                Order::Swap { .. } => self.swaps += 1,
            }
            self.damage += deed.dealt.iter().sum::<u32>();
            self.backfires += u32::from(deed.backfired);
        }
    }

    /// Counts a game in which the seat was `player`, and gives its points for it.
    pub fn add_game(&mut self, ending: Ending, player: usize) -> f64 {
        let Some(winner) = ending.winner else {
            self.draws += 1;
            return 0.5;
        };
        if winner != player {
            return 0.0;
        }
        match ending.reason {
            Reason::Knockout => self.knockouts += 1,
            Reason::TurnLimit => self.wins_on_health += 1,
            Reason::Forfeit => self.wins_by_forfeit += 1,
        }
        1.0
    }

    pub fn points(&self) -> f64 {
        f64::from(self.knockouts + self.wins_on_health + self.wins_by_forfeit)
            + 0.5 * f64::from(self.draws)
    }

    pub fn figures(&self, walkovers: u32) -> SeatFigures {
        let part = |key, games: u32, help| Figure::amount(key, games.into(), help);
        let parts = vec![
            part("knockouts", self.knockouts, "Games won with no opponent left active"),
            part("on_health", self.wins_on_health, "Games won on health at the turn limit"),
            Figure::amount("draws", 0.5 * f64::from(self.draws), "Half a point for each"),
            part("forfeits", self.wins_by_forfeit, "Games won by the other's invalid lists").rare(),
            part("walkovers", walkovers, "Games that the other's fault left unfinished").rare(),
        ];
        let orders = self.attacks + self.defences + self.items + self.swaps;
        let rates = vec![
            Figure::mean("damage_a_turn", self.damage, self.lists, "Health that its attacks took"),
            Figure::mean(
                "orders_a_turn",
                orders,
                self.lists,
                "One for each active character at most",
            ),
            Figure::share("attacked", self.attacks, orders, "Of its orders"),
            Figure::share("defended", self.defences, orders, "Of its orders"),
            Figure::count("items_used", self.items, "In the match"),
            Figure::count("swaps", self.swaps, "In the match"),
            Figure::count("backfires", self.backfires, "In the match"),
            Figure::count("characters_lost", self.characters_lost, "In the match"),
            Figure::count("invalid_lists", self.invalid_lists, "Setups included").rare(),
        ];
        SeatFigures { parts, rates }
    }
}
