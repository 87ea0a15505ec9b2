//! The tournaments that the soak plays: every game in every format, with short matches.

use agon_builtin::catalog;
use agon_games::Seed;
use agon_league::{Config, Format};

use crate::modules;
use crate::plugins::{Plugins, sound_file};

/// Each game's eight sound entrants, and the settings that keep its matches short.
const GAMES: [(&str, &str, &str); 5] = [
    ("dilemma", "tit-for-tat joss random learner gradual prober grudger", "games=2 noise=0.05"),
    (
        "tanks",
        "walls spin-bot crazy tracker ram-fire circler strategist fire",
        "rounds=1 turn-limit=100",
    ),
    ("comprpg", "aggressor guardian random aggressor guardian random aggressor random", "games=1"),
    ("pyramid", "explorer runner explorer runner mummy zombie ghoul mummy", "seconds=2"),
    ("dungeon", "brawler random scholar turtle brawler random scholar turtle", "games=1"),
];

/// The match's budget alone limits time, since a tank's late turn would change the digest.
const LIMITS: &str = "decision-seconds=0 match-seconds=0.25 memory-mib=32 log-kib=16";

/// The periods of the choices below share no factor, so that every combination comes up.
pub fn nth(index: usize, plugins: &Plugins) -> Config {
    let (game, names, settings) = GAMES[index % GAMES.len()];
    let format = Format::ALL[index % Format::ALL.len()];
    let has_melees = catalog().latest(game).is_ok_and(|rules| *rules.info.seats.end() > 2);
    let is_melee = has_melees && index % 7 < 3 && (format.is_league() || format == Format::Groups);

    let sound = names.split(' ').map(|name| format!("{}:{name}", sound_file(game)));
    let mut agents: Vec<_> = sound.collect();
    agents.extend(plugins.rogues_in(game));
    // A gauntlet's first entrant plays every match, so that place goes round.
    let first = index / 30 % agents.len();
    agents.rotate_left(first);

    let mut config = Config {
        agents,
        format,
        seed: Some(Seed(index as u128)),
        seats: if is_melee { 4 } else { 2 },
        repeat: match format {
            Format::RoundRobin if is_melee => 20,
            Format::Gauntlet => 12,
            Format::RoundRobin => 6,
            _ if game == "pyramid" => 3,
            _ => 7,
        },
        // In most of them nobody is put out, so that the rogues misbehave to the end.
        disqualify_after: if index % 11 == 10 { 3 } else { 0 },
        ..Config::new(game)
    };
    let isolation = if index % 13 == 12 { "isolation=match" } else { "isolation=seat" };
    set_all(&mut config, &[settings, LIMITS, isolation]);
    config
}

/// A round robin of the dilemma whose matches are played in shared workers. Three in fifteen of its
/// entrants are rogues.
pub fn nth_of_modules(index: usize) -> Config {
    let sound = (0..12).map(|number| modules::sound_file(number % modules::STRATEGIES.len()));
    let rogues = (0..=modules::FURTHER_ROGUES).map(|number| modules::rogue_file("dilemma", number));
    let agents = sound.map(|file| file + ":sound").chain(rogues.map(|file| file + ":rogue"));
    let mut config = Config {
        agents: agents.collect(),
        seed: Some(Seed(index as u128)),
        repeat: 40,
        disqualify_after: if index % 11 == 10 { 3 } else { 0 },
        ..Config::new("dilemma")
    };
    set_all(&mut config, &["games=2 noise=0.05", LIMITS]);
    if index % 5 == 4 {
        config.agents.extend(["bundled:tit-for-tat", "bundled:random"].map(str::to_owned));
        config.repeat = 2;
    } else {
        // Fuel is exact, so the limit can be this close. A bundled agent's time is not.
        set_all(&mut config, &["match-seconds=0.001"]);
    }
    config
}

fn set_all(config: &mut Config, lists: &[&str]) {
    let pairs = lists.iter().flat_map(|list| list.split(' '));
    for (key, value) in pairs.filter_map(|pair| pair.split_once('=')) {
        config.settings.set(key, value);
    }
}
