//! C looks ahead with the referee's rules, and is told what Rust's planners work out.

use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_games::wire;
use agon_referee::{Patience, recall};
use agon_sdk::comprpg::{self, BACKFIRE_CHANCE, Draft, Item, Loadout, Phase, Side, play_turn};
use agon_sdk::dungeon::{self, State, expectimax};

use crate::support::Home;
use crate::support::plugins::c_plugin;

const DUNGEON: &str = "dungeon delver brawler turtle --seed 5 --set decision-seconds=60";
const COMPRPG: &str = "comprpg fighter random --seed 5 --set games=4 --set decision-seconds=60";

fn home() -> Home {
    let home = Home::new();
    home.write("plugins/it.so", c_plugin("tests/plugins/c/look_ahead.c", &["-ffp-contract=off"]));
    home
}

/// As `look_ahead.c` logs what it has heard.
fn logged(heard: &[u8]) -> String {
    let add = |hash: u32, byte: &u8| hash.wrapping_mul(31).wrapping_add(u32::from(*byte));
    format!("{} {}", heard.len(), heard.iter().fold(0, add))
}

/// Plays a match, and gives the first seat's log, and every question with its seat and turn.
fn play(line: &str) -> (Vec<String>, Vec<(usize, Vec<u8>)>) {
    let home = home();
    let played = home.json(&format!("match {line} --replay it.agon"));
    assert!(played["seats"][0]["fault"].is_null(), "{played}");
    let replay = replay_file::open(catalog(), &home.path("it.agon")).expect("the replay opens");
    let rules = &catalog().rules_of(&replay.spec).expect("it is a built-in game");
    let mut questions = Vec::new();
    let recalled = recall(rules, &replay, u32::MAX, &Patience::endless(), &mut |call| {
        questions.extend(call.answer.map(|_| (call.seat, call.observation.to_vec())));
    });
    recalled.expect("the replay is sound");
    (replay.log_of(0).map(|(_, line)| line.to_owned()).collect(), questions)
}

#[test]
fn the_dungeon_s_odds_and_values_are_those_of_rust() {
    let benefit = |state: &State| {
        let me = state.mine();
        let own = me.health * me.strength + 3 * me.intelligence + me.base;
        f64::from(own + state.round as i32 - state.players[0].health)
    };
    let (log, questions) = play(&DUNGEON.replace("delver brawler", "delver delver"));
    let mut expected = Vec::new();
    for (_, bytes) in questions.iter().filter(|(seat, _)| *seat == 0) {
        let state = wire::decode::<dungeon::Observation>(bytes).unwrap().state;
        let mut heard = Vec::new();
        for action in state.actions() {
            for (outcome, chance) in state.outcomes(action) {
                let mut after = state.clone();
                after.apply(action, outcome);
                wire::write(&(outcome, chance, after), &mut heard);
            }
        }
        for value in expectimax(&state, 2, benefit) {
            wire::write(&value, &mut heard);
        }
        expected.push(logged(&heard));
    }
    assert!(expected.len() > 10);
    assert_eq!(log, expected);
}

fn sentences(problems: Vec<impl ToString>) -> Vec<String> {
    problems.iter().map(ToString::to_string).collect()
}

/// `theirs` is the opponent's true side, which the C agent has to work out from the history.
/// It also says whether any list could backfire.
fn heard_in_battle(seen: &comprpg::Observation, theirs: &Side) -> (Vec<u8>, bool) {
    let (mut heard, mut has_risk) = (Vec::new(), false);
    for &opponent in &seen.opponents {
        wire::write(&theirs.fighter(opponent).expect("it is on the team").health, &mut heard);
    }
    let draft = Draft::new(&seen.me, &seen.opponents);
    for orders in draft.legal_lists() {
        wire::write(&orders, &mut heard);
        for (backfires, odds) in [(false, 1.0 - BACKFIRE_CHANCE), (true, BACKFIRE_CHANCE)] {
            let (mut mine, mut theirs, mut chance) = (seen.me.clone(), theirs.clone(), 1.0_f64);
            play_turn(&mut mine, &mut theirs, &orders, || {
                (chance, has_risk) = (chance * odds, true);
                backfires
            });
            wire::write(&(chance, mine, theirs.active), &mut heard);
        }
    }
    let orders = draft.legal_orders(seen.me.active[0]);
    wire::write(&(&orders, sentences(draft.problems(&orders))), &mut heard);
    (heard, has_risk)
}

#[test]
fn comprpg_s_lists_and_outcomes_are_those_of_rust() {
    let (log, questions) = play(COMPRPG);
    let (mut expected, mut theirs, mut risky_turns) = (Vec::new(), Side::default(), 0);
    for (seat, bytes) in questions {
        let seen: comprpg::Observation = wire::decode(&bytes).unwrap();
        if seat == 1 {
            theirs = seen.me;
        } else if seen.phase == Phase::Setup {
            let mut loadout = Loadout { active: Vec::new(), items: vec![Item::RamBoost] };
            let mut heard = Vec::new();
            for fighter in &seen.me.team[..2] {
                wire::write(&sentences(loadout.objections(&seen.me)), &mut heard);
                loadout.active.push(fighter.character);
            }
            expected.push(logged(&heard));
        } else {
            // The opponent has played one list since it was last shown its own side.
            if let Some(deeds) = seen.history.last() {
                let orders: Vec<_> = deeds.iter().map(|deed| deed.order.clone()).collect();
                let is_risky = |deed: &&comprpg::Deed| deed.order.attack().unwrap().can_backfire;
                let attacks = deeds.iter().filter(|deed| deed.order.attack().is_some());
                let mut rolls = attacks.filter(is_risky).map(|deed| deed.backfired);
                play_turn(&mut theirs, &mut seen.me.clone(), &orders, || rolls.next().unwrap());
            }
            theirs.active.clone_from(&seen.opponents);
            let (heard, has_risk) = heard_in_battle(&seen, &theirs);
            expected.push(logged(&heard));
            risky_turns += usize::from(has_risk);
        }
    }
    assert!(expected.len() > 30 && risky_turns > 0, "{} and {risky_turns}", expected.len());
    assert_eq!(log, expected);
}

#[test]
fn it_plays_the_same_in_one_process_unconfined_and_reopened() {
    let home = home();
    for line in [DUNGEON, &COMPRPG.replace("games=4", "games=1")] {
        let by_seat = home.json(&format!("match {line} --replay it.agon"));
        let by_match = home.json(&format!("match {line} --isolation match"));
        assert_eq!(by_match["isolation"], "match");
        assert_eq!(by_match["digest"], by_seat["digest"]);
        assert_eq!(home.json(&format!("match {line} --unconfined"))["digest"], by_seat["digest"]);
        let fed = home.json("reopen it.agon plugins/it.so --seat 1 --unconfined");
        assert!(fed["turn"].as_u64() > Some(5), "{fed}");
        assert!(fed["failure"].is_null() && fed["first_other_answer"].is_null(), "{fed}");
    }
}

#[test]
fn a_question_with_no_answer_is_a_panic_that_says_why() {
    let played = home().json("match dungeon delver@lost=true turtle");
    let fault = &played["seats"][0]["fault"];
    assert_eq!(fault["kind"], "panic");
    assert!(fault["message"].as_str().unwrap().contains("`me` is 9"), "{fault}");
}
