//! The formats whose schedule is known in advance: round robin and gauntlet.

use agon_games::{GameInfo, wire};

use super::state::{Schedule, rotated};
use crate::{FieldEntry, TournamentSpec};

pub(super) fn most_matches(info: &GameInfo, spec: &TournamentSpec) -> u64 {
    let config = &spec.config;
    let in_a_run = match config.format {
        crate::Format::Gauntlet if config.seats > 2 => sides(spec).0.len(),
        crate::Format::Gauntlet => challenges(info, spec).len() * seatings(info, spec),
        _ if config.seats > 2 => spec.entrants.len().div_ceil(config.seats),
        _ => pairs(info, spec).len() * seatings(info, spec),
    };
    in_a_run as u64 * u64::from(config.repeat)
}

fn seatings(info: &GameInfo, spec: &TournamentSpec) -> usize {
    1 + usize::from(spec.config.both_seats && info.roles.len() == 1)
}

fn can_meet(info: &GameInfo, spec: &TournamentSpec, [first, second]: [usize; 2]) -> bool {
    info.roles.len() == 1 || spec.role_of(first) != spec.role_of(second)
}

fn pairs(info: &GameInfo, spec: &TournamentSpec) -> Vec<[usize; 2]> {
    let (order, gap) = (spec.in_fixed_order(), usize::from(!spec.config.self_play));
    let all = order
        .iter()
        .enumerate()
        .flat_map(|(at, &first)| order[at + gap..].iter().map(move |&second| [first, second]));
    all.filter(|&pair| can_meet(info, spec, pair)).collect()
}

/// A gauntlet's challengers and opponents. Only in version 1 can it have no panel, and then the
/// first entrant takes on the rest.
fn sides(spec: &TournamentSpec) -> (Vec<usize>, Vec<usize>) {
    let has_panel = spec.ranked().count() < spec.entrants.len();
    let all = spec.in_fixed_order().into_iter();
    all.partition(|&entrant| if has_panel { spec.is_ranked(entrant) } else { entrant == 0 })
}

fn challenges(info: &GameInfo, spec: &TournamentSpec) -> Vec<[usize; 2]> {
    let (challengers, opponents) = sides(spec);
    let all = opponents
        .iter()
        .flat_map(|&opponent| challengers.iter().map(move |&challenger| [challenger, opponent]));
    all.filter(|&pair| can_meet(info, spec, pair)).collect()
}

/// Two numbers for each entrant, which come from its agent and the tournament's seed and from
/// nobody else. The first goes by the agent's name, since a package's hash changes with the
/// compiler. The second tells apart agents of one name.
fn lots(spec: &TournamentSpec) -> Vec<[u64; 2]> {
    let lots_of = |entry: &FieldEntry| {
        let identity = entry.identity();
        let named = wire::encode(&(spec.seed, identity.map(|(name, params, _)| (name, params))));
        let packed = wire::encode(&(spec.seed, identity.map(|(_, _, code)| code)));
        [named, packed].map(|bytes| {
            let hash = blake3::hash(&bytes);
            u64::from_le_bytes(std::array::from_fn(|at| hash.as_bytes()[at]))
        })
    };
    spec.entrants.iter().map(lots_of).collect()
}

/// Two entrants in the seats of their first match, and which of a leg's seeds they play on.
struct Pairing {
    seats: [usize; 2],
    dice: u64,
}

impl Schedule<'_> {
    /// Each entrant is to have the same dice against a given opponent. As everyone is an opponent,
    /// all the pairs of a leg play on one seed.
    pub(super) fn round_robin(&mut self) {
        let (spec, lots) = (self.spec, lots(self.spec));
        let pairing = |([a, b], at): ([usize; 2], u64)| {
            if spec.is_version_1() {
                return Pairing { seats: if (a + b) % 2 == 0 { [b, a] } else { [a, b] }, dice: at };
            }
            // As in a circle, each sits first against those in the half that follows it.
            let ahead = |lot: usize| (lots[b][lot].wrapping_sub(lots[a][lot]) as i64).cmp(&0);
            let is_swapped = ahead(0).then(ahead(1)).is_lt();
            Pairing { seats: if is_swapped { [b, a] } else { [a, b] }, dice: 0 }
        };
        let pairings: Vec<_> = pairs(self.info, spec).into_iter().zip(0..).map(pairing).collect();
        self.play_runs(&pairings);
    }

    pub(super) fn gauntlet(&mut self) {
        let (spec, config) = (self.spec, &self.spec.config);
        if config.seats == 2 {
            // Every challenger meets an opponent in the same seat and on the same seed.
            let lots = lots(spec);
            let pairing = |[challenger, opponent]: [usize; 2]| {
                let dice =
                    if spec.is_version_1() { opponent as u64 } else { lots[opponent][0] >> 33 };
                let seats =
                    if dice % 2 == 0 { [opponent, challenger] } else { [challenger, opponent] };
                Pairing { seats, dice }
            };
            let pairings: Vec<_> = challenges(self.info, spec).into_iter().map(pairing).collect();
            return self.play_runs(&pairings);
        }
        let (challengers, mut opponents) = sides(spec);
        for run in 0..config.repeat {
            self.random.shuffle(&mut opponents);
            let drawn = &opponents[..opponents.len().min(config.seats - 1)];
            for &challenger in &challengers {
                let seats = rotated(&[&[challenger], drawn].concat(), run as usize);
                self.play(seats, run.into(), Some(run));
            }
        }
    }

    /// Plays each pair `repeat` times over. A pair's next match swaps its seats on the same seed.
    fn play_runs(&mut self, pairings: &[Pairing]) {
        let seatings = seatings(self.info, self.spec) as u64;
        let mut order: Vec<_> =
            pairings.iter().flat_map(|pair| (0..seatings).map(move |half| (pair, half))).collect();
        for run in 0..self.spec.config.repeat {
            if self.spec.config.shuffle {
                self.random.shuffle(&mut order);
            }
            for &(&Pairing { seats, dice }, half) in &order {
                let leg = u64::from(run) * seatings + half;
                let (seats, seed) = match seats {
                    // Every pair of a run meets on the same map.
                    _ if self.info.roles.len() > 1 => (self.by_role(seats), leg),
                    [first, second] if first == second => (seats.to_vec(), dice << 32 | leg),
                    _ => (rotated(&seats, leg as usize), dice << 32 | (leg / 2)),
                };
                self.play(seats, seed, Some(run));
            }
        }
    }
}
