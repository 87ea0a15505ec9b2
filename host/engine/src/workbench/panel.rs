//! The opponents that an agent is tried against, and the seats that it takes against them.

use agon_games::Seed;
use agon_referee::Rules;

use crate::roster::{Agent, Roster};
use crate::{Entrant, Error, Match, Result, Settings};

/// How many opponents there are when the user names none.
const USUAL_SIZE: usize = 4;

/// Each opponent, from each seat that a role can take in the game's smallest match.
#[derive(Clone, Debug)]
pub struct Panel {
    pub settings: Settings,
    pub opponents: Vec<Entrant>,
    /// An index into `opponents`, and the seat of the agent on trial.
    seatings: Vec<(usize, usize)>,
    house: Vec<Entrant>,
}

impl Panel {
    /// A panel for `subject`, and for any other agent of its role.
    pub fn new(
        roster: &Roster,
        settings: Settings,
        subject: &Entrant,
        opponents: Vec<Entrant>,
    ) -> Result<Self> {
        let (role, mut seatings) = (role_of(subject), Vec::new());
        for (index, opponent) in opponents.iter().enumerate() {
            let before = seatings.len();
            let seats = seats_against(settings.rules, role, role_of(opponent));
            seatings.extend(seats.map(|seat| (index, seat)));
            if seatings.len() == before {
                return Err(Error::Invalid(format!(
                    "{} cannot meet {}: both play `{role}`",
                    subject.seat.label, opponent.seat.label
                )));
            }
        }
        if seatings.is_empty() {
            return Err(Error::Invalid("there is no opponent to play against".to_owned()));
        }
        let panel = Self { house: settings.house(roster)?, settings, opponents, seatings };
        Match::new(roster, &panel.settings, Seed(0), panel.entrants(0, subject))?;
        Ok(panel)
    }

    /// How many matches one agent plays on one seed.
    pub fn seatings(&self) -> usize {
        self.seatings.len()
    }

    /// The seat of the agent on trial.
    pub fn seat(&self, seating: usize) -> usize {
        self.seatings[seating].1
    }

    pub fn opponent(&self, seating: usize) -> &Entrant {
        &self.opponents[self.seatings[seating].0]
    }

    pub fn prepare(&self, seating: usize, subject: &Entrant, seed: Seed) -> Match {
        let seats = [self.entrants(seating, subject), self.house.clone()].concat();
        Match::unchecked(self.settings.rules, self.settings.values.clone(), seed, seats)
    }

    fn entrants(&self, seating: usize, subject: &Entrant) -> Vec<Entrant> {
        let mut entrants = vec![self.opponent(seating).clone(); table_size(self.settings.rules)];
        entrants[self.seat(seating)] = subject.clone();
        entrants
    }
}

pub(super) fn role_of(entrant: &Entrant) -> &str {
    entrant.seat.agent.as_ref().map_or("", |agent| &agent.role)
}

fn table_size(rules: &Rules) -> usize {
    (*rules.info.seats.start()).max(2)
}

/// The seats in which `role` faces nobody but `other`.
fn seats_against(rules: &Rules, role: &str, other: &str) -> impl Iterator<Item = usize> {
    let seats = 0..table_size(rules);
    seats.clone().filter(move |&own| {
        seats.clone().all(|seat| rules.info.role_of(seat) == if seat == own { role } else { other })
    })
}

pub fn can_meet(rules: &Rules, role: &str, other: &str) -> bool {
    seats_against(rules, role, other).next().is_some()
}

/// Every bundled agent that can meet `role`, but for one that only plays data files.
pub fn bundled_opponents<'a>(roster: &'a Roster, rules: &Rules, role: &str) -> Vec<&'a Agent> {
    let suits = |agent: &&Agent| {
        agent.is_bundled()
            && can_meet(rules, role, agent.declared.role)
            && rules.info.data_agent.is_none_or(|data| data.agent != agent.declared.name)
    };
    roster.of_game(rules.info.name).filter(suits).collect()
}

/// A few of those, spread over the list.
pub fn usual_opponents<'a>(roster: &'a Roster, rules: &Rules, role: &str) -> Vec<&'a Agent> {
    let all = bundled_opponents(roster, rules, role);
    let size = all.len().min(USUAL_SIZE);
    (1..=size).map(|place| all[place * all.len() / size - 1]).collect()
}
