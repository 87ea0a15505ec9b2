//! The opponents that an agent is tried against, and the seats that it takes against them.

use agon_base::{Error, Result};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Entrant, Match, Settings};
use agon_games::Seed;
use agon_referee::Rules;

/// How many opponents there are when the user names none.
const USUAL_SIZE: usize = 4;

/// The seats of a match that is not a melee.
pub const DUEL: usize = 2;

/// The opponents, a tableful at a time, met from each seat that a role can take.
#[derive(Clone, Debug)]
pub struct Panel {
    pub settings: Settings,
    pub opponents: Vec<Entrant>,
    /// In each match, without the house's.
    pub seats: usize,
    /// The index of the table's first opponent, and the seat of the agent on trial.
    seatings: Vec<(usize, usize)>,
    house: Vec<Entrant>,
}

impl Panel {
    /// Duels for `subject`, and for any other agent of its role.
    pub fn new(
        roster: &Roster,
        settings: Settings,
        subject: &Entrant,
        opponents: Vec<Entrant>,
    ) -> Result<Self> {
        Self::with_seats(roster, settings, subject, opponents, DUEL)
    }

    /// Matches of this many seats. When the opponents run out, the first ones sit down again.
    pub fn with_seats(
        roster: &Roster,
        settings: Settings,
        subject: &Entrant,
        opponents: Vec<Entrant>,
        seats: usize,
    ) -> Result<Self> {
        let (rules, role) = (&settings.rules, role_of(subject));
        let seats = if seats == DUEL { rules.fewest_to_compare() } else { seats };
        check_seats(rules, seats)?;
        if let Some(misfit) = opponents.iter().find(|it| !can_meet(rules, role, role_of(it))) {
            return Err(Error::Invalid(format!(
                "{} cannot meet {}: both play `{role}`",
                subject.seat.label, misfit.seat.label
            )));
        }
        let mut seatings = Vec::new();
        for (index, first) in opponents.iter().enumerate().step_by(seats - 1) {
            let own = seats_against(rules, seats, role, role_of(first));
            seatings.extend(own.map(|seat| (index, seat)));
        }
        if seatings.is_empty() {
            return Err(Error::Invalid("there is no opponent to play against".to_owned()));
        }
        let panel = Self { house: roster.house(&settings)?, settings, opponents, seats, seatings };
        roster.prepare(&panel.settings, Seed(0), panel.entrants(0, subject))?;
        Ok(panel)
    }

    /// Like [`with_seats`](Self::with_seats), and no opponents means the usual bundled ones.
    pub fn or_usual(
        roster: &Roster,
        settings: Settings,
        subject: &Entrant,
        mut opponents: Vec<Entrant>,
        seats: usize,
    ) -> Result<Self> {
        if opponents.is_empty() {
            let usual = usual_opponents(roster, &settings.rules, role_of(subject)).into_iter();
            opponents = usual.map(|agent| agent.enter([])).collect::<Result<_>>()?;
        }
        Self::with_seats(roster, settings, subject, opponents, seats)
    }

    /// How many matches one agent plays on one seed.
    pub fn seatings(&self) -> usize {
        self.seatings.len()
    }

    /// The place of the agent on trial among the sides, which is its seat unless there are teams.
    pub fn seat(&self, seating: usize) -> usize {
        self.seatings[seating].1
    }

    /// Who takes the other seats, in order.
    pub(crate) fn rivals(&self, seating: usize) -> impl Iterator<Item = &Entrant> {
        self.opponents.iter().cycle().skip(self.seatings[seating].0).take(self.seats - 1)
    }

    pub fn prepare(&self, seating: usize, subject: &Entrant, seed: Seed) -> Match {
        let seats = [self.entrants(seating, subject), self.house.clone()].concat();
        Match::unchecked(&self.settings.rules, self.settings.values.clone(), seed, seats)
    }

    fn entrants(&self, seating: usize, subject: &Entrant) -> Vec<Entrant> {
        let mut entrants: Vec<_> = self.rivals(seating).cloned().collect();
        entrants.insert(self.seat(seating), subject.clone());
        entrants
    }
}

fn check_seats(rules: &Rules, seats: usize) -> Result<()> {
    let (game, most) = (rules.info.name, *rules.info.seats.end());
    let allowed = match rules.fewest_to_compare() {
        fewest if (fewest..=most).contains(&seats) => return Ok(()),
        fewest if fewest == most => most.to_string(),
        fewest => format!("{fewest} to {most}"),
    };
    Err(Error::Invalid(format!("a match of {game} has {allowed} seats, not {seats}")))
}

pub(crate) fn role_of(entrant: &Entrant) -> &str {
    entrant.seat.agent.as_ref().map_or("", |agent| &agent.role)
}

/// The seats in which `role` faces nobody but `other`.
fn seats_against(
    rules: &Rules,
    seats: usize,
    role: &str,
    other: &str,
) -> impl Iterator<Item = usize> {
    let seats = 0..seats;
    seats.clone().filter(move |&own| {
        seats.clone().all(|seat| rules.info.role_of(seat) == if seat == own { role } else { other })
    })
}

pub fn can_meet(rules: &Rules, role: &str, other: &str) -> bool {
    seats_against(rules, DUEL, role, other).next().is_some()
}

/// Every bundled agent that can meet `role`, but for one that only plays data files.
pub fn bundled_opponents<'a>(roster: &'a Roster, rules: &Rules, role: &str) -> Vec<&'a Agent> {
    let suits = |agent: &&Agent| {
        agent.is_bundled()
            && can_meet(rules, role, agent.declared.role)
            && rules.info.data_agent.is_none_or(|data| data.agent != agent.declared.name)
    };
    roster
        .of_game(rules.info.name)
        .filter(suits)
        .filter(|agent| !roster.enters_only_by_name(agent))
        .collect()
}

/// A few of those, spread over the list.
pub fn usual_opponents<'a>(roster: &'a Roster, rules: &Rules, role: &str) -> Vec<&'a Agent> {
    let all = bundled_opponents(roster, rules, role);
    let size = all.len().min(USUAL_SIZE);
    (1..=size).map(|place| all[place * all.len() / size - 1]).collect()
}
