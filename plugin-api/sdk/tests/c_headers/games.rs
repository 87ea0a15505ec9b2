//! What goes into each game's header. A game lists the enums inside its messages, because tracing
//! finds the variants of one enum at a time.

use agon_sdk::{comprpg, dilemma, dungeon, pyramid, tanks};

use crate::game::{GameHeader, constants};
use crate::types::Header;

pub fn all(records: &Header) -> [GameHeader; 5] {
    [dilemma(records), tanks(records), comprpg(records), pyramid(records), dungeon(records)]
}

fn dilemma(records: &Header) -> GameHeader {
    let mut game = GameHeader::new::<dilemma::Player>(records);
    game.header.trace::<dilemma::Play>();
    game.role::<dilemma::Player>();
    game
}

fn tanks(records: &Header) -> GameHeader {
    let mut game = GameHeader::new::<tanks::Driver>(records);
    game.constants(&constants!(
        tanks: HALF_SIZE, MAX_VELOCITY, MAX_BODY_RATE, GUN_RATE, RADAR_RATE, RADAR_RANGE, MIN_POWER,
        MAX_POWER,
    ));
    game.header.trace::<tanks::Event>();
    game.role::<tanks::Driver>();
    game
}

fn pyramid(records: &Header) -> GameHeader {
    let mut game = GameHeader::new::<pyramid::Hero>(records);
    game.constants(&constants!(
        pyramid: TICKS_PER_SECOND, BODY_RADIUS, REACH, HERO_SPEED, MUMMY_SPEED, LONGEST_STATE_NAME,
    ));
    game.header.trace::<pyramid::Ending>();
    game.role::<pyramid::Hero>();
    game.role::<pyramid::Guardians>();
    game
}

fn dungeon(records: &Header) -> GameHeader {
    let mut game = GameHeader::new::<dungeon::Player>(records);
    game.constants(&constants!(dungeon: ROUNDS, MAX_HEALTH, MAX_INTELLIGENCE, MAX_BASE));
    game.header.trace::<dungeon::Action>().trace::<dungeon::Outcome>();
    game.role::<dungeon::Player>();
    game
}

fn comprpg(records: &Header) -> GameHeader {
    let mut game = GameHeader::new::<comprpg::Player>(records);
    game.constants(&constants!(
        comprpg: TEAM_SIZE, ACTIVE_PLACES, MOST_TURNS, INVALID_LISTS_TO_FORFEIT, BACKFIRE_CHANCE,
        BACKFIRE_DAMAGE,
    ));
    game.header.trace::<comprpg::Character>().trace::<comprpg::Item>();
    game.header.trace::<comprpg::Phase>().trace::<comprpg::Order>();
    game.role::<comprpg::Player>();

    let profiles: String = comprpg::Character::ALL.iter().copied().map(profile).collect();
    let wares: String = comprpg::Item::ALL.iter().copied().map(ware).collect();
    game.data = format!(
        "// The rows of comprpg_profile_of and comprpg_ware_of.\n\
         #define COMPRPG_PROFILES \\\n{profiles}\n#define COMPRPG_WARES \\\n{wares}\n"
    );
    game
}

/// A `comprpg_profile`, as `comprpg_planning.h` declares it.
fn profile(character: comprpg::Character) -> String {
    let attacks = character.attacks().iter().map(|it| {
        let comprpg::Attack { name, damage, most_targets, cost, can_backfire, .. } = it;
        format!("{{{name:?}, {damage}, {most_targets}, {cost}, {can_backfire}}}")
    });
    let defences = character.defences().iter();
    let defences = defences.map(|it| format!("{{{:?}, {}, {}}}", it.name, it.protection, it.cost));
    let list =
        |items: Vec<String>| format!("{}, {{{}}}", items.len(), items.join(", \\\n         "));
    let (attacks, defences) = (list(attacks.collect()), list(defences.collect()));
    let (name, health) = (character.name(), character.starting_health());
    format!("    {{{name:?}, {health}, \\\n     {attacks}, \\\n     {defences}}}, \\\n")
}

/// A `comprpg_ware`, likewise.
fn ware(item: comprpg::Item) -> String {
    let benefit = match item.benefit() {
        comprpg::Benefit::Health(amount) => format!("HEALTH, {amount}, 0"),
        comprpg::Benefit::Electricity(amount) => format!("ELECTRICITY, {amount}, 0"),
        comprpg::Benefit::Boost(it) => format!("BOOST, {}, {}", it.amount, it.turns),
        comprpg::Benefit::Guard(it) => format!("GUARD, {}, {}", it.amount, it.turns),
    };
    format!("    {{{:?}, {}, COMPRPG_BENEFIT_{benefit}}}, \\\n", item.name(), item.price())
}
