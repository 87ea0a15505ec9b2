//! `agon dev`: builds, errors, versions and what changed.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use agon_base::Cancel;
use agon_engine::roster::Roster;
use agon_workbench::versions::history;
use agon_workbench::{build_and_load, open_project};
use rustix::process::Signal;
use serde_json::json;

use super::{TAKES_FROM_FIVE, save_project};
use crate::support::plugins::rogue;
use crate::support::{Home, eventually, repository};

#[test]
fn an_edit_shows_its_scores_and_the_first_turn_that_differs() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let dev = "dev bot --once --against cooperator --set noise=0";
    save_project(&home, "");
    let first = home.json(dev)["agents"][0].take();
    assert!(first["agent"] == "rogue.v1" && first["before"].is_null(), "{first}");

    save_project(&home, TAKES_FROM_FIVE);
    let second = home.json(dev)["agents"][0].take();
    assert!(second["agent"] == "rogue.v2" && second["previous"] == "rogue.v1");
    assert_eq!(second["before"], first["after"]);
    assert!(second["after"].as_f64() > second["before"].as_f64());
    let matches = second["matches"].as_array().unwrap();
    assert!(matches.len() == 4 && matches.iter().all(|it| it["first_difference"] == 5));

    let again = home.run(dev).stdout;
    assert!(again.starts_with("rogue.v2, since rogue.v1"), "no new build, no new version: {again}");
    assert!(again.contains("seat 1 gives") && again.contains("seat 1 takes"), "{again}");
    let verdict = home.json("compare dilemma rogue.v2 rogue.v1 --against cooperator");
    assert_eq!(verdict["verdict"], "better");
    home.run("compare dilemma rogue.v9 joss").assert_fails(1, &["no version 9", "latest is v2"]);

    save_project(&home, &format!("{TAKES_FROM_FIVE}\nint unused = 7;"));
    assert!(home.run(dev).stdout.contains("Play is the same at every turn of 4 matches"));
}

#[test]
fn a_tank_s_differing_commands_are_spelled_out() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let dev = "dev tank --once --against sitting-duck --set rounds=1";
    assert_eq!(home.run("new tank --game tanks --lang c").status, Some(0));
    home.json(dev);
    let source = std::fs::read_to_string(home.path("tank/agent.c")).unwrap();
    home.write("tank/agent.c", source.replace("turn_right, 2)", "turn_right, 7)"));
    let printed = home.run(dev).stdout;
    assert!(
        printed.contains("turn_right 2.000") && printed.contains("turn_right 7.000"),
        "{printed}"
    );
}

#[test]
fn a_broken_build_is_placed_and_the_last_good_one_keeps_playing() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    save_project(&home, "");
    home.json("dev bot --once");
    let digest = || home.json("match dilemma rogue joss --seed 1")["digest"].take();
    let before = digest();

    save_project(&home, "#define PLAY 1\nint oops = nowhere;");
    let output = home.run("dev bot --once --json");
    output.assert_fails(1, &["agent.c:2:12", "int oops = nowhere;"]);
    assert_eq!(output.json()["diagnostics"][0]["place"]["line"], 2);

    save_project(&home, "#define PLAY 1\n#define ABI 99");
    let output = home.run("dev bot --once");
    assert!(output.status == Some(1) && output.stdout.contains("plugin ABI 99"), "{output:?}");
    assert_eq!(digest(), before);
}

#[test]
fn rustc_errors_are_placed_too() {
    let home = Home::new();
    home.write("bot/Cargo.toml", "[package]\nname = \"bot\"\nedition = \"2024\"\n[workspace]\n");
    home.write("bot/src/lib.rs", "\npub fn f() -> u8 { \"x\" }\n");
    let first = home.run("dev bot --once --json").json()["diagnostics"][0].take();
    assert_eq!(first["message"], "mismatched types");
    assert!(first["place"]["file"] == "src/lib.rs" && first["place"]["line"] == 2, "{first}");

    home.write("bot/src/lib.rs", "");
    home.run("dev bot --once").assert_fails(1, &["cdylib"]);
    home.run("dev plugins --once").assert_fails(1, &["no Cargo.toml and no Makefile"]);
    home.run("dev nowhere").assert_fails(1, &["nowhere: there is no such folder"]);
}

#[test]
fn every_save_is_built_and_an_interrupt_ends_a_build_that_hangs() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let engine = home.engine();
    let reaches =
        |count| (history(&engine, "dilemma", "rogue").unwrap().len() == count).then_some(());
    save_project(&home, "");
    let running = home.start(["dev", "bot"]);
    eventually("the first version", || reaches(1));
    save_project(&home, TAKES_FROM_FIVE);
    eventually("the second version", || reaches(2));

    home.write("bot/Makefile", "all:\n\ttouch started; sleep 600\n");
    eventually("the build to start", || home.path("bot/started").exists().then_some(()));
    running.signal(Signal::INT);
    assert_eq!(running.finish().status, Some(0));
}

