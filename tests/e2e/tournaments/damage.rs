//! Damage to a store or a shard is harmless or named, and a damaged match is played again.

use std::path::Path;

use agon_base::Cancel;
use agon_engine::Engine;
use agon_games::Seed;
use agon_tournament::export::standings_json;
use agon_tournament::shard;
use agon_tournament::store::Store;

use super::*;
use crate::support::plugins::rogue;
use crate::support::repository;
use crate::support::window::Window;

const FIELD: &str = "tournament dilemma rogue rogue rogue rogue --seed 1 --set games=1";

fn home_with_a_plugin() -> Home {
    let home = Home::new();
    home.write("plugins/agent.so", rogue("PLAY=1"));
    home
}

fn change(file: &Path, sql: &str) {
    rusqlite::Connection::open(file).expect("it opens").execute_batch(sql).expect("it is changed");
}

/// The bits to flip. Most of a small file is padding, so they are near bytes that are in use.
fn seeded_bits(file: &[u8], count: usize) -> Vec<(usize, u8)> {
    let count =
        std::env::var("AGON_BIT_FLIPS").map_or(count, |asked| asked.parse().expect("a number"));
    let is_used = |at: &usize| file[*at..].iter().take(3).any(|&byte| byte != 0);
    let pages = (0..file.len()).step_by(4096);
    let pages = pages.map(|start| Vec::from_iter((start..start + 4096).filter(is_used)));
    let pages: Vec<_> = pages.filter(|used| !used.is_empty()).collect();
    let mut random = Seed(13).for_rules();
    let mut pick = |flip: usize| {
        let used = &pages[random.below(pages.len())];
        // Every third is in the page's header, or among its pointers.
        let among = if flip.is_multiple_of(3) { used.len().min(24) } else { used.len() };
        (used[random.below(among)], 1 << random.below(8))
    };
    (0..count).map(&mut pick).collect()
}

fn flipped(file: &[u8], (at, bit): (usize, u8)) -> Vec<u8> {
    let mut file = file.to_vec();
    file[at] ^= bit;
    file
}

#[track_caller]
fn assert_names_damage(error: &agon_base::Error, flip: (usize, u8)) {
    let words = error.to_string();
    let causes = ["damaged", "newer Agon", "past the limit", "cannot be written"];
    assert!(causes.iter().any(|cause| words.contains(cause)), "{flip:?}: {words}");
}

fn resume(engine: &Engine, id: i64) -> agon_base::Result<Value> {
    let mut store = Store::of(engine)?;
    let tournament = store.tournament(engine, id)?;
    agon_tournament::run(engine, &mut store, id, &tournament, &Cancel::never(), &mut drop)?;
    assert_eq!(store.find_damage(id)?, None);
    Ok(standings_json(id, &store.table(id)?))
}

fn put_store(home: &Home, file: Vec<u8>) {
    for stale in ["agon.db-wal", "agon.db-shm", "running/1.damaged", "running/2.damaged"] {
        std::fs::remove_file(home.path(stale)).ok();
    }
    home.write("agon.db", file);
}

#[test]
fn any_flipped_bit_in_a_store_is_harmless_or_named_and_then_mended() {
    let home = home_with_a_plugin();
    home.json(&format!("{FIELD} --repeat 2"));
    let league = home.json("disqualify 1 rogue#2");
    let expected = [league, home.json(&format!("{FIELD} --format single-elimination"))];
    let (engine, whole) = (home.engine(), std::fs::read(home.path("agon.db")).unwrap());
    let (listed, mut mended) = (Store::of(&engine).unwrap().list().unwrap(), 0);

    for flip in seeded_bits(&whole, 300) {
        put_store(&home, flipped(&whole, flip));
        for shown in Store::of(&engine).and_then(|store| store.list()).unwrap_or_default() {
            let is_named = shown.state == agon_tournament::store::State::Damaged;
            assert!(is_named || listed.contains(&shown), "{flip:?}: {shown:?}");
        }
        for (id, expected) in (1..).zip(&expected) {
            let read = |store: Store| Ok((store.examine(id)?, store.find_damage(id)?));
            let (examined, damage) = match Store::of(&engine).and_then(read) {
                Ok(found) => found,
                Err(error) => {
                    assert_names_damage(&error, flip);
                    continue;
                }
            };
            if examined.damage.is_none() {
                assert_eq!(standings_json(id, &examined.table), *expected, "{flip:?}");
            }
            if damage.is_some() {
                let resumed = resume(&engine, id).unwrap_or_else(|why| panic!("{flip:?}: {why}"));
                assert_eq!(resumed, *expected, "{flip:?}");
                mended += 1;
            }
        }
    }
    assert!(mended > 20, "only {mended} flips reached a match");
}

