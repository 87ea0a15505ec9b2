//! Robocode's `.battle` files: the settings of a match, and who plays it.

use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, Result, text, text_file};
use agon_engine::roster::Roster;
use agon_engine::teams::{Finder, FoundAgent};
use agon_engine::{Engine, Properties, Property};
use agon_games::tanks::protocol::{Driver, HALF_SIZE, Point, Settings, absolute};
use agon_games::tanks::{ChosenStart, ChosenStarts, STARTS_SETTING, Tanks};
use agon_games::{Game, Occupant, Role, Values};

const KEYS_START: &str = "robocode.battle";
const ROBOTS_KEY: &str = "robocode.battle.selectedRobots";
const POSITIONS_KEY: &str = "robocode.battle.initialPositions";
/// Robocode's keys, with the setting that each stands for.
const SETTINGS: [(&str, &str); 7] = [
    ("robocode.battleField.width", "width"),
    ("robocode.battleField.height", "height"),
    ("robocode.battle.numRounds", "rounds"),
    ("robocode.battle.gunCoolingRate", "cooling"),
    ("robocode.battle.rules.inactivityTime", "inactivity"),
    ("robocode.battle.sentryBorderSize", "border"),
    ("robocode.battle.hideEnemyNames", Occupant::HIDE_NAMES_SETTING),
];
const SENTRIES_SETTING: &str = "sentries";
/// Sixteen, and eight sentries.
const MOST_ROBOTS: usize = 24;
const MOST_POSITIONS: usize = 160;

#[derive(Clone, Debug, PartialEq)]
pub struct BattleFile {
    path: PathBuf,
    /// Those that the file gives, without the starts.
    settings: Values,
    /// By Robocode's names.
    robots: Vec<String>,
    /// For each tank, its x, y and heading, where they are given.
    positions: Vec<[Option<f64>; 3]>,
}

/// A battle whose robots have been found.
#[derive(Debug)]
pub struct SeatedBattle {
    pub settings: Values,
    pub agents: Vec<FoundAgent>,
    /// A sentence for each thing that is not as the file has it.
    pub notes: Vec<String>,
}

impl BattleFile {
    pub fn game() -> &'static str {
        Tanks::info().name
    }

    pub fn is_named_like_one(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("battle"))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text =
            text_file::read_within(path, Properties::MOST_BYTES).map_err(|why| why.at(path))?;
        Self::parse(path, &text).map_err(|why| Error::file(path, why))
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self, String> {
        let properties = Properties::parse(text, KEYS_START)?;
        if !properties.has_key_starting_with(KEYS_START) {
            return Err(format!("it is not a battle: no line begins with `{KEYS_START}`"));
        }
        let mut settings = Values::default();
        for field in Tanks::info().settings {
            let key = SETTINGS.iter().find(|(_, setting)| *setting == field.key);
            if let Some(Property { line, value }) = key.and_then(|(key, _)| properties.get(key)) {
                let value = field.normalize(value);
                let value =
                    value.map_err(|why| format!("line {line}: {}", text::one_line(&why, 200)))?;
                settings.set(&field.key, value);
            }
        }
        let robots = match properties.get(ROBOTS_KEY).map(|listed| (listed.line, listed.list())) {
            Some((line, robots)) if robots.len() > MOST_ROBOTS => {
                return Err(format!("line {line}: it selects more than {MOST_ROBOTS} robots"));
            }
            listed => listed.unwrap_or_default().1,
        };
        let positions = properties.get(POSITIONS_KEY).map(positions_in).transpose()?;
        Ok(Self {
            path: path.to_owned(),
            settings,
            robots,
            positions: positions.unwrap_or_default(),
        })
    }

    /// Looks for each robot near the file, then in the roster, and then among the bundled ports.
    pub fn seat(&self, engine: &Engine, roster: &Roster, cancel: &Cancel) -> Result<SeatedBattle> {
        let mut finder = Finder::near(engine, &roster.agents, &self.path, cancel);
        let mut battle =
            SeatedBattle { settings: self.settings.clone(), agents: Vec::new(), notes: Vec::new() };
        let mut positions = self.positions.iter().copied();
        let (mut places, mut sentries) = (Vec::new(), 0);
        for name in &self.robots {
            let found = finder.find(name).map_err(|why| why.at(&self.path))?;
            let found = found
                .filter(|found| found.agent.declared.game == Self::game())
                .ok_or_else(|| {
                    let advice = "put it beside this file, or in a plugin folder";
                    Error::file(
                        &self.path,
                        format!("it selects `{name}`, which Agon cannot find; {advice}"),
                    )
                })?;
            let agent = &found.agent;
            if agent.is_bundled() && name.contains('.') {
                battle.note(format!("The bundled {} plays for {name}", agent.declared.name));
            }
            if agent.is_bundled() && is_house_sentry(&agent.declared.name) {
                sentries += 1;
                positions.next();
            } else {
                places.extend(positions.by_ref().take(agent.members.len().max(1)));
                battle.agents.push(found);
            }
        }
        if sentries > 0 {
            battle.settings.set(SENTRIES_SETTING, sentries);
        }
        places.extend(positions);
        battle.place_tanks(&places);
        Ok(battle)
    }
}