/// A rule file needs no compiler. Each `edit` gives other bytes, and so another version.
fn save_rules(home: &Home, edit: usize) -> String {
    let rules = std::fs::read_to_string(repository("plugins/tanks/rules/circler.rules"));
    let rules = rules.expect("a bundled rule file") + &"\n".repeat(edit);
    home.write("work/mine.rules", &rules);
    rules
}

const DEV_RULES: &str =
    "dev work/mine.rules --once --against sitting-duck --set rounds=1 --set turn-limit=100";

#[test]
fn only_the_workbench_s_own_copy_is_replaced_in_the_plugin_folder() {
    let home = Home::new();
    let copy = || std::fs::read_to_string(home.path("plugins/mine.rules")).unwrap();
    for edit in 0..2 {
        let rules = save_rules(&home, edit);
        assert_eq!(home.json(DEV_RULES)["agents"][0]["warnings"], json!([]));
        assert_eq!(copy(), rules);
    }

    home.write("plugins/mine.rules", "a week's work");
    let rules = save_rules(&home, 2);
    let printed = home.run(DEV_RULES).stdout;
    assert!(printed.starts_with("mine.v3"), "{printed}");
    assert!(printed.contains("mine.rules: the workbench did not put it there"), "{printed}");
    assert_eq!(copy(), "a week's work");

    std::fs::remove_file(home.path("plugins/mine.rules")).unwrap();
    home.json(DEV_RULES);
    assert_eq!(copy(), rules);
}

#[test]
fn the_oldest_versions_go_and_the_others_keep_their_numbers() {
    let home = Home::new();
    let (engine, cancel) = (home.engine(), Cancel::default());
    let bundled = Roster::bundled(&engine).unwrap();
    // Going back to the second makes the third the one that was built longest ago.
    for edit in (1..=31).chain([2, 32]) {
        save_rules(&home, edit);
        let project = open_project(&engine, &home.path("work/mine.rules")).unwrap();
        build_and_load(&engine, &bundled, &project, &cancel, &mut |_| {});
    }
    let numbers = history(&engine, "tanks", "mine").unwrap().into_iter().map(|kept| kept.number);
    assert_eq!(numbers.collect::<Vec<_>>(), [2].into_iter().chain(4..=32).collect::<Vec<_>>());
    let store = rusqlite::Connection::open(home.path("agon.db")).unwrap();
    let images = store.query_row("SELECT count(*) FROM images", [], |row| row.get(0));
    assert_eq!(images, Ok(60), "a plugin and a source for each");
    assert_eq!(home.json("compare tanks mine.v32 mine.v32")["verdict"], "identical");
    home.run("compare tanks mine.v1 mine.v4").assert_fails(1, &["its oldest kept is v2"]);
}

#[test]
fn a_fault_s_replay_pushes_out_the_oldest_but_not_a_renamed_one() {
    let home = Home::new();
    let (mine, old) =
        (home.write("faults/mine.agon", ""), home.write("faults/00000000000a.agon", ""));
    for file in [&mine, &old] {
        File::open(file).unwrap().set_modified(UNIX_EPOCH).unwrap();
    }
    for number in 1..30 {
        home.write(&format!("faults/{number:012}.agon"), "");
    }
    home.write("crashes.so", rogue("MISDEED=aborts"));
    assert!(home.run("dev crashes.so --once --against joss").stdout.contains("agon reopen"));
    assert!(mine.exists() && !old.exists());
    assert_eq!(std::fs::read_dir(home.path("faults")).unwrap().count(), 31);
}

#[test]
fn a_melee_seats_the_opponents_a_tableful_at_a_time() {
    let home = Home::new();
    save_rules(&home, 0);
    let report = home.json(&format!("{DEV_RULES} --against walls --against crazy --seats 3"));
    let matches = report["agents"][0]["matches"].as_array().unwrap();
    let tables = matches.iter().map(|it| (it["opponents"].clone(), it["seat"].clone()));
    let expected = [json!(["sitting-duck", "walls"]), json!(["crazy", "sitting-duck"])];
    let expected =
        expected.iter().flat_map(|table| (1..=3).map(|seat| (table.clone(), json!(seat))));
    assert_eq!(tables.collect::<Vec<_>>(), expected.cycle().take(12).collect::<Vec<_>>());
}

