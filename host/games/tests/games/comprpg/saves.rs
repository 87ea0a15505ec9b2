//! The save file, read and written.

use agon_games::comprpg::protocol::Character::*;
use agon_games::comprpg::protocol::{Effect, Item};
use agon_games::comprpg::{CompRpg, save};
use agon_games::{Events, Game, Move, Seed, Table, Values};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{SAVE, example};

#[test]
fn the_example_loads_with_sensible_defaults() {
    let battle = example();
    let [first, second] = &battle.sides;
    assert_eq!((battle.turn(), battle.mover()), (2, 0));
    assert_eq!((first.money, first.electricity, first.starting_electricity), (11, 41, 44));
    assert_eq!((second.money, second.electricity, second.starting_electricity), (23, 47, 47));
    assert_eq!(
        (&first.active[..], &first.items[..]),
        (&[JavaJudger, CCharmer][..], &[Item::BackupBattery][..])
    );
    assert_eq!(first.team[1].boost, Some(Effect { amount: 2, turns: 2 }));
    assert_eq!((second.team[1].health, second.team[1].protection), (16, 2));
    let dealt = battle.history.iter().flatten().flat_map(|deed| deed.dealt.clone());
    assert_eq!(dealt.collect::<Vec<_>>(), [4, 4, 3]);
}

#[test]
fn what_is_written_has_the_examples_layout() {
    let written = save::write(&example()).replace(" (length 2)", "");
    assert_eq!(written.split_once('#').unwrap().0, SAVE);
}

#[test]
fn other_labels_headings_and_spellings_load_alike() {
    let relabelled = SAVE.lines().enumerate().map(|(at, line)| match line.split_once(':') {
        Some((_, value)) => format!("Field no. {at} :{value}\n"),
        None => format!("{line}\n"),
    });
    let forms = [
        relabelled.collect(),
        SAVE.replace("player 0", "=== First team: ===\n\n").replace("player 1", "[second team]"),
        SAVE.replace("player 0\n", "").replace("characters:\n", "").replace("history:\n", ""),
        SAVE.replace("history:", "[History]").replace("    ", "\t").replace('\n', " \r\n\r\n"),
        SAVE.replace("history:\n", "moves: ").replace("\n[('Hard", "\nturn 1, second: [('Hard"),
        SAVE.replace("history:\n", "history: [").replace(")]\n", ")],\n") + "]",
        SAVE.replace("['Java Judger', 'C Charmer']", "Java Judger, c charmer").replace(": []", ":"),
        SAVE.replace(
            "{'name': 'Backup Battery', 'price': 20, 'electricity': 10}",
            "\n'Backup Battery'",
        ),
        SAVE.replace("name: C Charmer", "name: 'C Charmer' # mine").replace("False", "false"),
        SAVE.replace("health: 12\n    defence: 0", "defence: 0\n    health: 12"),
        SAVE.replace('\'', "’").replace("comprpg save", "\u{feff}CompRPG Save"),
    ];
    for form in forms {
        assert_eq!(save::read(&form).map(|it| it.battle), Ok(example()), "{form}");
    }
}

#[test]
fn a_contradiction_names_its_line() {
    let faults = [
        ("comprpg save file", "shopping list", 1, "a save begins `comprpg save file`"),
        ("turn: 2", "turn: 3", 3, "the turn is 3, but the history"),
        ("id: 1", "id: 0", 38, "player 1's id must be 1"),
        ("money: 11", "money: -1", 6, "must be from 0 to 9999"),
        ("electricity: 41", "electricity: lots", 7, "must be a whole number"),
        ("active count: 2", "active count: 1", 8, "but line 9 names 2"),
        ("'C Charmer']", "'HTML Hero']", 9, "HTML Hero is active, but not on the team"),
        ("'C Charmer']", "'Java Judger']", 9, "Java Judger is active twice"),
        ("2\nactive: ['Java Judger', 'C Charmer']", "0\nactive: []", 9, "nobody is active"),
        ("Backup Battery", "Potion", 10, "`Potion` is no item"),
        ("health: 12", "health: 0", 16, "is not defeated, but has 0 health in line 13"),
        ("defeated: False", "defeated: True", 16, "is defeated, but has 12 health"),
        ("    health: 12\n", "", 16, "the `health` of player 0's character 1 is missing"),
        ("'damage': 2, ", "", 20, "either `damage` or `protect`"),
        ("'turns': 2}", "'turns': 2}, {'damage': 2, 'turns': 1}", 20, "do not stack"),
        ("name: Linux Legend", "name: C Charmer", 22, "C Charmer is on the team twice"),
        ("name: Linux Legend", "name: Tux", 22, "`Tux` is no character"),
        ("('C Charmer', 'item'", "('HTML Hero', 'item'", 72, "player 0 has no HTML Hero"),
        ("('C Charmer', 'item'", "('Java Judger', 'item'", 72, "acts twice"),
        ("'Firewall'", "'Sudo Shield'", 73, "Binary Bot has no defence `Sudo Shield`"),
        ("2, 0)]", "2, 0)]\n# damage dealt: [4]", 74, "each target in the history: 3, not 1"),
        ("2, 0)]", "2, 0)]\n# invalid lists: [4, 0]", 74, "3 invalid lists end a game"),
    ];
    for (old, new, line, cause) in faults {
        let flaw = save::read(&SAVE.replacen(old, new, 1)).expect_err(cause);
        assert!(flaw.line == line && flaw.cause.contains(cause), "{cause}: {flaw}");
    }
}

