//! The heroes and the ghouls, in whole games. `benches/balance.rs` measures them on many maps.

use agon_sdk::Agent;
use agon_sdk::testing::{Played, Trial};

use super::*;

fn play<H: Agent, G: Agent>(trial: &Trial) -> Played {
    let played = trial.clone().seat::<H>().seat::<G>().play();
    assert_eq!(played.warnings, []);
    played
}

#[test]
fn an_empty_tomb_is_escaped_in_every_layout_in_darkness_and_with_treasure() {
    for (seed, layout) in [(1, "halls"), (2, "maze")] {
        for (darkness, treasure) in [(0, false), (0, true), (8, false), (8, true)] {
            let trial = Trial::new().seed(seed).set("layout", layout).set("mummies", 0);
            let trial = trial.set("darkness", darkness).set("treasure", treasure).set("ankhs", 0);
            let score = play::<Explorer, Mummies>(&trial).scores[0];
            assert_eq!(score, 1.0, "{layout}, darkness {darkness}, treasure {treasure}");
        }
    }
}

#[test]
fn in_darkness_a_hero_returns_to_an_exit_that_was_not_there_when_it_passed() {
    let map = "
        ####################
        #H.E...........#..T#
        #.............#...##
        #.......#..........#
        ####################";
    let trial = Trial::new().set("layout", map).set("darkness", 2).set("games", 2);
    assert_eq!(play::<Runner, Zombies>(&trial).scores, [1.0, 0.0]);
}

#[test]
fn the_explorer_fetches_an_ankh_to_pass_a_mummy_that_kills_the_runner() {
    let map = "
        ######################
        #A..H..........M....E#
        ######################";
    let trial = Trial::new().set("layout", map).set("damage", 50).set("sense", 3);
    assert_eq!(play::<Explorer, Mummies>(&trial).scores[0], 1.0);
    assert_eq!(play::<Runner, Mummies>(&trial).scores[0], 0.0);
}

#[test]
fn the_explorer_takes_the_long_way_round_a_mummy() {
    let map = "
        ####################
        #H.......M........E#
        #.################.#
        #..................#
        ####################";
    let trial = Trial::new().set("layout", map).set("damage", 50);
    assert_eq!(play::<Explorer, Zombies>(&trial).scores[0], 1.0);
    assert_eq!(play::<Runner, Zombies>(&trial).scores[0], 0.0);
}

#[test]
fn a_ghoul_goes_round_a_wall_to_get_ahead_of_a_hero_that_it_never_saw() {
    let map = "
        ######################
        #H..................E#
        ################.#####
        ##########M......#####
        ######################";
    let trial = Trial::new().set("layout", map).set("damage", 50);
    assert_eq!(play::<Runner, Ghouls>(&trial).scores[0], 0.0);
    assert_eq!(play::<Runner, Zombies>(&trial).scores[0], 1.0);
}
