use std::collections::BTreeSet;

use super::*;
use crate::{Event, Seed, Values};

const GIVE: Move = Move::Answer(&[0]);
const TAKE: Move = Move::Answer(&[1]);

fn start(changes: &[(&str, &str)]) -> Result<Dilemma, String> {
    let mut settings = Values::defaults(&Dilemma::info().settings);
    for (key, value) in changes {
        settings.set(key, value);
    }
    Dilemma::start(&Table::new(&settings, 2, 0), Seed(1).for_rules())
}

fn play_out(game: &mut Dilemma, moves: [Move; 2]) -> Vec<PlayedRound> {
    let mut rounds = Vec::new();
    while !game.is_over() {
        game.step(&moves, &mut Events::default());
        rounds.push(*game.last_round().unwrap());
    }
    rounds
}

#[test]
fn games_take_every_length_within_the_spread() {
    let rounds = play_out(&mut start(&[("games", "300")]).unwrap(), [GIVE, GIVE]);
    let lengths: Vec<u32> = rounds.iter().filter(|r| r.ends_game).map(|r| r.round).collect();
    assert_eq!(lengths.len(), 300);
    assert_eq!(BTreeSet::from_iter(lengths), (12..=18).collect());
}

#[test]
fn the_end_chance_shortens_games_geometrically() {
    let mut game = start(&[("games", "4000"), ("rounds", "400"), ("end-chance", "0.25")]).unwrap();
    let mean = play_out(&mut game, [GIVE, GIVE]).len() as f64 / 4000.0;
    assert!((mean - 4.0).abs() < 0.2, "{mean}");
}

#[test]
fn noise_flips_each_seat_at_its_rate_and_both_see_the_flip() {
    let mut game = start(&[("games", "1000"), ("noise", "0.2")]).unwrap();
    let rounds = play_out(&mut game, [GIVE, GIVE]);
    let rate = |plays| {
        rounds.iter().filter(|round| round.plays == plays).count() as f64 / rounds.len() as f64
    };
    assert!((rate([Play::Take, Play::Give]) - 0.16).abs() < 0.015);
    assert!((rate([Play::Give, Play::Take]) - 0.16).abs() < 0.015);
    assert!((rate([Play::Take, Play::Take]) - 0.04).abs() < 0.01);

    let mut game = start(&[("noise", "1")]).unwrap();
    game.step(&[GIVE, TAKE], &mut Events::default());
    let mut seen = Vec::new();
    game.observe(0, &mut seen);
    let last = Some(Round { mine: Play::Take, theirs: Play::Give });
    assert_eq!(wire::decode(&seen), Some(Observation { game: 1, round: 2, last }));
}

#[test]
fn a_game_ends_with_a_notice_and_the_next_starts_blank() {
    let mut game = start(&[("rounds", "1"), ("spread", "0")]).unwrap();
    game.step(&[GIVE, TAKE], &mut Events::default());
    let (mut notice, mut next) = (Vec::new(), Vec::new());
    game.notice(1, &mut notice);
    game.observe(1, &mut next);
    let last = Some(Round { mine: Play::Take, theirs: Play::Give });
    assert_eq!(wire::decode(&notice), Some(Observation { game: 1, round: 2, last }));
    assert_eq!(wire::decode(&next), Some(Observation { game: 2, round: 1, last: None }));
}

#[test]
fn custom_payoffs_set_the_mean_score() {
    let mut game = start(&[("payoffs", "3,0.5,5,1")]).unwrap();
    play_out(&mut game, [GIVE, TAKE]);
    assert_eq!([game.score(0), game.score(1)], [0.5, 5.0]);
}

#[test]
fn an_answer_that_is_no_play_gives_and_warns() {
    let (mut game, mut events) = (start(&[]).unwrap(), Events::default());
    game.step(&[Move::Answer(&[9]), TAKE], &mut events);
    assert_eq!(game.totals(), [0.0, 3.0]);
    assert!(matches!(events.drain().collect::<Vec<_>>()[..], [Event::Warning { seat: 0, .. }]));
}

#[test]
fn a_failed_seat_gives_and_scores_nothing() {
    let mut game = start(&[]).unwrap();
    game.retire(0);
    play_out(&mut game, [Move::Absent, GIVE]);
    assert_eq!([game.score(0), game.score(1)], [0.0, 2.0]);
}

#[test]
fn settings_that_do_not_fit_together_are_refused() {
    assert!(start(&[("rounds", "3")]).unwrap_err().contains("`spread` (3) must be less"));
    assert!(start(&[("games", "100000"), ("rounds", "99")]).unwrap_err().contains("limit"));
}
