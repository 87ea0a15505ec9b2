//! What orders do.

use super::*;
use crate::Seed;
use crate::comprpg::protocol::Effect;
use crate::comprpg::{Ending, Reason};

const HIT: &str = "('Hardware Hacker', 'attack', 'Harddrive Hit', 3, 1, 0, ['Java Judger'])";
const BASH: &str = "('Binary Bot', 'attack', 'Keyboard Bash', 2, 1, 0, ['Java Judger'])";
const SHIELD: &str = "('Java Judger', 'defend', 'Encapsulator', 5, 2)";
const DEBUG: &str = "('Java Judger', 'item', 'Debugging Tool')";
const BOOST: &str = "('Java Judger', 'item', 'RAM Boost')";

/// Plays a valid list with no backfire, and returns the damage dealt.
#[track_caller]
fn play(battle: &mut Battle, tuples: &[&str]) -> Vec<u32> {
    let orders = orders(tuples);
    assert_eq!(battle.draft(battle.mover()).problems(&orders), []);
    battle.play_with(&orders, || false);
    battle.history.last().unwrap().iter().flat_map(|deed| deed.dealt.clone()).collect()
}

#[test]
fn an_attack_is_paid_once_and_deals_full_damage_to_each_target() {
    let mut battle = battle();
    assert_eq!(play(&mut battle, &[ERUPT]), [4, 4]);
    assert_eq!(battle.sides.each_ref().map(|side| side.electricity), [37, 40]);
    assert_eq!(
        battle.sides[1].team.iter().map(|it| it.health).take(3).collect::<Vec<_>>(),
        [21, 16, 25]
    );
}

#[test]
fn a_hit_on_the_fallen_is_lost_and_nobody_takes_their_place() {
    let mut battle = battle();
    fighter(&mut battle, 1, BinaryBot).health = 3;
    assert_eq!(play(&mut battle, &[ERUPT, INJECT]), [4, 3, 0]);
    assert_eq!((battle.sides[0].electricity, battle.ending()), (22, None));
    play(&mut battle, &["('Hardware Hacker', 'swap', 'HTML Hero')"]);
    assert_eq!(battle.sides[1].active, [HtmlHero]);
}

#[test]
fn protection_is_a_pool_that_lasts_until_the_owners_next_turn() {
    let mut battle = battle();
    play(&mut battle, &[SHIELD]);
    assert_eq!(
        play(&mut battle, &[&HIT.replace("Harddrive Hit', 3, 1, 0", "Power Surge', 2, 2, 0")]),
        [0]
    );
    play(&mut battle, &[]);
    assert_eq!(play(&mut battle, &[BASH]), [2]);
    play(&mut battle, &[SHIELD]);
    let blast = BASH.replace("Keyboard Bash', 2, 1, 0", "Binary Blast', 5, 1, 5");
    assert_eq!(play(&mut battle, &[HIT, &blast]), [0, 3]);
}

#[test]
fn a_boost_covers_three_turns_with_the_turn_of_use_and_does_not_stack() {
    let mut battle = battle();
    battle.sides[0].items.push(Item::RamBoost);
    let dealt = [BOOST, BOOST, ERUPT, ERUPT, ERUPT].map(|tuple| {
        let dealt = play(&mut battle, &[tuple]);
        play(&mut battle, &[]);
        dealt.first().copied()
    });
    assert_eq!(dealt, [None, None, Some(6), Some(6), Some(4)]);
    assert!(!battle.sides[0].items.contains(&Item::RamBoost));
}

#[test]
fn a_guard_is_fresh_each_turn_adds_to_a_defence_and_does_not_stack() {
    let mut battle = battle();
    battle.sides[0].items.push(Item::DebuggingTool);
    let protection = [DEBUG, DEBUG, SHIELD, ERUPT, ERUPT].map(|tuple| {
        play(&mut battle, &[tuple]);
        play(&mut battle, &[]);
        fighter(&mut battle, 0, JavaJudger).protection
    });
    assert_eq!(protection, [2, 2, 7, 2, 0]);
}

#[test]
fn effects_run_down_on_the_bench() {
    let mut battle = battle();
    for list in [&[BOOST][..], &[], &["('Java Judger', 'swap', 'C Charmer')"], &[]] {
        play(&mut battle, list);
    }
    assert_eq!(fighter(&mut battle, 0, JavaJudger).boost, Some(Effect { amount: 2, turns: 1 }));
    play(&mut battle, &[]);
    assert_eq!(fighter(&mut battle, 0, JavaJudger).boost, None);
}

#[test]
fn health_and_electricity_rise_above_their_starting_values() {
    let mut battle = battle();
    let kit = "('Java Judger', 'item', 'Screen Repair Kit')";
    play(&mut battle, &[kit, "('Network Ninja', 'item', 'USB-C Charger')"]);
    assert_eq!(fighter(&mut battle, 0, JavaJudger).health, 25);
    assert_eq!((battle.sides[0].electricity, battle.sides[0].items.len()), (60, 4));
}

#[test]
fn one_risky_attack_in_five_backfires_and_still_lands() {
    let (mut dice, list) = (Seed(3).for_rules(), orders(&[ERUPT, INJECT]));
    let backfires = (0..2000).filter(|_| {
        let mut battle = battle();
        battle.play(&list, &mut dice);
        let [safe, risky] = &battle.history[0][..] else { panic!() };
        assert_eq!((safe.backfired, &risky.dealt[..]), (false, &[10][..]));
        assert_eq!(battle.sides[0].team[1].health, if risky.backfired { 12 } else { 15 });
        risky.backfired
    });
    assert!((340..460).contains(&backfires.count()));
}

#[test]
fn no_active_character_loses_and_a_fatal_backfire_can_draw() {
    for (backfires, winner) in [(false, Some(0)), (true, None)] {
        let mut battle = battle();
        (battle.sides[0].active, battle.sides[1].active) = (vec![NetworkNinja], vec![BinaryBot]);
        fighter(&mut battle, 0, NetworkNinja).health = 3;
        fighter(&mut battle, 1, BinaryBot).health = 10;
        battle.play_with(&orders(&[INJECT]), || backfires);
        assert_eq!(battle.ending(), Some(Ending { winner, reason: Reason::Knockout }));
    }
}

#[test]
fn at_the_turn_limit_the_share_of_health_decides() {
    let mut battle = battle();
    battle.history = vec![Vec::new(); 199];
    assert_eq!(battle.ending(), None);
    play(&mut battle, &[]);
    assert_eq!(battle.ending(), Some(Ending { winner: None, reason: Reason::TurnLimit }));
    // 91 of 92 is a greater share than 108 of 110.
    fighter(&mut battle, 0, CCharmer).health -= 1;
    fighter(&mut battle, 1, HtmlHero).health -= 2;
    assert_eq!(battle.ending().unwrap().winner, Some(0));
}
