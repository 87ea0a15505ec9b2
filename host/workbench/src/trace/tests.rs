//! Counting, on debug output that is written by hand.

use agon_abi::record::{
    self, BookRule, CurrentState, Diagram, DiagramState, RuleBook, RulePass, Watch, kind,
};
use agon_games::{Seed, Values};
use agon_referee::{MatchSpec, Note, Replay};
use serde::Serialize;

use super::{Extent, SeatTrace, Series, number_in};

fn note(turn: u32, kind: u32, message: impl Serialize) -> Note {
    let mut shown = Vec::new();
    record::append(&mut shown, kind, &record::encode(&message));
    Note { turn, seat: 0, think_micros: 0, log: "".into(), shown: shown.into() }
}

fn replay_of(notes: impl IntoIterator<Item = Note>) -> Replay {
    let (game, settings) = (String::new(), Values::default());
    let spec = MatchSpec {
        game,
        rules_version: 1,
        package: None,
        seed: Seed(1),
        settings,
        seats: Vec::new(),
        teams: Vec::new(),
    };
    Replay { notes: notes.into_iter().collect(), ..Replay::new(spec) }
}

const STATES: [(&str, Option<u32>); 5] =
    [("Idle", None), ("Fight", None), ("Never", None), ("Aim", Some(1)), ("Flee", Some(1))];

fn machine_in(states_by_turn: &[(u32, u32)]) -> Replay {
    let declared =
        |(name, parent): (&str, _)| DiagramState { name: name.into(), color: [0; 4], parent };
    let diagram =
        Diagram { machine: "m".into(), states: STATES.map(declared).into(), transitions: vec![] };
    let reports = states_by_turn.iter().map(|&(turn, state)| {
        let (machine, name) = ("m".into(), STATES[state as usize].0.into());
        let now =
            CurrentState { machine, state, name, color: [0; 4], previous: None, via: None, age: 0 };
        note(turn, kind::STATE, now)
    });
    replay_of([note(0, kind::DIAGRAM, diagram)].into_iter().chain(reports))
}

#[test]
fn a_turn_counts_once_for_the_state_that_it_ends_in_and_for_its_parent() {
    let replay = machine_in(&[(1, 0), (2, 0), (3, 0), (3, 3), (4, 4), (4, 3), (5, 4), (6, 4)]);
    let times = SeatTrace::of(&replay, 0).machines[0].time_in_states(&replay);
    let rows: Vec<_> =
        times.iter().map(|row| (&*row.name, row.depth, row.turns, row.entries)).collect();
    let expected = [
        ("Idle", 0, 2, Some(1)),
        ("Fight", 0, 4, None),
        ("Aim", 1, 2, Some(2)),
        ("Flee", 1, 2, Some(2)),
        ("Never", 0, 0, Some(0)),
    ];
    assert_eq!(rows, expected);
    assert_eq!(times[1].share, 4.0 / 6.0);
}

#[test]
fn a_stay_spans_the_turns_of_other_seats_but_not_a_time_out_of_play() {
    let trace = SeatTrace::of(&machine_in(&[(1, 0), (5, 0), (9, 3), (500, 3)]), 0);
    let names = [0, 1, 8, 9, 200, 500, 501]
        .map(|turn| trace.machines[0].stay_at(turn).map(|stay| stay.name));
    assert_eq!(names, [None, Some("Idle"), Some("Idle"), Some("Aim"), None, Some("Aim"), None]);
}

#[test]
fn rules_keep_their_counts_when_their_book_is_sent_again_in_another_order() {
    let rule = |name: &str, conditions: &[(u32, bool)]| BookRule {
        name: name.into(),
        conditions: conditions.into(),
        action: "CALL SHOT".into(),
    };
    let rules = [rule("Often", &[(0, true)]), rule("Never", &[(0, true), (1, false)])];
    let book = |order: [usize; 2]| RuleBook {
        facts: vec!["SEEN".into(), "LOW".into()],
        rules: order.map(|index| rules[index].clone()).into(),
    };
    let pass =
        |unmet: [Option<u32>; 2]| RulePass { before: vec![], after: vec![], unmet: unmet.into() };
    let replay = replay_of([
        note(1, kind::RULE_BOOK, book([0, 1])),
        note(1, kind::RULE_PASS, pass([Some(0), Some(0)])),
        note(2, kind::RULE_PASS, pass([None, Some(1)])),
        note(3, kind::RULE_BOOK, book([1, 0])),
        note(3, kind::RULE_PASS, pass([Some(1), None])),
    ]);
    let trace = SeatTrace::of(&replay, 0);
    let counts = trace.rules.counts().iter();
    let counts: Vec<_> =
        counts.map(|rule| (&*rule.name, rule.fired, rule.passes, rule.usual_obstacle())).collect();
    assert_eq!(
        counts,
        [("Often", 2, 3, Some("needs SEEN")), ("Never", 0, 3, Some("blocked by LOW"))]
    );
}

#[test]
fn a_watch_value_is_plotted_if_it_is_one_number() {
    for (value, number) in
        [("-0.5", -0.5), ("+2.25", 2.25), (" 85%", 85.0), ("12 health", 12.0), ("1e3", 1e3)]
    {
        assert_eq!(number_in(value), Some(number), "{value}");
    }
    for value in ["", "seat 2", "3, 4", "NaN", "inf", "1e99", "true"] {
        assert_eq!(number_in(value), None, "{value}");
    }
    let watch = |turn, value: &str| {
        note(turn, kind::WATCH, Watch { name: "gap".into(), value: value.into() })
    };
    let trace = SeatTrace::of(&replay_of([watch(1, "2"), watch(2, "none"), watch(3, "7 m")]), 0);
    assert_eq!(trace.numbers[0].series.extent(), Some(Extent { least: 2.0, most: 7.0 }));
    assert_eq!(trace.numbers[0].mean(), 4.5);
}

#[test]
fn a_long_series_has_few_points_and_keeps_a_peak_of_one_turn() {
    let mut series = Series::default();
    for turn in 0..300_000 {
        series.push(turn, if turn == 123_456 { 9.0 } else { 1.0 });
    }
    assert!(series.points(1).count() <= 4096);
    let peaks: Vec<_> = series.points(1000).filter(|(_, extent)| extent.most == 9.0).collect();
    assert_eq!(peaks.len(), 1);
    assert!((peaks[0].0..peaks[0].0 + series.turns_per_point(1000)).contains(&123_456));
}
