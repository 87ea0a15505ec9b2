//! Settings that cannot mean anything, and tables that once came out wrong with no warning.

use super::*;
use crate::support::plugins::rogue;
use crate::support::window::Window;

#[test]
fn shares_of_negative_payoffs_rank_the_field_and_evolve_as_shares() {
    let home = Home::new();
    let file = "game = 'dilemma'\nagents = ['cooperator', 'defector']\nrank-by = 'share'\n\
                settings.payoffs = '-1,-3,0,-2'";
    home.write("shares.toml", file);
    let table = home.json("tournament --config shares.toml");
    assert_close(&standing(&table, "defector")["score"], 1.0);
    assert_eq!(home.json("evolve 1")["payoffs"], serde_json::json!([[0.5, 1.0], [0.0, 0.5]]));
}

#[test]
fn the_order_of_the_agents_changes_nothing_in_a_league() {
    let home = Home::new();
    let table = |agents: &str| {
        let mut table = home.json(&format!("tournament dilemma {agents} --seed 1 --set noise=0.1"));
        table["id"].take();
        table
    };
    assert_eq!(table("random joss prober defector"), table("defector prober random joss"));
}

#[test]
fn a_flag_that_means_nothing_is_refused_by_name() {
    let home = Home::new();
    home.write("high.toml", "game = 'dilemma'\nmarks = [{ points = 1, min-score = 4 }]");
    for (line, name) in [
        ("tournament dilemma --role player", "`role`"),
        ("tournament pyramid --role hero", "`role`"),
        ("tournament dilemma --finish knockout", "`finish`"),
        ("tournament dilemma --format swiss --finish final", "`finish`"),
        ("tournament dilemma --format swiss --best-of 3 --repeat 2", "`repeat`"),
        ("tournament pyramid --self-play", "`self-play`"),
        ("tournament pyramid runner explorer mummy --format swiss --panel runner", "`panel`"),
        ("tournament --config high.toml", "`min-score`"),
        ("evolve joss bully --population 10", "--population"),
    ] {
        home.run(line).assert_fails(1, &[name]);
    }
    assert_eq!(home.json("results")["tournaments"], serde_json::json!([]));
}

#[test]
fn the_window_refuses_a_file_s_idle_key_and_charts_what_decides_the_rank() {
    let home = Home::new();
    home.json("tournament dilemma defector tit-for-tat grudger --name league");
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.click("Preset");
    window.click("From a file…");
    window.give_path(&home.write("idle.toml", "game = 'dilemma'\nrounds = 3"));
    window.wait_for("`rounds` is only for a Swiss");
    window.open_results("league, finished");
    window.wait_for("Chart of mean");
}

#[test]
fn the_cross_table_of_a_large_field_has_only_the_cells_in_view() {
    let home = Home::new();
    let field = "random joss ".repeat(30);
    home.json(&format!("tournament dilemma {field} --isolation match --set games=1 --name large"));
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("large, finished");
    window.click("Cross-table");
    window.wait_for(" against ");
    let cells = window.labels().iter().filter(|label| label.contains(" against ")).count();
    assert!((100..60 * 59 / 3).contains(&cells), "{cells}");
}

#[test]
fn a_gauntlet_with_no_panel_ranks_only_its_challenger() {
    let table = Home::new().json("tournament dilemma joss bully grudger prober --format gauntlet");
    let rows: Vec<_> =
        standings(&table).iter().map(|row| (&row["agent"], &row["matches"])).collect();
    assert_eq!(rows, [(&"joss".into(), &3.into())]);
}

#[test]
fn disqualifying_takes_a_whole_file_and_says_when_it_would_change_nothing() {
    let home = Home::new();
    let has_joss = |(_, library): &&(&str, &[u8])| library.windows(4).any(|word| word == b"joss");
    home.write("plugins/several.so", agon_bundled::LIBRARIES.iter().find(has_joss).unwrap().1);
    home.write("plugins/slow.so", rogue("MISDEED=spins"));
    let two = ["several:joss", "several:bully"];
    let options = "--disqualify-after 1 --set decision-seconds=0.1";
    home.json(&format!("tournament dilemma rogue bundled:joss bundled:bully {options}"));
    home.run("disqualify 1 rogue --undo").assert_fails(1, &["timeout", "cannot be undone"]);
    home.run("disqualify 1 rogue").assert_fails(1, &["already disqualified"]);
    home.run("disqualify 1 bundled:joss --undo").assert_fails(1, &["not disqualified"]);

    home.json(&format!("tournament dilemma {} bundled:joss", two.join(" ")));
    let table = home.json("disqualify 2 several.so");
    let statuses: Vec<_> = standings(&table).iter().map(|row| &row["status"]).collect();
    assert_eq!(statuses, ["ok", "disqualified", "disqualified"]);
}
