//! Teams. A match's sides are its teams and its lone seats, and it is sides that win and lose.

use std::ops::Range;

use agon_games::Values;
use serde::{Deserialize, Serialize};

use crate::{Invalid, MatchSpec, Outcome, Rules, SeatOutcome};

/// Some seats in a row that play together. The first is the leader's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamSpec {
    /// What the team is called in results.
    pub label: String,
    /// From 0.
    pub first_seat: usize,
    pub size: usize,
}

impl TeamSpec {
    pub fn seats(&self) -> Range<usize> {
        self.first_seat..self.first_seat.saturating_add(self.size)
    }
}

/// A team, or a seat that plays alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side<'a> {
    pub label: &'a str,
    pub seats: Range<usize>,
    pub is_team: bool,
}

impl Side<'_> {
    /// "3", or "1-5" for several.
    pub fn seat_numbers(&self) -> String {
        match (self.seats.start + 1, self.seats.end) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        }
    }
}

impl MatchSpec {
    pub fn team_of(&self, seat: usize) -> Option<&TeamSpec> {
        self.teams.iter().find(|team| team.seats().contains(&seat))
    }

    /// In the order in which they entered, with the house's seats last.
    pub fn sides(&self) -> Vec<Side<'_>> {
        let side_led_by = |seat: usize| match self.team_of(seat) {
            Some(team) if team.first_seat < seat => None,
            Some(team) => Some(Side { label: &team.label, seats: team.seats(), is_team: true }),
            None => {
                Some(Side { label: &self.seats[seat].label, seats: seat..seat + 1, is_team: false })
            }
        };
        (0..self.seats.len()).filter_map(side_led_by).collect()
    }

    /// The place of a seat's side among the [`sides`](Self::sides).
    pub fn side_of(&self, seat: usize) -> usize {
        let led = |team: &TeamSpec| seat.saturating_sub(team.first_seat).min(team.size - 1);
        seat - self.teams.iter().map(led).sum::<usize>()
    }

    /// The first seat of the side with this place.
    pub fn first_seat_of(&self, side: usize) -> usize {
        self.sides().get(side).map_or(0, |side| side.seats.start)
    }

    /// A spec may come from a file.
    pub(crate) fn check_teams(
        &self,
        rules: &Rules,
        settings: &Values,
        house_seats: usize,
    ) -> Result<(), Invalid> {
        let mut free_from = 0;
        for team in &self.teams {
            let size = rules.check_team_size(settings, team.size);
            size.map_err(|why| Invalid(format!("the team {}: {why}", team.label)))?;
            if team.first_seat < free_from
                || team.seats().end > self.seats.len().saturating_sub(house_seats)
            {
                return Err(Invalid("its teams do not fit its seats".to_owned()));
            }
            free_from = team.seats().end;
        }
        Ok(())
    }
}

impl Outcome {
    /// With one entry for each side. A team has its members' scores added up, all their warnings,
    /// and the first of their faults.
    pub fn by_side(self, spec: &MatchSpec) -> Self {
        if spec.teams.is_empty() {
            return self;
        }
        let seats = spec.sides().into_iter().map(|side| self.of_side(spec, &side)).collect();
        Self { seats, ..self }
    }

    pub fn of_side(&self, spec: &MatchSpec, side: &Side) -> SeatOutcome {
        let members = &self.seats[side.seats.clone()];
        let faults = members.iter().filter_map(|member| member.fault.as_ref());
        let mut all = SeatOutcome {
            score: members.iter().map(|member| member.score).sum(),
            rank: members[0].rank,
            warnings: Vec::new(),
            fault: faults.min_by_key(|fault| fault.turn).cloned(),
        };
        for (seat, member) in side.seats.clone().zip(members) {
            for mut warning in member.warnings.iter().cloned() {
                if side.is_team {
                    let who = format!("{} (seat {}) ", spec.seats[seat].label, seat + 1);
                    warning.message.insert_str(0, &who);
                }
                all.warnings.push(warning);
            }
        }
        all.warnings.sort_by_key(|warning| warning.turn);
        all
    }
}
