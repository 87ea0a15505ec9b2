//! What the recorded traces do not cover: basic tanks, several rounds, failures and random starts.

use super::protocol::{Commands, Event, Observation, Point, Settings};
use super::*;
use crate::{Events, Game, Move, Seed, Table, Values, wire};

fn game(seats: usize, changes: &[(&str, u32)]) -> Result<Tanks, String> {
    game_from("random", seats, changes)
}

fn game_from(starts: &str, seats: usize, changes: &[(&str, u32)]) -> Result<Tanks, String> {
    let mut settings = Values::defaults(&Tanks::info().settings);
    settings.set(STARTS_SETTING, starts);
    changes.iter().for_each(|(key, value)| settings.set(key, value));
    let house_seats = settings.get("sentries");
    Tanks::start(&Table::new(&settings, seats, house_seats), Seed(1).for_rules())
}

/// Plays a turn in which only the first seat does anything, and returns the warnings.
fn play(game: &mut Tanks, commands: Commands) -> Vec<String> {
    let (first, idle) = (wire::encode(&commands), wire::encode(&Commands::default()));
    let mut moves = vec![Move::Answer(&idle); game.shown().tanks.len()];
    moves[0] = Move::Answer(&first);
    let mut events = Events::default();
    game.step(&moves, &mut events);
    let warnings = events.drain().filter_map(|event| match event {
        crate::Event::Warning { message, .. } => Some(message),
        crate::Event::Mark { .. } => None,
    });
    warnings.collect()
}

fn energy_after_a_wall(first: Commands) -> f64 {
    let mut game = game(2, &[]).unwrap();
    play(&mut game, first);
    while !matches!(game.shown().tanks[0].events[..], [Event::HitWall { .. }, ..]) {
        play(&mut game, Commands { basic: true, ..Commands::default() });
    }
    game.shown().tanks[0].energy
}

#[test]
fn only_a_tank_that_keeps_to_single_calls_is_spared_wall_damage() {
    let drive = Commands { ahead: Some(f64::INFINITY), basic: true, ..Commands::default() };
    assert_eq!(energy_after_a_wall(drive), 100.0);
    assert_eq!(energy_after_a_wall(Commands { basic: false, ..drive }), 97.0);
    assert_eq!(energy_after_a_wall(Commands { turn_gun_right: Some(5.0), ..drive }), 97.0);
}

#[test]
fn aim_assist_needs_a_basic_tank_a_fresh_scan_and_an_aligned_radar() {
    let heading_of_shot = |basic, scan, turn_radar_right| {
        let start = |x, y| Start { at: Point::new(x, y), heading: 0.0, sentry: false };
        let settings = Settings { cooling: 3.0, ..Settings::default() };
        let mut battle = Battle::new(settings, &[start(100.0, 100.0), start(110.0, 400.0)]);
        let (idle, dice) = (Commands::default(), &mut Seed(0).for_rules());
        battle.step(&[Some(Commands { scan, turn_radar_right, ..idle }), Some(idle)], dice);
        let shot = Commands { fire: Some(1.0), basic, assist: Some(1), ..idle };
        battle.step(&[Some(shot), Some(idle)], dice);
        battle.shots[0].report().heading
    };
    assert!((heading_of_shot(true, true, None) - 1.909_152).abs() < 1e-6);
    assert_eq!(heading_of_shot(false, true, None), 0.0);
    assert_eq!(heading_of_shot(true, false, None), 0.0);
    assert_eq!(heading_of_shot(true, true, Some(1.0)), 0.0);
}

#[test]
fn a_nan_is_ignored_with_a_warning_and_the_other_commands_count() {
    let mut game = game(2, &[]).unwrap();
    let commands =
        Commands { ahead: Some(50.0), turn_right: Some(f64::NAN), ..Commands::default() };
    let warnings = play(&mut game, commands);
    assert_eq!(warnings, ["gave `turn_right` a NaN, so that command was ignored"]);
    let status = game.shown().tanks[0].status();
    assert_eq!((status.velocity, status.turn_remaining), (1.0, 0.0));
}

#[test]
fn a_late_tank_carries_on_and_is_told() {
    let mut game = game(2, &[]).unwrap();
    play(&mut game, Commands { ahead: Some(50.0), ..Commands::default() });
    game.step(&[Move::Late, Move::Late], &mut Events::default());
    let seen = game.shown().observation(0);
    assert_eq!((seen.me.velocity, seen.events[0]), (2.0, Event::SkippedTurn));
}

#[test]
fn a_failed_seat_is_destroyed_in_every_round_and_the_winner_is_told() {
    let mut game = game(2, &[("rounds", 3)]).unwrap();
    game.retire(1);
    for round in 1..=3 {
        assert!(!game.is_over() && !game.must_act(1));
        play(&mut game, Commands::default());
        let mut notice = Vec::new();
        game.notice(0, &mut notice);
        let seen: Observation = wire::decode(&notice).unwrap();
        assert_eq!(seen.round, round);
        assert_eq!(seen.events, [Event::RoundEnded, Event::Win, Event::RobotDeath { other: 1 }]);
    }
    assert!(game.is_over());
    assert_eq!([game.score(0), game.score(1)], [180.0, 0.0]);
}

