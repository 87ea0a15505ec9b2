//! What goes into each game's header. A game lists the enums inside its messages, because tracing
//! finds the variants of one enum at a time.

use agon_sdk::{dilemma, dungeon, pyramid, tanks};

use crate::game::{GameHeader, constants};
use crate::types::Header;

pub fn all(records: &Header) -> [GameHeader; 4] {
    [dilemma(records), tanks(records), pyramid(records), dungeon(records)]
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
