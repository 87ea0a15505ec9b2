//! The field during a round, and the order of things within a turn.

use std::f64::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use super::bullets::any_of;
use super::geometry::{Sweep, boxes_overlap, relative};
use super::protocol::{Commands, Event, Observation, Point, Scan, Settings};
use super::{Score, Shot, Tank};
use crate::Random;

const RAM_DAMAGE: f64 = 0.6;
/// This much lost energy counts as activity.
const ACTIVITY: f64 = 10.0;
const ZAP: f64 = 0.1;
/// What each living teammate loses when a leader dies.
const LEADER_LOSS: f64 = 30.0;

/// Where a tank begins a round. The heading is in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub at: Point,
    pub heading: f64,
    pub sentry: bool,
}

/// A recent impact, kept for spectators.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    pub kind: BlastKind,
    pub seat: usize,
    pub at: Point,
    /// Turns since it happened.
    pub age: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlastKind {
    Spark,
    Hit { damage: f64 },
    Death,
}

impl Blast {
    /// For how many turns one is kept.
    pub const LIFE: u32 = 30;
}

#[derive(Clone, Debug)]
pub struct Battle {
    pub settings: Settings,
    /// From 1.
    pub round: u32,
    /// Turns played in this round.
    pub turn: u32,
    pub tanks: Vec<Tank>,
    pub shots: Vec<Shot>,
    pub scores: Vec<Score>,
    pub blasts: Vec<Blast>,
    /// The tanks that died in the last turn.
    pub deaths: Vec<usize>,
    pub is_round_over: bool,
    /// The damage that each tank has done to each in this round.
    tallies: Vec<f64>,
    quiet_turns: u32,
    /// Lost energy that has not yet counted as activity. It carries over between rounds.
    activity: f64,
}

impl Battle {
    pub fn new(settings: Settings, starts: &[Start]) -> Self {
        Self {
            settings,
            round: 1,
            turn: 0,
            tanks: starts.iter().map(Tank::new).collect(),
            shots: Vec::new(),
            scores: vec![Score::default(); starts.len()],
            blasts: Vec::new(),
            deaths: Vec::new(),
            is_round_over: false,
            tallies: vec![0.0; starts.len() * starts.len()],
            quiet_turns: 0,
            activity: 0.0,
        }
    }

    /// Before a round's first turn, says what a tank is besides a sentry or not.
    pub(super) fn enlist(&mut self, seat: usize, team: Option<usize>, droid: bool) {
        let tank = &mut self.tanks[seat];
        (tank.team, tank.leader, tank.droid) = (team, team == Some(seat), droid);
        tank.energy = tank.full_energy();
    }

    pub(super) fn next_round(&self, starts: &[Start]) -> Self {
        let mut next = Self {
            round: self.round + 1,
            scores: self.scores.clone(),
            activity: self.activity,
            ..Self::new(self.settings, starts)
        };
        for (seat, tank) in self.tanks.iter().enumerate() {
            next.enlist(seat, tank.team, tank.droid);
            next.tanks[seat].total_before = self.total(seat);
        }
        next
    }

    pub fn total(&self, seat: usize) -> f64 {
        if self.tanks[seat].sentry { 0.0 } else { self.scores[seat].sum() }
    }

    /// The tank that has won the round, or the leader of the team that has, once it is over.
    pub fn winner(&self) -> Option<usize> {
        let survivor = self.tanks.iter().position(|tank| tank.events.contains(&Event::Win))?;
        Some(self.tanks[survivor].team.unwrap_or(survivor))
    }

    /// The seats of a tank's team, or its own alone.
    pub fn side_of(&self, seat: usize) -> Range<usize> {
        let Some(leader) = self.tanks[seat].team else { return seat..seat + 1 };
        let members = self.tanks[leader..].iter().take_while(|tank| tank.team == Some(leader));
        leader..leader + members.count()
    }

    pub fn observation(&self, seat: usize) -> Observation {
        let tank = &self.tanks[seat];
        // At the start, a sentry is told one fewer, as though it had counted itself.
        let counts_itself = if tank.sentry { self.turn == 0 } else { tank.alive };
        Observation {
            round: self.round,
            turn: self.turn,
            me: tank.status(),
            others: self.living(false).saturating_sub(counts_itself.into()) as u8,
            sentries: self.living(true) as u8,
            events: tank.events.clone(),
        }
    }