#[test]
fn any_flipped_bit_in_a_shard_is_harmless_or_refused() {
    let home = home_with_a_plugin();
    home.json(&format!("{FIELD} --shard 1/1 --out good.shard"));
    let expected = home.json("merge good.shard");
    let (engine, whole) = (home.engine(), std::fs::read(home.path("good.shard")).unwrap());
    Store::of(&engine).unwrap().delete(1).unwrap();
    let empty = std::fs::read(home.path("agon.db")).unwrap();
    for flip in seeded_bits(&whole, 200) {
        put_store(&home, empty.clone());
        let bad = home.write("bad.shard", flipped(&whole, flip));
        match shard::merge(&engine, &[bad], &Cancel::never()) {
            Ok(merged) => assert_eq!(standings_json(1, &merged.table), expected, "{flip:?}"),
            Err(error) => {
                assert_names_damage(&error, flip);
                assert_eq!(Store::of(&engine).unwrap().list().unwrap(), [], "{flip:?}");
            }
        }
    }
}

#[test]
fn a_flipped_bit_in_a_shard_of_the_first_release_changes_no_result() {
    let home = Home::new();
    let (engine, kept) = (home.engine(), repository("tests/stored/v1/first.shard"));
    let whole = std::fs::read(&kept).unwrap();
    let expected = shard::merge(&engine, &[kept], &Cancel::never()).unwrap().table.results;
    for flip in seeded_bits(&whole, 100) {
        put_store(&home, Vec::new());
        let bad = home.write("bad.shard", flipped(&whole, flip));
        match shard::merge(&engine, &[bad], &Cancel::never()) {
            Ok(merged) => assert_eq!(merged.table.results, expected, "{flip:?}"),
            Err(error) => assert_names_damage(&error, flip),
        }
    }
}

#[test]
fn a_store_of_the_first_release_is_checked_against_its_replays() {
    let (sound, home) = (Home::new(), Home::new());
    let whole = std::fs::read(repository("tests/stored/v1/agon.db")).unwrap();
    sound.write("agon.db", &whole);
    change(
        &home.write("agon.db", &whole),
        "UPDATE matches SET result = json_set(result, '$.outcome.seats[0].score', 8.5)
             WHERE tournament = 1 AND number = 2;
         UPDATE matches SET result = json_set(result, '$.run', 1) WHERE tournament = 2 AND number = 3;
         DELETE FROM matches WHERE tournament = 3 AND number = 4;
         UPDATE specs SET spec = json_set(spec, '$.entrants[0].seat.label', 'x') WHERE tournament = 4",
    );
    for id in 1..=3 {
        let damaged = format!("match {} is damaged", id + 1);
        home.run(&format!("results {id}")).assert_fails(1, &[&damaged]);
        assert_eq!(home.json(&format!("resume {id}")), sound.json(&format!("results {id}")));
    }
    home.run("results 4").assert_fails(1, &["spec of tournament 4 is damaged"]);
    assert_eq!(home.json("results 5"), sound.json("results 5"));
}

#[test]
fn damage_is_named_the_rest_is_shown_and_resume_plays_it_again() {
    let home = home_with_a_plugin();
    let (expected, store) = (home.json(FIELD), home.path("agon.db"));
    let other_score =
        "UPDATE matches SET result = json_set(result, '$.outcome.seats[0].score', 9.0)";
    change(&store, &format!("{other_score} WHERE number = 2"));
    let shown = home.run("results 1 --json");
    shown.assert_fails(1, &["match 2 is damaged", "agon resume 1"]);
    assert_eq!(shown.json()["matches"], 5);
    assert_eq!(home.json("results")["tournaments"][0]["state"], "damaged");
    assert_eq!(home.json("resume"), expected);

    change(&store, "UPDATE matches SET replay = zeroblob(50) WHERE number = 3");
    home.run("export 1 --to out --replays").assert_fails(1, &["match 3 is damaged"]);
    assert_eq!(home.json("resume 1"), expected);
    home.json("export 1 --to out --replays");

    change(&store, "INSERT INTO struck VALUES (1, 0)");
    home.run("results 1").assert_fails(1, &["disqualified entrants of tournament 1 is damaged"]);
    assert_eq!(home.json("disqualify 1 rogue --undo"), expected);

    change(&store, &format!("{other_score} WHERE number = 4"));
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("Prisoner's dilemma round robin, finished");
    window.wait_for("5 of 6 matches · damaged");
    window.click("Resume");
    window.wait_for("6 of 6 matches · finished");

    change(&store, "UPDATE plugins SET hash = 'x'; DELETE FROM matches WHERE number = 1");
    home.run("resume 1").assert_fails(1, &["list of plugins of tournament 1 is damaged"]);
}

#[test]
fn a_damaged_shard_is_refused_and_its_command_mends_it() {
    let home = home_with_a_plugin();
    let line = format!("{FIELD} --shard 1/1 --out a.shard");
    home.json(&line);
    change(&home.path("a.shard"), "UPDATE matches SET result = result || ' ' WHERE number = 5");
    home.run("merge a.shard").assert_fails(1, &["a.shard", "match 5 is damaged"]);
    home.json(&line);
    assert_eq!(home.json("merge a.shard")["digest"], home.json(FIELD)["digest"]);
}
