//! Each preset on a small field, against figures that are worked out here from its matches.

use std::any::Any;

use agon_builtin::catalog;
use agon_games::dungeon::Dungeon;
use agon_referee::Cursor;
use agon_tournament::store::Store;

use super::*;
use crate::support::plugins::rogue;

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn deviation(values: &[f64]) -> f64 {
    let squares: f64 = values.iter().map(|it| (it - mean(values)).powi(2)).sum();
    (squares / (values.len() - 1) as f64).sqrt()
}

fn seats(result: &Value) -> impl Iterator<Item = (&str, f64)> {
    let seats = result["seats"].as_array().into_iter().flatten();
    seats.filter_map(|seat| Some((seat["agent"].as_str()?, seat["score"].as_f64()?)))
}

#[test]
fn dilemma_class() {
    let home = Home::new();
    // With these payoffs a taker earns 3 whatever the other does, so the three takers tie.
    for (file, play) in [("a", 1), ("b", 1), ("c", 1), ("d", 0)] {
        home.write(&format!("plugins/{file}.so"), rogue(&format!("PLAY={play} NAME=\"{file}\"")));
    }
    let settings = "--set rounds=4 --set spread=0 --set payoffs=2,0,3,3 --seed 1";
    let output = home.run(&format!("tournament --preset dilemma-class {settings} --json"));
    assert!(output.stderr.contains("could guess so small a seed"), "{output:?}");
    let table = output.json();
    let matches = exported_matches(&home, &table);
    assert_eq!((standings(&table).len(), matches.len()), (15, 15 * 14 * 10));
    assert_eq!(table["turns"], 15 * 14 / 2 * 100 * 4, "each pair plays 100 games");

    let mut runs = BTreeMap::<&str, [Vec<f64>; 10]>::new();
    let mut seatings = std::collections::BTreeSet::new();
    for result in &matches {
        let run = result["round"].as_u64().unwrap() as usize - 1;
        assert!(seatings.insert((run, seats(result).map(|it| it.0).collect::<Vec<_>>())));
        seats(result).for_each(|(agent, score)| runs.entry(agent).or_default()[run].push(score));
    }
    let means = |agent: &str| runs[agent].iter().map(|run| mean(run)).collect::<Vec<_>>();
    for (agent, it) in runs.keys().map(|agent| (agent, standing(&table, agent))) {
        assert_close(&it["score"], mean(&means(agent)));
        assert_close(&it["deviation"], deviation(&means(agent)));
        let ahead = runs.keys().filter(|other| mean(&means(other)) > mean(&means(agent)) + 1e-9);
        assert_eq!(it["rank"], 1 + ahead.count());
    }
    assert!(standing(&table, "random")["deviation"].as_f64().unwrap() > 0.0);

    // The takers share first place with the house's defector, which gets nothing for it.
    let marks = |file: &str| {
        let rows = csv_rows(&home, "out/marks.csv");
        assert_eq!(rows.len(), 4);
        let row = rows.into_iter().find(|row| row["file"] == file).unwrap();
        ["rank", "marks", "prize"].map(|column| row[column].clone())
    };
    ["a.so", "b.so", "c.so"].iter().for_each(|file| assert_eq!(marks(file), ["1", "3", "true"]));
    assert_eq!(marks("d.so"), ["14", "0", "false"], "it is last, level with cooperator");
    let house = standing(&table, "defector");
    assert!(house["rank"] == 1 && house["marks"] == 0 && house["prize"] == false, "{house}");
}

#[test]
fn dungeon_class() {
    let home = Home::new();
    let agents = "brawler scholar brawler random ".repeat(4);
    let mut play_offs = 0;
    for seed in 1..=8 {
        let table =
            home.json(&format!("tournament dungeon {agents} --preset dungeon-class --seed {seed}"));
        let store = Store::of(&home.engine()).unwrap();
        // Each player of a match with its place, the round in which it fell, and its stats.
        let players = |number: u32| -> Vec<(String, usize, u32, i32)> {
            let replay = store.replay(seed, number).unwrap();
            let mut cursor =
                Cursor::start(&catalog().rules_of(&replay.spec).unwrap(), &replay).unwrap();
            while cursor.advance(&replay, &mut Default::default()).unwrap() {}
            let bout = (cursor.game() as &dyn Any).downcast_ref::<Dungeon>().unwrap().current();
            let seats = replay.spec.seats.iter().zip(bout.players()).enumerate();
            let player = |(at, (seat, it)): (
                usize,
                (&agon_referee::SeatSpec, &agon_games::dungeon::protocol::Stats),
            )| {
                let stats = it.strength + 2 * it.intelligence + it.base;
                (seat.label.clone(), bout.place(at), bout.fell_in(at).unwrap_or(99), stats)
            };
            seats.map(player).collect()
        };
        let games: Vec<_> = (1..=5).map(players).collect();
        assert!(games.iter().all(|game| game.len() == 4));
        let mut expected: BTreeMap<_, _> =
            games[..4].concat().into_iter().map(|it| (it.0, 0)).collect();
        assert_eq!(expected.len(), 16);
        for (group, (name, place, ..)) in games.iter().zip(&games[4]) {
            assert!(group.iter().any(|it| it.0 == *name && it.1 == 1), "{name} won no group");
            expected.insert(name.clone(), 4 - place);
        }

        let soonest = games.concat().iter().map(|it| it.2).min().unwrap();
        let mut tied: Vec<_> = games.concat().into_iter().filter(|it| it.2 == soonest).collect();
        assert_eq!(table["matches"], 5 + usize::from(tied.len() > 1));
        if tied.len() > 1 {
            assert!(players(6).iter().all(|it| tied.iter().any(|tied| tied.0 == it.0)));
            (tied, play_offs) = (players(6), play_offs + 1);
        }
        *expected.get_mut(&tied.iter().min_by_key(|it| (it.2, it.3)).unwrap().0).unwrap() += 1;
        for (name, marks) in expected {
            assert_eq!(standing(&table, &name)["marks"], marks, "{name} on seed {seed}");
        }
    }
    assert!((1..8).contains(&play_offs), "{play_offs} play-offs");
}

