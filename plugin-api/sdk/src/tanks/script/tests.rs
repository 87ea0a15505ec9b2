//! The order in which handlers and the interrupted code run.

use super::*;
use crate::tanks::Scan;
use crate::testing::Trial;

#[derive(Default)]
struct Talker;

impl Script for Talker {
    fn about() -> About {
        About::new("talker")
    }

    async fn run(&self, tank: &Tank) {
        for _ in 0..3 {
            tank.with_context(|it| it.log(format_args!("{} run", tank.turn())));
            tank.next_turn().await;
        }
    }

    async fn on_event(&self, tank: &Tank, event: Event) {
        let say =
            |what: &str| tank.with_context(|it| it.log(format_args!("{} {what}", tank.turn())));
        match event {
            Event::Scanned(scan) => {
                say(&format!("scan{}", scan.other));
                tank.fire(1.0).await;
                tank.scan().await;
                say("lost");
            }
            Event::HitWall { .. } => {
                say("wall");
                tank.next_turn().await;
                tank.next_turn().await;
            }
            _ => say("other"),
        }
    }
}

const WALL: Event = Event::HitWall { bearing: 0.0 };

fn scan(other: u8) -> Event {
    Event::Scanned(Scan { other, ..Scan::default() })
}

/// The log, and each turn's commands, for the events of turns 1, 2 and so on.
fn play(turns: &[&[Event]]) -> (String, Vec<Commands>) {
    let mut talker = Trial::new().agent::<Scripted<Talker>>();
    let all = (0..).zip(std::iter::once(&[][..]).chain(turns.iter().copied()));
    let seen =
        all.map(|(turn, it)| Observation { turn, events: it.to_vec(), ..Default::default() });
    let commands = seen.map(|seen| talker.act(&seen)).collect();
    (talker.log().join(", "), commands)
}

#[test]
fn a_handler_runs_first_and_the_interrupted_code_goes_on_when_it_ends() {
    assert_eq!(play(&[&[scan(1)], &[], &[]]).0, "0 run, 1 scan1, 3 lost, 3 run");
}

#[test]
fn only_a_higher_priority_interrupts_and_events_are_dropped_once_two_turns_old() {
    assert_eq!(play(&[&[scan(1)], &[WALL]]).0, "0 run, 1 scan1, 2 wall");
    assert_eq!(play(&[&[WALL, scan(1)], &[scan(2)], &[]]).0, "0 run, 1 wall, 3 scan2");
    assert_eq!(play(&[&[WALL, scan(1)], &[Event::Win]]).0, "0 run, 1 wall");
}

#[test]
fn a_scan_handler_starts_again_only_from_its_own_scan_call() {
    assert_eq!(play(&[&[scan(1)], &[scan(2)], &[]]).0, "0 run, 1 scan1, 3 scan2");
}

#[test]
fn only_a_fresh_scan_assists_a_shot() {
    let commands = play(&[&[scan(1)], &[scan(2)], &[]]).1;
    assert_eq!((commands[1].fire, commands[1].assist), (Some(1.0), Some(1)));
    assert_eq!((commands[3].fire, commands[3].assist), (Some(1.0), None));
}

#[test]
fn events_are_handled_after_run_has_returned() {
    let log = play(&[&[], &[], &[], &[Event::SkippedTurn, Event::Win]]).0;
    assert_eq!(log, "0 run, 1 run, 2 run, 4 other, 4 other");
}
