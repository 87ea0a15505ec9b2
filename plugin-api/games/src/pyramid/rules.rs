//! The pyramid's referee: both seats steer in every tick, through one or more tombs.

use std::ops::RangeInclusive;

use super::card::Tally;
use super::generate::{LONGEST_SENSE, Plan};
use super::protocol::{Ending, Guardians, Hero, Order, Point, Settings, TICKS_PER_SECOND};
use super::raid::Raid;
use super::tomb::{MOST_ANKHS, MOST_MUMMIES, Tomb};
use crate::card::{RoundLog, SeatFigures};
use crate::{Events, Field, Game, GameInfo, Kind, Move, Random, Role, Table, Values, wire};

pub const HERO: usize = 0;
pub const GUARDIANS: usize = 1;

const MOST_TICKS_IN_A_MATCH: u32 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Pyramid {
    layout: Layout,
    /// Only the maps draw on it, so one seed gives every pair of agents the same maps.
    dice: Random,
    /// The game under way, or the last one once the match is over.
    raid: Raid,
    /// The game that has just ended, until the next tick.
    ended: Option<Raid>,
    finished_games: u32,
    tally: Tally,
    log: RoundLog,
    hero_total: f64,
    failed: [bool; 2],
}

#[derive(Clone, Debug)]
enum Layout {
    Generated(Plan),
    Drawn(Tomb),
}

impl Layout {
    fn of(values: &Values) -> Result<Self, String> {
        let (layout, treasure): (String, bool) = (values.get("layout"), values.get("treasure"));
        if let "halls" | "maze" = layout.as_str() {
            return Ok(Self::Generated(Plan {
                is_maze: layout == "maze",
                mummies: values.get("mummies"),
                ankhs: values.get("ankhs"),
                treasure,
                sense: values.get("sense"),
            }));
        }
        let tomb = Tomb::parse(&layout)?;
        if treasure && tomb.treasure.is_none() {
            return Err("the map has no treasure (`T`), but `treasure` is on".to_owned());
        }
        Ok(Self::Drawn(tomb))
    }

    fn tomb(&self, dice: &mut Random) -> Tomb {
        match self {
            Self::Generated(plan) => plan.build(dice),
            Self::Drawn(tomb) => tomb.clone(),
        }
    }
}

impl Pyramid {
    pub fn settings(&self) -> &Settings {
        &self.raid.settings
    }

    /// The game that the last tick belongs to.
    pub fn shown(&self) -> &Raid {
        self.ended.as_ref().unwrap_or(&self.raid)
    }

    /// The game that the next tick belongs to.
    pub fn current(&self) -> &Raid {
        &self.raid
    }

    /// In how many games the hero has escaped.
    pub fn escapes(&self) -> u32 {
        self.tally.escapes
    }

    pub fn has_failed(&self, seat: usize) -> bool {
        self.failed[seat]
    }

    fn view(raid: &Raid, seat: usize, out: &mut Vec<u8>) {
        match seat {
            HERO => wire::write(&raid.hero_view(), out),
            _ => wire::write(&raid.guardians_view(), out),
        }
    }

    fn orders(&self, answer: Move, events: &mut Events) -> Vec<Order> {
        let Move::Answer(_) = answer else { return Vec::new() };
        let Some(mut orders) = answer.action::<Vec<Order>>() else {
            events.warn(GUARDIANS, "answered with no list of orders, so the mummies stood still");
            return Vec::new();
        };
        let (given, wanted) = (orders.len(), self.raid.mummies.len());
        if given != wanted {
            events.warn(GUARDIANS, format!("gave {given} orders to {wanted} mummies"));
        }
        for order in &mut orders {
            order.steer = finite(Some(order.steer), GUARDIANS, events);
        }
        orders
    }

    fn finish_game(&mut self) {
        self.finished_games += 1;
        self.log.end_round(self.tally.add_game(&self.raid));
        self.hero_total += self.raid.hero_score();
        self.ended = Some(self.raid.clone());
        if !self.is_over() {
            let tomb = self.layout.tomb(&mut self.dice);
            self.raid = Raid::new(self.finished_games + 1, tomb, self.raid.settings);
        }
    }
}

fn finite(steer: Option<Point>, seat: usize, events: &mut Events) -> Point {
    steer.filter(|steer| steer.x.is_finite() && steer.y.is_finite()).unwrap_or_else(|| {
        events.warn(seat, "steered with something other than two finite numbers, and stood still");
        Point::ZERO
    })
}

impl Game for Pyramid {
    fn info() -> GameInfo {
        let layouts = Kind::File(vec!["halls".to_owned(), "maze".to_owned()]);
        GameInfo {
            name: "pyramid",
            title: "Pyramid",
            turn_name: "tick",
            rules_version: 1,
            protocol: 1,
            seats: 2..=2,
            roles: &[Hero::NAME, Guardians::NAME],
            settings: vec![
                Field::new("layout", "halls", layouts, "Scattered blocks, a maze, or a map file"),
                Field::integer("mummies", 5, 0..=MOST_MUMMIES as i64, "Mummies in a generated map"),
                Field::integer("ankhs", 3, 0..=MOST_ANKHS as i64, "Ankhs in a generated map"),
                Field::integer("health", 100, 1..=100_000, "The hero's health"),
                Field::integer("damage", 3, 0..=100_000, "For each tick that each mummy touches"),
                Field::integer("ankh-seconds", 10, 0..=3600, "How long the mummies cower"),
                Field::number("sense", 12.0, 0.0..=LONGEST_SENSE, "A mummy's range, in cells"),
                Field::flag("treasure", false, "The exit appears only once the treasure is taken"),
                Field::integer("darkness", 0, 0..=200, "The hero sees only this far; 0 is off"),
                Field::integer("seconds", 120, 1..=3600, "Time to escape"),
                Field::integer("games", 1, 1..=10_000, "Maps in a match"),
            ],
            decision_seconds: 0.05,
            match_seconds: 120.0,
            late_limit: TICKS_PER_SECOND,
            longest_action: 8192,
            house_agents: |_| Vec::new(),
            data_agent: None,
        }
    }

