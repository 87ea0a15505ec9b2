//! What a seat is shown, in the version of the messages that its agent speaks.

use super::lineup::Lineup;
use super::mail::Mail;
use super::protocol::team::{Results, TeamObservation};
use super::protocol::{Event, Observation};
use super::{Battle, Score, Shot};
use crate::wire;

/// The field and the mail at one moment.
pub(super) struct View<'a> {
    pub battle: &'a Battle,
    pub lineup: &'a Lineup,
    pub mail: &'a Mail,
}

impl View<'_> {
    #[inline]
    pub fn write(&self, seat: usize, out: &mut Vec<u8>) {
        let (member, tank) = (&self.lineup.members[seat], self.battle.observation(seat));
        if member.knows_teams {
            wire::write(&self.with_team(seat, tank), out);
        } else if member.team.is_some() {
            wire::write(&self.without_teammates(seat, tank), out);
        } else {
            wire::write(&tank, out);
        }
    }

    /// Whether the last turn has news for a seat that will not be asked in the next.
    pub fn has_notice_for(&self, seat: usize) -> bool {
        let hears_the_end = self.battle.tanks[seat].alive || self.lineup.members[seat].knows_teams;
        self.battle.deaths.contains(&seat) || self.battle.is_round_over && hears_the_end
    }

    /// An agent of version 1 cannot tell a teammate from an enemy, and would hunt it.
    fn without_teammates(&self, seat: usize, mut tank: Observation) -> Observation {
        let mates = self.lineup.team_of(seat).filter(|&mate| mate != seat);
        tank.others -= mates.filter(|&mate| self.battle.tanks[mate].alive).count() as u8;
        tank.events.retain(|event| match event {
            Event::Scanned(scan) => !self.lineup.are_teammates(seat, scan.other.into()),
            _ => true,
        });
        tank
    }

    fn with_team(&self, seat: usize, mut tank: Observation) -> TeamObservation {
        let Self { battle, lineup, mail } = self;
        if battle.is_round_over && tank.events.is_empty() {
            tank.events.push(Event::RoundEnded);
        }
        let own_shots = battle.shots.iter().filter(|shot| shot.owner == seat);
        let mut bullets: Vec<_> = own_shots.map(Shot::report).collect();
        bullets.sort_by_key(|bullet| bullet.number);
        let is_match_over = battle.is_round_over && battle.round == battle.settings.rounds;
        TeamObservation {
            tank,
            seat: seat as u8,
            team: lineup.team_of(seat).map(|member| member as u8).collect(),
            names: if battle.turn == 0 { lineup.names_for(seat) } else { Vec::new() },
            messages: mail.for_seat(lineup, battle, seat),
            bullets,
            results: is_match_over.then(|| results_of(battle, seat)),
        }
    }
}

fn results_of(battle: &Battle, seat: usize) -> Results {
    let parts = if battle.tanks[seat].sentry { Score::default() } else { battle.scores[seat] };
    let (score, [firsts, seconds, thirds]) = (battle.total(seat), parts.places);
    let better = (0..battle.tanks.len()).filter(|&other| battle.total(other) > score);
    Results {
        rank: 1 + better.count() as u32,
        score,
        survival: parts.survival,
        last_survivor: parts.last_survivor,
        bullet_damage: parts.bullet_damage,
        bullet_kill_bonus: parts.bullet_kill_bonus,
        ram_damage: parts.ram_damage,
        ram_kill_bonus: parts.ram_kill_bonus,
        firsts,
        seconds,
        thirds,
    }
}
