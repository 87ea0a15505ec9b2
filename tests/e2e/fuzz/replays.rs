//! Replays, changed inside their zstd frame so that the checksum holds.

use agon_abi::record;
use agon_builtin::catalog;
use agon_builtin::comprpg::Document;
use agon_builtin::messages::last_exchanges;
use agon_engine::replay_file;
use agon_games::{Events, wire};
use agon_referee::{Cursor, Prologue, Replay, first_difference, verify};
use agon_workbench::diagram::{Graph, Layout, flaws};
use agon_workbench::trace::SeatTrace;
use egui::Key;

use super::fuzz;
use super::mutator::Mutator;
use super::playing::{brisk_settings, examine};
use crate::support::Home;
use crate::support::plugins::rogue;
use crate::support::replays::Parts;
use crate::support::window::Window;

/// Between them these show every kind of debug record.
const AGENTS: [(&str, &str); 5] = [
    ("dilemma", "learner rogue"),
    ("tanks", "circler strategist"),
    ("pyramid", "explorer mummy"),
    ("dungeon", "brawler turtle scholar"),
    ("comprpg", "aggressor guardian"),
];

fn sound_replays(home: &Home) -> Vec<Replay> {
    home.write("plugins/rogue.so", rogue("MISDEED=aborts"));
    let play = |(game, agents)| {
        let settings = brisk_settings(&catalog().latest(game).expect("it is registered")).iter();
        let settings: String =
            settings.map(|(key, value)| format!(" --set {key}={value}")).collect();
        let unhurried = "--set decision-seconds=0";
        home.json(&format!(
            "match {game} {agents} --seed 1 --replay it.agon {unhurried}{settings}"
        ));
        replay_file::open(catalog(), &home.path("it.agon")).expect("it opens")
    };
    AGENTS.map(play).into()
}

/// Changes some of the records in every call, as a faulty agent would send them.
fn change_records(replay: &mut Replay, mutator: &mut Mutator) {
    for note in &mut replay.notes {
        let (mut rest, mut changed) = (&note.shown[..], Vec::new());
        while let Some((mut kind, data)) = record::take(&mut rest) {
            let mut data = data.to_vec();
            match mutator.random.below(20) {
                0 => kind = mutator.random.below(13) as u32,
                1..10 => mutator.postcard(&mut data),
                _ => {}
            }
            record::append(&mut changed, kind, &data);
        }
        note.shown = changed.into();
        note.log = mutator.text(&note.log).into();
    }
}

fn mutated(sound: &Replay, mutator: &mut Mutator) -> Parts {
    let mut parts = Parts::of(sound);
    match mutator.random.below(8) {
        0..4 => mutator.json(&mut parts.header),
        4..6 => mutator.postcard(&mut parts.actions),
        6 => mutator.postcard(&mut parts.debug),
        _ => {
            let mut notes = sound.notes.clone();
            mutator.rearrange(&mut notes);
            parts.debug = wire::encode(&notes);
        }
    }
    parts
}

#[test]
fn replays() {
    let mut sound = sound_replays(&Home::new());
    sound.iter_mut().for_each(|replay| replay.notes.truncate(8));
    let make = |mutator: &mut Mutator| {
        let index = mutator.random.below(sound.len());
        (index, mutated(&sound[index], mutator))
    };
    fuzz("replays", 400, make, |(index, parts)| {
        let replay = replay_file::decode(catalog(), &parts.pack())?;
        assert!(
            replay_file::decode(catalog(), &replay_file::encode(&replay).unwrap()).as_ref()
                == Ok(&replay)
        );

        let rules = &catalog().rules_of(&replay.spec).unwrap();
        let mut cursor = Cursor::start(rules, &replay).unwrap();
        while cursor.advance(&replay, &mut Events::default()) == Ok(true) {
            examine(cursor.game(), replay.spec.seats.len());
        }
        let original = &sound[*index];
        if verify(rules, &replay).is_ok() {
            assert!(replay.tape == original.tape, "other actions pass for the recorded ones");
        }
        if let Some(difference) = first_difference(&replay, original) {
            difference.choice_in(rules, &replay);
        }
        Prologue::new(
            rules,
            &replay,
            replay.outcome.turns,
            |_| true,
            &agon_referee::Patience::endless(),
        )
        .ok();
        let start = Cursor::start(rules, &replay).unwrap();
        let (last_turn, patience) = (replay.outcome.turns, agon_referee::Patience::endless());
        last_exchanges(rules, &replay, start, 0, last_turn, &patience).ok();
        Document::of_replay(&replay).map(|document| document.stats()).ok();
        Ok(())
    });
}

#[test]
fn debug_records_are_counted_and_drawn() {
    let sound = sound_replays(&Home::new());
    let make = |mutator: &mut Mutator| {
        let mut replay = mutator.pick(&sound).clone();
        replay.notes.truncate(40);
        change_records(&mut replay, mutator);
        replay
    };
    fuzz("debug records", 100, make, |replay| {
        for seat in 0..replay.spec.seats.len() {
            for machine in SeatTrace::of(replay, seat).machines {
                let states = machine.time_in_states(replay);
                assert!(states.iter().all(|state| (0.0..=1.0).contains(&state.share)));
                if let Some(record) = machine.diagram_at(replay, u32::MAX) {
                    let graph = Graph::read(record)?;
                    assert_eq!(flaws(&graph, &Layout::of(&graph).unwrap()), Vec::<String>::new());
                }
            }
        }
        Ok(())
    });
}

#[test]
fn replays_and_debug_records_in_the_window() {
    let home = Home::new();
    let sound = sound_replays(&home);
    let mut window = Window::open(&home);
    // The harness panics at a character that no font has, where the real window draws a box.
    window.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    let make = |mutator: &mut Mutator| {
        let mut replay = mutator.pick(&sound).clone();
        change_records(&mut replay, mutator);
        (mutator.random.bits(), mutated(&replay, mutator))
    };
    fuzz("replays in the window", 12, make, |(number, parts)| {
        let (name, bytes) = (format!("{number}.agon"), parts.pack());
        replay_file::decode(catalog(), &bytes)?;
        window.drop_file(&home.write(&name, bytes));
        window.wait_for(&name);
        for key in [Key::ArrowRight, Key::ArrowRight, Key::End, Key::ArrowLeft] {
            window.press(key);
        }
        for page in ["Messages", "Totals", "Thinking"] {
            window.click(page);
        }
        std::fs::remove_file(home.path(&name)).unwrap();
        Ok(())
    });
}
