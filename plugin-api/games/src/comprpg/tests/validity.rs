//! Each validity rule, with a list that it accepts and one that it rejects.

use super::*;
use crate::Seed;
use crate::comprpg::protocol::{Action, Cause, Loadout};
use crate::comprpg::text::{Written, problems_of};

#[track_caller]
fn check(battle: &Battle, tuples: &[&str], expected: &[&str]) {
    let list = Scanner::new(&format!("[{}]", tuples.join(","))).unwrap().literal().unwrap();
    let problems = problems_of(battle.draft(0), list.as_list().unwrap());
    assert_eq!(problems.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
}

fn swap(actor: Character, incoming: Character) -> String {
    format!("('{actor}', 'swap', '{incoming}')")
}

#[test]
fn the_actor_was_active_at_the_start() {
    check(&battle(), &[], &[]);
    check(&battle(), &["('Network Ninja', 'defend', 'Firewall', 2, 0)"], &[]);
    let benched = "action 1: Linux Legend was not active at the start of the turn";
    check(&battle(), &["('Linux Legend', 'defend', 'Firewall', 2, 0)"], &[benched]);
    let foreign = "action 1: Binary Bot is not on the team";
    check(&battle(), &["('Binary Bot', 'defend', 'Firewall', 2, 0)"], &[foreign]);
    check(&battle(), &["('Bob', 'item', 'RAM Boost')"], &["action 1: `Bob` is no character"]);
}

#[test]
fn the_actor_has_not_acted() {
    check(&battle(), &[ERUPT, INJECT], &[]);
    check(&battle(), &[ERUPT, ERUPT], &["action 2: Java Judger has already acted"]);
}

#[test]
fn the_move_is_the_actors() {
    check(&battle(), &["('Java Judger', 'defend', 'Encapsulator', 5, 2)"], &[]);
    let borrowed = "action 1: Java Judger has no defence `Firewall`";
    check(&battle(), &["('Java Judger', 'defend', 'Firewall', 2, 0)"], &[borrowed]);
    let borrowed = "action 1: Java Judger has no attack `DDoS`";
    check(&battle(), &["('Java Judger', 'attack', 'DDoS', 3, 1, 1, ['Binary Bot'])"], &[borrowed]);
    let numbered = Order::Defend { actor: JavaJudger, defence: 1 };
    assert_eq!(battle().draft(0).objections(&numbered), [Cause::NoSuchMove(JavaJudger)]);
}

#[test]
fn the_numbers_are_the_rosters() {
    check(&battle(), &[ERUPT], &[]);
    for wrong in ["9, 2, 3", "4, 3, 3", "4, 2, 0"] {
        let cause = "action 1: Exception Eruption has damage, most targets and cost 4, 2, 3, not";
        check(&battle(), &[&ERUPT.replace("4, 2, 3", wrong)], &[&format!("{cause} {wrong}")]);
    }
    let cause = "action 1: Encapsulator has protection and cost 5, 2, not 6, 2";
    check(&battle(), &["('Java Judger', 'defend', 'Encapsulator', 6, 2)"], &[cause]);
}

#[test]
fn the_cost_is_affordable_after_earlier_actions() {
    let mut battle = battle();
    battle.sides[0].electricity = 18;
    check(&battle, &[ERUPT, INJECT], &[]);
    battle.sides[0].electricity = 17;
    check(&battle, &[ERUPT, INJECT], &["action 2: it costs 15 electricity, and the team has 14"]);

    let battery = "('Java Judger', 'item', 'Backup Battery')";
    battle.sides[0].electricity = 5;
    check(&battle, &[battery, INJECT], &[]);
    check(&battle, &[INJECT, battery], &["action 1: it costs 15 electricity, and the team has 5"]);
}

#[test]
fn there_are_from_one_to_the_moves_number_of_targets() {
    check(&battle(), &[&ERUPT.replace(", 'Binary Bot'", "")], &[]);
    let none = ERUPT.replace("'Hardware Hacker', 'Binary Bot'", "");
    check(&battle(), &[&none], &["action 1: it takes 1 to 2 targets, not 0"]);
    let both = INJECT.replace('[', "['Hardware Hacker', ");
    check(&battle(), &[&both], &["action 1: it takes 1 target, not 2"]);
}

#[test]
fn targets_are_distinct() {
    check(&battle(), &[ERUPT], &[]);
    let twice = ERUPT.replace("Hardware Hacker", "Binary Bot");
    check(&battle(), &[&twice], &["action 1: Binary Bot is a target more than once"]);
}

#[test]
fn targets_were_active_at_the_start() {
    let mut battle = battle();
    fighter(&mut battle, 1, BinaryBot).health = 1;
    check(&battle, &[ERUPT, INJECT], &[]);
    // The words are the same for the bench and for strangers, or they would reveal the bench.
    for target in ["HTML Hero", "Java Judger"] {
        let cause = format!("action 1: the target {target} is not an active opponent");
        check(&battle, &[&INJECT.replace("Binary Bot", target)], &[&cause]);
    }
    check(&battle, &[&INJECT.replace("Binary Bot", "Bob")], &["action 1: `Bob` is no character"]);
}

#[test]
fn an_item_is_owned_as_often_as_it_is_used() {
    let both = ["('Java Judger', 'item', 'RAM Boost')", "('Network Ninja', 'item', 'RAM Boost')"];
    let mut battle = battle();
    check(&battle, &both, &["action 2: an earlier action used the last RAM Boost"]);
    battle.sides[0].items.push(Item::RamBoost);
    check(&battle, &both, &[]);
    battle.sides[0].items.clear();
    check(&battle, &both[..1], &["action 1: the team owns no RAM Boost"]);
}

#[test]
fn the_incoming_character_is_on_the_team_and_alive() {
    let mut battle = battle();
    check(&battle, &[&swap(JavaJudger, PythonPal)], &[]);
    check(&battle, &[&swap(JavaJudger, HtmlHero)], &["action 1: HTML Hero is not on the team"]);
    fighter(&mut battle, 0, PythonPal).health = 0;
    let cause = "action 1: Python Pal is defeated and cannot come in";
    check(&battle, &[&swap(JavaJudger, PythonPal)], &[cause]);
}

#[test]
fn the_incoming_character_is_not_active_nor_just_swapped_out() {
    let first = swap(JavaJudger, PythonPal);
    check(&battle(), &[&first, &swap(NetworkNinja, CCharmer)], &[]);
    let cause = "action 1: Network Ninja is already active";
    check(&battle(), &[&swap(JavaJudger, NetworkNinja)], &[cause]);
    let cause = "action 2: Python Pal is already active";
    check(&battle(), &[&first, &swap(NetworkNinja, PythonPal)], &[cause]);
    let cause = "action 2: Java Judger was swapped out this turn";
    check(&battle(), &[&first, &swap(NetworkNinja, JavaJudger)], &[cause]);
}

#[test]
fn the_incoming_character_does_not_act() {
    let first = swap(JavaJudger, LinuxLegend);
    check(&battle(), &[&first, INJECT], &[]);
    let causes = [
        "action 1: Linux Legend cannot both come in and act this turn",
        "action 2: Linux Legend was not active at the start of the turn",
    ];
    check(&battle(), &[&first, "('Linux Legend', 'defend', 'Firewall', 2, 0)"], &causes);
}

#[test]
fn a_misshapen_action_hides_no_other_problem() {
    let causes = [
        "action 1: an action's kind must be attack, defend, item or swap, not `dance`",
        "action 2: `Potion` is no item",
        "action 3: Network Ninja has already acted",
    ];
    let list = ["('Java Judger', 'dance')", "('Network Ninja', 'item', 'Potion')", INJECT];
    check(&battle(), &list, &causes);
}

#[test]
fn a_loadout_is_two_of_the_team_and_what_the_money_buys() {
    let side = Side { money: 20, ..battle().sides[0].clone() };
    let judge = |active: &[Character], items: &[Item]| {
        Loadout { active: active.into(), items: items.into() }.objections(&side)
    };
    assert_eq!(judge(&[PythonPal, CCharmer], &[Item::RamBoost; 2]), []);
    let too_dear = Cause::TooDear { price: 30, money: 20 };
    assert_eq!(judge(&[PythonPal, CCharmer], &[Item::RamBoost; 3]), [too_dear]);
    assert_eq!(judge(&[PythonPal, HtmlHero], &[]), [Cause::NotOnTeam(HtmlHero)]);
    assert_eq!(judge(&[PythonPal, PythonPal], &[]), [Cause::StarterCount]);
    assert_eq!(judge(&[], &[]), [Cause::StarterCount]);
}

#[test]
fn every_list_offered_as_legal_passes_as_orders_and_as_text() {
    let (mut random, mut checked) = (Seed(1).for_rules(), 0);
    for _ in 0..2 {
        let mut battle = Battle::draw(&mut random);
        for player in 0..2 {
            battle.sides[player].items = Item::ALL.into();
            battle.equip(player, None);
        }
        while battle.ending().is_none() {
            let draft = battle.draft(battle.mover());
            for list in draft.legal_lists() {
                assert_eq!(draft.clone().problems(&list), []);
                let tuples: Vec<_> = list.iter().map(|it| Written::from(it).to_string()).collect();
                let text = Scanner::new(&format!("[{}]", tuples.join(","))).unwrap().literal();
                assert_eq!(problems_of(draft.clone(), text.unwrap().as_list().unwrap()), []);
                checked += 1;
            }
            let seen = battle.seen_by(battle.mover(), 1);
            let Action::Turn(list) = seen.random_action(&mut random) else { panic!() };
            assert!(draft.legal_lists().contains(&list));
            battle.play(&list, &mut random);
        }
    }
    assert!(checked > 5000, "{checked}");
}

#[test]
fn the_legal_lists_are_all_there() {
    let mut battle = battle();
    (battle.sides[0].items, battle.sides[0].electricity) = (Vec::new(), 0);
    // Java Judger can only swap, in 3 ways. Network Ninja has those, 3 sniffs and a firewall.
    let pairs = 3 * 7 - 3;
    assert_eq!(battle.draft(0).legal_lists().len(), 1 + 3 + 7 + 2 * pairs);
}
