//! How the referee treats failures, and how playback treats tampering.

use agon_builtin::catalog;
use agon_referee::{FaultKind, Replay, Rules, Tape, verify};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::stand_in::{self, Style};

fn dilemma() -> &'static Rules {
    catalog().find("dilemma", 1).expect("it is registered")
}

fn four_rounds(styles: [Style; 2]) -> Replay {
    stand_in::play(dilemma(), 1, &[("games", "1"), ("rounds", "4"), ("spread", "0")], &styles)
}

#[test]
fn a_fault_names_the_seat_the_turn_and_the_cause() {
    let outcome = four_rounds([Style::Valid, Style::FailsAt(3)]).outcome;
    let fault = outcome.seats[1].fault.as_ref().unwrap();
    assert_eq!((fault.kind, fault.turn, outcome.turns), (FaultKind::Crash, 3, 4));
    assert_eq!(fault.message, "stand-in (seat 2) failed in round 3: it was told to");
}

#[test]
fn a_fault_in_the_last_notice_still_counts() {
    let replay = four_rounds([Style::FailsAt(5), Style::Valid]);
    let seat = &replay.outcome.seats[0];
    assert_eq!((seat.fault.as_ref().unwrap().turn, seat.score, seat.rank), (4, 0.0, 2));
    assert_eq!(verify(dilemma(), &replay), Ok(()));
}

#[test]
fn two_seats_that_cannot_load_do_not_draw() {
    let outcome = four_rounds([Style::FailsAt(0), Style::FailsAt(0)]).outcome;
    assert_eq!([outcome.seats[0].rank, outcome.seats[1].rank], [2, 2]);
}

#[test]
fn an_edited_result_fails_verification() {
    let honest = four_rounds([Style::Valid, Style::FailsAt(2)]);
    let edits: [fn(&mut Replay); 5] = [
        |replay| replay.outcome.seats[0].score += 1.0,
        |replay| replay.outcome.seats[1].rank = 1,
        |replay| replay.outcome.seats[1].fault = None,
        |replay| replay.spec.seed.0 += 1,
        |replay| replay.spec.settings.set("payoffs", "3,0,5,1"),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let mut replay = honest.clone();
        edit(&mut replay);
        assert!(verify(dilemma(), &replay).is_err(), "edit {index}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_changed_byte_of_the_tape_fails_verification(at in 0..24usize, change in 1..=255u8) {
        let mut replay = four_rounds([Style::Valid, Style::Valid]);
        let mut bytes = replay.tape.as_bytes().to_vec();
        bytes[at] ^= change;
        replay.tape = Tape::from_bytes(bytes);
        prop_assert!(verify(dilemma(), &replay).is_err());
    }
}
