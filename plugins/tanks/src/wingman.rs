//! A member of a team. It tells the others what it sees, so a droid can aim with no radar.

use std::collections::BTreeMap;

use agon_sdk::tanks::team::{
    DROID, Message, TANK_PARAMETER, TeamCommands, TeamDriver, TeamObservation,
};
use agon_sdk::tanks::{
    self, Commands, Enemies, Enemy, Event, Observation, Point, RADAR_RATE, Scan, Status, cos, sin,
};
use agon_sdk::{About, Agent, Context, Param, Setup};

use crate::gunnery;

/// It circles its target at about this distance.
const RANGE: f64 = 220.0;
/// A shot may pass no closer to a teammate.
const CLEARANCE: f64 = 55.0;
const WALL_MARGIN: f64 = 45.0;
/// The numbers in a report for each enemy: seat, x, y, heading, velocity and energy.
const SIGHTING: usize = 6;

pub struct Wingman {
    enemies: Enemies,
    /// Where each teammate was when it last spoke.
    mates: BTreeMap<u8, Point>,
    /// 1 circles clockwise, and -1 the other way.
    way_round: f64,
}

impl Agent for Wingman {
    type Role = TeamDriver;

    fn about() -> About {
        About::new("wingman")
            .description("Shares its scans with its team, and attacks the weakest enemy")
            .param(Param::choice(TANK_PARAMETER, &["normal", DROID], "A droid has no radar"))
    }

    fn new(setup: &Setup<TeamDriver>, _: &mut Context) -> Self {
        Self { enemies: Enemies::new(setup.settings), mates: BTreeMap::new(), way_round: 1.0 }
    }

    fn act(&mut self, seen: &TeamObservation, context: &mut Context) -> TeamCommands {
        let mut senses = seen.without_teammates();
        let report = Message::to_all(report_of(&senses));
        self.listen(seen, &mut senses);
        self.enemies.update(&senses);

        let me = &senses.me;
        let mut tank = tanks::independent_parts();
        tank.turn_radar_right = Some(RADAR_RATE);
        let is_bump = |event: &Event| matches!(event, Event::HitRobot { my_fault: true, .. });
        if senses.events.iter().any(is_bump) || context.random().chance(0.03) {
            self.way_round = -self.way_round;
        }
        // Distance counts for little, so that the whole team tends to choose alike.
        let cost = |enemy: &Enemy| enemy.energy + me.at.distance_to(enemy.at) / 4.0;
        if let Some(target) = self.enemies.best(cost).copied() {
            self.circle(me, &target, &mut tank);
            self.attack(me, &target, &mut tank);
        }
        TeamCommands { messages: vec![report], ..tank.into() }
    }
}

/// Its own place, and then each enemy that it has just scanned.
fn report_of(senses: &Observation) -> Vec<u8> {
    let me = &senses.me;
    let mut numbers = vec![me.at.x, me.at.y];
    for scan in senses.scans().filter(|scan| !scan.sentry) {
        let at = me.at.step(me.heading + scan.bearing, scan.distance);
        numbers.extend([scan.other.into(), at.x, at.y, scan.heading, scan.velocity, scan.energy]);
    }
    numbers.into_iter().flat_map(|number| (number as f32).to_le_bytes()).collect()
}

impl Wingman {
    /// Adds the teammates' sightings to `senses`, as though its own radar had made them.
    fn listen(&mut self, seen: &TeamObservation, senses: &mut Observation) {
        let me = senses.me;
        let has_died = |seat: u8| seen.tank.events.contains(&Event::RobotDeath { other: seat });
        self.mates.retain(|&seat, _| seen.tank.turn > 0 && !has_died(seat));
        for scan in seen.tank.scans().filter(|scan| seen.is_teammate(scan.other)) {
            self.mates.insert(scan.other, me.at.step(me.heading + scan.bearing, scan.distance));
        }
        for message in &seen.messages {
            let numbers = message.data.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes));
            let numbers: Vec<f64> = numbers.map(f64::from).collect();
            // A teammate of another make may send anything.
            let [x, y, sightings @ ..] = &numbers[..] else { continue };
            if sightings.len() % SIGHTING != 0 || !numbers.iter().all(|number| number.abs() < 1e4) {
                continue;
            }
            self.mates.insert(message.sender, Point::new(*x, *y));
            for &[seat, x, y, heading, velocity, energy] in sightings.as_chunks().0 {
                // The report is one turn old.
                let (other, at) = (seat as u8, Point::new(x, y).step(heading, velocity));
                if has_died(other) || senses.scans().any(|scan| scan.other == other) {
                    continue;
                }
                let (bearing, distance) =
                    (me.at.heading_to(at) - me.heading, me.at.distance_to(at));
                let scan =
                    Scan { other, bearing, distance, heading, velocity, energy, sentry: false };
                senses.events.push(Event::Scanned(scan));
            }
        }
    }

    fn circle(&mut self, me: &Status, target: &Enemy, tank: &mut Commands) {
        let inward = ((me.at.distance_to(target.at) - RANGE) / 4.0).clamp(-45.0, 60.0);
        let heading = me.at.heading_to(target.at) - self.way_round * (90.0 - inward);
        let wanted = me.at.step(heading, 100.0);
        let place = self.enemies.settings().clamp(wanted, WALL_MARGIN);
        if me.at.distance_to(place) < 30.0 {
            self.way_round = -self.way_round;
        }
        tanks::drive_to(tank, me, place);
    }

    fn attack(&self, me: &Status, target: &Enemy, tank: &mut Commands) {
        let distance = me.at.distance_to(target.at);
        let power = gunnery::affordable_power(600.0 / distance, me, target);
        let heading = gunnery::next_shot(me, target, power, self.enemies.settings());
        let turn = tanks::relative(heading - me.gun_heading);
        tank.turn_gun_right = Some(turn);
        let is_in_line = |&mate: &Point| {
            let (off, away) = (tanks::gun_turn(me, mate), me.at.distance_to(mate));
            cos(off) > 0.0 && away * sin(off).abs() < CLEARANCE && away < distance + RANGE
        };
        let is_clear = gunnery::may_fire(me, &self.enemies) && !self.mates.values().any(is_in_line);
        tank.fire = (is_clear && turn.abs() < 6.0).then_some(power);
    }
}
