//! A game's failure is never an agent's.

use super::{CONNECT_FOUR, agent, home_with};

const FIRST_LINE_OF_PLAY: &str = "        x, y = move,";

/// Connect Four, with a line added to `play`.
fn playing_with(line: &str) -> String {
    let source =
        CONNECT_FOUR.replace(FIRST_LINE_OF_PLAY, &format!("        {line}\n{FIRST_LINE_OF_PLAY}"));
    assert_ne!(source, CONNECT_FOUR);
    format!("import os, time\nSEEN = []\n{source}")
}

#[test]
fn a_crash_stops_the_run_with_the_games_traceback_and_blames_nobody() {
    let Some(home) = home_with(&[&playing_with("print('about to'); 1 / (move - 3)")]) else {
        return;
    };
    let words = [
        "the game connect-four failed in turn",
        "No agent is to blame",
        "game0.py\", line",
        "in play",
        "ZeroDivisionError",
        "about to",
    ];
    home.run("tournament connect-four random random --repeat 30 --seed 1").assert_fails(1, &words);
    let standings = home.json("results 1")["standings"].clone();
    assert!(standings.as_array().unwrap().iter().all(|row| row["faults"] == 0), "{standings}");

    home.write("plugins/curious.py", agent("curious", "connect-four", "state.after(3)\nreturn 0"));
    home.run("match connect-four curious curious")
        .assert_fails(1, &["playing the rules forward", "ZeroDivisionError"]);
}

#[test]
fn check_finds_a_crash_an_endless_game_and_play_that_does_not_repeat() {
    let Some(home) = home_with(&[]) else { return };
    let endless = "import agon\nclass Loop(agon.game.Rules):\n    def to_move(self): return 0\n    \
                   def moves(self, seat): return [0]\n    def play(self, seat, move): pass\n    \
                   def score(self, seat): return 0\n    def observe(self, seat): return 0\n";
    let flaws = [
        (playing_with("assert len(self.board[move]) < 5"), "AssertionError"),
        (endless.to_owned(), "endless"),
        (endless.replace("return [0]", "return []"), "such as \"pass\""),
        (endless.replace("to_move(self): return 0", "to_move(self): return 2"), "from 0 to 1"),
        (
            endless.replace("score(self, seat): return 0", "score(self, seat): pass"),
            "end with `return`",
        ),
        (endless.replace("def observe", "def see"), "needs a method `observe`"),
        (
            playing_with("move = self.moves(0)[time.time_ns() // 1000 % len(self.moves(0))]"),
            "does not repeat",
        ),
        (
            playing_with("SEEN.append(1); move = self.moves(0)[len(SEEN) % len(self.moves(0))]"),
            "does not repeat",
        ),
        (
            CONNECT_FOUR.replace("bottom = self", "self.board.reverse(); bottom = self"),
            "Does `draw`",
        ),
        (CONNECT_FOUR.replace("\"holes\")", "\"hexes\")"), "a board's style"),
        (playing_with("self.lazy = (x for x in [1])"), "playing the rules forward"),
    ];
    let files = Vec::from_iter((0..flaws.len()).map(|number| format!("flaw{number}.py")));
    for (file, (source, _)) in files.iter().zip(&flaws) {
        home.write(file, source);
    }
    let checked = home.run(&format!("check {} --json", files.join(" ")));
    assert_eq!(checked.status, Some(1));
    for (verdict, (_, words)) in checked.json()["files"].as_array().unwrap().iter().zip(flaws) {
        assert!(
            verdict["reason"].as_str().is_some_and(|why| why.contains(words)),
            "{words} in {verdict}"
        );
    }
}

#[test]
fn a_game_is_confined_like_an_agent() {
    let Some(home) = home_with(&[]) else { return };
    let secret = home.write("secret.txt", "marks");
    home.write("reader.py", playing_with(&format!("raise ValueError(open({secret:?}).read())")));
    let refused = home.run("match reader.py random random");
    refused.assert_fails(1, &["No agent is to blame", "PermissionError"]);
    assert!(!refused.stderr.contains("ValueError: marks"));
}
