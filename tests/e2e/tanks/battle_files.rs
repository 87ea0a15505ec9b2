//! Robocode's `.battle` files.

use agon_engine::replay_file;

use super::TURRET;
use crate::support::Home;

const BATTLE: &str = "#Battle Properties, saved in C:\\users
robocode.battleField.width=1000
robocode.battleField.height=500
robocode.battle.numRounds=2
robocode.battle.gunCoolingRate=0.25
robocode.battle.rules.inactivityTime=30
robocode.battle.sentryBorderSize=60
robocode.battle.hideEnemyNames=true
robocode.battle.selectedRobots=sample.SpinBot*,samplesentry.BorderGuard,mine.Pair,mine.Turret 1.2
robocode.battle.initialPositions=(50,50,-90),(?,?,?),(2000,100),(60,60,0),(300,?,?)";

#[test]
fn a_battle_gives_the_settings_the_robots_and_their_places() {
    let home = Home::new();
    home.write("robocode/battles/mine.battle", BATTLE);
    home.write("robocode/robots/mine/Turret.rules", TURRET);
    home.write("robocode/robots/mine/Pair.team", "team.members=mine.Turret,sample.Walls");
    let printed =
        home.run("match robocode/battles/mine.battle fire --set rounds=1 --seed 1 --replay a.agon");
    for note in [
        "The bundled spin-bot plays for sample.SpinBot*",
        "Seat 3 starts at random, since another",
        "Seat 4 starts at random, since it lacks",
    ] {
        assert!(printed.stderr.contains(note), "{}", printed.stderr);
    }
    let spec = replay_file::open(agon_builtin::catalog(), &home.path("a.agon")).unwrap().spec;
    let sides: Vec<_> = spec.sides().iter().map(|side| (side.label, side.seats.len())).collect();
    assert_eq!(
        sides,
        [("spin-bot", 1), ("Pair", 2), ("Turret", 1), ("fire", 1), ("border-guard", 1)]
    );
    let keys =
        "width height rounds cooling inactivity border hide-names sentries starts".split(' ');
    let settings: Vec<String> = keys.map(|key| spec.settings.get(key)).collect();
    assert_eq!(
        settings,
        ["1000", "500", "1", "0.25", "30", "60", "true", "1", "50,50,270/982,100"]
    );
}

#[test]
fn a_battle_plays_as_its_settings_typed_out_do_however_it_was_saved() {
    let home = Home::new();
    let text = "robocode.battle.numRounds = 1\r\nrobocode.battle.selectedRobots: sample.Tracker, sample.SittingDuck\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write("saved.BATTLE", utf16);
    let typed = home.json("match tanks tracker sitting-duck --set rounds=1 --seed 1");
    for line in ["match saved.BATTLE --seed 1", "match tanks saved.BATTLE --seed 1"] {
        assert_eq!(home.json(line)["digest"], typed["digest"]);
    }
}

#[test]
fn a_bad_battle_is_refused_with_its_line() {
    let home = Home::new();
    for (line, words) in [
        ("robocode.battleField.width=wide", "line 2: `width` must be a whole number from 400"),
        ("robocode.battle.initialPositions=(1,2,3,4)", "line 2: write each initial position"),
        ("robocode.battle.initialPositions=(1,NaN", "line 2: write each initial position"),
        ("robocode.battle.selectedRobots=\\u12", "line 2: `\\u` needs"),
        (
            "robocode.battle.selectedRobots=sample.Fire,abc.Walls 2.0",
            "selects `abc.Walls 2.0`, which",
        ),
        (&format!("robocode.battle.selectedRobots={}", "fire,".repeat(25)), "more than 24 robots"),
        ("team.members=fire", "it is not a battle"),
    ] {
        home.write("bad.battle", format!("#\n{line}"));
        home.run("match bad.battle").assert_fails(1, &["bad.battle", words]);
    }
    home.write("empty.battle", "robocode.battle.numRounds=1");
    home.run("match dilemma empty.battle").assert_fails(1, &["is for tanks, not dilemma"]);
    home.run("match tanks").assert_fails(2, &["<AGENT>"]);
}
