//! The files that people write.

use agon_base::{Cancel, text_file};
use agon_builtin::catalog;
use agon_builtin::comprpg::{Document, show, validate};
use agon_builtin::presets::Preset;
use agon_engine::Settings;
use agon_engine::roster::Roster;
use agon_games::Seed;
use agon_games::comprpg::save;
use agon_referee::{FaultKind, Recording};
use agon_sdk::rbs::{self, System, Vocabulary};
use agon_tournament::Tournament;
use serde_json::json;

use super::fuzz;
use super::mutator::Mutator;
use super::playing::{Playout, spec_of};
use crate::support::Home;

const RULES: [&str; 2] = [
    include_str!("../../../plugins/tanks/rules/chaser.rules"),
    include_str!("../../../plugins/tanks/rules/circler.rules"),
];
const HISTORY: &str = include_str!("../../data/comprpg/history.txt");
const SAVE: &str = include_str!("../../data/comprpg/example.save");
const MAP: &str = include_str!("../../../docs/maps/crypt.txt");

pub(super) fn one_of<'a>(
    samples: &'a [impl AsRef<str>],
) -> impl FnMut(&mut Mutator) -> String + 'a {
    |mutator| {
        let sample = mutator.pick(samples);
        mutator.text(sample.as_ref())
    }
}

fn playout(game: &str, settings: &[(&str, &str)]) -> Result<Playout, String> {
    let rules = &catalog().latest(game).expect("it is registered");
    Playout::start(&spec_of(rules, settings.iter().copied(), 2, Seed(1))?)
}

#[test]
fn encodings() {
    let utf16 = "\u{feff}é’\r\n😀".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let samples = [utf16, "\u{feff}é’\r\n😀".as_bytes().to_vec(), b"a \xe9\x92\r\n".to_vec()];
    let make = |mutator: &mut Mutator| {
        let mut bytes = mutator.pick(&samples).clone();
        mutator.postcard(&mut bytes);
        bytes
    };
    fuzz("encodings", 5000, make, |bytes| {
        text_file::decode(bytes).map(|text| assert!(!text.contains(['\r', '\0'])))
    });
}

#[test]
fn rule_files() {
    let after = |keyword: &str| {
        let words: Vec<_> = RULES.iter().flat_map(|text| text.split_whitespace()).collect();
        words.windows(2).filter(|pair| pair[0] == keyword).map(|pair| pair[1]).collect::<Vec<_>>()
    };
    let vocabulary = Vocabulary { facts: &after("FACT"), actions: &after("CALL") };
    fuzz("rule files", 3000, one_of(&RULES), |text| {
        let mut system = System::new(rbs::parse(text, &vocabulary).map_err(|it| it.message)?.rules);
        for fact in vocabulary.facts {
            system.facts.set(fact, true);
            system.pass(|action, _| assert!(vocabulary.actions.contains(&action)));
        }
        Ok(())
    });
}

#[test]
fn rule_files_in_battle() {
    let home = Home::new();
    let (engine, rules) = (home.engine(), &catalog().latest("tanks").unwrap());
    let roster = Roster::bundled(&engine).unwrap();
    let settings = [("rounds", "1"), ("turn-limit", "100"), ("decision-seconds", "0")];
    let settings = Settings::new(rules, settings).unwrap();
    let circler = roster.find("tanks", "circler").unwrap();
    fuzz("rule files in battle", 60, one_of(&RULES), |text| {
        let seats = vec![circler.enter([("rules", &**text)]).unwrap(), circler.enter([]).unwrap()];
        let battle = roster.prepare(&settings, Seed(1), seats).unwrap();
        let replay = battle.play(&engine, Recording::Debug, &Cancel::never()).unwrap();
        let Some(fault) = &replay.outcome.seats[0].fault else { return Ok(()) };
        assert_eq!(fault.kind, FaultKind::Load, "{}", fault.message);
        Err(fault.message.clone())
    });
}

#[test]
fn chosen_starts() {
    let samples = ["100,100,90/random/700.5, 500", "18,582/782,18,359"];
    fuzz("chosen starts", 2000, one_of(&samples), |text| {
        playout("tanks", &[("starts", text)])?.play(3);
        Ok(())
    });
}

#[test]
fn histories() {
    let as_json = HISTORY.replace('\'', "\"").replace('(', "[").replace(')', "]");
    let samples =
        [HISTORY.to_owned(), as_json, format!(">>> {}\n>>>", HISTORY.replace('\n', "\n..."))];
    fuzz("histories", 2000, one_of(&samples), |text| {
        let document = Document::read(text).map_err(|flaw| flaw.cause)?;
        assert_eq!(document.stats().csv().lines().count(), 3);
        Ok(())
    });
}

#[test]
fn lists_to_validate() {
    let battle = save::read(SAVE).unwrap().battle;
    let lists: Vec<_> = HISTORY.lines().filter(|line| line.contains('(')).collect();
    fuzz("lists to validate", 3000, one_of(&lists), |text| {
        for player in 0..2 {
            let problems = validate::problems(&battle, player, text).map_err(|flaw| flaw.cause)?;
            assert!(problems.iter().all(|it| !it.to_string().contains(char::is_control)));
        }
        Ok(())
    });
}

