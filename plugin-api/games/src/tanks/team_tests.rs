//! Teams, and all else that came with version 2 of the messages.

use super::protocol::team::{
    Colors, LONGEST_MESSAGE, MOST_MESSAGES, Message, Received, TeamCommands, TeamObservation,
};
use super::protocol::{Commands, Event, Observation};
use super::*;
use crate::{Events, Game, Move, Occupant, Seed, Table, Values, wire};

/// Each tank is a word: its team's letter, or `-` for none, and then any of `d` for a droid, `s` for
/// a sentry and `1` for an agent of version 1. The guns are cool after one turn.
fn game(tanks: &str, starts: &str, changes: &[(&str, &str)]) -> Tanks {
    let mut settings = Values::defaults(&Tanks::info().settings);
    for (key, value) in
        [("starts", starts), ("cooling", "3"), ("rounds", "1")].iter().chain(changes)
    {
        settings.set(key, value);
    }
    let words: Vec<&str> = tanks.split(' ').collect();
    let params_of = |word: &&str| {
        let mut params = Values::default();
        for (letter, kind) in [('d', "droid"), ('s', "sentry")] {
            if word.contains(letter) {
                params.set("tank", kind);
            }
        }
        params
    };
    let params: Vec<Values> = words.iter().map(params_of).collect();
    let occupants = words.iter().zip(&params).map(|(word, params)| Occupant {
        name: word,
        protocol: Some(if word.contains('1') { 1 } else { 2 }),
        params: Some(params),
        team: words.iter().position(|other| other[..1] == word[..1] && !word.starts_with('-')),
    });
    let occupants: Vec<Occupant> = occupants.collect();
    let table = Table { occupants: &occupants, ..Table::new(&settings, words.len(), 0) };
    Tanks::start(&table, Seed(1).for_rules()).unwrap()
}

/// Plays a turn in which the other seats give no command.
fn play(game: &mut Tanks, answers: &[(usize, TeamCommands)]) -> Events {
    let mut bytes = vec![wire::encode(&TeamCommands::default()); game.shown().tanks.len()];
    for (seat, commands) in answers {
        bytes[*seat] = wire::encode(commands);
    }
    let moves: Vec<Move> = bytes.iter().map(|answer| Move::Answer(answer)).collect();
    let mut events = Events::default();
    game.step(&moves, &mut events);
    events
}

fn warnings(mut events: Events) -> Vec<String> {
    let warnings = events.drain().filter_map(|event| match event {
        crate::Event::Warning { message, .. } => Some(message),
        crate::Event::Mark { .. } => None,
    });
    warnings.collect()
}

fn seen<T: serde::de::DeserializeOwned>(game: &Tanks, seat: usize) -> T {
    let mut bytes = Vec::new();
    game.observe(seat, &mut bytes);
    wire::decode(&bytes).unwrap()
}

fn notice(game: &Tanks, seat: usize) -> Option<TeamObservation> {
    let mut bytes = Vec::new();
    game.notice(seat, &mut bytes);
    wire::decode(&bytes)
}

fn energies(game: &Tanks) -> Vec<f64> {
    game.shown().tanks.iter().map(|tank| tank.energy).collect()
}

fn sending(messages: impl Into<Vec<Message>>) -> TeamCommands {
    TeamCommands { messages: messages.into(), ..TeamCommands::default() }
}

/// Fires a bullet of 16 damage, and waits until it has hit.
fn shoot(game: &mut Tanks, seat: usize) {
    play(game, &[]);
    play(game, &[(seat, Commands { fire: Some(3.0), ..Commands::default() }.into())]);
    while !game.shown().shots.is_empty() {
        play(game, &[]);
    }
}

const IN_A_ROW: &str = "100,100,0/100,200,0/100,300,180/100,400,180";

#[test]
fn leaders_droids_and_sentries_have_their_energy_in_every_round() {
    let mut game = game("Ad Ad As B -d -s -d1", "random", &[("rounds", "2"), ("turn-limit", "1")]);
    for round in [1, 2] {
        play(&mut game, &[]);
        assert_eq!(game.shown().round, round);
        assert_eq!(energies(&game), [220.0, 120.0, 100.0, 200.0, 120.0, 500.0, 100.0]);
    }
}

