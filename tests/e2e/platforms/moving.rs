//! What was made on one system, on another.

use agon_engine::{Package, Plugin};

use super::*;

/// The start of a library for each system.
const LIBRARIES: [(&str, &str, &[u8]); 3] = [
    ("linux", "Linux", b"\x7fELF\x02\x01\x01\0"),
    ("windows", "Windows", b"MZ\x90\0\x03\0\0\0"),
    ("macos", "macOS", b"\xcf\xfa\xed\xfe\x0c\0\0\x01"),
];

fn foreign_libraries() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let foreign = LIBRARIES.into_iter().filter(|(system, ..)| *system != std::env::consts::OS);
    foreign.map(|(_, title, bytes)| (title, bytes))
}

#[test]
fn another_system_s_library_is_named_with_the_way_to_a_portable_one() {
    let home = Home::new();
    let engine = home.engine();
    for (title, bytes) in foreign_libraries() {
        let words = [&format!("it is a {title} library"), "agon pack --target wasm"];
        home.write("theirs.so", bytes);
        home.run("match dilemma ./theirs.so joss").assert_fails(1, &words);

        let stored = Package::new("native", "0".repeat(64), bytes).unwrap();
        let refusal = Plugin::open_stored(&engine, stored).unwrap_err().to_string();
        assert!(words.iter().all(|word| refusal.contains(word)), "{refusal}");
    }
}

#[test]
fn a_stored_bundled_library_is_replaced_by_this_system_s_build_of_the_same_source() {
    let home = Home::new();
    let engine = engine_without_kernel(&home);
    let hash = Roster::bundled(&engine).unwrap().find("dilemma", "joss").unwrap().hash.clone();
    for (_, bytes) in foreign_libraries() {
        let stored = Package::new("native", hash.clone(), bytes).unwrap();
        let plugin = Plugin::open_stored(&engine, stored).unwrap();
        assert!(plugin.hash() == hash && plugin.agents.iter().any(|agent| agent.name == "joss"));
    }
}

#[test]
fn bundled_agents_play_the_same_in_one_worker_as_in_a_process_each() {
    let home = Home::new();
    let engine = engine_without_kernel(&home);
    let prepared = ten_rounds(&Roster::bundled(&engine).unwrap(), "joss");
    let apart = prepared.play(&engine, Recording::Debug, &Cancel::never()).unwrap();
    assert_eq!(play(&engine, &prepared).unwrap(), apart.outcome);
}

#[test]
fn the_first_release_s_replays_verify_and_its_store_opens() {
    let home = Home::new();
    let copy = |name: &str| {
        let kept = crate::support::repository("tests/stored/v1").join(name);
        home.write(name, std::fs::read(kept).unwrap())
    };
    for game in ["dilemma", "tanks", "comprpg", "pyramid", "dungeon"] {
        copy(&format!("{game}.agon"));
        assert_eq!(home.run(&format!("replay {game}.agon --verify")).status, Some(0), "{game}");
    }
    copy("agon.db");
    home.json("export 1 --to results");
    assert!(home.path("results/standings.csv").is_file());
}
