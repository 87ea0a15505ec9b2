//! Replays whose names and debug output were made to crash or freeze the viewer.

use agon_abi::record::{
    self, BookRule, CurrentState, Diagram, DiagramState, DiagramTransition, Drawing, RuleBook,
    RulePass, Shape, Watch, kind,
};
use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_referee::{Note, Replay};
use egui::Key;
use egui::epaint::Primitive;
use serde::Serialize;

use crate::support::Home;
use crate::support::window::Window;

const SHORT_MATCH: &str = "dilemma bully joss --set games=1";
const NASTY: &str = "\u{1b}[2J\0\u{202e}\r\u{10ffff}é";

/// Shows a real match as `change` leaves it, paused on its first turn.
fn open(window: &mut Window, home: &Home, game: &str, change: impl FnOnce(&mut Replay)) {
    let name = format!("{}.agon", game.split(' ').next().expect("a game"));
    home.json(&format!("match {game} --seed 1 --replay {name}"));
    let mut replay = replay_file::open(catalog(), &home.path(&name)).expect("it was just saved");
    change(&mut replay);
    replay_file::save(&home.path(&name), &replay).expect("it is within the limits");
    // The real window draws a box for a character that no font has, where the harness would panic.
    window.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    window.drop_file(&home.path(&name));
    window.wait_for(&format!("Replay: {name}"));
    window.press(Key::Home);
    window.press(Key::ArrowRight);
}

fn records<T: Serialize>(kind: u32, message: T, times: usize) -> Vec<u8> {
    let mut list = Vec::new();
    record::append(&mut list, kind, &record::encode(&message));
    list.repeat(times)
}

/// The first seat shows each of these in one turn, from the first.
fn notes(shown: impl IntoIterator<Item = Vec<u8>>) -> Vec<Note> {
    let note = |(turn, shown): (u32, Vec<u8>)| Note {
        turn,
        seat: 0,
        think_micros: u32::MAX,
        log: "".into(),
        shown: shown.into(),
    };
    (1..).zip(shown).map(note).collect()
}

/// The frame's work is counted, not timed: what reaches the graphics card is finite and bounded.
#[track_caller]
fn assert_drawable(window: &Window) {
    let mut vertices = 0;
    for clipped in window.0.ctx.tessellate(window.0.output().shapes.clone(), 1.0) {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        assert!(mesh.vertices.iter().all(|it| it.pos.is_finite()));
        vertices += mesh.vertices.len();
    }
    assert!((1..500_000).contains(&vertices), "{vertices} vertices");
    assert!(window.labels().iter().all(|it| it.len() < 20_000 && !it.contains('\u{1b}')));
}

#[test]
fn every_scene_survives_wild_drawings_and_names() {
    let numbers = [f32::NAN, f32::INFINITY, f32::MIN, 1e9, -0.0, 0.5];
    let drawing = |shape, times| records(kind::DRAW, Drawing { color: [255; 4], shape }, times);
    let wild = numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))).flat_map(|(a, b)| {
        [
            Shape::Line { from: [a, b], to: [b, a] },
            Shape::Circle { center: [a, 0.5], radius: b },
            Shape::Rect { min: [a, b], max: [b, a] },
            Shape::Text { at: [a, b], text: NASTY.repeat(99) },
        ]
    });
    let shown = [
        wild.flat_map(|shape| drawing(shape, 1)).collect(),
        drawing(Shape::Text { at: [0.5; 2], text: "W".repeat(80) }, 10_000),
        drawing(Shape::Rect { min: [0.1; 2], max: [0.9; 2] }, 40_000),
    ];

    let home = Home::new();
    let mut window = Window::open(&home);
    for game in [
        "dilemma bully joss --set games=1 --set payoffs=1,1,1,1",
        "tanks walls fire --set rounds=1 --set sentries=1 --set width=400 --set height=5000",
        "pyramid runner zombie --set mummies=32 --set seconds=1",
        "dungeon brawler turtle",
        "comprpg aggressor random --set games=1",
    ] {
        open(&mut window, &home, game, |replay| {
            replay.spec.seats.iter_mut().for_each(|seat| seat.label = NASTY.repeat(80_000));
            replay.notes = notes(shown.clone());
        });
        for key in [Key::ArrowRight, Key::ArrowRight, Key::End] {
            assert_drawable(&window);
            window.press(key);
        }
        assert_drawable(&window);
        window.click("Messages");
        assert_drawable(&window);
        window.click("Thinking");
    }
}

