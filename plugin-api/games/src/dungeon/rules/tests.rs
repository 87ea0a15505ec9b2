use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::dungeon::protocol::{ROUNDS, State};
use crate::{Event, Seed, Values};

const fn stats(health: i32, strength: i32, intelligence: i32, base: i32) -> Stats {
    Stats { health, strength, intelligence, base }
}

fn start(seats: usize, games: u32, seed: u128) -> Dungeon {
    let mut settings = Values::default();
    settings.set("games", games);
    Dungeon::start(&Table::new(&settings, seats, 0), Seed(seed).for_rules()).unwrap()
}

/// A game in which the seats act in order, with these stats.
fn staged(players: &[Stats], seed: u128) -> Dungeon {
    let mut game = start(players.len(), 1, seed);
    game.bout.players = players.to_vec();
    game.bout.waiting = (0..players.len() as Id).rev().collect();
    game
}

fn answer(game: &mut Dungeon, bytes: &[u8]) -> Vec<Event> {
    let asked = |seat| if game.must_act(seat) { Move::Answer(bytes) } else { Move::Absent };
    let moves: Vec<Move> = (0..game.failed.len()).map(asked).collect();
    let mut events = Events::default();
    game.step(&moves, &mut events);
    events.drain().collect()
}

fn act(game: &mut Dungeon, action: Action) -> PlayedTurn {
    answer(game, &wire::encode(&action));
    game.last.unwrap()
}

/// The game after seat 0's attack, on the first seed that gives these rolls.
fn battle(players: &[Stats], target: Id, attack: i32, defence: i32) -> Dungeon {
    let found = (0..20_000).find_map(|seed| {
        let mut game = staged(players, seed);
        let (_, rolls) = act(&mut game, Action::Attack(target)).deed?;
        (rolls == Rolls::Battle { attack, defence }).then_some(game)
    });
    found.expect("the dice can give these rolls")
}

fn scores(game: &Dungeon) -> Vec<f64> {
    (0..game.failed.len()).map(|seat| game.score(seat)).collect()
}

/// The scores when the last round ends with these stats, and these rounds of falling.
fn final_scores(players: &[(Stats, Option<u32>)]) -> Vec<f64> {
    let mut game = start(players.len(), 1, 0);
    (game.bout.players, game.bout.fell) = players.iter().copied().unzip();
    game.bout.round = ROUNDS;
    game.bout.waiting.clear();
    game.move_on();
    assert!(game.is_over());
    scores(&game)
}

#[test]
fn the_loser_of_a_battle_loses_half_the_difference_rounded_up() {
    for (high, low, damage) in [(5, 4, 1), (6, 4, 1), (7, 4, 2), (12, 1, 6)] {
        let won = battle(&[Stats::START; 2], 1, high, low);
        assert_eq!(won.bout.players, [stats(20, 3, 0, 0), stats(20 - damage, 2, 0, 0)]);
        let lost = battle(&[Stats::START; 2], 1, low, high);
        assert_eq!(lost.bout.players, [stats(20 - damage, 2, 1, 0), Stats::START]);
    }
}

#[test]
fn a_draw_changes_nothing() {
    for target in [0, 1] {
        assert_eq!(battle(&[Stats::START; 2], target, 7, 7).bout.players, [Stats::START; 2]);
    }
}

#[test]
fn rolls_grow_with_strength_and_intelligence_and_only_a_defender_adds_its_base() {
    let players = [stats(20, 4, 5, 3), stats(20, 2, 9, 2)];
    for (target, defences) in [(1, 6..=17), (0, 2..=15)] {
        let (mut attacks, mut seen_defences) = (BTreeSet::new(), BTreeSet::new());
        for seed in 0..300 {
            let turn = act(&mut staged(&players, seed), Action::Attack(target));
            let Some((_, Rolls::Battle { attack, defence })) = turn.deed else { panic!() };
            attacks.insert(attack);
            seen_defences.insert(defence);
        }
        assert_eq!((attacks, seen_defences), ((2..=15).collect(), defences.collect()));
    }
}