#[test]
fn a_droid_scans_nothing_and_an_agent_of_version_1_is_shown_no_teammate() {
    let mut game = game("A1 A Ad -", "100,100,0/100,200,180/100,300,0/100,400,0", &[]);
    let scan = TeamCommands::from(Commands { scan: true, ..Commands::default() });
    play(&mut game, &[0, 1, 2].map(|seat| (seat, scan.clone())));
    let view = |tank: Observation| (tank.others, tank.scans().map(|scan| scan.other).collect());
    assert_eq!(view(seen(&game, 0)), (1, vec![3]));
    assert_eq!(view(seen::<TeamObservation>(&game, 1).tank), (3, vec![0]));
    assert_eq!(view(seen::<TeamObservation>(&game, 2).tank), (3, vec![]));
}

#[test]
fn shooting_or_ramming_a_teammate_hurts_it_and_scores_nothing() {
    let mut game = game("A A B B", IN_A_ROW, &[]);
    shoot(&mut game, 0);
    assert_eq!(energies(&game), [206.0, 84.0, 200.0, 100.0]);
    play(&mut game, &[(0, Commands { ahead: Some(100.0), ..Commands::default() }.into())]);
    for _ in 0..20 {
        play(&mut game, &[]);
    }
    assert_eq!((energies(&game)[1], game.score(0)), (83.4, 0.0));
}

#[test]
fn a_kill_earns_a_share_of_the_whole_teams_damage() {
    let mut game = game("A A - -", "100,100,0/100,300,180/100,200/500,500", &[]);
    for _ in 0..6 {
        shoot(&mut game, 0);
    }
    shoot(&mut game, 1);
    let [first, second] = [0, 1].map(|seat| game.shown().scores[seat]);
    assert_eq!((first.bullet_damage, first.bullet_kill_bonus), (96.0, 0.0));
    assert_eq!((second.bullet_damage, second.bullet_kill_bonus), (4.0, 20.0));
}

#[test]
fn a_leaders_death_costs_its_team_which_can_still_win() {
    let mut game = game("A A A B B", "random", &[]);
    game.retire(0);
    play(&mut game, &[]);
    assert_eq!(energies(&game), [0.0, 70.0, 70.0, 200.0, 100.0]);
    game.retire(3);
    game.retire(4);
    play(&mut game, &[]);
    assert!(game.is_over());
    assert_eq!(game.shown().winner(), Some(0));

    let results = [0, 1, 2, 3, 4].map(|seat| notice(&game, seat).unwrap().results.unwrap());
    // 50 for each enemy that it outlived, and 10 for each enemy if it is left at the end.
    assert_eq!(results.map(|tank| tank.score), [0.0, 120.0, 120.0, 50.0, 50.0]);
    assert_eq!(results.map(|tank| tank.rank), [5, 1, 1, 3, 3]);
    let places = results.map(|tank| (tank.firsts, tank.seconds));
    assert_eq!(places, [(1, 0), (0, 0), (0, 0), (0, 1), (0, 0)]);
    assert_eq!(notice(&game, 0).unwrap().tank.events, [Event::RoundEnded]);
}

#[test]
fn a_message_reaches_its_living_teammates_once() {
    let mut game = game("A A A B B", "random", &[]);
    let sent = [Message::to_all("all"), Message::to_seat(2, "two"), Message::to_seat(3, "spy")];
    let events = play(&mut game, &[(1, sending(sent)), (3, sending([Message::to_seat(3, "me")]))]);
    assert_eq!(warnings(events), ["sent a message to a seat outside its team, which was dropped"]);
    let inbox = |game: &Tanks, seat| seen::<TeamObservation>(game, seat).messages;
    let from = |sender, text: &str| Received { sender, data: text.into() };
    let expected = [
        vec![from(1, "all")],
        vec![],
        vec![from(1, "all"), from(1, "two")],
        vec![from(3, "me")],
        vec![],
    ];
    assert_eq!([0, 1, 2, 3, 4].map(|seat| inbox(&game, seat)), expected);
    play(&mut game, &[]);
    assert_eq!(inbox(&game, 2), []);
}

