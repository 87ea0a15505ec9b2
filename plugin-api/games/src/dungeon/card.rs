//! The dungeon's result card.

use std::cmp::Ordering;

use super::bout::Bout;
use super::protocol::{Action, Deed, Outcome};
use crate::card::{Figure, Placing, SeatFigures};

/// What one seat has done in the match.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// The rivals that it has outranked, by what decided it.
    outlasted: u32,
    healthier: u32,
    better_stats: u32,
    wins: u32,
    survivals: u32,
    sum_of_places: u32,
    rests: u32,
    trainings: u32,
    builds: u32,
    attacks: u32,
    attacks_won: u32,
    damage_dealt: i32,
    damage_taken: i32,
}

pub(super) fn add_deed(tallies: &mut [Tally], Deed { by, action, outcome }: Deed) {
    let actor = &mut tallies[usize::from(by)];
    match action {
        Action::Rest => actor.rests += 1,
        Action::Train => actor.trainings += 1,
        Action::Build => actor.builds += 1,
        Action::Attack(_) => actor.attacks += 1,
    }
    match (action, outcome) {
        (Action::Attack(defender), Outcome::Won(damage)) => {
            actor.attacks_won += 1;
            actor.damage_dealt += damage;
            tallies[usize::from(defender)].damage_taken += damage;
        }
        (_, Outcome::Lost(damage)) => actor.damage_taken += damage,
        _ => {}
    }
}

/// Counts a game that has ended, and says how it went.
pub(super) fn add_game(tallies: &mut [Tally], bout: &Bout) -> Vec<Placing> {
    let seats = tallies.len();
    let mut placings = Vec::with_capacity(seats);
    for (seat, tally) in tallies.iter_mut().enumerate() {
        let (lasted, health, stats) = bout.standing(seat);
        for (their_lasted, their_health, their_stats) in
            (0..seats).map(|rival| bout.standing(rival))
        {
            match [lasted.cmp(&their_lasted), health.cmp(&their_health), stats.cmp(&their_stats)] {
                [Ordering::Greater, ..] => tally.outlasted += 1,
                [Ordering::Equal, Ordering::Greater, _] => tally.healthier += 1,
                [Ordering::Equal, Ordering::Equal, Ordering::Greater] => tally.better_stats += 1,
                _ => {}
            }
        }
        let (place, outranked) = (bout.place(seat) as u32, bout.outranked(seat));
        let (has_won, has_survived) = (outranked == seats - 1, bout.fell_in(seat).is_none());
        tally.wins += u32::from(has_won);
        tally.survivals += u32::from(has_survived);
        tally.sum_of_places += place;
        let result = match (has_won, has_survived) {
            (true, _) => "won",
            (false, true) => "survived",
            (false, false) => "out",
        };
        let score = outranked as f64 / (seats - 1) as f64;
        placings.push(Placing { score, place: Some(place), result });
    }
    placings
}

impl Tally {
    pub fn outranked(&self) -> u32 {
        self.outlasted + self.healthier + self.better_stats
    }

    pub fn forfeit(&mut self) {
        (self.outlasted, self.healthier, self.better_stats, self.wins) = (0, 0, 0, 0);
    }

    pub fn figures(&self, rivals: usize, games: u32) -> SeatFigures {
        let part = |key, outranked: u32, help| {
            let most = rivals as f64 * f64::from(games.max(1));
            Figure::amount(key, f64::from(outranked) / most, help)
        };
        let parts = vec![
            part("outlasted", self.outlasted, "From rivals who fell before it"),
            part("more_health", self.healthier, "From rivals who ended with less health"),
            part("better_stats", self.better_stats, "From rivals that it beat on the tie-break"),
        ];
        let turns = self.rests + self.trainings + self.builds + self.attacks;
        let rates = vec![
            Figure::share("won", self.wins, games, "Games in which it outranked everyone"),
            Figure::share("survived", self.survivals, games, "Games that it lived through"),
            Figure::mean("mean_place", self.sum_of_places, games, "1 is first"),
            Figure::share("rested", self.rests, turns, "Turns in which it chose to rest"),
            Figure::share("trained", self.trainings, turns, "Turns in which it chose to train"),
            Figure::share("built", self.builds, turns, "Turns in which it chose to build"),
            Figure::share("attacked", self.attacks, turns, "Turns in which it chose to attack"),
            Figure::share("attacks_won", self.attacks_won, self.attacks, "Of its own attacks"),
            Figure::mean("damage_dealt", self.damage_dealt, games, "By its attacks, in a game"),
            Figure::mean("damage_taken", self.damage_taken, games, "In any battle, in a game"),
        ];
        SeatFigures { parts, rates }
    }
}
