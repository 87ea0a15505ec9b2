//! The schema of each game's messages. Plugins in the field depend on it, so a released snapshot
//! never changes: a changed message is a new protocol version with a snapshot of its own.

use agon_games::{Game, Role};
use serde_reflection::{Tracer, TracerConfig};

/// Lists a role, and the enums inside its messages, which must each be traced to find every variant.
macro_rules! protocol {
    ($test:ident: $role:ty $(, $inner:ty)* $(,)?) => {
        #[test]
        fn $test() {
            let mut tracer = Tracer::new(TracerConfig::default());
            $(tracer.trace_simple_type::<$inner>().unwrap();)*
            let observation = tracer.trace_simple_type::<<$role as Role>::Observation>().unwrap().0;
            let action = tracer.trace_simple_type::<<$role as Role>::Action>().unwrap().0;
            let mut schema = format!("observation: {}\naction: {}\n", json(&observation), json(&action));
            for (name, format) in tracer.registry().unwrap() {
                schema += &format!("{name}: {}\n", json(&format));
            }
            let game = <<$role as Role>::Game as Game>::info();
            let name = format!("{}-{}-v{}", game.name, <$role as Role>::NAME, <$role as Role>::protocol());
            insta::assert_snapshot!(name, schema);
        }
    };
}

fn json(format: &impl serde::Serialize) -> String {
    serde_json::to_string(format).expect("a schema is plain data")
}

protocol!(dilemma: agon_games::dilemma::protocol::Player, agon_games::dilemma::protocol::Play);
protocol!(tanks: agon_games::tanks::protocol::Driver, agon_games::tanks::protocol::Event);
protocol!(tank_teams: agon_games::tanks::protocol::team::TeamDriver, agon_games::tanks::protocol::Event);
protocol!(pyramid_hero: agon_games::pyramid::protocol::Hero, agon_games::pyramid::protocol::Ending);
protocol!(pyramid_guardians: agon_games::pyramid::protocol::Guardians, agon_games::pyramid::protocol::Ending);
protocol!(dungeon: agon_games::dungeon::protocol::Player, agon_games::dungeon::protocol::Action, agon_games::dungeon::protocol::Outcome);
protocol!(
    comprpg: agon_games::comprpg::protocol::Player,
    agon_games::comprpg::protocol::Character,
    agon_games::comprpg::protocol::Item,
    agon_games::comprpg::protocol::Phase,
    agon_games::comprpg::protocol::Order,
);