#[test]
fn a_self_attack_hurts_and_teaches_whichever_roll_is_higher() {
    for (first, second) in [(9, 4), (4, 9)] {
        let game = battle(&[Stats::START; 2], 0, first, second);
        assert_eq!(game.bout.players, [stats(17, 2, 1, 0), Stats::START]);
    }
}

#[test]
fn a_self_attack_can_be_fatal() {
    let game = battle(&[stats(2, 2, 0, 0), Stats::START], 0, 9, 4);
    assert!(game.is_over());
    assert_eq!(scores(&game), [0.0, 1.0]);
    assert!(game.narrate().ends_with("rolls 9 to 4 and takes 3 damage. Seat 1 is out."));
}

#[test]
fn a_passed_check_gains_up_to_each_limit() {
    // At intelligence 10 every check passes.
    for (before, action, after) in [
        (stats(10, 2, 10, 1), Action::Rest, stats(11, 2, 10, 1)),
        (stats(10, 2, 10, 2), Action::Rest, stats(12, 2, 10, 2)),
        (stats(19, 2, 10, 3), Action::Rest, stats(20, 2, 10, 3)),
        (stats(10, 2, 10, 0), Action::Train, stats(10, 3, 10, 0)),
        (stats(10, 2, 10, 2), Action::Build, stats(10, 2, 10, 3)),
        (stats(10, 2, 10, 3), Action::Build, stats(10, 2, 10, 3)),
    ] {
        let mut game = staged(&[before, Stats::START], 0);
        act(&mut game, action);
        assert_eq!(game.bout.players[0], after);
    }
    let game = battle(&[stats(20, 2, 10, 0), Stats::START], 1, 4, 6);
    assert_eq!(game.bout.players[0], stats(19, 2, 10, 0));
}

#[test]
fn the_last_survivor_wins_at_once() {
    let game = battle(&[stats(1, 2, 0, 0), stats(1, 9, 9, 3)], 1, 12, 8);
    assert!(game.is_over() && !game.must_act(0));
    assert_eq!(scores(&game), [1.0, 0.0]);
}

#[test]
fn a_player_who_falls_misses_its_turn_and_cannot_be_attacked() {
    let mut game = battle(&[Stats::START, stats(1, 2, 0, 0), Stats::START], 1, 9, 4);
    assert!(game.must_act(2));
    let before = game.bout.players.clone();
    let message = "attacked id 1, who is out, and lost the turn".to_owned();
    let events = answer(&mut game, &wire::encode(&Action::Attack(1)));
    assert_eq!(events, [Event::Warning { seat: 2, message }]);
    assert_eq!((game.bout.round, &game.bout.players), (2, &before));
}

#[test]
fn a_game_lasts_fifty_rounds_each_in_a_fresh_order() {
    let mut game = start(3, 1, 5);
    let mut rounds: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    while !game.is_over() {
        let turn = act(&mut game, Action::Rest);
        rounds.entry(turn.round).or_default().push(turn.seat);
    }
    assert!(rounds.keys().copied().eq(1..=50));
    assert!(rounds.values().all(|order| order.len() == 3 && BTreeSet::from_iter(order).len() == 3));
    assert_eq!(BTreeSet::from_iter(rounds.values()).len(), 6);
}

#[test]
fn survivors_rank_by_health_and_then_the_fallen_by_how_late_they_fell() {
    let scores = final_scores(&[
        (stats(0, 30, 10, 3), Some(7)),
        (stats(1, 9, 9, 3), None),
        (stats(0, 2, 0, 0), Some(50)),
        (stats(2, 2, 0, 0), None),
        (stats(0, 9, 0, 0), Some(8)),
    ]);
    assert_eq!(scores, [0.0, 0.75, 0.5, 1.0, 0.25]);
}

