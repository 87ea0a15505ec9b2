//! CompRPG's tools on the command line and in the window, and a game played by a person.

use agon_games::comprpg::protocol::Character;
use egui_kittest::kittest::Queryable;

use crate::support::window::Window;
use crate::support::{Home, eventually, repository};

fn reference(name: &str) -> String {
    std::fs::read_to_string(repository("tests/data/comprpg").join(name))
        .expect("it is in the repository")
}

fn home() -> Home {
    let home = Home::new();
    for name in ["example.save", "history.txt"] {
        home.write(name, reference(name));
    }
    home
}

fn written(home: &Home, name: &str) -> Vec<u8> {
    eventually(name, || std::fs::read(home.path(name)).ok())
}

#[test]
fn stats_gives_the_reference_file_however_the_history_was_saved() {
    let (home, history, csv) = (home(), reference("history.txt"), reference("history.csv"));
    let marked = format!("\u{feff}{}", history.replace('\n', "\r\n").replace('\'', "’"));
    home.write("marked.txt", &marked);
    home.write("utf16.txt", marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for name in ["history.txt", "marked.txt", "utf16.txt"] {
        assert_eq!(home.run(&format!("comprpg stats {name}")).stdout, csv, "{name}");
    }
    assert_eq!(home.run("comprpg stats history.txt -o out.csv").stdout, "");
    assert_eq!(written(&home, "out.csv"), csv.as_bytes());

    home.run("comprpg stats history.txt -o ./history.txt").assert_fails(1, &["it is the input"]);
    assert_eq!(written(&home, "history.txt"), history.as_bytes());
}

#[test]
fn a_replays_rows_are_its_seats_over_all_games() {
    let home = Home::new();
    let played = home.json("match comprpg aggressor guardian --seed 3 --replay duel.agon");
    let rows = |flags: &str, key: &str| {
        let stats = home.json(&format!("comprpg stats duel.agon {flags}"));
        [0, 1].map(|row| stats["players"][row][key].as_u64().unwrap())
    };
    // Each game has one turn of setup.
    assert_eq!(played["turns"], rows("", "turns_taken").iter().sum::<u64>() + 2);
    let [first, second] = ["--game 1", "--game 2"].map(|game| rows(game, "attempted_damage"));
    assert_eq!(rows("", "attempted_damage"), [first[0] + second[1], first[1] + second[0]]);
    assert_eq!(rows("", "swaps").map(|swaps| swaps > 0), [false, true]);
    home.run("comprpg stats duel.agon --game 3").assert_fails(1, &["games 1 to 2"]);
}

#[test]
fn a_save_is_shown_validated_drawn_and_played_on() {
    let home = home();
    let shown = home.run("comprpg show example.save").stdout;
    assert!(shown.contains("Binary Bot       active   health 16/20  protection 2"), "{shown}");
    assert_eq!(home.json("comprpg show example.save")["players"][0]["electricity"], 41);

    let battery = "[('C Charmer', 'item', 'Backup Battery')]";
    home.write("list.txt", battery);
    assert_eq!(home.run("comprpg validate example.save list.txt --player 0").status, Some(0));
    let refused =
        home.start(["comprpg", "validate", "example.save", battery, "--player", "1"]).finish();
    assert_eq!(refused.status, Some(1));
    assert!(refused.stdout.contains("action 1: the team owns no Backup Battery"), "{refused:?}");
    home.run("comprpg validate example.save lost.txt")
        .assert_fails(1, &["lost.txt", "no such file"]);

    home.run("comprpg bars example.save -o bars.png");
    assert!(written(&home, "bars.png").starts_with(b"\x89PNG"));

    let resume = "match comprpg tactician random --seed 1";
    let played = home.json(&format!("{resume} --load example.save --replay on.agon"));
    assert_eq!(played["seats"][0]["score"], 1.0);
    assert_eq!(played["digest"], home.json(&format!("{resume} --set load=example.save"))["digest"]);
    std::fs::remove_file(home.path("example.save")).unwrap();
    assert_eq!(home.json("replay on.agon --verify")["verified"], true);
}

#[test]
fn every_command_names_the_line_of_a_cut_save() {
    let home = Home::new();
    home.write(
        "cut.save",
        reference("example.save").lines().take(30).collect::<Vec<_>>().join("\n"),
    );
    let commands = [
        "comprpg show cut.save",
        "comprpg stats cut.save",
        "comprpg validate cut.save []",
        "comprpg bars cut.save -o bars.png",
        "match comprpg random random --load cut.save",
    ];
    for command in commands {
        home.run(command)
            .assert_fails(1, &["cut.save: line 30: the file ends before the `defeated`"]);
    }
}

#[test]
fn the_window_has_the_four_tools_for_dropped_files() {
    let home = home();
    let mut window = Window::open(&home);
    window.drop_file(&home.path("history.txt"));
    window.click("Save as CSV");
    window.give_path(&home.path("out.csv"));
    assert_eq!(written(&home, "out.csv"), reference("history.csv").as_bytes());
    window.click("Close");

    window.drop_file(&home.path("example.save"));
    window.wait_for("Binary Bot: 16 of 20 health, protection 2");
    window.click("Save bars as PNG");
    window.give_path(&home.path("window.png"));
    home.run("comprpg bars example.save -o command.png");
    assert_eq!(written(&home, "window.png"), written(&home, "command.png"));
    window.click("Validate");
    window.wait_for("Valid for player 0.");
    window.click("Player");
    window.click("player 1");
    window.wait_for("action 1: Java Judger is not on the team");
    window.click("Close");

    window.drop_file(&home.write("bad.txt", reference("history.txt").replace("7, 5", "7")));
    window.wait_for("bad.txt: line 4: the action has 4 parts");
    assert_eq!(std::fs::read_dir(home.path("plugins")).unwrap().count(), 0);
}

/// Gives the next character a free attack, or else ends the turn. False once the game has ended.
fn give_an_order(window: &mut Window) -> bool {
    let has_ended = |window: &Window| window.shows("Next game") || window.shows("Inspect You rank");
    window.until("a move or an end", |it| (it.shows("End turn") || has_ended(it)).then_some(()));
    if has_ended(window) {
        return false;
    }
    let attacks = Character::ALL.iter().flat_map(|it| it.attacks()).filter(|it| it.cost == 0);
    let labels = window.labels();
    let free = attacks.map(|it| it.name).find(|name| labels.iter().any(|label| label == name));
    window.click(free.unwrap_or("End turn"));
    if window.shows("Target ") {
        window.click("Strike ");
    }
    true
}

fn window_with_a_person(home: &Home) -> Window {
    let setup = r#"{"seats": [{}, {"agent": "bundled:aggressor"}], "seed": "5"}"#;
    home.write(
        "window.json",
        format!(r#"{{"game": "comprpg", "setups": {{"comprpg": {setup}}}}}"#),
    );
    let mut window = Window::open(home);
    window.play_flat_out();
    window
}

#[test]
fn the_menu_keeps_its_focus_when_the_stage_moves() {
    let home = Home::new();
    let mut window = window_with_a_person(&home);
    for label in ["Hardware Hacker", "Linux Legend", "To battle"] {
        window.click(label);
    }
    window.until("the menu", |window| window.0.query_by_label("Swap").map(|it| it.focus()));
    window.0.run_steps(2);
    window.0.set_size(egui::vec2(1200.0, 900.0));
    window.0.run_steps(3);
    assert!(window.0.get_by_label("Swap").is_focused());
}

#[test]
fn a_person_shops_plays_saves_and_resumes() {
    let home = Home::new();
    let mut window = window_with_a_person(&home);
    for label in [
        "Hardware Hacker",
        "Linux Legend",
        "Buy Screen Repair Kit",
        "Buy RAM Boost",
        "Put back RAM Boost",
    ] {
        window.click(label);
    }
    window.wait_for("12 of 42 money left");
    window.click("Save game");
    window.give_path(&home.path("shop.save"));
    written(&home, "shop.save");
    assert!(home.run("comprpg show shop.save").stdout.contains("have yet to pick and buy"));
    for label in ["To battle", "Swap", "C Charmer", "Undo", "Item", "Screen Repair Kit"] {
        window.click(label);
    }
    window.wait_for("aggressor. Electricity: hidden. Items: hidden.");
    let figures =
        window.labels().into_iter().filter(|it| it.contains(" of ") && it.ends_with(" health"));
    assert_eq!(figures.count(), 5 + 2, "the other bench is not shown");
    window.click("End turn");
    window.wait_for("Move 3 / 3");
    window.click("Save game");
    window.give_path(&home.path("mine.save"));
    written(&home, "mine.save");
    let saved = home.json("comprpg show mine.save");
    assert_eq!(saved["history"][0][0], "('Hardware Hacker', 'item', 'Screen Repair Kit')");

    while give_an_order(&mut window) {}
    window.click("Next game");
    window.wait_for("money left");

    window.drop_file(&home.path("mine.save"));
    window.click("Play as player 0");
    window.wait_for("The saved game resumes.");
    let health = &saved["players"][0]["characters"][0]["health"];
    window.wait_for(&format!("Hardware Hacker: {health} of 25 health"));
    while give_an_order(&mut window) {}
    window.wait_for("tactician wins by knockout.");
    window.click("Tools");
    window.wait_for("Game over. Player 1 wins by knockout.");
}