#[test]
fn the_turn_limit_ends_a_round_with_no_winner() {
    let mut game = game(2, &[("rounds", 1), ("turn-limit", 5)]).unwrap();
    for _ in 0..5 {
        assert!(!game.is_over());
        play(&mut game, Commands::default());
    }
    assert!(game.is_over());
    assert_eq!((game.shown().winner(), game.score(0)), (None, 0.0));
}

#[test]
fn tanks_start_apart_and_only_sentries_start_in_the_border() {
    let settings = Settings { sentries: 8, ..Settings::default() };
    for seed in 0..20 {
        let sentries: Vec<bool> = (0..24).map(|seat| seat >= 16).collect();
        let starts = placement::draw(
            &settings,
            &ChosenStarts::default(),
            &sentries,
            &mut Seed(seed).for_rules(),
        );
        for (seat, start) in starts.iter().enumerate() {
            assert_eq!(start.sentry, seat >= 16);
            assert!(settings.is_inside(start.at, if start.sentry { 18.0 } else { 136.0 }));
            assert_eq!(settings.is_inside(start.at, 82.0), !start.sentry);
            assert!(!starts[..seat].iter().any(|it| geometry::boxes_overlap(it.at, start.at)));
        }
    }
}

#[test]
fn a_border_that_fills_the_field_is_refused_only_with_sentries() {
    assert!(game(2, &[("border", 290)]).is_ok());
    let refusal = game(3, &[("border", 290), ("sentries", 1)]).unwrap_err();
    assert!(refusal.contains("`border` of 290"), "{refusal}");
}

#[test]
fn an_explosion_ends_with_its_round() {
    let mut game = game(2, &[("rounds", 2)]).unwrap();
    game.step(&[Move::Absent, Move::Absent], &mut Events::default());
    game.retire(1);
    play(&mut game, Commands::default());
    assert_eq!((game.shown().round, game.shown().blasts.len()), (1, 1));
    play(&mut game, Commands::default());
    let ages: Vec<_> = game.shown().blasts.iter().map(|blast| blast.age).collect();
    assert_eq!((game.shown().round, ages), (2, vec![0]), "only the failed tank's new one");
}

#[test]
fn chosen_starts_hold_in_every_round_and_random_tanks_keep_clear_of_them() {
    let changes = [("rounds", 200), ("turn-limit", 1), ("width", 400), ("height", 400)];
    let mut game = game_from("random/200,200,90/ 18, 382/60,60", 3, &changes).unwrap();
    while !game.is_over() {
        play(&mut game, Commands::default());
        let [random, second, third] = [0, 1, 2].map(|seat| game.shown().tanks[seat].status());
        assert_eq!((second.at, second.heading), (Point::new(200.0, 200.0), 90.0));
        assert_eq!(third.at, Point::new(18.0, 382.0));
        assert!(!geometry::boxes_overlap(random.at, second.at));
    }
}

#[test]
fn a_bad_start_is_refused_with_its_seat() {
    for (starts, words) in [
        ("100,100/17,100", "seat 2 at 17,100, off the field: x must be from 18 to 782"),
        ("100,583", "seat 1 at 100,583, off the field"),
        ("100,100/random/135,70", "seat 3 at 135,70, on top of seat 1"),
        ("100,100,360", "seat 1 a heading of 360"),
        ("random/100", "seat 2 `100`; write X,Y"),
        ("100,NaN", "seat 1 `100,NaN`"),
        ("1,2,3,4", "seat 1 `1,2,3,4`"),
        (&"random/".repeat(161), "more than 160 places"),
    ] {
        let refusal = game_from(starts, 3, &[]).unwrap_err();
        assert!(refusal.starts_with("`starts`") && refusal.contains(words), "{refusal}");
    }
}

#[test]
fn the_card_counts_shots_hits_and_walls() {
    let mut game = game_from("100,100,0/100,300,0", 2, &[("cooling", 3)]).unwrap();
    let idle = Commands::default();
    let shot = Commands { fire: Some(2.0), ..idle };
    let turn_away = Commands { turn_gun_right: Some(20.0), ..shot };
    for commands in [idle, turn_away, shot, Commands { ahead: Some(-500.0), ..idle }] {
        play(&mut game, commands);
    }
    for _ in 0..60 {
        play(&mut game, idle);
    }
    let rate = |seat, key| game.figures(seat).rates.iter().find(|rate| rate.key == key)?.value;
    let own = ["shots", "hit_rate", "energy_fired", "wall_hits", "wall_damage"];
    assert_eq!(own.map(|key| rate(0, key)), [2.0, 0.5, 4.0, 1.0, 3.0].map(Some));
    assert_eq!([rate(1, "damage_taken"), rate(1, "hit_rate")], [Some(10.0), None]);
}
