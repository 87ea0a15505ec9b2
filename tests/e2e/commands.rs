//! The command line as a script sees it: keys, exit statuses and messages.

use std::process::Command;

use serde_json::Value;

use crate::faults::log_of;
use crate::support::plugins::{rust_agents, succeed};
use crate::support::{BINARY, Home, without_cpu_time};

#[track_caller]
fn assert_keys(object: &Value, keys: &str) {
    keys.split(' ').for_each(|key| assert!(object.get(key).is_some(), "{key} in {object}"));
}

#[test]
fn with_no_display_it_says_so_and_points_to_the_commands() {
    Home::new()
        .run("")
        .assert_fails(1, &["no display", "agon list", "agon match", "agon tournament"]);
}

#[test]
fn each_command_has_a_manual_page_with_its_flags() {
    let home = Home::new();
    let mut agon = Command::new(BINARY);
    succeed(agon.env("AGON_HOME", home.path("")).env("AGON_WRITE_MANUAL", home.path("")));
    let page = |name: &str| std::fs::read_to_string(home.path(name)).unwrap();
    assert!(page("agon.1").contains(r"agon\-tournament(1)"));
    assert!(page("agon-match.1").contains(r"\-\-seed"));
}

#[test]
fn list_shows_the_bundled_agents_and_makes_the_home_s_plugin_folder() {
    let home = Home::new();
    std::fs::remove_dir(home.path("plugins")).unwrap();
    let listing = home.json("list dilemma");
    assert_eq!(listing["agents"].as_array().unwrap().len(), 27);
    assert_keys(&listing["agents"][0], "name game source hash");
    assert_eq!(listing["rejected"], serde_json::json!([]));
    assert!(home.path("plugins").is_dir());
}

#[test]
fn a_match_is_repeated_by_the_seed_that_it_prints() {
    let home = Home::new();
    let first = home.json("match dilemma random joss");
    assert_keys(&first, "game seed turns digest seats");
    assert_keys(&first["seats"][0], "agent score rank warnings fault");
    let seed = first["seed"].as_str().unwrap();
    assert!(seed.parse::<u128>().unwrap() > u128::from(u64::MAX));
    let again = home.json(&format!("match dilemma random joss --seed {seed}"));
    assert_eq!(without_cpu_time(again), without_cpu_time(first));
}

#[test]
fn settings_and_parameters_reach_the_agent() {
    let home = Home::new();
    home.write("plugins/agent.so", rust_agents());
    let result = home.json("match dilemma rascal@motto=veni,vidi=vici,deed=NOTHING defector --set payoffs=3,0.5,5,1 --log");
    assert_eq!(result["seats"][0]["agent"], "rascal@deed=nothing@motto=veni,vidi=vici");
    assert!(
        log_of(&result["seats"][0])
            .starts_with("veni,vidi=vici Payoffs { reward: 3.0, sucker: 0.5,")
    );
    assert_eq!([&result["seats"][0]["score"], &result["seats"][1]["score"]], [0.5, 5.0]);
}

#[test]
fn a_round_robin_ranks_by_mean_score_and_ties_share_a_rank() {
    let table = Home::new().json(
        "tournament dilemma cooperator defector grudger grudger --set rounds=10 --set spread=0",
    );
    assert_keys(&table, "id matches turns digest standings");
    assert_keys(&table["standings"][0], "agent role status rank score");
    assert_eq!([&table["matches"], &table["turns"]], [6, 300]);
    let expected =
        [("defector", 1, 5.4), ("grudger", 2, 4.9), ("grudger#2", 2, 4.9), ("cooperator", 4, 4.0)];
    for (standing, (agent, rank, total)) in
        table["standings"].as_array().unwrap().iter().zip(expected)
    {
        assert!(standing["agent"] == agent && standing["rank"] == rank, "{standing}");
        assert!((standing["score"].as_f64().unwrap() - total / 3.0).abs() < 1e-12, "{standing}");
    }
}

