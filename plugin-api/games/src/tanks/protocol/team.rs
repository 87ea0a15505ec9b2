//! Version 2 of the messages, for a tank that works with teammates.
//!
//! They hold version 1's whole, as `tank`, so every kit and formula serves both.

use serde::{Deserialize, Serialize};

use super::{Bullet, Commands, Driver, Event, Observation, Settings};
use crate::{Role, Values};

/// The most bytes in one message.
pub const LONGEST_MESSAGE: usize = 32_768;
/// The most messages that a tank sends in one turn.
pub const MOST_MESSAGES: usize = 256;
/// The most bytes in all the messages that a tank sends in one turn.
pub const MOST_BYTES_IN_A_TURN: usize = 49_152;

/// The parameter by which an agent says that its tank is a [`DROID`] or a [`SENTRY`].
pub const TANK_PARAMETER: &str = "tank";
/// It has 20 more energy, and no radar.
pub const DROID: &str = "droid";
/// It keeps to the border, and scores nothing. In a team it is an ordinary tank.
pub const SENTRY: &str = "sentry";
/// The parameter that holds what other tanks call it, if that is not the agent's name.
pub const FULL_NAME_PARAMETER: &str = crate::Occupant::FULL_NAME_PARAMETER;

/// Drives a tank that knows its teammates. It can also fight alone.
#[derive(Clone, Copy, Debug)]
pub struct TeamDriver;

impl Role for TeamDriver {
    type Game = crate::tanks::Tanks;
    type Settings = Settings;
    type Observation = TeamObservation;
    type Action = TeamCommands;

    const NAME: &'static str = Driver::NAME;

    fn settings(values: &Values) -> Settings {
        Driver::settings(values)
    }
}

/// Shown before each turn. It also comes as a notice when the tank dies, and when a round ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TeamObservation {
    /// What the tank itself senses. Its radar sees teammates too, and `others` counts them.
    pub tank: Observation,
    /// This tank's seat.
    pub seat: u8,
    /// The seats of its team, with the leader first. It is empty for a tank that fights alone.
    pub team: Vec<u8>,
    /// Every tank's name, by seat, as a round starts. It is empty in other turns.
    pub names: Vec<String>,
    /// What teammates sent to it in the last turn.
    pub messages: Vec<Received>,
    /// Its own bullets that are in flight, oldest first.
    pub bullets: Vec<Bullet>,
    /// How it did, in the last notice of the match.
    pub results: Option<Results>,
}

impl TeamObservation {
    /// Whether the tank in a seat is on this tank's side.
    pub fn is_teammate(&self, seat: u8) -> bool {
        self.team.contains(&seat)
    }

    pub fn is_leader(&self) -> bool {
        self.team.first() == Some(&self.seat)
    }

    /// What the tank senses, without its scans of teammates. Give this to a kit that picks targets.
    pub fn without_teammates(&self) -> Observation {
        let mut tank = self.tank.clone();
        tank.events
            .retain(|event| !matches!(event, Event::Scanned(scan) if self.is_teammate(scan.other)));
        tank
    }
}

/// A message from a teammate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Received {
    pub sender: u8,
    pub data: Vec<u8>,
}

/// One tank's own share of a finished match. A team's places count for its leader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// Among all the tanks, from 1.
    pub rank: u32,
    pub score: f64,
    pub survival: f64,
    pub last_survivor: f64,
    pub bullet_damage: f64,
    pub bullet_kill_bonus: f64,
    pub ram_damage: f64,
    pub ram_kill_bonus: f64,
    pub firsts: u32,
    pub seconds: u32,
    pub thirds: u32,
}

/// One turn's commands and messages. The default carries on as before, and sends nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TeamCommands {
    /// What the tank itself does.
    pub tank: Commands,
    /// For a basic tank that drives along a curve: `ahead`, `turn_right`, the two limits and a
    /// shot count as one call.
    pub curve: bool,
    /// Gives up all its energy for the rest of the round.
    pub disable: bool,
    /// They arrive before the next turn, unless this tank dies in this one.
    pub messages: Vec<Message>,
    /// Paints the tank for the rest of the match. It changes no result.
    pub colors: Option<Colors>,
}

impl From<Commands> for TeamCommands {
    fn from(tank: Commands) -> Self {
        Self { tank, ..Self::default() }
    }
}

/// Bytes for a teammate. What they mean is the team's own business.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// A seat in the team, or none for every other member.
    pub to: Option<u8>,
    pub data: Vec<u8>,
}

impl Message {
    /// For every other living member of the team.
    pub fn to_all(data: impl Into<Vec<u8>>) -> Self {
        Self { to: None, data: data.into() }
    }

    /// For the teammate in one seat.
    pub fn to_seat(seat: u8, data: impl Into<Vec<u8>>) -> Self {
        Self { to: Some(seat), data: data.into() }
    }
}

/// Each is written 0xRRGGBB. A part that has none takes its seat's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colors {
    pub body: Option<u32>,
    pub gun: Option<u32>,
    pub radar: Option<u32>,
    pub bullet: Option<u32>,
    pub scan: Option<u32>,
}
