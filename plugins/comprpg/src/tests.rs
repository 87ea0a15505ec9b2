//! Whole matches in process. `docs/comprpg.md` has the longer comparison.

use agon_sdk::comprpg::Character::*;
use agon_sdk::comprpg::{
    Action, Fighter, Item, Observation, Order, Phase, Player, Side, play_turn,
};
use agon_sdk::testing::Trial;
use agon_sdk::{Agent, Random as Dice};

use crate::aggressor::Aggressor;
use crate::guardian::Guardian;
use crate::random::Random;
use crate::tactician::{Tactician, opponent};

/// The tactician's share of the games.
fn share_against<Rival: Agent<Role = Player>>(games: u32) -> f64 {
    let played =
        Trial::new().seed(41).set("games", games).seat::<Tactician>().seat::<Rival>().play();
    assert_eq!(played.warnings, []);
    played.scores[0] / f64::from(games)
}

#[test]
fn the_tactician_beats_random() {
    assert!(share_against::<Random>(10) >= 0.9);
}

#[test]
fn the_tactician_beats_the_aggressor() {
    assert!(share_against::<Aggressor>(10) >= 0.65);
}

#[test]
fn the_tactician_beats_the_guardian() {
    assert!(share_against::<Guardian>(6) >= 0.65);
}

fn seen(change: impl FnOnce(&mut Side)) -> Observation {
    let team = [JavaJudger, NetworkNinja, HtmlHero, PythonPal, CCharmer];
    let mut me = Side {
        team: team.map(Fighter::new).into(),
        active: team[..2].into(),
        electricity: 40,
        ..Side::default()
    };
    change(&mut me);
    let (opponents, history) = (vec![BinaryBot, LinuxLegend], Vec::new());
    Observation { game: 1, phase: Phase::Battle, player: 0, turn: 1, me, opponents, history }
}

/// The names of what an agent orders, sorted.
fn choice<A: Agent<Role = Player>>(seen: &Observation) -> Vec<&'static str> {
    let Action::Turn(orders) = Trial::new().agent::<A>().act(seen) else { panic!("a setup") };
    let mut names: Vec<_> = orders.iter().map(Order::name).collect();
    names.sort();
    names
}

#[test]
fn the_aggressor_deals_the_best_damage_it_can_afford() {
    let with = |electricity| choice::<Aggressor>(&seen(|me| me.electricity = electricity));
    assert_eq!(with(18), ["Code Injection", "Exception Eruption"]);
    assert_eq!(with(4), ["DDoS", "Exception Eruption"]);
    assert_eq!(with(0), ["Packet Sniffer"]);
    let flat = seen(|me| (me.electricity, me.items) = (0, vec![Item::UsbCCharger]));
    assert_eq!(choice::<Aggressor>(&flat), ["Code Injection", "USB-C Charger"]);
}

#[test]
fn the_guardian_defends_heals_and_swaps() {
    let hurt = |health, items: &[Item]| {
        choice::<Guardian>(&seen(|me| (me.team[0].health, me.items) = (health, items.into())))
    };
    assert!(hurt(10, &[]).contains(&"Encapsulator"));
    assert!(hurt(10, &[Item::RebootInSafeMode]).contains(&"Reboot in Safe Mode"));
    assert!(hurt(4, &[]).contains(&"HTML Hero"));
}

#[test]
fn the_scout_knows_the_active_opponents_exactly() {
    let mut dice = Dice::from_key([7; 32]);
    for _ in 0..20 {
        let mut views = [(); 2].map(|()| seen(|me| me.items = Item::ALL.repeat(2)));
        views[0].opponents = views[1].me.active.clone();
        views[1].player = 1;
        while views.iter().all(|view| !view.me.active.is_empty()) {
            let [mover, other] = &mut views;
            mover.opponents = other.me.active.clone();
            assert!(opponent(mover).active_fighters().eq(other.me.active_fighters()));
            let Action::Turn(orders) = mover.random_action(&mut dice) else { panic!("a setup") };
            mover
                .history
                .push(play_turn(&mut mover.me, &mut other.me, &orders, || dice.chance(0.5)));
            other.history = mover.history.clone();
            views.swap(0, 1);
        }
    }
}
