//! Who meets whom.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;

const BRACKETS: [Format; 4] =
    [Format::Swiss, Format::SingleElimination, Format::DoubleElimination, Format::Groups];

fn ties_lost(table: &ResultsTable, entrant: usize) -> usize {
    let rows = ties(table).flat_map(|card| &card.rows);
    rows.filter(|row| row.side == Side::Entrant(entrant) && !row.goes_on).count()
}

fn assert_sound(table: &ResultsTable) {
    let (format, count) = (table.spec.config.format, table.standings.len());
    assert_eq!(table.standings[0].rank, 1);
    assert!(table.standings.iter().enumerate().all(|(at, it)| it.rank <= at + 1));
    assert!(ties(table).flat_map(|card| &card.rows).all(|row| row.side != Side::Unknown));
    let lives = match format {
        Format::SingleElimination => 1,
        Format::DoubleElimination => 2,
        _ => return,
    };
    assert_eq!(table.standings[1].rank, 2, "{format:?} of {count}");
    assert!(ties_lost(table, table.standings[0].entrant) < lives);
    assert!(table.standings[1..].iter().all(|it| ties_lost(table, it.entrant) == lives));
}

#[test]
fn every_field_from_2_to_65_finishes_in_every_format() {
    for (count, format) in (2..=65).flat_map(|count| Format::ALL.map(|format| (count, format))) {
        let table = played(config(format), count, &by_chance(count as u64));
        assert_sound(&table);
        assert!(table.standings.iter().all(|it| it.matches > 0), "{format:?} of {count}");
    }
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn no_bye_blocks_a_series_whatever_the_order_of_finishing(
        count in 2..=65_usize, format in 0..4_usize, best_of in 1..=5_u32, salt: u64,
        game in prop::sample::select(vec!["dilemma", "pyramid"]), to_a_final: bool,
    ) {
        let config = Config {
            game: game.to_owned(),
            best_of: Some(best_of),
            finish: (to_a_final && BRACKETS[format] == Format::Groups).then_some(Finish::Final),
            ..config(BRACKETS[format])
        };
        let spec = spec_of(config, if game == "pyramid" { 4 + count / 4 } else { count }).unwrap();
        let play = |fixture| result_of(fixture, &by_chance(salt));
        let table = finish(&spec, Some(Seed(salt.into()).for_rules()), &play);
        assert_sound(&table);
        let unbroken = finish(&spec, None, &play);
        prop_assert_eq!((table.digest(), table.standings), (unbroken.digest(), unbroken.standings));
    }

    #[test]
    fn a_stated_rule_ends_a_tie_in_which_both_crash_or_draw(
        count in 2..=20_usize, best_of in 1..=4_u32, double: bool, crash: bool,
    ) {
        let format = if double { Format::DoubleElimination } else { Format::SingleElimination };
        let luck = |_: &Fixture, _| if crash { Err(FaultKind::Crash) } else { Ok(1.0) };
        let table = played(Config { best_of: Some(best_of), ..config(format) }, count, &luck);
        assert_sound(&table);
        prop_assert_eq!(&ranks(&table)[..2], [(0, 1), (1, 2)]);
        for tie in ties(&table).filter(|tie| !tie.matches.is_empty()) {
            prop_assert_eq!((tie.note.as_str(), tie.matches.len()), ("on seeding", best_of as usize));
        }
        prop_assert!(!crash || table.standings.iter().all(|it| it.draws == 0));
    }

    #[test]
    fn a_swiss_has_no_rematch_and_no_second_bye(count in 2..=18_usize, pick: usize, salt: u64) {
        let most = count.next_multiple_of(2) - 1;
        let swiss = |rounds: usize| Config { rounds: Some(rounds as u32), ..config(Format::Swiss) };
        let table = played(swiss(1 + pick % most), count, &by_chance(salt));
        prop_assert_eq!(table.stages.len(), 1 + pick % most);
        let pairs = ties(&table).map(|tie| BTreeSet::from_iter(tie.rows.iter().map(|it| it.side.entrant())));
        prop_assert_eq!(pairs.collect::<BTreeSet<_>>().len(), table.stages.len() * count.div_ceil(2));

        let refusal = spec_of(swiss(most + 1), count).unwrap_err();
        prop_assert!(refusal.contains(&format!("have all met after {most} round")), "{}", refusal);
    }

    #[test]
    fn melees_are_dealt_evenly(count in 3..=32_usize) {
        let table = played(preset("tanks-class"), count, &by_chance(1));
        prop_assert!(table.standings.iter().all(|it| it.matches == 10));
        let mut met = vec![0_u32; count * count];
        for seats in table.results.iter().map(|result| &result.fixture.entrants) {
            prop_assert_eq!(BTreeSet::from_iter(seats).len(), count.min(10));
            seats.iter().for_each(|a| seats.iter().for_each(|b| met[a * count + b] += 1));
        }
        let fair = 10.0 * (count.min(10) - 1) as f64 / (count - 1) as f64;
        let others = met.iter().enumerate().filter(|(at, _)| at / count != at % count);
        let worst = others.map(|(_, &it)| (f64::from(it) - fair).abs()).fold(0.0, f64::max);
        prop_assert!(worst <= 3.0, "a pair is {} meetings from {}", worst, fair);
    }
}

