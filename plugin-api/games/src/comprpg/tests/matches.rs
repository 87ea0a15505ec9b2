//! Draws, seats, forfeits and what a seat is told.

use std::collections::BTreeSet;

use super::*;
use crate::comprpg::protocol::{Action, Observation, Phase};
use crate::comprpg::{CompRpg, save};
use crate::{Event, Events, Game, Move, Random, Seed, Table, Values, wire};

fn start(seed: u128, key: &str, value: &str) -> Result<CompRpg, String> {
    let mut settings = Values::defaults(&CompRpg::info().settings);
    settings.set(key, value);
    CompRpg::start(&Table::new(&settings, 2, 0), Seed(seed).for_rules())
}

/// Plays a turn, and returns its warnings.
fn step(game: &mut CompRpg, mut answer: impl FnMut(usize, Observation) -> Action) -> Vec<String> {
    let answers =
        [0, 1].map(|it| game.must_act(it).then(|| wire::encode(&answer(it, game.seen_by(it)))));
    let mut events = Events::default();
    game.step(
        &answers.each_ref().map(|it| it.as_deref().map_or(Move::Absent, Move::Answer)),
        &mut events,
    );
    let warnings = events.drain().filter_map(|event| match event {
        Event::Warning { message, .. } => Some(message),
        Event::Mark { .. } => None,
    });
    warnings.collect()
}

#[test]
fn a_draw_is_five_distinct_characters_with_money_and_electricity_in_range() {
    let mut dice = Seed(1).for_rules();
    let sides: Vec<_> = (0..400).flat_map(|_| Battle::draw(&mut dice).sides).collect();
    for side in &sides {
        assert_eq!(side.team.iter().map(|it| it.character).collect::<BTreeSet<_>>().len(), 5);
    }
    assert_eq!(sides.iter().map(|it| it.money).collect::<BTreeSet<_>>(), (20..=60).collect());
    assert_eq!(sides.iter().map(|it| it.electricity).collect::<BTreeSet<_>>(), (40..=50).collect());
}

#[test]
fn each_draw_is_played_twice_with_the_seats_swapped() {
    let (mut game, mut random) = (start(5, "games", "3").unwrap(), Seed(0).for_rules());
    let mut setups = Vec::new();
    while !game.is_over() {
        step(&mut game, |_, seen| {
            setups.extend((seen.phase == Phase::Setup).then(|| (seen.player, seen.me.clone())));
            seen.random_action(&mut random)
        });
    }
    assert_eq!(setups.iter().map(|it| it.0).collect::<Vec<_>>(), [0, 1, 1, 0, 0, 1]);
    assert_eq!((&setups[0], &setups[1]), (&setups[3], &setups[2]));
    assert_ne!(setups[0], setups[4]);
    assert_eq!(game.score(0) + game.score(1), 3.0);
}

#[test]
fn an_invalid_list_passes_and_the_third_forfeits() {
    let mut game = start(0, "load", &save::write(&battle())).unwrap();
    let mut warnings = Vec::new();
    while !game.is_over() {
        let list = |seat| if seat == 0 { orders(&[INJECT, INJECT]) } else { Vec::new() };
        warnings.extend(step(&mut game, |seat, _| Action::Turn(list(seat))));
    }
    let why = "action 2: Network Ninja has already acted";
    let results = ["counts as a pass", "counts as a pass", "forfeits the game"];
    assert_eq!(warnings, results.map(|it| format!("gave an invalid list, which {it}: {why}")));
    assert_eq!(game.battle().sides[1], battle().sides[1]);
    assert_eq!([game.score(0), game.score(1)], [0.0, 1.0]);

    let error = start(0, "load", &save::write(game.battle())).unwrap_err();
    assert_eq!(error, "the saved game is already over. Player 1 wins by forfeit.");
}

#[test]
fn a_drawn_game_counts_half_and_a_failed_seat_concedes_the_rest() {
    let (mut game, mut random) = (start(0, "games", "4").unwrap(), Seed(0).for_rules());
    step(&mut game, |_, seen| seen.random_action(&mut random));
    for _ in 0..200 {
        step(&mut game, |_, _| Action::Turn(Vec::new()));
    }
    assert_eq!([game.score(0), game.score(1)], [0.5, 0.5]);
    game.retire(0);
    assert_eq!((game.is_over(), game.score(0), game.score(1)), (true, 0.5, 3.5));
}

/// Changes everything about a side that the other player must not learn.
fn disguise(side: &mut Side, history: &str, random: &mut Random) {
    side.items.push(*random.pick(Item::ALL).unwrap());
    side.electricity += 1 + random.below(9) as u32;
    side.starting_electricity += 1;
    side.money += 1;
    for place in 0..side.team.len() {
        let character = side.team[place].character;
        if !side.active.contains(&character) && !history.contains(&format!("{character:?}")) {
            let unused = Character::ALL.iter().find(|&&it| side.fighter(it).is_none());
            side.team[place] = Fighter::new(*unused.unwrap());
        } else if !side.team[place].is_defeated() {
            side.team[place].health += 1;
        }
    }
}

#[test]
fn no_observation_holds_the_opponents_bench_items_or_electricity() {
    let bytes = |battle: &Battle, seat| {
        let (game, mut out) = (start(0, "load", &save::write(battle)).unwrap(), Vec::new());
        game.observe(seat, &mut out);
        out
    };
    for seed in 0..6 {
        let (mut game, mut random) = (start(seed, "games", "1").unwrap(), Seed(seed).for_rules());
        while !game.is_over() {
            let battle = game.battle();
            for seat in 0..2 {
                let mut twin = battle.clone();
                disguise(&mut twin.sides[1 - seat], &format!("{:?}", battle.history), &mut random);
                assert_eq!(bytes(battle, seat), bytes(&twin, seat), "seed {seed}");
                assert_ne!(bytes(battle, 1 - seat), bytes(&twin, 1 - seat), "seed {seed}");
            }
            step(&mut game, |_, seen| seen.random_action(&mut random));
        }
        // The closing notice is an observation like any other.
        let mut notice = Vec::new();
        game.notice(0, &mut notice);
        assert_eq!(notice, wire::encode(&game.battle().seen_by(0, 1)));
    }
}

#[test]
fn agents_are_not_told_the_saved_game() {
    let info = CompRpg::info();
    let told = info.told_to_agents(&Values::defaults(&info.settings));
    assert_eq!(told, [("games".to_owned(), "2".to_owned())]);
}