    /// Plays a turn, with no NaN among the commands. A tank that has none is destroyed.
    pub fn step(&mut self, commands: &[Option<Commands>], dice: &mut Random) {
        let contenders_before = self.contenders();
        self.turn += 1;
        self.deaths.clear();
        self.blasts.retain_mut(|blast| {
            blast.age += 1;
            blast.age < Blast::LIFE
        });

        for (seat, commands) in commands.iter().enumerate() {
            match commands {
                _ if !self.tanks[seat].alive => {}
                Some(commands) => {
                    self.tanks[seat].obey(commands);
                    self.fire(seat, commands);
                }
                None => self.kill(seat),
            }
            self.tanks[seat].events.clear();
        }
        self.move_bullets(dice);
        self.move_tanks(dice);
        (0..self.tanks.len()).for_each(|seat| self.scan(seat));
        self.announce_deaths();
        let decided = self.contenders() + self.living(true) <= 1 || contenders_before <= 1;
        if decided || self.turn >= self.settings.turn_limit {
            self.end_round();
        }
        self.quiet_turns = self.quiet_turns.saturating_add(1);
        self.deliver_events();
    }

    fn living(&self, sentry: bool) -> usize {
        self.tanks.iter().filter(|tank| tank.alive && tank.sentry == sentry).count()
    }

    /// The living teams and lone tanks, without the sentries.
    fn contenders(&self) -> usize {
        let (mut count, mut last_team) = (0, None);
        for tank in self.tanks.iter().filter(|tank| tank.alive && !tank.sentry) {
            count += usize::from(tank.team.is_none() || tank.team != last_team);
            last_team = tank.team;
        }
        count
    }

    /// Whether harming a tank earns another any points.
    pub(super) fn is_fair_game(&self, attacker: usize, victim: usize) -> bool {
        !self.tanks[victim].sentry && !self.tanks[victim].is_teammate_of(&self.tanks[attacker])
    }

    /// The damage that a tank and its teammates have done to a victim in this round.
    pub(super) fn damage_by_side(&self, attacker: usize, victim: usize) -> f64 {
        self.side_of(attacker).map(|member| self.tallies[member * self.tanks.len() + victim]).sum()
    }

    /// Takes all of a tank's energy, and lets it gain none in this round.
    pub(super) fn disable(&mut self, seat: usize) {
        self.drain(seat, self.tanks[seat].energy);
        self.tanks[seat].drained = true;
    }

    pub(super) fn tally(&mut self, attacker: usize, victim: usize) -> &mut f64 {
        &mut self.tallies[attacker * self.tanks.len() + victim]
    }

    /// A loss of energy that counts as activity.
    pub(super) fn drain(&mut self, seat: usize, energy: f64) {
        let loss = self.tanks[seat].add_energy(-energy);
        self.add_activity(loss);
    }

    fn add_activity(&mut self, energy: f64) {
        self.activity += energy;
        while self.activity >= ACTIVITY {
            self.activity -= ACTIVITY;
            self.quiet_turns = 0;
        }
    }

    pub(super) fn kill(&mut self, seat: usize) {
        let tank = &mut self.tanks[seat];
        (tank.alive, tank.energy, tank.swept_from) = (false, 0.0, None);
        self.deaths.push(seat);
        self.add_activity(ACTIVITY);
        self.blast(BlastKind::Death, seat, self.tanks[seat].at);
        if !self.tanks[seat].leader {
            return;
        }
        for mate in self.side_of(seat) {
            if self.tanks[mate].alive {
                self.drain(mate, LEADER_LOSS);
                self.blast(BlastKind::Hit { damage: LEADER_LOSS }, mate, self.tanks[mate].at);
            }
        }
    }

    pub(super) fn blast(&mut self, kind: BlastKind, seat: usize, at: Point) {
        self.blasts.push(Blast { kind, seat, at, age: 0 });
    }

    fn move_tanks(&mut self, dice: &mut Random) {
        let zaps = self.quiet_turns > self.settings.inactivity;
        let mut order: Vec<_> = (0..self.tanks.len()).filter(|&it| self.tanks[it].alive).collect();
        dice.shuffle(&mut order);
        for seat in order {
            if !self.tanks[seat].alive {
                continue;
            }
            let before = self.tanks[seat].pose();
            self.advance(seat);
            self.ram(seat, dice);
            let tank = &mut self.tanks[seat];
            tank.note_sweep(before);
            if zaps && tank.energy == 0.0 {
                self.kill(seat);
            } else if zaps {
                tank.energy -= ZAP;
                tank.disable_below(ZAP);
            }
        }
    }

    fn advance(&mut self, seat: usize) {
        let (tank, record) = (&mut self.tanks[seat], &mut self.scores[seat].record);
        let (energy, events) = (tank.energy, tank.events.len());
        tank.advance(&self.settings);
        record.turns += 1;
        // In a tank's own move, only a wall takes energy or makes an event.
        if tank.events.len() > events {
            record.wall_hits += 1;
            record.wall_damage += energy - tank.energy;
        }
    }