#[test]
fn the_top_seeds_get_the_byes_and_meet_last() {
    let table = played(config(Format::SingleElimination), 6, &by_strength);
    let byes = table.stages[0].cards.iter().filter(|tie| tie.rows[1].side == Side::Bye);
    assert!(byes.map(|tie| tie.rows[0].side).eq([0, 1].map(Side::Entrant)));
    assert_eq!(ranks(&table), [(0, 1), (1, 2), (2, 3), (3, 3), (4, 5), (5, 5)]);
    assert_eq!(table.results.len(), 5);
}

#[test]
fn a_knockout_never_opens_with_a_tie_within_one_group() {
    for (size, advance) in [(3, 2), (4, 2), (4, 3), (5, 3), (6, 4)] {
        for count in size + 1..=33 {
            let (group_size, advance) = (Some(size), Some(advance));
            let groups = Config { group_size, advance, ..config(Format::Groups) };
            let stages = played(groups, count, &by_strength).stages;
            let group_and_place = |row: &Row| {
                let place_in = |group: &Card| group.rows.iter().position(|it| it.side == row.side);
                let mut groups = stages[0].cards.iter().enumerate();
                groups.find_map(|(index, group)| Some((index, place_in(group)?)))
            };
            let (mut rested, mut playing) = (Vec::new(), Vec::new());
            for tie in &stages[1].cards {
                match tie.rows.iter().filter_map(group_and_place).collect::<Vec<_>>()[..] {
                    [first, second] => {
                        assert_ne!(first.0, second.0, "{count} in groups of {size}");
                        playing.extend([first.1, second.1]);
                    }
                    ref bye => rested.push(bye[0].1),
                }
            }
            assert!(rested.iter().max() <= playing.iter().min(), "the best places get the byes");
        }
    }
}

#[test]
fn a_swiss_pairs_like_points() {
    let table = played(config(Format::Swiss), 16, &by_strength);
    let with = |points: f64| table.standings.iter().filter(|it| it.points == Some(points)).count();
    assert_eq!([4.0, 3.0, 2.0, 1.0, 0.0].map(with), [1, 4, 6, 4, 1]);
}

#[test]
fn a_series_swaps_seats_on_one_seed_and_stops_once_it_is_won() {
    let config = Config { best_of: Some(7), ..config(Format::SingleElimination) };
    let table = played(config, 2, &by_strength);
    let legs: Vec<_> =
        table.results.iter().map(|it| (it.fixture.entrants[0], it.fixture.seed)).collect();
    let seed = legs[0].1;
    assert_eq!(legs, [(0, seed), (1, seed), (0, seed + 1), (1, seed + 1)]);
}

#[test]
fn a_league_gives_each_pair_both_seats_on_one_seed() {
    for format in [Format::RoundRobin, Format::Gauntlet] {
        let table = played(Config { repeat: 4, ..config(format) }, 5, &by_strength);
        let all: BTreeSet<_> =
            table.results.iter().map(|it| (it.fixture.entrants.clone(), it.fixture.seed)).collect();
        assert_eq!(all.len(), if format == Format::Gauntlet { 24 } else { 40 });
        assert!(all.iter().all(|(seats, seed)| all.contains(&(vec![seats[1], seats[0]], *seed))));
    }
}

#[test]
fn entrants_of_one_role_face_the_same_panel_on_the_same_maps() {
    let knockout = Config { best_of: Some(3), ..config(Format::SingleElimination) };
    let table = played(Config { game: "pyramid".to_owned(), ..knockout }, 4, &by_strength);
    let faced = |hero: usize| {
        let own = table.results.iter().filter(|it| it.fixture.entrants[0] == hero);
        own.map(|it| (it.fixture.entrants[1], it.fixture.seed)).collect::<BTreeSet<_>>()
    };
    assert_eq!((faced(0).len(), faced(0)), (4, faced(1)));
    assert_eq!(ranks(&table), [(0, 1), (1, 2)]);
}

#[test]
fn larger_classes_get_even_groups_and_further_stages() {
    let dungeon_class = || preset("dungeon-class");
    let sizes = |count| -> Vec<Vec<usize>> {
        let stages = played(dungeon_class(), count, &by_strength).stages;
        stages.iter().map(|it| it.cards.iter().map(|card| card.rows.len()).collect()).collect()
    };
    assert_eq!(sizes(3), [[3]]);
    assert_eq!(sizes(18), [vec![3, 3, 4, 4, 4], vec![5]]);
    assert_eq!(sizes(36), [vec![4; 9], vec![3; 3], vec![3]]);
    (2..=65).for_each(|count| assert_sound(&played(dungeon_class(), count, &by_chance(1))));
}

#[test]
fn a_combination_that_makes_no_sense_is_explained() {
    let dungeon = |format| Config { game: "dungeon".to_owned(), seats: 4, ..config(format) };
    for (config, words) in [
        (Config { seats: 3, ..config(Format::RoundRobin) }, "dilemma seats 2"),
        (dungeon(Format::Swiss), "Swiss pairs entrants off"),
        (Config { group_size: Some(5), ..dungeon(Format::Groups) }, "one table"),
        (Config { advance: Some(4), ..config(Format::Groups) }, "from 1 to 3"),
        (Config { best_of: Some(0), ..config(Format::Swiss) }, "from 1 to 999"),
        (Config { self_play: true, ..config(Format::Swiss) }, "self-play"),
        (Config { repeat: u32::MAX, ..config(Format::RoundRobin) }, "the limit is 1,000,000"),
    ] {
        let refusal = spec_of(config, 8).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
}