/// Checks the mean and deviation of each entrant's share of the score.
fn assert_ranked_by_share(table: &Value, matches: &[Value]) {
    for it in standings(table) {
        let share = |result: &Value| {
            let own = seats(result).find(|(agent, _)| it["agent"] == *agent)?.1;
            Some(own / seats(result).map(|(_, score)| score).sum::<f64>().max(f64::MIN_POSITIVE))
        };
        let shares: Vec<f64> = matches.iter().filter_map(share).collect();
        assert_eq!(shares.len(), 10);
        assert_close(&it["score"], mean(&shares));
        assert_close(&it["deviation"], deviation(&shares));
    }
}

#[test]
fn tanks_class() {
    let home = Home::new();
    let table = home
        .json("tournament tanks fire tracker walls --preset tanks-class --set rounds=1 --seed 1");
    let matches = exported_matches(&home, &table);
    assert_eq!((matches.len(), standings(&table).len()), (10, 3));
    assert_ranked_by_share(&table, &matches);
    let spec = Store::of(&home.engine()).unwrap().replay(1, 1).unwrap().spec;
    let guards = spec.seats.iter().filter(|seat| seat.label.starts_with("border-guard"));
    assert_eq!((spec.seats.len(), guards.count()), (5, 2));
}

#[test]
fn tanks_trial() {
    let home = Home::new();
    let table =
        home.json("tournament tanks circler chaser --preset tanks-trial --set rounds=1 --seed 1");
    let matches = exported_matches(&home, &table);
    assert_eq!((matches.len(), standings(&table).len()), (20, 2));
    assert_ranked_by_share(&table, &matches);
    for pair in matches.chunks(2) {
        let names = |at: usize| {
            seats(&pair[at]).map(|it| it.0.replace("chaser", "circler")).collect::<Vec<_>>()
        };
        assert_eq!((names(0).len(), names(0), &pair[0]["seed"]), (6, names(1), &pair[1]["seed"]));
    }
}

#[test]
fn pyramid_league() {
    let home = Home::new();
    let table = home.json("tournament --preset pyramid-league --repeat 2 --set seconds=5");
    let leaders = standings(&table).iter().filter(|it| it["rank"] == 1);
    assert!(["hero", "guardians"].iter().all(|role| leaders.clone().any(|it| it["role"] == *role)));
    let matches = exported_matches(&home, &table);
    let maps: std::collections::BTreeSet<_> =
        matches.iter().map(|it| it["seed"].as_str()).collect();
    assert_eq!((matches.len(), maps.len()), (2 * 3 * 2, 2));
}

#[test]
fn comprpg_knockout() {
    let home = Home::new();
    let table = home.json("tournament comprpg random aggressor --preset comprpg-knockout --seed 1");
    let (winner, matches) = (&standings(&table)[0], table["matches"].as_u64().unwrap());
    let lead = winner["wins"].as_u64().unwrap() - winner["losses"].as_u64().unwrap();
    assert_eq!(winner["agent"], "aggressor");
    assert!(
        matches >= 5 && (1..=2).contains(&(lead + matches - 9)),
        "it stops once it is won: {table}"
    );
}

#[test]
fn a_printed_preset_is_the_same_tournament_as_a_file() {
    let home = Home::new();
    home.write("mine.toml", home.run("presets dungeon-class").stdout);
    let digest = |source: &str| {
        home.json(&format!("tournament dungeon random turtle brawler {source} --seed 3"))["digest"]
            .take()
    };
    assert_eq!(digest("--config mine.toml"), digest("--preset dungeon-class"));
    home.run("presets dungeon").assert_fails(1, &["nearest: `dungeon-class`"]);
    home.run("tournament tanks --preset dungeon-class").assert_fails(1, &["is for dungeon"]);
}

#[test]
fn every_game_finishes_in_every_format() {
    let home = Home::new();
    let fields = [
        "comprpg random aggressor guardian",
        "dungeon random turtle brawler scholar random",
        "pyramid runner explorer runner zombie --set seconds=3",
        "tanks fire tracker ram-fire --set rounds=1",
    ];
    for field in fields {
        for format in agon_league::Format::ALL {
            let table =
                home.json(&format!("tournament {field} --format {} --seed 1", format.name()));
            assert!(table["complete"] == true && standings(&table)[0]["rank"] == 1, "{table}");
        }
    }
}

#[test]
fn a_pasted_file_is_read_and_a_bad_one_is_named_in_a_short_error() {
    let home = Home::new();
    home.write("pasted.toml", "game\u{a0}= “dilemma”\nagents = [“joss”,\u{a0}“bully”]");
    assert_eq!(home.json("tournament --config pasted.toml")["matches"], 1);

    for (line, words) in [
        (format!("agents = [{}]", "'nobody',".repeat(1001)), "at most 1000 entrants"),
        (format!("agents = {}", "[".repeat(100_000)), "line 2"),
        ("repeat = 0".to_owned(), "`repeat`"),
        ("from-a-later-release = 1".to_owned(), "from-a-later-release"),
    ] {
        home.write("bad.toml", format!("game = 'dilemma'\n{line}"));
        let output = home.run("tournament --config bad.toml");
        output.assert_fails(1, &["bad.toml", words]);
        assert!(output.stderr.len() < 2000, "{}", output.stderr.len());
    }
}
