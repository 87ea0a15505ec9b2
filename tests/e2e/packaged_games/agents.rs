//! What an agent of a packaged game can do, and what becomes of one that fails.

use std::process::Command;

use serde_json::{Value, json};

use super::{CONNECT_FOUR, DICE, HIGH_CARD, agent, assert_no_fault, home_with, of_seats};
use crate::support::modules::{c_module, has_clang};
use crate::support::plugins::{c_plugin, succeed};
use crate::support::{Home, repository};

const HOLDER: &str = "tests/plugins/c/holder.c";

fn fault_of(home: &Home, game: &str, act: &str, rest: &str) -> Value {
    home.write("bot.py", agent("bot", game, act));
    home.json(&format!("match {game} bot.py {rest} --seed 1"))["seats"][0]["fault"].clone()
}

#[test]
fn looking_ahead_gives_what_then_happens_however_many_states_are_kept() {
    let Some(home) = home_with(&[CONNECT_FOUR]) else { return };
    let act = "assert state.turn == 1 or state.view in self.expected\n\
               mine = state.after(state.moves[0])\n\
               others = [state.after(state.moves[-1]) for _ in range(600 if state.turn == 3 else 0)]\n\
               self.expected = [mine.after(move).view for move in mine.moves]\n\
               assert sum(mine.play_out()) == 1 and 0 < self.seconds_left < 60\n\
               return state.moves[0]";
    for how in ["", "--unconfined"] {
        let rest = format!("random --set decision-seconds=60 {how}");
        assert_eq!(fault_of(&home, "connect-four", act, &rest), Value::Null);
    }
}

#[test]
fn looking_ahead_foresees_no_dice_and_shows_no_secrets() {
    let Some(home) = home_with(&[DICE, HIGH_CARD]) else { return };
    let act = "assert state.turn == 1 or state.view not in self.tried\n\
               self.tried = [state.after(state.moves[0]).view for _ in range(3)]\n\
               assert self.tried[0] != self.tried[1]\n\
               assert self.tried[0]['rolls'][:-1] == state.view['rolls']\n\
               return state.moves[0]";
    assert_eq!(fault_of(&home, "dice", act, ""), Value::Null);
    let act = "assert (state.to_move, state.scores) == ([0], [])\nstate.after('stay')";
    let fault = fault_of(&home, "high-card", act, "random random");
    assert!(fault["message"].as_str().unwrap().contains("this game has secrets"), "{fault}");
}

#[test]
fn a_held_move_counts_when_time_runs_out_in_every_runtime() {
    let Some(home) = home_with(&[CONNECT_FOUR]).filter(|_| has_clang()) else { return };
    let act =
        "self.hold(state.moves[-1])\nwhile state.turn <= 3: state.after(0)\nreturn state.moves[-1]";
    home.write("holder.py", agent("holder", "connect-four", act));
    home.write("holder.so", c_plugin(HOLDER, &[]));
    home.write("holder.wasm", c_module(HOLDER, &[]));
    let digests = ["py", "so", "wasm"].map(|ending| {
        let line = format!(
            "match connect-four holder.{ending} random --seed 4 --set decision-seconds=0.15"
        );
        let played = home.json(&format!("{line} --log"));
        assert_no_fault(&played);
        assert_eq!(played["moves"][2], json!({"turn": 3, "seat": 1, "move": "column 7"}));
        assert_eq!(
            played["seats"][0]["log"].to_string().matches("the held move counts").count(),
            2
        );
        played["digest"].clone()
    });
    assert!(digests.iter().all(|digest| *digest == digests[0]));

    let rest = "random --set decision-seconds=0.1 --set match-seconds=0.25";
    let fault = fault_of(&home, "connect-four", "self.hold(0)\nwhile True: pass", rest);
    assert!(fault["message"].as_str().unwrap().contains("for the whole match"), "{fault}");
}

#[test]
fn the_rules_time_is_the_agents_and_no_held_move_is_a_timeout() {
    let slow = CONNECT_FOUR.replace("x, y = move,", "sum(range(200_000)); x, y = move,");
    let Some(home) = home_with(&[&slow]) else { return };
    let act = "for _ in range(400): state.after(state.moves[0])\nreturn state.moves[0]";
    let fault = fault_of(&home, "connect-four", act, "random --set decision-seconds=0.2");
    assert_eq!((&fault["kind"], &fault["turn"]), (&json!("timeout"), &json!(1)));
}

#[test]
fn an_illegal_move_is_explained_and_the_seat_gets_the_worst_score() {
    let Some(home) = home_with(&[CONNECT_FOUR]) else { return };
    home.write("plugins/bot.py", agent("bot", "connect-four", "return 7"));
    let mut forfeits = 0;
    for seed in 1..=4 {
        let played = home.json(&format!("match connect-four bot random --seed {seed}"));
        let message = played["seats"][0]["fault"]["message"].as_str().unwrap();
        assert!(message.contains("one of the legal moves, [0, 1, 2"), "{message}");
        assert_eq!(of_seats(&played, "score"), [0.0, 1.0]);
        forfeits += usize::from(played["seats"][1]["parts"]["forfeit"] == 1.0);
    }
    assert!(forfeits > 0, "the random moves that stood in for it won at least once");
}

#[test]
fn an_agent_must_name_its_game_and_waits_for_it() {
    let Some(home) = home_with(&[]) else { return };
    home.write("plugins/early.py", agent("early", "Connect Four", "return state.moves[0]"));
    home.write("plugins/vague.py", agent("vague", "", "pass").replace("    game = ''\n", ""));
    let listed = home.json("list");
    assert!(listed["rejected"].to_string().contains("must say which game it plays"), "{listed}");
    assert!(listed["warnings"].to_string().contains("no plugin folder has that game"), "{listed}");
    home.write("plugins/rules.py", CONNECT_FOUR);
    assert_no_fault(&home.json("match connect-four early random"));
}

#[test]
fn c_reads_json() {
    let home = Home::new();
    let mut cc = Command::new("cc");
    cc.arg("-DAGON_TEST").arg("-I").arg(repository("plugin-api/include")).arg(repository(HOLDER));
    succeed(cc.arg("-ldl").arg("-o").arg(home.path("test")));
    assert_eq!(succeed(&mut Command::new(home.path("test"))).trim(), "ok");
}
