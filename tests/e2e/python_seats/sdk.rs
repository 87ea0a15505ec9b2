//! The `agon` package in real seats: its page's examples, its test matches, and a new project in the window.

use std::collections::BTreeSet;

use agon_abi::record::{CurrentState, Diagram, Drawing, Watch, all_of, kind};
use agon_builtin::catalog;
use agon_engine::replay_file;

use crate::support::projects::run_python_in;
use crate::support::window::Window;
use crate::support::{Home, python_with, repository};

/// Each example agent of the page plays in one of these.
const MATCHES: [(&str, [&str; 2], &str); 6] = [
    ("dilemma", ["forgiver", "copycat"], "noise=0.2"),
    ("tanks", ["square", "turret"], "rounds=2"),
    ("dungeon", ["sturdy", "careful"], "games=5"),
    ("dungeon", ["athlete", "athlete"], "games=2"),
    ("comprpg", ["brawler", "shopper"], "games=1"),
    ("pyramid", ["wary", "pack"], "seconds=10"),
];

/// Saves the examples of `docs/python.md` in a new project, and returns how many are agents.
fn project_of_examples(home: &Home) -> usize {
    home.json("new bot --game dilemma --lang python");
    let page = std::fs::read_to_string(repository("docs/python.md")).expect("it is there");
    let parts: Vec<&str> = page.split(".py`:\n\n```python\n").collect();
    let mut agents = 0;
    for pair in parts.windows(2) {
        let (_, name) = pair[0].rsplit_once('`').expect("the file has a name");
        let (source, _) = pair[1].split_once("```").expect("the block ends");
        home.write(&format!("bot/{name}.py"), source);
        agents += usize::from(!name.starts_with("test_"));
    }
    agents
}

#[test]
fn the_pages_examples_play_in_agon_as_they_do_in_a_test() {
    let Some(python) = python_with("ctypes") else { return };
    let home = Home::new();
    let playing: BTreeSet<_> = MATCHES.iter().flat_map(|(_, agents, _)| agents).collect();
    assert_eq!(project_of_examples(&home), playing.len());
    for (game, [first, second], setting) in MATCHES {
        let seats = format!("./bot/{first}.py ./bot/{second}.py");
        let played = home.json(&format!("match {game} {seats} --set {setting} --seed 5"));
        let mut scores = Vec::new();
        for seat in played["seats"].as_array().unwrap() {
            assert!(seat["fault"].is_null() && seat["warnings"][0].is_null(), "{seat}");
            scores.push(seat["score"].as_f64().unwrap());
        }

        let script = format!(
            "import contextlib, agon.testing, {first}, {second}\n\
             agents = [getattr(m, 'benefit', None) or getattr(m, m.__name__.title()) for m in ({first}, {second})]\n\
             with contextlib.redirect_stdout(None): played = agon.testing.play(*agents, seed=5, {setting})\n\
             print([played.turns, played.scores])"
        );
        let printed = run_python_in(&home.path("bot"), &python, &["-c", &script]);
        let tested: (u64, Vec<f64>) = serde_json::from_str(&printed).unwrap();
        assert_eq!(tested, (played["turns"].as_u64().unwrap(), scores), "{game}");
    }
}

#[test]
fn a_machine_its_watch_values_and_its_drawings_reach_the_replay() {
    if python_with("ctypes").is_none() {
        return;
    }
    let home = Home::new();
    project_of_examples(&home);
    // The mummies sense this far, so they are sure to chase.
    let settings = "--seed 1 --set seconds=10 --set sense=40";
    home.json(&format!("match pyramid runner ./bot/pack.py {settings} --replay pack.agon"));
    let replay = replay_file::open(catalog(), &home.path("pack.agon")).unwrap();
    let notes = replay.notes.iter().filter(|note| note.seat == 1);
    let shown: Vec<u8> = notes.flat_map(|note| note.shown.iter().copied()).collect();

    let [diagram] = &all_of::<Diagram>(kind::DIAGRAM, &shown).collect::<Vec<_>>()[..] else {
        panic!("the diagram is sent once")
    };
    assert_eq!(
        (&*diagram.machine, diagram.states.len(), diagram.transitions.len()),
        ("pack", 3, 4)
    );
    let states: Vec<CurrentState> = all_of(kind::STATE, &shown).collect();
    assert!(states.iter().any(|state| state.name == "chase" && state.via == Some(0)));
    assert_eq!(all_of::<Watch>(kind::WATCH, &shown).count(), states.len());
    assert_eq!(all_of::<Drawing>(kind::DRAW, &shown).count(), states.len());
}

#[test]
fn a_new_python_agent_plays_in_the_window_and_again_when_it_is_saved() {
    if python_with("ctypes").is_none() {
        return;
    }
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Workbench");
    window.click("New agent");
    window.click("Language");
    window.click("Python");
    window.type_into("Folder", &home.path("fresh").to_string_lossy());
    window.click("Create");
    window.wait_for("Inspect fresh.v1");

    let source = std::fs::read_to_string(home.path("fresh/agent.py")).unwrap();
    home.write("fresh/agent.py", source.replace("return Play.GIVE", "return Play.TAKE"));
    window.wait_for("First difference: round 1");
}
