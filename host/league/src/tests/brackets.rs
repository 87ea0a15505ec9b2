//! Large Swisses, byes, and what follows groups.

use std::collections::BTreeSet;

use agon_games::Survival;

use super::*;

#[test]
fn a_swiss_is_read_from_its_results_and_not_paired_again() {
    // Nothing would pair the top two seeds in the first round, so only the results can say so.
    for version in [1, 2] {
        let spec = spec_of_version(version, config(Format::Swiss), 5).unwrap();
        let result = |number, entrants: [usize; 2]| {
            let fixture =
                Fixture { number, entrants: entrants.into(), seed: 1 << 32, run: Some(0) };
            Arc::new(result_of(fixture, &by_strength))
        };
        let results = [result(1, [0, 1]), result(2, [3, 4])];
        let draw = schedule::draw(&rules_of("dilemma").info, &spec, &results);
        assert_eq!(draw.played, results);
        assert_eq!(draw.stages[0].cards[2].rows[0].side, Side::Entrant(2));
    }
}

#[test]
fn a_large_swiss_pairs_like_points_with_no_rematch_and_no_second_bye() {
    for (count, rounds) in [(65, 33), (66, 33), (101, 7), (300, 9)] {
        let swiss = Config { rounds: Some(rounds), ..config(Format::Swiss) };
        let table = played(swiss, count, &by_chance(3));
        let pairs = ties(&table)
            .map(|tie| BTreeSet::from_iter(tie.rows.iter().map(|row| row.side.entrant())));
        assert_eq!(BTreeSet::from_iter(pairs).len(), rounds as usize * count.div_ceil(2));
    }
    let table = played(config(Format::Swiss), 128, &by_strength);
    let with =
        |points: u8| table.standings.iter().filter(|row| row.points == Some(points.into())).count();
    assert_eq!([7, 6, 5, 4, 3, 2, 1, 0].map(with), [1, 7, 21, 35, 35, 21, 7, 1]);
}

#[test]
fn a_bye_counts_as_an_opponent_with_one_s_own_points() {
    // The top seed beats the other and the last has the bye, so both have 1 point. The winner's
    // opponent has none.
    let table = played(Config { rounds: Some(1), ..config(Format::Swiss) }, 3, &by_strength);
    let rested = table.stages[0].cards[1].rows[0].side.entrant().unwrap();
    let first = &table.standings[0];
    assert_eq!((first.entrant, first.tie_break), (rested, Some(Criterion::Opponents)));
}

#[test]
fn two_from_one_group_meet_again_only_in_the_final() {
    for count in 5..=64 {
        let stages = played(config(Format::Groups), count, &by_strength).stages;
        let group_of = |side| {
            stages[0].cards.iter().position(|group| group.rows.iter().any(|row| row.side == side))
        };
        // Whoever reaches a tie came through one of the ties that feed it, so halves are enough.
        for half in stages[1].cards.chunks(stages[1].cards.len() / 2) {
            let groups: Vec<_> = half
                .iter()
                .flat_map(|tie| &tie.rows)
                .filter_map(|row| group_of(row.side))
                .collect();
            assert_eq!(BTreeSet::from_iter(&groups).len(), groups.len(), "of {count}");
        }
    }
}

#[test]
fn a_dungeon_class_of_any_size_has_one_first_one_second_and_one_third() {
    let at_tables_of_four = Config { seats: 4, ..preset("dungeon-class") };
    for count in 3..=70 {
        for config in [preset("dungeon-class"), at_tables_of_four.clone()] {
            let has_two_stages = config.seats == 8 && (5..=32).contains(&count);
            let table = played(config, count, &by_strength);
            let marks: Vec<_> = table.standings.iter().map(|standing| standing.marks).collect();
            assert_eq!(marks, [vec![3, 2, 1], vec![0; count - 3]].concat());
            assert!(!has_two_stages || table.stages.len() == 2, "of {count}");
        }
    }
}

#[test]
fn the_first_loser_s_mark_passes_on_when_it_is_disqualified() {
    let spec = spec_of(preset("dungeon-class"), 8).unwrap();
    let play = |fixture: Fixture| {
        // 7 and 6 fall together, and 7 falls first in their play-off. 5 is the next to fall.
        let survival = |&entrant: &usize| {
            let fell_in = if fixture.run.is_some() { entrant.min(6) } else { entrant };
            Survival { fell_in: Some(10 - fell_in as u32), stats: 0 }
        };
        let survival = fixture.entrants.iter().map(survival).collect();
        MatchResult { survival, ..result_of(fixture, &by_strength) }
    };
    let results = finish(&spec, None, &play).results;
    for (struck, heir) in [(vec![], 7), (vec![7], 6), (vec![7, 6], 5)] {
        let table = ResultsTable::new(rules_of("dungeon"), spec.clone(), results.clone(), struck);
        let losers = table.standings.iter().filter(|standing| standing.first_loser);
        assert_eq!(
            losers.map(|loser| (loser.entrant, loser.marks)).collect::<Vec<_>>(),
            [(heir, 1)]
        );
    }
}