/// The port of Robocode's sentry is one only in a seat of the house's.
fn is_house_sentry(name: &str) -> bool {
    let mut settings = Values::default();
    settings.set(SENTRIES_SETTING, 1);
    (Tanks::info().house_agents)(&settings) == [name]
}

/// Reads `(50,50,0),(?,?,?)`.
fn positions_in(Property { line, value }: &Property) -> Result<Vec<[Option<f64>; 3]>, String> {
    let bad =
        || format!("line {line}: write each initial position as (X,Y,HEADING), with ? for any");
    let (mut positions, mut rest) = (Vec::new(), value.as_str());
    while !rest.is_empty() {
        if positions.len() == MOST_POSITIONS {
            return Err(format!(
                "line {line}: it has more than {MOST_POSITIONS} initial positions"
            ));
        }
        let mut position = [None; 3];
        if let Some(opened) = rest.strip_prefix('(') {
            let numbers;
            (numbers, rest) = opened.split_once(')').ok_or_else(bad)?;
            for (index, number) in numbers.split(',').map(str::trim).enumerate() {
                let place = position.get_mut(index).ok_or_else(bad)?;
                if !["", "?"].contains(&number) {
                    let number = number.parse().ok().filter(|number: &f64| number.is_finite());
                    *place = Some(number.ok_or_else(bad)?);
                }
            }
        }
        positions.push(position);
        let (between, later) = rest.split_once(',').unwrap_or((rest, ""));
        if !["", "?"].contains(&between.trim()) {
            return Err(bad());
        }
        rest = later.trim_start();
    }
    Ok(positions)
}

impl SeatedBattle {
    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// As in Robocode, a tank is moved off a wall, and starts at random if another has its place.
    fn place_tanks(&mut self, positions: &[[Option<f64>; 3]]) {
        let mut all = Values::defaults(&Tanks::info().settings);
        all.0.extend(self.settings.0.clone());
        let field: Settings = Driver::settings(&all);
        let mut starts = ChosenStarts::default();
        for (number, &position) in (1..).zip(positions) {
            let [Some(x), Some(y), heading] = position else {
                if position != [None; 3] {
                    self.note(format!(
                        "Seat {number} starts at random, since it lacks an x or a y"
                    ));
                }
                starts.0.push(None);
                continue;
            };
            // A heading just below 0 is rounded up to 360 as it wraps.
            let heading = heading.map(|degrees| absolute(absolute(degrees)));
            starts
                .0
                .push(Some(ChosenStart { at: field.clamp(Point::new(x, y), HALF_SIZE), heading }));
            if starts.check(&field).is_err() {
                self.note(format!(
                    "Seat {number} starts at random, since another tank has its place"
                ));
                starts.0[number - 1] = None;
            }
        }
        if starts.0.iter().any(Option::is_some) {
            self.settings.set(STARTS_SETTING, starts);
        }
    }
}