#[test]
fn a_config_file_saved_on_windows_gives_the_same_tournament_as_flags() {
    let home = Home::new();
    let file = "\u{feff}game = 'dilemma'\r\nagents = ['joss', 'random']\r\nseed = 4\r\nrepeat = 2\r\n\
                self-play = true\r\n[settings]\r\nnoise = 0.1\r\npayoffs = [3, 0, 5, 1]\r\n";
    home.write("cup.toml", file.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let flags = "tournament dilemma joss random --seed 4 --repeat 2 --self-play --set noise=0.1 --set payoffs=3,0,5,1";
    assert_eq!(home.json("tournament --config cup.toml")["digest"], home.json(flags)["digest"]);

    home.write(
        "ats.toml",
        format!("game = 'dilemma'\nagents = ['joss', '{}']", "@".repeat(900_000)),
    );
    home.run("tournament --config ats.toml").assert_fails(1, &["unknown agent"]);

    home.write("typo.toml", "game = 'dilemma'\nrepaet = 2\n");
    home.run("tournament --config typo.toml").assert_fails(1, &["typo.toml", "line 2", "repaet"]);
}

#[test]
fn mistakes_get_the_nearest_valid_words() {
    let home = Home::new();
    for (line, status, words) in [
        ("match dilema joss joss", 1, "nearest: `dilemma`"),
        ("match dilemma tit4tat joss", 1, "nearest: `tit-for-tat`"),
        ("match dilemma joss joss --set nois=0.1", 1, "nearest: `noise`"),
        ("match dilemma joss joss --set noise=2", 1, "from 0 to 1"),
        ("match dilemma joss coalition@rol=leader", 1, "nearest: `role`"),
        ("match dilemma joss coalition@role=boss", 1, "one of leader, follower"),
        ("match dilemma joss coalition@boss", 1, "NAME@key=value"),
        ("match dilemma joss", 1, "takes 2 agents, not 1"),
        ("match dilemma joss joss --set noise", 2, "KEY=VALUE"),
        ("match dilemma joss joss --seed x", 2, "whole number"),
        ("match dilemma joss joss --jobs 0", 2, "--jobs"),
        ("tournament dilemma joss", 1, "at least two"),
        ("replay nothing.agon --verify", 1, "nothing.agon: there is no such file"),
    ] {
        home.run(line).assert_fails(status, &[words]);
    }
}

#[test]
fn the_doctor_reports_protections_folders_and_tools() {
    let home = Home::new();
    let in_force = |report: &Value, name: &str| {
        let protections = report["protections"].as_array().unwrap();
        protections.iter().find(|it| it["name"] == name).unwrap()["in_force"] == true
    };
    let report = home.json("doctor");
    assert_keys(&report, "version platform confined problem protections folders tools");
    assert!(report["confined"] == true && in_force(&report, "seccomp"), "{report}");
    assert_eq!(report["folders"][1]["path"], home.path("plugins").to_str().unwrap());
    assert!(report["tools"][1]["name"] == "cc" && report["tools"][1]["version"].is_string());

    let report = home.json("doctor --unconfined");
    assert!(report["confined"] == false && in_force(&report, "time-limits"), "{report}");
    assert!(!in_force(&report, "seccomp") && !in_force(&report, "landlock"), "{report}");

    let output = home.run("doctor --plugins mistyped");
    assert!(output.status == Some(1) && output.stdout.contains("no such folder"), "{output:?}");

    home.write("notes", "");
    let output = home.run("doctor --plugins notes/bots");
    assert!(
        output.status == Some(1) && output.stdout.contains("notes is not a folder"),
        "{output:?}"
    );

    let mut bare = Command::new(BINARY);
    bare.arg("doctor").env_clear().env("PATH", "/nonexistent").env("HOME", home.path(""));
    assert_eq!(succeed(&mut bare).matches("not found").count(), 8);
    // Where rustup puts it, which a desktop's launcher may not have on its path.
    std::fs::create_dir_all(home.path(".cargo/bin")).unwrap();
    std::os::unix::fs::symlink(env!("CARGO"), home.path(".cargo/bin/cargo")).unwrap();
    assert_eq!(succeed(&mut bare).matches("not found").count(), 7);
}

#[test]
fn bash_completes_commands_flags_and_games() {
    let home = Home::new();
    let script = home.write("agon.bash", home.run("completions bash").stdout);
    for (words, expected) in
        [("tourn", "tournament"), ("match --rep", "--replay"), ("new bot --game pyr", "pyramid")]
    {
        let ask = format!(
            "source \"$0\"; COMP_WORDS=(agon {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _agon agon \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[*]}}\""
        );
        assert_eq!(succeed(Command::new("bash").args(["-c", &ask]).arg(&script)).trim(), expected);
    }
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(
        Home::new().run("--version").stdout,
        format!("agon {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn the_log_file_holds_what_happened_and_verbose_shows_it() {
    let home = Home::new();
    home.write("plugins/bad\u{1b}[2J.so", "text");
    let quiet = home.run("match dilemma joss nobody");
    assert!(!quiet.stderr.contains("INFO"), "{quiet:?}");
    let log = std::fs::read_to_string(home.path("agon.log")).unwrap();
    for words in ["started", "rejected: it is a text file", "ERROR", "unknown agent `nobody`"] {
        assert!(log.contains(words), "{words} in {log}");
    }
    assert!(!log.contains("DEBUG") && !log.contains('\u{1b}'), "{log}");

    let verbose = home.run("match dilemma joss joss -v --json");
    assert!(verbose.stderr.contains("DEBUG") && verbose.json()["turns"].is_u64(), "{verbose:?}");
}