#[test]
fn saves() {
    let mut samples = vec![SAVE.to_owned()];
    let mut game = playout("comprpg", &[]).unwrap();
    for turns in [0, 1, 6, 12] {
        game.play(turns);
        samples.push(save::write(game.battle()));
    }
    fuzz("saves", 1000, one_of(&samples), |text| {
        let battle = save::read(text).map_err(|flaw| flaw.cause)?.battle;
        assert!(show::text(&battle).starts_with(&show::status(&battle)));
        assert_eq!(save::read(&save::write(&battle)).map(|it| it.battle), Ok(battle));

        let mut game = playout("comprpg", &[("load", text)])?;
        game.play(201);
        assert!(game.game.is_over());
        // Its end can be saved and loaded too.
        let end = game.battle();
        assert_eq!(save::read(&save::write(end)).map(|it| it.battle).as_ref(), Ok(end));
        Ok(())
    });
}

#[test]
fn maps() {
    let make = |mutator: &mut Mutator| {
        let sample = *mutator.pick(&[MAP, "#####\n#HME#\n#####\n", "####\n#HT#\n#AE#\n####\n"]);
        let mut cells = sample.as_bytes().to_vec();
        for _ in 0..mutator.random.below(6) {
            let at = mutator.random.below(cells.len());
            if !b"\n#".contains(&cells[at]) {
                cells[at] = *mutator.pick(b"###.MMMAAHET");
            }
        }
        let map = String::from_utf8(cells).unwrap();
        let darkness = *mutator.pick(&["0", "1", "5"]);
        (if mutator.random.chance(0.5) { mutator.text(&map) } else { map }, darkness)
    };
    fuzz("maps", 600, make, |(map, darkness)| {
        playout("pyramid", &[("layout", map), ("darkness", darkness)])?.play(60);
        Ok(())
    });
}

#[test]
fn changed_schemes() {
    let presets = Preset::ALL.iter().map(|preset| preset.config().unwrap());
    let samples: Vec<_> = presets.map(|config| config.scheme_as_toml()).collect();
    fuzz("changed schemes", 1000, one_of(&samples), |text| {
        let mut config = agon_league::Config::new("dilemma");
        config.change_scheme(text)?;
        agon_league::validate::check_scheme(&config)?;
        let mut again = agon_league::Config::new("dilemma");
        again.change_scheme(&config.scheme_as_toml()).expect("it reads what it writes");
        assert_eq!(again, config);
        Ok::<_, String>(())
    });
}

#[test]
fn tournament_files() {
    let home = Home::new();
    let engine = home.engine();
    let roster = Roster::bundled(&engine).unwrap();
    let field = "game = \"dilemma\"\nagents = [\"joss\", \"random\", \"bully\", \"prober\", \"joss\"]\nseed = 5\n";
    let formats = [
        "format = \"swiss\"\nrounds = 3\nbest-of = 3\n",
        "format = \"groups\"\ngroup-size = 3\nadvance = 1\nrepeat = 2\n",
        "format = \"double-elimination\"\nprizes = 2\n[settings]\npayoffs = [3, 0, 5, 1]\n",
    ];
    let presets = Preset::ALL.iter().map(|preset| preset.toml.to_owned());
    let samples: Vec<_> = presets.chain(formats.map(|format| format!("{field}{format}"))).collect();
    fuzz("tournament files", 200, one_of(&samples), |text| {
        let mut config =
            agon_tournament::config_file::read(&engine, &home.write("it.toml", text), None)
                .map_err(|it| it.to_string())?;
        config.seed.get_or_insert(Seed(1));
        let tournament =
            Tournament::new(catalog(), &roster, &config).map_err(|it| it.to_string())?;
        assert!(tournament.planned_matches() > 0);
        Ok(())
    });
}

#[test]
fn tank_scripts() {
    let home = Home::new();
    let commands = json!([
        {"turn": 1, "set_ahead": 300, "set_turn_right": 30, "set_max_velocity": 6, "scan": true},
        {"turn": 4, "set_fire": 2, "set_turn_gun_right": 45, "set_adjust_gun_for_robot_turn": true},
        {"turn": 9, "set_turn_radar_right": 360, "set_max_turn_rate": 5, "set_fire": 0.1},
    ]);
    let tank =
        |x, sentry| json!({"x": x, "y": 60, "heading": 90, "sentry": sentry, "commands": commands});
    let sound = json!({
        "field": {"width": 400, "height": 400}, "gun_cooling_rate": 1, "inactivity_turns": 20,
        "sentry_border": 100, "tanks": [tank(50, true), tank(150, false), tank(350, false)],
    });
    let make = |mutator: &mut Mutator| {
        let mut script = sound.clone();
        mutator.json(&mut script["tanks"]);
        if mutator.random.chance(0.5) {
            mutator.json(&mut script);
        }
        script.to_string()
    };
    fuzz("tank scripts", 50, make, |script| {
        home.write("it.json", script);
        let output = home.run("tanks simulate it.json --turns 30");
        if output.status != Some(0) {
            output.assert_fails(1, &["it.json"]);
            return Err(output.stderr);
        }
        // A number that has gone bad is written as null.
        for turn in output.json()["turns"].as_array().unwrap() {
            let tanks = turn["tanks"].as_array().unwrap().iter().filter_map(|it| it.as_array());
            assert!(tanks.flatten().all(|number| number.is_number()), "{turn}");
        }
        Ok(())
    });
}