#[test]
fn messages_past_a_limit_are_dropped_with_a_warning() {
    let longest = Message::to_all(vec![0; LONGEST_MESSAGE]);
    for (sent, arrive, words) in [
        (vec![Message::to_all(vec![0; LONGEST_MESSAGE + 1])], 0, "more than 32768 bytes"),
        (vec![longest, Message::to_all(vec![0; 20_000])], 1, "or 49152 bytes in a turn"),
        (vec![Message::to_all([]); MOST_MESSAGES + 9], MOST_MESSAGES, "more than 256 messages"),
    ] {
        let mut game = game("A A -", "random", &[]);
        let warnings = warnings(play(&mut game, &[(0, sending(sent))]));
        assert!(matches!(&warnings[..], [only] if only.contains(words)), "{warnings:?}");
        assert_eq!(seen::<TeamObservation>(&game, 1).messages.len(), arrive);
    }
}

#[test]
fn messages_that_the_replay_has_no_room_for_still_arrive() {
    let mut game = game("A A B B", "random", &[]);
    let answer = [(0, sending([Message::to_all(vec![7; LONGEST_MESSAGE])]))];
    let kept = (0..300).take_while(|_| play(&mut game, &answer).abridged.is_empty()).count();
    assert_eq!(kept, 255, "a quarter of 32 MiB");
    assert_eq!(play(&mut game, &answer).abridged, [(0, wire::encode(&TeamCommands::default()))]);
    assert_eq!(seen::<TeamObservation>(&game, 1).messages[0].data.len(), LONGEST_MESSAGE);
}

#[test]
fn names_are_numbered_where_they_repeat_and_enemies_can_be_hidden() {
    let names = |hide| {
        let game = game("A Ad Ad -", "random", &[("hide-names", hide)]);
        [0, 3].map(|seat| seen::<TeamObservation>(&game, seat).names.join(", "))
    };
    assert_eq!(names("false"), ["A, Ad (2), Ad (3), -"; 2]);
    assert_eq!(names("true"), ["A, Ad (2), Ad (3), #3", "#0, #1, #2, -"]);
}

#[test]
fn a_tank_that_disables_itself_gains_nothing_from_a_bullet_in_flight() {
    let mut game = game("- -", IN_A_ROW, &[]);
    play(&mut game, &[]);
    play(&mut game, &[(0, Commands { fire: Some(3.0), ..Commands::default() }.into())]);
    let bullets = seen::<TeamObservation>(&game, 0).bullets;
    assert_eq!((bullets.len(), bullets[0].at.y), (1, 111.0));
    assert_eq!(seen::<TeamObservation>(&game, 1).bullets, []);
    play(&mut game, &[(0, TeamCommands { disable: true, ..TeamCommands::default() })]);
    for _ in 0..10 {
        play(&mut game, &[]);
    }
    assert_eq!(energies(&game), [0.0, 84.0]);
}

#[test]
fn a_curve_with_a_shot_is_one_call_and_a_turn_of_the_gun_is_another() {
    let tank = Commands {
        ahead: Some(100.0),
        turn_right: Some(30.0),
        max_velocity: Some(4.0),
        basic: true,
        ..Commands::default()
    };
    let stays_basic = |tank, curve| {
        let commands = TeamCommands { tank, curve, ..TeamCommands::default() };
        warnings(play(&mut game("- -", "random", &[]), &[(0, commands)])).is_empty()
    };
    assert!(stays_basic(tank, true));
    assert!(!stays_basic(tank, false));
    assert!(stays_basic(Commands { fire: Some(1.0), ..tank }, true));
    assert!(!stays_basic(Commands { turn_gun_right: Some(1.0), ..tank }, true));
}

#[test]
fn colours_last_and_stay_out_of_the_digest() {
    let mut game = game("- -", "random", &[]);
    let tank = Commands { ahead: Some(5.0), ..Commands::default() };
    let colors = Colors { body: Some(0xff_8000), ..Colors::default() };
    let painted = TeamCommands { colors: Some(colors), ..tank.into() };
    play(&mut game, &[(0, painted.clone())]);
    play(&mut game, &[]);
    assert_eq!([game.colors(0), game.colors(1)], [colors, Colors::default()]);

    let in_digest = |commands: &TeamCommands| {
        let mut bytes = Vec::new();
        game.answers_in_digest().unwrap()(&wire::encode(commands), &mut bytes);
        bytes
    };
    assert_eq!(in_digest(&painted), wire::encode(&tank));
    assert_ne!(in_digest(&TeamCommands { disable: true, ..painted }), wire::encode(&tank));
}
