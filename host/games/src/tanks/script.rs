//! The input of `agon tanks simulate`.

use std::path::Path;

use agon_base::{Error, Result, text, text_file};
use agon_games::tanks::protocol::{Commands, Point, Settings};
use agon_games::tanks::{Battle, Start};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// A script may be a whole recorded trace.
const MOST_BYTES: u64 = 32 << 20;
const MOST_TANKS: usize = 24;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `tanks`")]
pub struct Script {
    field: Option<FieldSize>,
    gun_cooling_rate: Option<f64>,
    inactivity_turns: Option<Whole>,
    sentry_border: Option<f64>,
    tanks: Vec<ScriptedTank>,
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
    #[serde(rename = "description")]
    _description: Option<IgnoredAny>,
    #[serde(rename = "turns")]
    _turns: Option<IgnoredAny>,
    #[serde(rename = "result")]
    _result: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `width` and `height`")]
struct FieldSize {
    width: f64,
    height: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tank with `x`, `y` and `heading`")]
struct ScriptedTank {
    x: f64,
    y: f64,
    heading: f64,
    #[serde(default)]
    sentry: bool,
    #[serde(default)]
    commands: Vec<Order>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `turn` and commands")]
struct Order {
    turn: Whole,
    set_adjust_gun_for_robot_turn: Option<bool>,
    set_adjust_radar_for_robot_turn: Option<bool>,
    set_adjust_radar_for_gun_turn: Option<bool>,
    set_max_velocity: Option<f64>,
    set_max_turn_rate: Option<f64>,
    set_ahead: Option<f64>,
    set_turn_right: Option<f64>,
    set_turn_gun_right: Option<f64>,
    set_turn_radar_right: Option<f64>,
    set_fire: Option<f64>,
    #[serde(default)]
    scan: bool,
}

/// A count of turns, which a program may have written as `31.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Whole(u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = Some(Self(number as u32)).filter(|whole| f64::from(whole.0) == number);
        whole.ok_or_else(|| format!("expected a whole number of turns, not {number}"))
    }
}

fn in_plain_words(error: &serde_json::Error) -> String {
    let words =
        text::one_line(&error.to_string(), 600).replace("expected f64", "expected a number");
    match error.is_data() {
        true => words,
        false => format!("it is not plain JSON, which has no comments or trailing commas: {words}"),
    }
}

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        let text = text_file::read_within(path, MOST_BYTES).map_err(|why| why.at(path))?;
        let parsed = serde_json::from_str(&text);
        let mut script: Self = parsed.map_err(|why| Error::file(path, in_plain_words(&why)))?;
        for tank in &mut script.tanks {
            tank.commands.sort_by_key(|order| order.turn.0);
        }
        script.check().map_err(|why| Error::file(path, why))?;
        Ok(script)
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        if let Some(FieldSize { width, height }) = self.field {
            (settings.width, settings.height) = (width, height);
        }
        settings.cooling = self.gun_cooling_rate.unwrap_or(settings.cooling);
        settings.inactivity = self.inactivity_turns.map_or(settings.inactivity, |turns| turns.0);
        settings.border = self.sentry_border.unwrap_or(settings.border);
        settings.turn_limit = u32::MAX;
        settings
    }

    fn check(&self) -> Result<(), String> {
        let Settings { width, height, cooling, border, .. } = self.settings();
        let fits = [width, height].iter().all(|side| (36.0..=100_000.0).contains(side));
        if !fits {
            return Err(format!("`field` must be 36 to 100000 each way, not {width} by {height}"));
        }
        if cooling < 0.0 {
            return Err("`gun_cooling_rate` must not be negative".to_owned());
        }
        if border < 0.0 {
            return Err("`sentry_border` must not be negative".to_owned());
        }
        let count = self.tanks.len();
        if !(1..=MOST_TANKS).contains(&count) {
            return Err(format!("`tanks` must hold 1 to {MOST_TANKS}, not {count}"));
        }
        for (id, ScriptedTank { x, y, commands, .. }) in self.tanks.iter().enumerate() {
            let is_on_field = (0.0..=width).contains(x) && (0.0..=height).contains(y);
            if !is_on_field {
                return Err(format!("tank {id} starts at ({x}, {y}), outside the field"));
            }
            let mut last = 0;
            for Order { turn: Whole(turn), .. } in commands {
                if *turn == 0 {
                    return Err(format!(
                        "tank {id} has commands for turn 0, but the first turn is 1"
                    ));
                }
                if *turn == last {
                    return Err(format!("tank {id} has two entries for turn {turn}"));
                }
                last = *turn;
            }
        }
        Ok(())
    }

    pub(super) fn battle(&self) -> Battle {
        let starts = self.tanks.iter().map(|&ScriptedTank { x, y, heading, sentry, .. }| Start {
            at: Point::new(x, y),
            heading,
            sentry,
        });
        Battle::new(self.settings(), &starts.collect::<Vec<_>>())
    }

    pub(super) fn commands_for(&self, turn: u32) -> Vec<Option<Commands>> {
        let of_tank = |tank: &ScriptedTank| {
            let found = tank.commands.binary_search_by_key(&turn, |order| order.turn.0);
            Some(found.map(|index| tank.commands[index].commands()).unwrap_or_default())
        };
        self.tanks.iter().map(of_tank).collect()
    }
}

impl Order {
    fn commands(&self) -> Commands {
        Commands {
            ahead: self.set_ahead,
            turn_right: self.set_turn_right,
            turn_gun_right: self.set_turn_gun_right,
            turn_radar_right: self.set_turn_radar_right,
            fire: self.set_fire,
            scan: self.scan,
            max_velocity: self.set_max_velocity,
            max_turn_rate: self.set_max_turn_rate,
            adjust_gun_for_body: self.set_adjust_gun_for_robot_turn,
            adjust_radar_for_body: self.set_adjust_radar_for_robot_turn,
            adjust_radar_for_gun: self.set_adjust_radar_for_gun_turn,
            ..Commands::default()
        }
    }
}
