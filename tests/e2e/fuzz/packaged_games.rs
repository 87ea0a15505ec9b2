//! What a packaged game says of itself, of its positions and of its drawing, and what its agents ask.

use agon_builtin::catalog;
use agon_builtin::messages::last_exchanges;
use agon_engine::{Entrant, Match, Settings, replay_file};
use agon_games::package::{Moment, Prompt, question};
use agon_games::{Seed, wire};
use agon_referee::{
    Cursor, LookAhead, Patience, Replay, ResultCard, TextWanted, Transcript, recall, transcribe,
};
use serde_json::Value;

use super::fuzz;
use super::mutator::Mutator;
use crate::packaged_games::{CONNECT_FOUR, HIGH_CARD, home_with};
use crate::support::Home;
use crate::support::window::Window;

fn sound_replays(home: &Home) -> [Replay; 2] {
    ["connect-four random random", "high-card random random random"].map(|line| {
        home.json(&format!("match {line} --seed 1 --replay it.agon"));
        replay_file::open(catalog(), &home.path("it.agon")).expect("it opens")
    })
}

fn with_moments(replay: &Replay, mut change: impl FnMut(Moment) -> Vec<u8>) -> Replay {
    let moments = (0..).map_while(|turn| replay.transcript.moment(turn));
    let bytes = moments.flat_map(|moment| wire::encode(&change(moment))).collect();
    Replay {
        transcript: Transcript::from_bytes(bytes).expect("each has its length"),
        ..replay.clone()
    }
}

#[test]
fn descriptions_and_transcripts() {
    let Some(home) = home_with(&[CONNECT_FOUR, HIGH_CARD]) else { return };
    let sound = sound_replays(&home);
    let make = |mutator: &mut Mutator| {
        let mut replay = mutator.pick(&sound).clone();
        if mutator.random.chance(0.5) {
            let mut package = serde_json::to_value(&replay.spec.package).unwrap();
            mutator.json(&mut package);
            replay.spec.package = serde_json::from_value(package).unwrap_or(replay.spec.package);
            return replay;
        }
        with_moments(&replay, |moment| {
            let mut bytes = wire::encode(&Moment { frames: Vec::new(), ..moment });
            if mutator.random.chance(0.15) {
                mutator.postcard(&mut bytes);
            }
            bytes
        })
    };
    fuzz("descriptions and transcripts", 400, make, |replay| {
        let replay = replay_file::decode(catalog(), &replay_file::encode(replay).unwrap())?;
        let (rules, patience) = (catalog().rules_of(&replay.spec).unwrap(), Patience::endless());
        let start = Cursor::start(&rules, &replay).unwrap();
        last_exchanges(&rules, &replay, start, 0, replay.outcome.turns, &patience).ok();
        ResultCard::of(&rules, &replay, &patience).map(drop).map_err(|why| why.to_string())
    });
}

#[test]
fn frames_are_drawn() {
    let Some(home) = home_with(&[CONNECT_FOUR, HIGH_CARD]) else { return };
    let sound = sound_replays(&home);
    let mut mutator = Mutator::new(Seed(super::from_environment("AGON_FUZZ_SEED").into()));
    for sound in sound.iter().cycle().take(2 * super::from_environment("AGON_FUZZ_SCALE") as usize)
    {
        let replay = with_moments(sound, |mut moment| {
            let mut frame: Value = serde_json::from_str(&moment.frames[0].1).unwrap();
            (0..3).for_each(|_| mutator.json(&mut frame));
            moment.frames[0].1 = frame.to_string();
            wire::encode(&moment)
        });
        replay_file::save(&home.path("changed.agon"), &replay).unwrap();
        let mut window = Window::open(&home);
        window.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
        window.drop_file(&home.path("changed.agon"));
        window.wait_for("changed.agon");
        window.press(egui::Key::Home);
        for turn in 1..=replay.outcome.turns {
            window.press(egui::Key::ArrowRight);
            window.wait_for(&format!("Turn {turn} / "));
        }
    }
}

#[test]
fn questions() {
    let Some(home) = home_with(&[CONNECT_FOUR]) else { return };
    home.json("match connect-four random random --seed 1 --replay it.agon");
    let rules = home.engine().find_game_named("connect-four").unwrap();
    let mut replay = replay_file::open(catalog(), &home.path("it.agon")).unwrap();
    replay.transcript = transcribe(&rules, &replay, TextWanted::Yes, &Patience::endless()).unwrap();
    let mut first = None;
    recall(&rules, &replay, 1, &Patience::endless(), &mut |call| {
        first = wire::decode(call.observation)
    })
    .unwrap();
    let Prompt { since, state } = first.unwrap();

    let values = Settings::new(&rules, []).unwrap().values;
    let settings = rules.info.told_to_agents(&values);
    let spec = Match::unchecked(&rules, values, Seed(1), vec![Entrant::person(); 2]).spec;
    let mut look_ahead = LookAhead::new(rules.code().unwrap(), &spec, None, settings, [0; 32]);
    look_ahead.begin_turn(since, state);
    look_ahead.catch_up().unwrap();
    let make = |mutator: &mut Mutator| {
        let (state, column) = (mutator.random.below(40) as u32, mutator.random.below(8) as u32);
        let mut given = wire::encode(&(1_u32, state, vec![column]));
        if mutator.random.chance(0.5) {
            mutator.postcard(&mut given);
        }
        (*mutator.pick(&[question::AFTER, question::AFTER, question::PLAY_OUT]), given)
    };
    fuzz("questions about a packaged game", 1500, make, |(name, given)| {
        look_ahead.answer(name, given).expect("no question makes the game fail").map(drop)
    });
}