fn diagram(parents: impl Iterator<Item = Option<u32>>, transitions: &[(u32, u32)]) -> Vec<u8> {
    let state = |parent| DiagramState { name: NASTY.to_owned(), color: [0; 4], parent };
    let transition = |&(from, to): &(u32, u32)| DiagramTransition {
        from: Some(from),
        to: Some(to),
        label: NASTY.repeat(50),
    };
    let (machine, far) = ("m".to_owned(), Some(u32::MAX));
    let current = CurrentState {
        machine: machine.clone(),
        state: u32::MAX,
        name: NASTY.to_owned(),
        color: [0; 4],
        previous: far,
        via: far,
        age: u32::MAX,
    };
    let (states, transitions) =
        (parents.map(state).collect(), transitions.iter().map(transition).collect());
    let diagram = Diagram { machine, states, transitions };
    [records(kind::DIAGRAM, diagram, 1), records(kind::STATE, current, 1)].concat()
}

#[test]
fn a_senseless_diagram_is_explained_and_a_tangled_one_is_drawn() {
    let all_pairs: Vec<_> = (0..256).map(|it| (it / 16, it % 16)).collect();
    let nested = (0..16).map(|it: u32| it.checked_sub(1).map(|parent| parent.min(4)));
    let cases = [
        (diagram((0..5000).map(|_| None), &[]), "1 to 64 states"),
        (diagram([Some(1), Some(0)].into_iter(), &[]), "comes before its parent"),
        (diagram([None].into_iter(), &[(0, u32::MAX)]), "is not declared"),
        (records(kind::DIAGRAM, ("m", u64::MAX), 1), "Its diagram is unreadable"),
        (diagram(nested, &all_pairs), "Diagram of m, in no state"),
    ];
    let home = Home::new();
    let mut window = Window::open(&home);
    open(&mut window, &home, SHORT_MATCH, |it| it.notes = notes(cases.clone().map(|it| it.0)));
    for (_, words) in cases {
        window.wait_for(words);
        assert_drawable(&window);
        window.press(Key::ArrowRight);
    }
}

#[test]
fn floods_of_rules_watches_and_log_lines_are_cut_short() {
    let rule =
        BookRule { name: "R".into(), conditions: vec![(0, true), (9, true)], action: NASTY.into() };
    let book = RuleBook { facts: vec![" ".repeat(500_000) + "LONG"], rules: vec![rule; 3000] };
    let unmet = (0..3000).map(|it| Some(it % 3)).collect();
    let pass = RulePass { before: (0..100_000).rev().collect(), after: vec![u32::MAX], unmet };
    let watch = |name: String| Watch { name, value: NASTY.to_owned() };
    let shown = [
        records(kind::WATCH, watch("w".repeat(1_000_000)), 1),
        records(kind::WATCH, watch("flood".to_owned()), 40_000),
        [records(kind::WATCH, (), 400_000), records(kind::WATCH, watch("late".into()), 1)].concat(),
        [records(kind::RULE_BOOK, book, 1), records(kind::RULE_PASS, pass, 1)].concat(),
    ];
    let home = Home::new();
    let mut window = Window::open(&home);
    open(&mut window, &home, SHORT_MATCH, |replay| {
        replay.notes = notes(shown);
        replay.notes[0].log = ("\n".repeat(1_000_000) + "the millionth").into();
        replay.notes[2].log = format!("one line {}", NASTY.repeat(500_000)).into();
    });
    let mut count_then_step = |awaited: &str, counted: &str| {
        window.wait_for(awaited);
        assert_drawable(&window);
        let count = window.labels().iter().filter(|it| it.starts_with(counted)).count();
        window.press(Key::ArrowRight);
        count
    };
    assert_eq!(count_then_step("the millionth", "www"), 1);
    assert_eq!(count_then_step("flood: ", "flood: "), 64);
    assert_eq!(count_then_step("one line ", "late: "), 0);
    assert_eq!(count_then_step("R: needs LONG", "R: "), 1000);
    window.click("Totals");
    assert_drawable(&window);
}

#[test]
fn an_enormous_parameter_is_kept_out_of_the_arenas_setup() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.wait_for("Inspect learner");
    open(&mut window, &home, "dilemma coalition bully", |replay| {
        let agent = replay.spec.seats[0].agent.as_mut().expect("it is no person");
        agent.params.set("role", "x".repeat(1 << 20));
    });
    assert!(window.shows("Inspect coalition") && window.shows("Seat 1: coalition"));
    assert!(window.shows("Play would not have the replay's “Role”"));
    window.click("Parameters of seat 1");
    assert_drawable(&window);
}
