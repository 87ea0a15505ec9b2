//! What runs with no consent, what runs with it, and what it never covers.

use agon_class::{Building, enter_one};
use agon_league::Config;
use agon_tournament::Tournament;
use agon_tournament::store::Store;

use super::*;
use crate::support::plugins::rogue;
use crate::support::window::Window;
use crate::support::{python_with, repository};
use crate::wasm_seats::rogue::Rogue;

const PYTHON_AGENT: &str = "import agon\nfrom helpers.choice import PLAY\n\
    class Snake(agon.dilemma.Player):\n    def act(self, seen):\n        return PLAY\n";

#[track_caller]
fn assert_refuses_a_class(refusal: agon_base::Error) {
    let refusal = refusal.to_string();
    let offers = ["WebAssembly", "Linux", "--unconfined"];
    assert!(offers.iter().all(|offer| refusal.contains(offer)), "{refusal}");
}

#[test]
fn modules_rule_files_and_bundled_agents_play_at_once_and_a_library_is_not_even_opened() {
    let home = Home::new();
    home.write("plugins/module.wasm", Rogue::always("module", "").module());
    home.write(
        "plugins/mine.rules",
        std::fs::read(repository("plugins/tanks/rules/chaser.rules")).unwrap(),
    );
    home.write(&library("plugins/own"), rogue("MISDEED=aborts IN_CONSTRUCTOR"));
    let engine = engine_without_kernel(&home);
    let roster = Roster::scan(&engine).unwrap();
    for agent in ["module", "joss"] {
        assert!(play(&engine, &ten_rounds(&roster, agent)).unwrap().seats[0].fault.is_none());
    }
    assert_eq!(roster.find("tanks", "mine").unwrap().runtime, "rules");
    let waiting: Vec<_> = roster.files.iter().filter(|file| file.needs_consent).collect();
    let [own] = waiting[..] else { panic!("{waiting:?}") };
    assert!(own.problem.as_ref().unwrap().contains("`agon consent`"), "{own:?}");

    engine.give_consent().unwrap();
    let problems = Roster::scan(&engine).unwrap().files.into_iter().filter_map(|file| file.problem);
    assert!(problems.collect::<String>().starts_with("crash while loading: it aborted"));
}

#[test]
fn one_s_own_library_and_python_play_after_one_consent_and_until_it_is_withdrawn() {
    let home = Home::new();
    home.write(&library("plugins/own"), rogue("PLAY=1"));
    let mut agents = vec!["rogue"];
    if python_with("").is_some() {
        home.write("plugins/snake/agent.py", PYTHON_AGENT);
        home.write("plugins/snake/helpers/choice.py", "import agon\nPLAY = agon.dilemma.Play.TAKE");
        agents.push("snake");
    }
    engine_without_kernel(&home).give_consent().unwrap();
    let engine = Engine::new(Options { confinement: Confinement::ModulesOnly, ..home.options() });
    let roster = Roster::scan(&engine).unwrap();
    let matches: Vec<_> = agents.iter().map(|agent| ten_rounds(&roster, agent)).collect();
    for prepared in &matches {
        assert_eq!(play(&engine, prepared).unwrap().seats[0].score, 1.2);
    }

    engine.withdraw_consent().unwrap();
    for prepared in &matches {
        assert!(play(&engine, prepared).unwrap_err().to_string().contains("needs your consent"));
    }
    assert!(Roster::scan(&engine).unwrap().agents.iter().all(|agent| agent.is_bundled()));
}

#[test]
fn consent_covers_one_s_own_hand_in_and_never_a_class_s() {
    let home = Home::new();
    let engine = engine_without_kernel(&home);
    engine.give_consent().unwrap();
    let enter = |engine: &Engine, path: &str| {
        let building = Building { may_run_unconfined: true, ..Building::default() };
        enter_one(engine, &home.path(path), None, &building, &Cancel::never(), &mut drop)
    };
    home.write(&library("ready/agent"), rogue(""));
    home.write("source/agent.c", "#include <agon.h>\nAGON_EXPORT(never_compiled)");
    for path in ["ready", "source"] {
        assert_refuses_a_class(enter(&engine, path).unwrap_err());
    }
    assert_eq!(enter(&engine.for_own_hand_in(), "ready").unwrap().entering().count(), 1);

    // What cannot be confined is passed over, where the student has a module too.
    home.write("ready/agent.wasm", Rogue::always("module", "").module());
    let entry = enter(&engine, "ready").unwrap();
    assert_eq!(Vec::from_iter(entry.entering().map(|own| &*own.agent.runtime)), ["wasm"]);
}

#[test]
fn a_class_of_libraries_is_refused_from_the_plugin_folders_and_from_a_store() {
    let home = Home::new();
    for name in ["ana", "ben"] {
        home.write(&library(&format!("plugins/{name}")), rogue(&format!("NAME=\"{name}\"")));
    }
    let config = Config { class: true, ..Config::new("dilemma") };
    let make = |engine: &Engine| Tournament::new(catalog(), &Roster::scan(engine)?, &config);
    let engine = engine_without_kernel(&home);
    assert_refuses_a_class(make(&engine).unwrap_err());
    engine.give_consent().unwrap();
    assert_refuses_a_class(make(&engine).unwrap_err());

    let trusting = Engine::new(Options { confinement: Confinement::Unconfined, ..home.options() });
    let mut store = Store::of(&trusting).unwrap();
    let id = store.create(&make(&trusting).unwrap()).unwrap();
    assert!(store.tournament(&trusting, id).is_ok());
    assert_refuses_a_class(store.tournament(&engine, id).unwrap_err());
}

#[test]
fn the_window_asks_once_and_can_take_the_answer_back() {
    let home = Home::new();
    home.write(&library("plugins/own"), rogue(""));
    let engine = engine_without_kernel(&home);
    let mut window = Window::on(engine.clone());
    window.wait_for("1 file cannot be confined on this system");
    window.click("Decide…");
    window.wait_for("can do whatever you can");
    window.click("Not now");
    assert!(!engine.has_consent() && window.shows("Sandbox on for WebAssembly and rule files"));

    window.click("Allow your own agents…");
    window.click("Run them unconfined");
    window.click("Agents");
    window.wait_for("Play rogue");
    assert!(window.shows("Libraries, Python and Java run unconfined") && !window.shows("Decide…"));

    window.click("Withdraw consent");
    window.wait_for("needs consent");
    assert!(!engine.has_consent() && !window.shows("Play rogue"));
}

#[test]
fn the_command_asks_only_where_there_is_something_to_agree_to() {
    let home = Home::new();
    home.write(&library("own"), rogue(""));
    let line = format!("match dilemma ./{} joss --set games=1", library("own"));
    assert_eq!(home.json("consent --withdraw")["consent"], false);
    if Confinement::BEST == Confinement::Confined {
        assert!(home.run("consent").stdout.contains("nothing to agree to"));
        assert_eq!(home.json("consent --yes")["consent"], false);
    } else {
        home.run(&line).assert_fails(1, &["agon consent", "--unconfined"]);
        home.run("consent").assert_fails(1, &["whatever you can", "nothing has changed"]);
        assert_eq!(home.json("consent --yes")["consent"], true);
        assert_eq!(home.json("doctor")["consent"], true);
    }
    assert!(home.json(&line)["seats"][0]["fault"].is_null());
}
