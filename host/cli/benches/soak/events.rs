//! The tournaments that the soak plays: every game in every format, with short matches.

use agon_builtin::catalog;
use agon_games::Seed;
use agon_league::{Config, Format};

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
    let pairs = [settings, LIMITS, isolation].into_iter().flat_map(|list| list.split(' '));
    for (key, value) in pairs.filter_map(|pair| pair.split_once('=')) {
        config.settings.set(key, value);
    }
    config
}
