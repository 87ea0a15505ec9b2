//! Who meets whom, in which seats and on which seed.

use agon_games::Seed;
use agon_referee::{Rules, text};

use super::TournamentSpec;
use crate::{Error, Result};

const MOST_ENTRANTS: usize = 1000;
const MOST_MATCHES: usize = 1_000_000;

pub(super) struct Fixture {
    /// Indices of entrants, in seat order.
    pub entrants: Vec<usize>,
    pub seed: Seed,
}

pub(super) struct Schedule {
    pairs: Vec<[usize; 2]>,
    repeat: usize,
    seed: Seed,
    /// Unlike roles cannot swap seats.
    fixed_seats: bool,
}

impl Schedule {
    pub fn new(rules: &Rules, spec: &TournamentSpec) -> Result<Self> {
        let count = spec.entrants.len();
        if count > MOST_ENTRANTS {
            return Err(Error::Invalid(format!(
                "a tournament takes at most {MOST_ENTRANTS} entrants"
            )));
        }
        let roles = [0, 1].map(|seat| rules.info.role_of(seat));
        let fixed_seats = roles[0] != roles[1];
        let meet = |&[first, second]: &[usize; 2]| match fixed_seats {
            true => [spec.role_of(first), spec.role_of(second)] == roles,
            false => first < second || (first == second && spec.self_play),
        };
        let all = (0..count).flat_map(|first| (0..count).map(move |second| [first, second]));
        let pairs: Vec<_> = all.filter(meet).collect();
        let schedule = Self { pairs, repeat: spec.repeat as usize, seed: spec.seed, fixed_seats };
        let problem = match schedule.len() {
            1..=MOST_MATCHES => return Ok(schedule),
            0 if spec.repeat == 0 => "`repeat` must be at least 1".to_owned(),
            0 if fixed_seats => {
                format!("it needs an entrant for each role: {}", roles.join(" and "))
            }
            0 => "a round robin needs at least two entrants".to_owned(),
            matches => format!(
                "that is {}, and the limit is {}",
                text::count(matches as u64, "match"),
                text::thousands(MOST_MATCHES as u64)
            ),
        };
        Err(Error::Invalid(problem))
    }

    pub fn len(&self) -> usize {
        self.pairs.len() * self.repeat
    }

    pub fn fixture(&self, index: usize) -> Fixture {
        let (run, pair) = (index / self.pairs.len(), index % self.pairs.len());
        let [first, second] = self.pairs[pair];
        if self.fixed_seats {
            // Every pair of a run meets on the same map.
            return Fixture { entrants: vec![first, second], seed: self.seed.child(run as u64) };
        }
        // Each entrant sits first in half of its matches, and each run swaps the seats of the last.
        let swapped = (first + second + run) % 2 == 0;
        let entrants = if swapped { vec![second, first] } else { vec![first, second] };
        Fixture { entrants, seed: self.seed.child(index as u64) }
    }
}