    fn start(table: &Table, mut dice: Random) -> Result<Self, String> {
        let settings = Hero::settings(table.settings);
        let longest = settings.games * settings.seconds * TICKS_PER_SECOND;
        if longest > MOST_TICKS_IN_A_MATCH {
            return Err(format!(
                "`games` and `seconds` allow {longest} ticks in a match, \
                 and the limit is {MOST_TICKS_IN_A_MATCH}"
            ));
        }
        let layout = Layout::of(table.settings)?;
        Ok(Self {
            raid: Raid::new(1, layout.tomb(&mut dice), settings),
            layout,
            dice,
            ended: None,
            finished_games: 0,
            tally: Tally::default(),
            log: RoundLog::new("game"),
            hero_total: 0.0,
            failed: [false; 2],
        })
    }

    fn is_over(&self) -> bool {
        self.failed[HERO] || self.finished_games == self.settings().games
    }

    fn must_act(&self, seat: usize) -> bool {
        !self.failed[seat]
    }

    fn observe(&self, seat: usize, out: &mut Vec<u8>) {
        Self::view(&self.raid, seat, out);
    }

    fn notice(&self, seat: usize, out: &mut Vec<u8>) {
        if let Some(raid) = &self.ended {
            Self::view(raid, seat, out);
        }
    }

    fn step(&mut self, moves: &[Move], events: &mut Events) {
        self.ended = None;
        self.log.begin_turn();
        let steer = match moves[HERO] {
            answer @ Move::Answer(_) => finite(answer.action(), HERO, events),
            Move::Absent | Move::Late => Point::ZERO,
        };
        let orders = self.orders(moves[GUARDIANS], events);
        self.raid.tick(steer, &orders, events);
        if self.raid.progress.ending.is_some() {
            self.finish_game();
        }
    }

    fn retire(&mut self, seat: usize) {
        self.failed[seat] = true;
    }

    fn score(&self, seat: usize) -> f64 {
        let hero = self.hero_total / f64::from(self.finished_games.max(1));
        match seat {
            _ if self.failed[seat] => 0.0,
            HERO => hero,
            _ if self.failed[HERO] => 1.0,
            _ if self.finished_games == 0 => 0.0,
            _ => 1.0 - hero,
        }
    }

    fn figures(&self, seat: usize) -> SeatFigures {
        let score_after_fault = (self.failed[seat] || self.failed[HERO]).then(|| self.score(seat));
        match seat {
            HERO => self.tally.of_hero(score_after_fault),
            _ => self.tally.of_guardians(score_after_fault),
        }
    }

    fn round_log(&self) -> Option<&RoundLog> {
        Some(&self.log)
    }

    fn clock_as_seen(&self, asked: bool) -> Option<String> {
        let progress = if asked { self.raid.progress } else { self.shown().progress };
        Some(format!("tick {} of game {}", progress.tick, progress.game))
    }

    fn score_bounds(&self) -> RangeInclusive<f64> {
        0.0..=1.0
    }

    fn random_action(&self, seat: usize, random: &mut Random, out: &mut Vec<u8>) {
        // Each body drifts towards a goal, or random play would never meet anything.
        let mut drift = |from: Point, to: Point| {
            from.towards(to) + Point::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0))
        };
        let raid = &self.raid;
        if seat == HERO {
            let goal = raid.treasure.or(raid.ankhs.first().copied()).unwrap_or(raid.exit);
            return wire::write(&drift(raid.hero, goal.center()), out);
        }
        let orders = raid.mummies.iter().map(|mummy| Order {
            steer: drift(mummy.position, raid.hero),
            state: "Drift".to_owned(),
            color: [255; 4],
        });
        wire::write(&orders.collect::<Vec<_>>(), out);
    }

    fn describe_action(&self, seat: usize, action: Move) -> Option<String> {
        Some(match seat {
            HERO => format!("{:.2?}", action.action::<<Hero as Role>::Action>()?),
            _ => format!("{:.2?}", action.action::<<Guardians as Role>::Action>()?),
        })
    }

    fn narrate(&self) -> String {
        let raid = self.shown();
        let (progress, Point { x, y }) = (raid.progress, raid.hero);
        let hero = match progress.ending {
            _ if self.failed[HERO] => "has failed",
            Some(Ending::Escaped) => "escapes",
            Some(Ending::Died) => "dies",
            Some(Ending::OutOfTime) => "runs out of time",
            None if progress.ankh_ticks > 0 => "holds an ankh",
            None => "is",
        };
        let senses: Vec<_> = raid.mummies.iter().map(|mummy| raid.senses_of(mummy)).collect();
        format!(
            "Game {}, tick {}: the hero {hero} at {x:.1}, {y:.1} with {} health; \
             sensed by {} and seen by {}.",
            progress.game,
            progress.tick,
            raid.health,
            senses.iter().filter(|it| it.hero.is_some()).count(),
            senses.iter().filter(|it| it.sees).count(),
        )
    }
}

#[cfg(test)]
mod tests;
