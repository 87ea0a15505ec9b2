//! Tanks: what an agent is told, what it answers, and the formulas to plan with.
//!
//! The origin is the bottom left corner. Angles are degrees: 0 is up, and they grow clockwise. A
//! bearing is relative to the body's heading. Tanks are known by their seat, from 0.

mod planning;
pub mod team;

use serde::{Deserialize, Serialize};

pub use planning::*;

use crate::{Role, Values};

/// Drives a tank, in version 1 of the messages. [`team::TeamDriver`] also knows its teammates.
#[derive(Clone, Copy, Debug)]
pub struct Driver;

impl Role for Driver {
    type Game = super::Tanks;
    type Settings = Settings;
    type Observation = Observation;
    type Action = Commands;

    const NAME: &'static str = "driver";

    fn settings(values: &Values) -> Settings {
        Settings {
            rounds: values.get("rounds"),
            width: values.get("width"),
            height: values.get("height"),
            cooling: values.get("cooling"),
            inactivity: values.get("inactivity"),
            border: values.get("border"),
            sentries: values.get("sentries"),
            turn_limit: values.get("turn-limit"),
        }
    }

    fn protocol() -> u32 {
        1
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    pub rounds: u32,
    pub width: f64,
    pub height: f64,
    /// The heat that a gun loses in a turn.
    pub cooling: f64,
    /// After this many quiet turns, every tank loses energy.
    pub inactivity: u32,
    /// How far from the walls a sentry's bullet does damage.
    pub border: f64,
    pub sentries: u32,
    /// A round that lasts this long ends with no winner.
    pub turn_limit: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rounds: 10,
            width: 800.0,
            height: 600.0,
            cooling: 0.1,
            inactivity: 450,
            border: 100.0,
            sentries: 0,
            turn_limit: 20_000,
        }
    }
}

/// Shown before each turn. It comes once more, as a notice, when the tank dies or the round ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// From 1.
    pub round: u32,
    /// How many turns of this round have been played: 0 means that a round is starting.
    pub turn: u32,
    pub me: Status,
    /// Living tanks other than this one, not counting sentries.
    pub others: u8,
    /// Living sentries.
    pub sentries: u8,
    /// What happened in the last turn, highest priority first.
    pub events: Vec<Event>,
}

/// A tank's own state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub at: Point,
    pub heading: f64,
    pub gun_heading: f64,
    pub radar_heading: f64,
    pub velocity: f64,
    pub energy: f64,
    /// The gun fires only at exactly 0.
    pub gun_heat: f64,
    pub distance_remaining: f64,
    pub turn_remaining: f64,
    pub gun_turn_remaining: f64,
    pub radar_turn_remaining: f64,
}

/// One turn's commands. `None` leaves a thing as it is, so the default carries on as before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Commands {
    /// Replaces the distance still to drive. Negative is backwards.
    pub ahead: Option<f64>,
    /// These replace the angle still to turn. Negative is left.
    pub turn_right: Option<f64>,
    pub turn_gun_right: Option<f64>,
    pub turn_radar_right: Option<f64>,
    /// One attempt to fire, with a power from 0.1 to 3, before anything turns or moves.
    pub fire: Option<f64>,
    /// Scans even if nothing moves.
    pub scan: bool,
    /// These two limits and the three flags last for the round.
    pub max_velocity: Option<f64>,
    pub max_turn_rate: Option<f64>,
    /// Whether the gun turns back against the body, so that it keeps its heading.
    pub adjust_gun_for_body: Option<bool>,
    pub adjust_radar_for_body: Option<bool>,
    /// This also sets the flag above, until that one has been set in this round.
    pub adjust_radar_for_gun: Option<bool>,
    /// Claims the rules of a basic tank, which takes no wall damage and has aim assist. A tank
    /// keeps them while each of its turns claims them, holds one call at most and sets no limit.
    pub basic: bool,
    /// For a basic tank: the tank, scanned in the last turn, at which this shot is to fly.
    pub assist: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    RoundEnded,
    Win,
    /// The last commands came too late, and were dropped.
    SkippedTurn,
    RobotDeath {
        other: u8,
    },
    BulletMissed {
        bullet: Bullet,
    },
    BulletHitBullet {
        bullet: Bullet,
        other: Bullet,
    },
    /// `energy` is the victim's, after the hit.
    BulletHit {
        victim: u8,
        energy: f64,
        bullet: Bullet,
    },
    /// `energy` is the other's, after the ram.
    HitRobot {
        other: u8,
        bearing: f64,
        energy: f64,
        my_fault: bool,
    },
    HitWall {
        bearing: f64,
    },
    HitByBullet {
        bearing: f64,
        bullet: Bullet,
    },
    Scanned(Scan),
    Death,
}

impl Event {
    /// Higher ones are delivered first.
    pub fn priority(&self) -> i32 {
        match self {
            Self::RoundEnded => 110,
            Self::Win | Self::SkippedTurn => 100,
            Self::RobotDeath { .. } => 70,
            Self::BulletMissed { .. } => 60,
            Self::BulletHitBullet { .. } => 55,
            Self::BulletHit { .. } => 50,
            Self::HitRobot { .. } => 40,
            Self::HitWall { .. } => 30,
            Self::HitByBullet { .. } => 20,
            Self::Scanned(_) => 10,
            Self::Death => -1,
        }
    }
}

/// A tank that the radar passed over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    pub other: u8,
    pub bearing: f64,
    pub distance: f64,
    pub heading: f64,
    pub velocity: f64,
    pub energy: f64,
    pub sentry: bool,
}

/// A bullet as it ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bullet {
    pub owner: u8,
    /// Counts its owner's shots in this round, from 1.
    pub number: u32,
    pub power: f64,
    pub heading: f64,
    pub at: Point,
}

impl Observation {
    /// The last turn's scans, nearest first.
    pub fn scans(&self) -> impl Iterator<Item = &Scan> {
        self.events.iter().filter_map(|event| match event {
            Event::Scanned(scan) => Some(scan),
            _ => None,
        })
    }
}
