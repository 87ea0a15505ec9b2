//! A guard whose duty and whose panic each have two sub-states.

use agon_abi::record::{self, CurrentState, Diagram, kind};

use super::*;
use crate::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Guard {
    Duty,
    Walk,
    Look,
    Sleep,
    Panic,
    Freeze,
    Run,
}
use Guard::*;

struct Senses<'a> {
    cue: &'a str,
    calls: Vec<String>,
}

impl State for Guard {
    type Owner<'a> = Senses<'a>;

    fn chart() -> Chart<Self> {
        Chart::<Self>::new(Duty, Color::WHITE)
            .sub_state(Duty, Walk, Color::GREEN)
            .sub_state(Duty, Look, Color::YELLOW)
            .state(Sleep, Color::GRAY)
            .state(Panic, Color::RED)
            .sub_state(Panic, Freeze, Color::CYAN)
            .sub_state(Panic, Run, Color::BLUE)
            .transition(Walk, Look, "noise", |it| it.cue.contains("noise"))
            .transition(Duty, Sleep, "night", |it| it.cue.contains("night"))
            .transition(Freeze, Run, "door", |it| it.cue.contains("door"))
            .resume(Panic, "calm", |it| it.cue.contains("calm"))
            .global(Panic, "ghost", |it| it.cue.contains("ghost"))
    }

    fn enter(self, owner: &mut Senses, _: &mut Context) {
        owner.calls.push(format!("+{self:?}"));
    }

    fn execute(self, owner: &mut Senses, _: &mut Context) {
        owner.calls.push(format!("{self:?}"));
    }

    fn exit(self, owner: &mut Senses, _: &mut Context) {
        owner.calls.push(format!("-{self:?}"));
    }
}

/// The machine after one update for each cue, and the calls that the last update made.
fn run(cues: &[&str], context: &mut Context) -> (Machine<Guard>, String) {
    let (mut machine, mut calls) = (Machine::new("guard"), String::new());
    for cue in cues {
        let mut senses = Senses { cue, calls: Vec::new() };
        machine.update(&mut senses, context);
        calls = senses.calls.join(" ");
    }
    (machine, calls)
}

fn calls(cues: &[&str]) -> String {
    run(cues, &mut Context::new([0; 32], false)).1
}

#[test]
fn parents_enter_first_exit_last_and_stay_between_their_sub_states() {
    assert_eq!(calls(&[""]), "+Duty +Walk Duty Walk");
    assert_eq!(calls(&["", "noise"]), "-Walk +Look Duty Look");
    assert_eq!(calls(&["noise", "night"]), "-Look -Duty +Sleep Sleep");
}

#[test]
fn global_transitions_come_first_and_then_outer_ones() {
    assert_eq!(calls(&["", "noise night"]), "-Walk -Duty +Sleep Sleep");
    assert_eq!(calls(&["", "noise night ghost"]), "-Walk -Duty +Panic +Freeze Panic Freeze");
    assert_eq!(calls(&["ghost", "ghost calm"]), "Panic Freeze");
}

#[test]
fn resuming_returns_to_the_interrupted_state() {
    assert_eq!(
        calls(&["noise", "ghost", "ghost", "door", "calm"]),
        "-Run -Panic +Duty +Look Duty Look"
    );
    assert_eq!(calls(&["night", "ghost", "calm"]), "-Freeze -Panic +Sleep Sleep");
}

#[test]
fn a_change_by_hand_can_be_reverted() {
    let context = &mut Context::new([0; 32], false);
    let (mut machine, _) = run(&["noise"], context);
    let senses = &mut Senses { cue: "", calls: Vec::new() };
    machine.change_to(Sleep, senses, context);
    assert_eq!((machine.current(), machine.previous()), (Sleep, Some(Look)));
    machine.revert(senses, context);
    assert!(machine.is_in(Duty) && machine.is_in(Look) && !machine.is_in(Sleep));
}

#[test]
fn the_diagram_is_sent_once_and_the_state_in_every_update() {
    let mut context = Context::new([0; 32], true);
    run(&["", "noise", ""], &mut context);
    let kinds: Vec<u32> = context.shown.iter().map(|(kind, _)| *kind).collect();
    assert_eq!(kinds, [kind::DIAGRAM, kind::STATE, kind::STATE, kind::STATE]);

    let diagram: Diagram = record::decode(&context.shown[0].1).unwrap();
    let now: CurrentState = record::decode(&context.shown[3].1).unwrap();
    assert_eq!(diagram.states[now.state as usize].name, "Look");
    assert_eq!(diagram.transitions[now.via.unwrap() as usize].label, "noise");
    assert_eq!((&*now.name, now.color, now.age), ("Look", Color::YELLOW.0, 2));
}
