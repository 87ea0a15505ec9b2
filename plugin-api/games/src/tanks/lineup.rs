//! Who drives each tank: its team, its kind, its name and the messages that it speaks.

use super::protocol::team::{DROID, FULL_NAME_PARAMETER, SENTRY, TANK_PARAMETER};
use crate::{Occupant, Table};

const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct Member {
    /// The seat of its team's leader.
    pub team: Option<usize>,
    pub droid: bool,
    pub sentry: bool,
    /// Whether it is shown version 2 of the messages.
    pub knows_teams: bool,
    name: String,
}

/// It is the same all through a match.
#[derive(Debug)]
pub(super) struct Lineup {
    pub members: Vec<Member>,
    hides_names: bool,
}

impl Lineup {
    pub fn of(table: &Table) -> Self {
        let member = |seat: usize| {
            let mut member = table.occupants.get(seat).map(Member::of).unwrap_or_default();
            member.sentry |= seat + table.house_seats >= table.seats;
            member
        };
        let members = (0..table.seats).map(member).collect();
        Self { members, hides_names: table.settings.get(Occupant::HIDE_NAMES_SETTING) }
    }

    pub fn sentries(&self) -> Vec<bool> {
        self.members.iter().map(|member| member.sentry).collect()
    }

    /// The seats of a tank's team, with the leader first. A lone tank has none.
    pub fn team_of(&self, seat: usize) -> impl Iterator<Item = usize> {
        let team = self.members[seat].team;
        let seats = team.unwrap_or(self.members.len())..self.members.len();
        seats.take_while(move |&other| self.members[other].team == team)
    }

    pub fn are_teammates(&self, one: usize, other: usize) -> bool {
        let team = self.members[one].team;
        team.is_some() && self.members.get(other).is_some_and(|other| other.team == team)
    }

    /// Every tank's name as Robocode would tell it to one of them.
    pub fn names_for(&self, told: usize) -> Vec<String> {
        let name_of = |(seat, Member { name, .. }): (usize, &Member)| {
            if self.hides_names && seat != told && !self.are_teammates(told, seat) {
                format!("#{seat}")
            } else if self.members.iter().filter(|member| member.name == *name).count() > 1 {
                format!("{name} ({})", seat + 1)
            } else {
                name.clone()
            }
        };
        self.members.iter().enumerate().map(name_of).collect()
    }
}

impl Member {
    fn of(occupant: &Occupant) -> Self {
        let knows_teams = occupant.protocol.is_some_and(|version| version >= 2);
        // An agent of version 1 may have a parameter of the same name, which means something else.
        let declared = |key: &str| occupant.params?.0.get(key).filter(|_| knows_teams);
        let is_a = |kind: &str| declared(TANK_PARAMETER).is_some_and(|word| word == kind);
        let name = declared(FULL_NAME_PARAMETER).map_or(occupant.name, String::as_str);
        Self {
            team: occupant.team,
            droid: is_a(DROID),
            sentry: is_a(SENTRY) && occupant.team.is_none(),
            knows_teams,
            name: name.chars().take(LONGEST_NAME).collect(),
        }
    }
}
