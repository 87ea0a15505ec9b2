//! What every language is given of each game. A game lists the enums inside its messages, because
//! tracing finds the variants of one enum at a time.

use agon_abi::record;
use agon_sdk::tanks::team;
use agon_sdk::{Color, comprpg, dilemma, dungeon, pyramid, tanks};

use crate::schema::{GameSchema, Schema, Tracing};

pub const COLORS: [(&str, Color); 7] = [
    ("WHITE", Color::WHITE),
    ("GRAY", Color::GRAY),
    ("RED", Color::RED),
    ("YELLOW", Color::YELLOW),
    ("GREEN", Color::GREEN),
    ("CYAN", Color::CYAN),
    ("BLUE", Color::BLUE),
];

/// The names and values of some of a module's constants.
macro_rules! constants {
    ($module:ident: $($name:ident),+ $(,)?) => {
        vec![$((stringify!($name), format!("{:?}", $module::$name))),+]
    };
}

/// The plugin boundary's own messages.
pub fn records() -> Schema {
    let mut types = Tracing::new();
    types.trace::<record::ParamKind>().trace::<record::Shape>();
    types.trace::<record::Start>().trace::<record::AgentInfo>();
    types.trace::<record::Watch>().trace::<record::Drawing>();
    types.trace::<record::Diagram>().trace::<record::CurrentState>();
    types.trace::<record::RuleBook>().trace::<record::RulePass>();
    types.finish("agon", "abi/src/record.rs")
}

pub fn record_kinds() -> Vec<(&'static str, String)> {
    use record::kind;
    constants!(
        kind: ACTION, LOG, WATCH, DRAW, PANIC, REFUSAL, AGENT, DIAGRAM, STATE, RULE_BOOK, RULE_PASS,
        QUESTION, GAME,
    )
}

pub fn all() -> [GameSchema; 5] {
    [dilemma(), tanks(), comprpg(), pyramid(), dungeon()]
}

fn dilemma() -> GameSchema {
    let mut types = Tracing::new();
    types.trace::<dilemma::Play>().role::<dilemma::Player>();
    types.finish_game(Vec::new())
}

fn tanks() -> GameSchema {
    let mut types = Tracing::new();
    types.trace::<tanks::Event>().role::<tanks::Driver>();
    types.latest_role::<team::TeamDriver>("team_driver");
    let mut constants = constants!(
        tanks: HALF_SIZE, MAX_VELOCITY, MAX_BODY_RATE, GUN_RATE, RADAR_RATE, RADAR_RANGE, MIN_POWER,
        MAX_POWER,
    );
    constants.extend(constants!(team: LONGEST_MESSAGE, MOST_MESSAGES, MOST_BYTES_IN_A_TURN));
    types.finish_game(constants)
}

fn pyramid() -> GameSchema {
    let mut types = Tracing::new();
    types.trace::<pyramid::Ending>().role::<pyramid::Hero>().role::<pyramid::Guardians>();
    types.finish_game(constants!(
        pyramid: TICKS_PER_SECOND, BODY_RADIUS, REACH, HERO_SPEED, MUMMY_SPEED, LONGEST_STATE_NAME,
    ))
}

fn dungeon() -> GameSchema {
    let mut types = Tracing::new();
    types.trace::<dungeon::Action>().trace::<dungeon::Outcome>().role::<dungeon::Player>();
    types.finish_game(constants!(dungeon: ROUNDS, MAX_HEALTH, MAX_INTELLIGENCE, MAX_BASE))
}

fn comprpg() -> GameSchema {
    let mut types = Tracing::new();
    types.trace::<comprpg::Character>().trace::<comprpg::Item>();
    types.trace::<comprpg::Phase>().trace::<comprpg::Order>().role::<comprpg::Player>();
    types.finish_game(constants!(
        comprpg: TEAM_SIZE, ACTIVE_PLACES, MOST_TURNS, INVALID_LISTS_TO_FORFEIT, BACKFIRE_CHANCE,
        BACKFIRE_DAMAGE,
    ))
}
