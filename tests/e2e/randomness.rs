//! Every source of randomness that the system offers an agent follows the seed.

use agon_engine::roster::Roster;
use seccompiler::{SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompRule};

use crate::faults::{log_of, play};
use crate::support::plugins::{c_plugin, rogue};
use crate::support::{Home, has_tools, with_failing_call};

#[test]
fn the_zygote_never_asks_the_c_library_for_randomness() {
    // A hash map asks with this flag, and panics at this error. In a worker the trap comes first.
    let insecure = libc::GRND_INSECURE.into();
    let flags = SeccompCondition::new(2, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, insecure);
    let rules = vec![SeccompRule::new(vec![flags.unwrap()]).unwrap()];
    let home = Home::new();
    let roster = with_failing_call(libc::SYS_getrandom, rules, libc::EIO, || {
        Roster::bundled(&home.engine())
    });
    assert!(!roster.unwrap().agents.is_empty());
}

#[test]
fn the_c_librarys_own_random_state_is_refused_with_no_warning() {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("MISDEED=maps_random_state"));
    for isolation in ["seat", "match"] {
        let result = home.json(&format!("match dilemma rogue cooperator --isolation {isolation}"));
        let [rogue, cooperator] = [0, 1].map(|seat| &result["seats"][seat]);
        assert_eq!(result["isolation"], isolation);
        assert!(
            rogue["warnings"] == serde_json::json!([]) && rogue["score"] == cooperator["score"],
            "{result}"
        );
    }
}

#[test]
fn a_random_device_follows_the_seed_under_both_isolations() {
    if !has_tools(&["c++"]) {
        return;
    }
    for flags in [&[][..], &["-static-libstdc++"]] {
        let home = Home::new();
        home.write("plugins/agent.so", c_plugin("tests/plugins/c/gambler.cpp", flags));
        let play = |seed, isolation| {
            let result = home.json(&format!(
                "match dilemma gambler gambler --set spread=0 --seed {seed} --isolation {isolation}"
            ));
            assert_eq!(result["isolation"], isolation);
            [0, 1].map(|seat| result["seats"][seat]["score"].as_f64().unwrap())
        };
        let scores = play(1, "seat");
        assert_eq!([play(1, "seat"), play(1, "match")], [scores; 2], "{flags:?}");
        assert_ne!(scores[0], scores[1]);
        assert_ne!(scores, play(2, "seat"));
    }
}

#[test]
fn sysinfo_describes_the_same_machine_everywhere() {
    let seat = play(&rogue("MISDEED=asks_about_machine"), "rogue", "--set memory-mib=48");
    assert!(log_of(&seat).contains("48 MiB, up 0 s"), "{seat}");
}