#[test]
fn a_failing_version_is_called_so_and_its_replay_is_its_own() {
    let home = Home::new();
    let dev = |library| {
        home.write("bot.so", library);
        home.run("dev bot.so --once --against cooperator").stdout
    };
    dev(rogue(""));
    let printed = dev(rogue("MISDEED=aborts FROM=5"));
    assert!(printed.contains("after   It failed (crash)."), "{printed}");
    dev([rogue("MISDEED=aborts FROM=5"), vec![0]].concat());
    assert_eq!(std::fs::read_dir(home.path("faults")).unwrap().count(), 2);
}

#[test]
fn a_rival_in_the_project_s_folder_is_not_its_product_and_plays_on_once_deleted() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    // Each version fails at once, so a saved fault shows that its matches were played.
    save_project(&home, "#define MISDEED aborts");
    let rival = home.write("bot/rival.so", rogue(""));
    File::open(&rival).unwrap().set_modified(UNIX_EPOCH + Duration::from_secs(1 << 33)).unwrap();
    let faults = || std::fs::read_dir(home.path("faults")).map_or(0, Iterator::count);

    let running = home.start(["dev", "bot", "--against", "bot/rival.so"]);
    eventually("the first version's matches", || (faults() == 1).then_some(()));
    assert!(home.path("plugins/bot.so").exists() && !home.path("plugins/rival.so").exists());
    std::fs::remove_file(rival).unwrap();
    save_project(&home, "#define MISDEED aborts\nint unused = 7;");
    eventually("the second version's matches", || (faults() == 2).then_some(()));
    running.signal(Signal::INT);
    assert_eq!(running.finish().status, Some(0));
}

#[test]
fn a_failed_build_names_the_version_whose_matches_it_cut_short() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let reaches = |number: usize, field: &str| {
        let listed = home.run("versions rogue --json");
        let value = (listed.status == Some(0)).then(|| listed.json())?;
        value["versions"][number - 1].pointer(field).map(drop)
    };
    save_project(&home, "");
    let makefile = std::fs::read_to_string(home.path("bot/Makefile")).unwrap();
    home.write("bot/Makefile", makefile.replace("$@", "$@ || (touch failed; false)"));
    let line = "dev bot --against joss --set decision-seconds=600 --set match-seconds=600";
    let running = home.start(line.split(' '));
    eventually("the first version's matches", || reaches(1, "/scores/0"));
    save_project(&home, "#define MISDEED blocks");
    eventually("the second version", || reaches(2, "/hash"));
    save_project(&home, "int oops = nowhere;");
    eventually("the build to fail", || home.path("bot/failed").exists().then_some(()));
    save_project(&home, TAKES_FROM_FIVE);
    eventually("the third version", || reaches(3, "/hash"));
    running.signal(Signal::INT);
    let printed = running.finish().stdout;
    assert!(printed.contains("The build failed. rogue.v2 keeps playing."), "{printed}");
}

#[test]
fn one_kind_of_fault_in_place_of_another_is_a_difference() {
    let home = Home::new();
    let dev = |misdeed: &str| {
        home.write("bot.so", rogue(&format!("MISDEED={misdeed}")));
        home.run("dev bot.so --once --against cooperator --set decision-seconds=0.2").stdout
    };
    dev("aborts");
    let printed = dev("spins");
    assert!(printed.contains("first in round 3"), "{printed}");
    assert!(
        printed.contains("before  It failed (crash).\n  after   It failed (timeout)."),
        "{printed}"
    );
}

#[test]
fn a_version_that_hangs_plays_one_match_and_so_delays_its_mend_by_one() {
    let home = Home::new();
    let dev = |definitions: &str| {
        home.write("bot.so", rogue(definitions));
        let report = home.json("dev bot.so --once --against cooperator --set decision-seconds=0.2");
        report["agents"][0]["matches"].as_array().unwrap().clone()
    };
    assert_eq!(dev("MISDEED=spins").len(), 1);
    let has_before = dev("").into_iter().map(|rematch| !rematch["before"].is_null());
    assert_eq!(has_before.collect::<Vec<_>>(), [true, false, false, false]);
}

#[test]
fn a_change_in_comprpg_s_shopping_is_spelled_out() {
    if !crate::support::has_tools(&["make"]) {
        return;
    }
    let home = Home::new();
    let dev = "dev bot --once --against random --set games=1";
    home.json("new bot --game comprpg --lang c");
    home.json(dev);
    let source = std::fs::read_to_string(home.path("bot/agent.c")).unwrap();
    let answer = "return comprpg_action_setup";
    let purchase = "comprpg_item_list_push(context, &loadout.items, COMPRPG_ITEM_RAM_BOOST);";
    home.write("bot/agent.c", source.replace(answer, &format!("{purchase} {answer}")));
    let printed = home.run(dev).stdout;
    assert!(printed.contains("buys nothing.") && printed.contains("buys RAM Boost."), "{printed}");
}
