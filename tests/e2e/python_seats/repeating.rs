//! A seeded match repeats, and seats share nothing.

use agon_engine::roster::Roster;

use super::support::*;
use crate::support::Home;

const CHANCY: &str = r#"
import os, random, uuid
import numpy
class Thing:
    pass
things = [Thing() for _ in range(40)]
print("random", random.random(), random.Random().random(), os.urandom(4).hex(), uuid.uuid4())
print("numpy", numpy.random.random(), numpy.random.default_rng().random())
print("order", *{str(n) for n in range(9)}, *[things.index(thing) for thing in set(things)])
"#;

#[test]
fn chance_hashes_and_sets_repeat_in_another_seat_and_another_run() {
    with_and_without_landlock(|| {
        let (arena, source) = (Arena::new(), bot(CHANCY, "Play.GIVE"));
        let log = |arena: &Arena, seed| log_of(&arena.try_play(&source, "", seed).unwrap());
        let (first, other_seed) = (log(&arena, 1), log(&arena, 2));
        assert_eq!(first, log(&arena, 1));
        assert_eq!(first, log(&Arena::new(), 1));
        let draws = |log: &str| -> Vec<String> {
            let lines = log.lines().take(2);
            lines.flat_map(|line| line.split(' ').skip(1)).map(str::to_owned).collect()
        };
        let pairs = draws(&first).into_iter().zip(draws(&other_seed));
        assert_eq!(pairs.filter(|(one, other)| one != other).count(), 6, "{first}\n{other_seed}");
    });
}

#[test]
fn an_agent_that_meets_itself_shares_no_global_and_no_module() {
    with_and_without_landlock(|| {
        let arena = Arena::new();
        let counting = "import itertools, math\n\
                        math.calls = getattr(math, 'calls', itertools.count(1))";
        let play = "Play.GIVE if next(math.calls) == seen.round else Play.TAKE";
        arena.home.write("plugins/bot.py", bot(counting, play));
        let roster = Roster::scan(&arena.engine).unwrap();
        for isolation in ["isolation=seat", "isolation=match"] {
            let replay = arena.try_match(&roster, ["bot", "bot"], isolation, 1).unwrap();
            assert!(replay.outcome.seats.iter().all(|seat| seat.score == 2.0));
        }
    });
}

#[test]
fn one_seed_gives_one_table_with_1_job_and_with_8_and_unconfined() {
    with_and_without_landlock(|| {
        let home = Home::new();
        home.write("plugins/bot.py", bot("import random", "random.choice(list(Play))"));
        home.write("plugins/rogue.py", rogue("deed='raises'"));
        let digest = |options| {
            home.json(&format!("tournament dilemma bot rogue joss {options}"))["digest"].take()
        };
        let alone = digest("--seed 7 --jobs 1");
        assert_eq!(alone, digest("--seed 7 --jobs 8 --set isolation=match"));
        assert_eq!(alone, digest("--seed 7 --unconfined"));
        assert_ne!(alone, digest("--seed 8"));
    });
}

#[test]
fn the_settings_reach_the_agent() {
    with_and_without_landlock(|| {
        let source = bot("", "print(self.settings.payoffs) or Play.GIVE");
        let replay = Arena::new().play(&source, "payoffs=3,0,5,1");
        assert!(log_of(&replay).starts_with("(3.0, 0.0, 5.0, 1.0)"), "{}", log_of(&replay));
    });
}

/// Each makes the same choices as the bundled agent of its name, chance included.
#[test]
fn the_classics_in_python_play_as_the_bundled_ones_do() {
    if !has_python() {
        return;
    }
    let arena = Arena::new();
    let source = include_str!("../../../plugins/examples/python/classics.py");
    arena.home.write("plugins/classics.py", source);
    let roster = Roster::scan(&arena.engine).unwrap();
    let names: Vec<_> = roster.agents.iter().filter(|agent| !agent.is_bundled()).collect();
    assert_eq!(names.len(), 24, "{:?}", roster.files);
    for name in names.iter().map(|agent| &agent.declared.name) {
        for opponent in ["bundled:random", "bundled:tit-for-tat"] {
            let score = |source: &str| {
                let (names, settings) =
                    (format!("{source}:{name}"), "games=3 rounds=60 noise=0.05");
                let replay = arena.try_match(&roster, [&names, opponent], settings, 1).unwrap();
                replay.outcome.seats.iter().map(|seat| seat.score).collect::<Vec<_>>()
            };
            assert_eq!(score("classics"), score("bundled"), "{name} against {opponent}");
        }
    }
}