#[test]
fn a_file_cut_anywhere_names_the_line() {
    let mut longer = example();
    longer.history.push(Vec::new());
    let longer = save::write(&longer);
    let heading = longer.find("3):").unwrap() + 3;
    for (text, from) in [(SAVE, 0), (longer.split_once('#').unwrap().0, heading)] {
        for end in from..text.trim_end().len() {
            let flaw = save::read(&text[..end]).expect_err(&text[..end]);
            let last = text[..end].trim_end().lines().count().max(1);
            assert!(
                flaw.line == last || flaw.cause.contains(&format!("line {last}")),
                "{last}: {flaw}"
            );
        }
    }
}

fn start(seed: u64, load: &str) -> CompRpg {
    let mut settings = Values::defaults(&CompRpg::info().settings);
    settings.set("load", load);
    let table = Table::new(&settings, 2, 0);
    CompRpg::start(&table, Seed(seed.into()).for_rules()).expect("the game starts")
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn saving_and_loading_at_any_turn_gives_the_same_state(seed: u64) {
        let (mut game, mut random) = (start(seed, ""), Seed(seed.into()).child(0).for_rules());
        loop {
            let text = save::write(game.battle());
            prop_assert_eq!(&save::read(&text)?.battle, game.battle());
            if game.battle().ending().is_some() {
                break;
            }
            let resumed = start(0, &text);
            let answers = [0, 1].map(|seat| {
                assert_eq!(resumed.must_act(seat), game.must_act(seat));
                assert_eq!(resumed.seen_by(seat), game.seen_by(seat));
                // Now and then there is no answer, so that invalid lists are saved too.
                let mut answer = Vec::new();
                if random.chance(0.96) {
                    game.random_action(seat, &mut random, &mut answer);
                }
                answer
            });
            game.step(&answers.each_ref().map(|it| Move::Answer(it)), &mut Events::default());
        }
    }
}

#[test]
fn a_game_at_the_largest_figures_can_be_played_on_and_loaded_again() {
    use agon_games::comprpg::protocol::{Item, Order, play_turn};

    let mut battle = example();
    let player = battle.mover();
    let [mine, theirs] = battle.sides.get_disjoint_mut([player, 1 - player]).unwrap();
    mine.team
        .iter_mut()
        .filter(|fighter| fighter.health > 0)
        .for_each(|fighter| fighter.health = 9999);
    (mine.electricity, mine.items) = (9999, vec![Item::ScreenRepairKit, Item::UsbCCharger]);
    let orders =
        [0, 1].map(|place| Order::Use { actor: mine.active[place], item: mine.items[place] });
    let deeds = play_turn(mine, theirs, &orders, || false);
    assert_eq!((mine.fighter(mine.active[0]).unwrap().health, mine.electricity), (10_009, 10_019));
    battle.history.push(deeds);

    let written = save::write(&battle);
    assert_eq!(save::read(&written).unwrap().battle.sides, battle.sides);
    let refusal = save::read(&written.replace("health: 10009", "health: 99999")).unwrap_err();
    assert!(refusal.cause.contains("health must be from 0 to"), "{refusal}");
}