    fn ram(&mut self, seat: usize, dice: &mut Random) {
        let Tank { at, hull, heading, velocity, .. } = self.tanks[seat];
        let victim = any_of(&self.tanks, dice, |other, tank| {
            other != seat && tank.alive && boxes_overlap(hull, tank.hull) && {
                let off_course = relative(at.radians_to(tank.at) - heading).abs();
                velocity > 0.0 && off_course < FRAC_PI_2 || velocity < 0.0 && off_course > FRAC_PI_2
            }
        });
        self.tanks[seat].rammed = victim.is_some();
        let Some(victim) = victim else { return };

        // The box stays where it overlaps, until the tank next moves.
        self.tanks[seat].at = at.step_radians(heading, -velocity);
        self.tanks[seat].halt();
        if self.is_fair_game(seat, victim) {
            self.scores[seat].ram_damage += 2.0 * RAM_DAMAGE;
            *self.tally(seat, victim) += RAM_DAMAGE;
        }
        self.drain(seat, RAM_DAMAGE);
        self.drain(victim, RAM_DAMAGE);
        if self.tanks[victim].energy == 0.0 {
            self.kill(victim);
            self.scores[seat].ram_kill_bonus += 0.3 * self.damage_by_side(seat, victim);
        }
        let direction = at.radians_to(self.tanks[victim].at);
        for (told, other, direction) in [(seat, victim, direction), (victim, seat, direction + PI)]
        {
            let event = Event::HitRobot {
                other: other as u8,
                bearing: relative(direction - self.tanks[told].heading).to_degrees(),
                energy: self.tanks[other].energy,
                my_fault: told == seat,
            };
            self.tanks[told].events.push(event);
        }
    }

    fn scan(&mut self, seat: usize) {
        let Tank { at, heading, radar, swept_from: Some(from), .. } = self.tanks[seat] else {
            return;
        };
        let (sweep, events) = (Sweep::new(at, from, radar), self.tanks[seat].events.len());
        for other in 0..self.tanks.len() {
            let tank = &self.tanks[other];
            if other != seat && tank.alive && sweep.meets_box(tank.hull) {
                let scan = Scan {
                    other: other as u8,
                    bearing: relative(at.radians_to(tank.at) - heading).to_degrees(),
                    distance: at.distance_to(tank.at),
                    heading: tank.heading.to_degrees(),
                    velocity: tank.velocity,
                    energy: tank.energy,
                    sentry: tank.sentry,
                };
                self.tanks[seat].events.push(Event::Scanned(scan));
            }
        }
        self.scores[seat].record.turns_in_contact +=
            u32::from(self.tanks[seat].events.len() > events);
    }

    fn announce_deaths(&mut self) {
        for index in 0..self.deaths.len() {
            let dead = self.deaths[index];
            self.tanks[dead].events.push(Event::Death);
            let side = self.side_of(dead);
            self.place_if_wiped_out(side.clone());
            for (seat, (tank, score)) in self.tanks.iter_mut().zip(&mut self.scores).enumerate() {
                if tank.alive {
                    tank.events.push(Event::RobotDeath { other: dead as u8 });
                    score.survival += if tank.sentry || side.contains(&seat) { 0.0 } else { 50.0 };
                }
            }
        }
    }

    /// A team's places count for its leader.
    fn place_if_wiped_out(&mut self, side: Range<usize>) {
        let (first, outlived_by) = (side.start, self.contenders());
        let members = &mut self.tanks[side];
        if members.iter().any(|tank| tank.alive || tank.place_at_death.is_some()) {
            return;
        }
        for tank in members {
            tank.place_at_death = Some(outlived_by as u32 + 1);
        }
        if !self.tanks[first].sentry && outlived_by < 3 {
            self.scores[first].places[outlived_by] += 1;
        }
    }

    fn end_round(&mut self) {
        self.is_round_over = true;
        for tank in &mut self.tanks {
            tank.events.push(Event::RoundEnded);
        }
        let survivor = self.tanks.iter().position(|tank| tank.alive && !tank.sentry);
        let Some(survivor) = survivor.filter(|_| self.contenders() == 1) else { return };
        let side = self.side_of(survivor);
        let beaten = self.tanks.len() - side.len();
        self.scores[side.start].places[0] += 1;
        for seat in side {
            if self.tanks[seat].alive {
                self.tanks[seat].events.push(Event::Win);
                self.scores[seat].last_survivor += 10.0 * beaten as f64;
            }
        }
    }

    fn deliver_events(&mut self) {
        let rank_within_type = |event: &Event| match event {
            Event::Scanned(scan) => scan.distance,
            Event::HitRobot { my_fault: false, .. } => 1.0,
            _ => 0.0,
        };
        for (seat, tank) in self.tanks.iter_mut().enumerate() {
            if !tank.alive && !self.deaths.contains(&seat) {
                tank.events.clear();
            }
            tank.events.sort_by(|a, b| {
                let by_type = b.priority().cmp(&a.priority());
                by_type.then(rank_within_type(a).total_cmp(&rank_within_type(b)))
            });
        }
    }
}
