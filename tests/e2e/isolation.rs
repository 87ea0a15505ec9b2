//! `--isolation match` gives the results of `--isolation seat`.

use agon_builtin::catalog;
use agon_engine::roster::Roster;
use serde_json::Value;

use crate::support::plugins::{rogue, rust_agents};
use crate::support::{Home, without_cpu_time};

/// Plays under both isolations, checks that the results agree, and returns the isolation that the
/// second run ended up using.
#[track_caller]
fn play_both_ways(home: &Home, line: &str) -> Value {
    let [mut by_seat, mut by_match] =
        ["seat", "match"].map(|it| home.json(&format!("match {line} --seed 3 --isolation {it}")));
    assert_eq!(by_seat["isolation"].take(), "seat");
    let used = by_match["isolation"].take();
    assert_eq!(without_cpu_time(by_seat), without_cpu_time(by_match), "{line}");
    used
}

#[test]
fn every_bundled_agent_plays_the_same_under_both() {
    let home = Home::new();
    let roster = Roster::bundled(&home.engine()).unwrap();
    for info in catalog().built_in().iter().map(|rules| &rules.info) {
        // One round or game shows as much as ten, where the game allows so few.
        let shorten = info.settings.iter().find(|field| matches!(&*field.key, "games" | "rounds"));
        let settings = shorten.map(|field| format!("--set {}=1", field.key)).unwrap_or_default();
        let mut unplayed: Vec<_> = roster.of_game(info.name).collect();
        while !unplayed.is_empty() {
            let seats = (0..(*info.seats.end()).min(4)).map(|seat| {
                let role = info.role_of(seat);
                match unplayed.iter().position(|agent| agent.declared.role == role) {
                    Some(next) => &*unplayed.remove(next).id,
                    None => {
                        &*roster
                            .of_game(info.name)
                            .find(|agent| agent.declared.role == role)
                            .unwrap()
                            .id
                    }
                }
            });
            let line = format!(
                "{} {} {settings} --set decision-seconds=20",
                info.name,
                seats.collect::<Vec<_>>().join(" ")
            );
            assert_eq!(play_both_ways(&home, &line), "match", "{line}");
        }
    }
}

#[test]
fn each_seat_has_its_own_statics_and_its_own_randomness() {
    let home = Home::new();
    home.write("plugins/counter.so", rogue("MISDEED=counts_globally FROM=1 TO=99"));
    home.write("plugins/rascal.so", rust_agents());
    assert_eq!(play_both_ways(&home, "dilemma rogue rogue"), "match");
    assert_eq!(play_both_ways(&home, "dilemma rascal@deed=hash-map rascal@deed=hash-map"), "match");
}

#[test]
fn a_match_with_a_fault_a_stall_or_a_refused_call_is_played_again_by_seat() {
    let home = Home::new();
    home.write("plugins/rascal.so", rust_agents());
    assert_eq!(play_both_ways(&home, "dilemma joss rascal@deed=panic"), "seat");
    for misdeed in ["segfaults", "spins", "blocks", "hogs", "replies_too_much", "starts_thread"] {
        home.write("plugins/agent.so", rogue(&format!("MISDEED={misdeed}")));
        // The hog must reach its memory limit first, however slowly the machine pages.
        let seconds = if misdeed == "hogs" { 5.0 } else { 0.3 };
        let line =
            format!("dilemma joss rogue --set decision-seconds={seconds} --set memory-mib=32");
        assert_eq!(play_both_ways(&home, &line), "seat", "{misdeed}");
    }
}

#[test]
fn the_shared_process_is_still_confined() {
    let home = Home::new();
    let scratch = home.path("scratch");
    home.write("plugins/agent.so", rogue(&format!("MISDEED=writes_file SCRATCH={scratch:?}")));
    play_both_ways(&home, "dilemma joss rogue");
    assert!(!scratch.exists());
}

#[test]
fn the_time_limit_is_for_each_decision_and_not_for_the_match() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=thinks MILLISECONDS=20 FROM=1 TO=20"));
    assert_eq!(play_both_ways(&home, "dilemma joss rogue --set decision-seconds=0.2"), "match");
}
