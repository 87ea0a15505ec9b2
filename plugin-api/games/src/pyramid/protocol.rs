//! Pyramid: what the hero and the guardians are told, what they answer, and the map to plan on.

use serde::{Deserialize, Serialize};

pub use super::map::Map;
pub use super::point::{Cell, Point};
pub use super::routes::Routes;
use crate::{Role, Values};

pub const TICKS_PER_SECOND: u32 = 30;
/// In cells, for the hero and the mummies alike. Two bodies touch within twice this.
pub const BODY_RADIUS: f64 = 0.4;
/// The hero takes a pickup or the exit within this distance of its cell's centre.
pub const REACH: f64 = 0.75;
/// Full speed, in cells a tick.
pub const HERO_SPEED: f64 = 3.5 / TICKS_PER_SECOND as f64;
pub const MUMMY_SPEED: f64 = 3.3 / TICKS_PER_SECOND as f64;
/// A state's name is cut to this many characters.
pub const LONGEST_STATE_NAME: usize = 16;

/// The first seat.
#[derive(Clone, Copy, Debug)]
pub struct Hero;

impl Role for Hero {
    type Game = super::Pyramid;
    type Settings = Settings;
    type Observation = HeroView;
    /// The steering: a direction, whose length up to 1 is the share of full speed.
    type Action = Point;

    const NAME: &'static str = "hero";

    fn settings(values: &Values) -> Settings {
        Settings {
            games: values.get("games"),
            seconds: values.get("seconds"),
            health: values.get("health"),
            damage: values.get("damage"),
            ankh_seconds: values.get("ankh-seconds"),
            sense: values.get("sense"),
            darkness: Some(values.get("darkness")).filter(|&range| range > 0.0),
        }
    }
}

/// The second seat, which steers every mummy.
#[derive(Clone, Copy, Debug)]
pub struct Guardians;

impl Role for Guardians {
    type Game = super::Pyramid;
    type Settings = Settings;
    type Observation = GuardiansView;
    /// One order for each mummy, in the order of the observation.
    type Action = Vec<Order>;

    const NAME: &'static str = "guardians";

    fn settings(values: &Values) -> Settings {
        Hero::settings(values)
    }
}

/// The counts of mummies and ankhs, and the treasure, are not here: a map file decides its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    pub games: u32,
    pub seconds: u32,
    pub health: u32,
    /// For each tick that each mummy touches the hero.
    pub damage: u32,
    pub ankh_seconds: u32,
    /// How far a mummy senses, in cells.
    pub sense: f64,
    /// How far the hero sees, if it is dark.
    pub darkness: Option<f64>,
}

/// Where a game stands. Both seats are told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The game of the match, from 1. Each has its own map.
    pub game: u32,
    /// How many ticks of this game have been played.
    pub tick: u32,
    /// The mummies cower for this many more ticks.
    pub ankh_ticks: u32,
    /// Set only in the notice that follows a game's last tick.
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Escaped,
    Died,
    OutOfTime,
}

/// In darkness this holds only what is within range and in a line of sight now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeroView {
    pub progress: Progress,
    pub position: Point,
    pub health: u32,
    pub map: Map,
    pub mummies: Vec<Point>,
    pub ankhs: Vec<Cell>,
    /// Whether the treasure must still be taken before the exit appears.
    pub needs_treasure: bool,
    pub treasure: Option<Cell>,
    pub exit: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuardiansView {
    pub progress: Progress,
    pub map: Map,
    pub exit: Cell,
    pub mummies: Vec<Senses>,
}

/// What one mummy knows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Senses {
    pub position: Point,
    /// Where the hero is, while this mummy senses it.
    pub hero: Option<Point>,
    /// It senses the hero, and no wall lies between them.
    pub sees: bool,
}

/// What one mummy does in a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// A direction, whose length up to 1 is the share of full speed.
    pub steer: Point,
    /// The name that the scene shows over the mummy.
    pub state: String,
    /// Its colour there: red, green, blue, and an opacity that is ignored.
    pub color: [u8; 4],
}