#[test]
fn ties_go_to_strength_plus_twice_intelligence_plus_base() {
    for (health, fell) in [(9, None), (0, Some(12))] {
        let against_plain = |strength, intelligence, base| {
            let plain = stats(health, 4, 0, 0);
            final_scores(&[(stats(health, strength, intelligence, base), fell), (plain, fell)])
        };
        for (strength, intelligence, base) in [(5, 0, 0), (3, 1, 0), (2, 0, 3)] {
            assert_eq!(against_plain(strength, intelligence, base), [1.0, 0.0]);
        }
        for (strength, intelligence, base) in [(4, 0, 0), (2, 1, 0), (2, 0, 2)] {
            assert_eq!(against_plain(strength, intelligence, base), [0.0, 0.0]);
        }
    }
}

#[test]
fn the_exact_chances_agree_with_the_referees_dice() {
    const TRIALS: usize = 20_000;
    let players = [stats(20, 7, 4, 2), stats(3, 2, 0, 0), stats(9, 15, 10, 3)];
    let mut staged = staged(&players, 0);
    let state = staged.bout.seen_by(0);
    let mut dice = Seed(9).for_rules();
    for action in state.actions() {
        let mut counts: BTreeMap<Outcome, usize> = BTreeMap::new();
        for _ in 0..TRIALS {
            staged.dice = dice.split();
            let mut game = staged.clone();
            let outcome = act(&mut game, action).deed.unwrap().0.outcome;
            *counts.entry(outcome).or_default() += 1;
            let mut planned = state.clone();
            planned.apply(action, outcome);
            assert_eq!(planned.players, game.bout.players);
        }
        let exact = state.outcomes(action);
        assert_eq!(exact.len(), counts.len(), "{action:?}");
        assert!((exact.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-12);
        for (outcome, chance) in exact {
            let error = (chance * (1.0 - chance) / TRIALS as f64).sqrt();
            let rate = counts[&outcome] as f64 / TRIALS as f64;
            assert!((rate - chance).abs() < 4.0 * error, "{action:?} {outcome:?}: {rate}");
        }
    }
}

#[test]
fn the_opening_chances_are_those_worked_out_on_paper() {
    let state = State::new(0, 2);
    assert_eq!(state.outcomes(Action::Train), [(Outcome::Passed, 0.5), (Outcome::Failed, 0.5)]);
    let chances = BTreeMap::from_iter(state.outcomes(Action::Attack(1)));
    for (outcome, pairs) in
        [(Outcome::Draw, 12.0), (Outcome::Won(1), 21.0), (Outcome::Lost(6), 1.0)]
    {
        assert!((chances[&outcome] * 144.0 - pairs).abs() < 1e-9, "{outcome:?}");
    }
    assert_eq!(state.outcomes(Action::Attack(2)), []);
}

#[test]
fn a_seat_that_fails_is_out_of_every_later_game_and_costs_nobody_a_turn() {
    let mut game = start(3, 2, 1);
    let failing = game.bout.next_to_act().unwrap();
    game.retire(failing);
    let next = game.bout.next_to_act();
    game.step(&[Move::Absent; 3], &mut Events::default());
    assert_eq!(game.bout.next_to_act(), next);
    while !game.is_over() {
        assert_ne!(act(&mut game, Action::Rest).seat, failing);
    }
    let expected = (0..3).map(|seat| if seat == failing { 0.0 } else { 0.5 });
    assert_eq!(scores(&game), expected.collect::<Vec<_>>());
}

#[test]
fn nobody_scores_if_nobody_loads() {
    let mut game = start(2, 3, 1);
    game.retire(0);
    game.retire(1);
    assert_eq!(scores(&game), [0.0, 0.0]);
}

#[test]
fn a_seat_is_told_what_happened_since_its_last_turn() {
    let mut game = staged(&[Stats::START; 3], 0);
    let deeds = [Action::Train, Action::Attack(0), Action::Build]
        .map(|action| act(&mut game, action).deed.unwrap().0);
    let mut seen = Vec::new();
    game.observe(1, &mut seen);
    assert_eq!(wire::decode::<Observation>(&seen).unwrap().recent, deeds[1..]);
}
