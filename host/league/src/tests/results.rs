//! Ranks, ratings, disqualification and marks.

use agon_games::Survival;
use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn a_cycle_shows_its_tie_break_or_a_shared_rank(margins in [1..4_u8, 1..4_u8, 1..4_u8], swiss: bool) {
        // Each beats the next by its own margin.
        let luck = |fixture: &Fixture, entrant: usize| {
            let wins = fixture.entrants.contains(&((entrant + 1) % 3));
            Ok(if wins { margins[entrant].into() } else { 0.0 })
        };
        let swiss_of_three = Config { rounds: Some(3), ..config(Format::Swiss) };
        let table = played(if swiss { swiss_of_three } else { config(Format::RoundRobin) }, 3, &luck);
        let is_level = margins.iter().all(|&margin| margin == margins[0]);
        for standing in &table.standings {
            let own = margins[standing.entrant];
            let ahead = margins.iter().filter(|&&it| it > own).count();
            let is_paired = margins.iter().filter(|&&it| it == own).count() == 2;
            let lost_to_its_equal = margins[(standing.entrant + 2) % 3] == own;
            let expected = match swiss {
                _ if is_level => (1, None),
                // All three have the same points, so head to head is level too.
                true => (1 + ahead, Some(Criterion::Score)),
                false if is_paired => {
                    (1 + ahead + usize::from(lost_to_its_equal), Some(Criterion::HeadToHead))
                }
                false => (1 + ahead, None),
            };
            prop_assert_eq!((standing.rank, standing.tie_break), expected);
        }
    }

    #[test]
    fn who_is_disqualified_does_not_depend_on_the_order_of_finishing(
        count in 3..=14_usize, format in 0..6_usize, melee: bool, salt: u64,
    ) {
        let format = Format::ALL[format];
        let seats = if melee && (format.is_league() || format == Format::Groups) { 4 } else { 2 };
        let config = Config { game: "dungeon".to_owned(), seats, repeat: 3, ..config(format) };
        let luck = |fixture: &Fixture, entrant: usize| match by_chance(salt)(fixture, entrant)? {
            0.0 if entrant.is_multiple_of(2) => Err(FaultKind::Timeout),
            score => Ok(score),
        };
        let (spec, play) = (spec_of(config, count).unwrap(), |fixture| result_of(fixture, &luck));
        let [one, other] = [None, Some(Seed(salt.into()).for_rules())].map(|it| finish(&spec, it, &play));
        prop_assert_eq!((one.digest(), &one.standings), (other.digest(), &other.standings));
        for standing in &one.standings {
            prop_assert!(standing.faults <= 3);
            prop_assert_eq!(standing.status == Status::Disqualified, standing.faults == 3);
        }
    }
}

#[test]
fn head_to_head_separates_equal_scores() {
    // 0 and 1 both total 3, and 1 beat 0.
    let scores = [[0.0, 1.0, 2.0], [2.0, 0.0, 1.0], [0.0, 0.0, 0.0]];
    let luck = |it: &Fixture, own: usize| Ok(scores[own][it.entrants[0] + it.entrants[1] - own]);
    let table = played(config(Format::RoundRobin), 3, &luck);
    assert_eq!(ranks(&table), [(1, 1), (0, 2), (2, 3)]);
    let decided: Vec<_> = table.standings.iter().map(|it| it.tie_break).collect();
    assert_eq!(decided, [Some(Criterion::HeadToHead), Some(Criterion::HeadToHead), None]);

    let shared = Config { tie_breaks: Some(Vec::new()), ..config(Format::RoundRobin) };
    assert_eq!(ranks(&played(shared, 3, &luck)), [(0, 1), (1, 1), (2, 3)]);
}

#[test]
fn all_wins_all_draws_one_match_and_none_give_finite_figures() {
    let league = |repeat| Config { repeat, ..config(Format::RoundRobin) };
    let none = ResultsTable::new(
        rules_of("dilemma"),
        spec_of(league(1), 2).unwrap(),
        Vec::new(),
        Vec::new(),
    );
    assert!(
        none.standings.iter().all(|it| (it.score, it.deviation, it.rating) == (0.0, None, None))
    );
    let draws = played(league(50), 3, &|_, _| Ok(0.0));
    assert!(draws.standings.iter().all(|it| it.rating.unwrap().value == 1500.0 && it.rank == 1));
    for table in [played(league(1), 2, &by_strength), played(league(500), 4, &by_strength), draws] {
        for standing in &table.standings {
            let Rating { value, low, high } = standing.rating.unwrap();
            assert!(-2000.0 < low && low < value && value < high && high < 5000.0, "{standing:?}");
            assert!(standing.deviation.is_none_or(f64::is_finite));
        }
    }
}

/// Of 100 intervals, how many hold the true rating, in a field spread evenly by `step`.
fn coverage(config: &Config, count: usize, step: f64) -> usize {
    const TRIALS: usize = 40;

    // Neither the seeding nor the bracket goes by strength.
    let truth = |it: usize| 1500.0 + step * ((it * 7 % count) as f64 - (count - 1) as f64 / 2.0);
    let mut covered = 0;
    for trial in 0..TRIALS {
        let luck = |fixture: &Fixture, entrant: usize| {
            let gap = truth(fixture.entrants[1]) - truth(fixture.entrants[0]);
            let mut dice = Seed(trial as u128).child(fixture.number.into()).for_rules();
            let first_wins = dice.chance(1.0 / (1.0 + 10_f64.powf(gap / 400.0)));
            Ok(f64::from(first_wins == (entrant == fixture.entrants[0])))
        };
        let covers = |it: &&Standing| {
            it.rating.is_some_and(|r| (r.low..=r.high).contains(&truth(it.entrant)))
        };
        covered += played(config.clone(), count, &luck).standings.iter().filter(covers).count();
    }
    100 * covered / (TRIALS * count)
}

#[test]
fn the_intervals_cover_the_true_ratings_about_95_times_in_100() {
    let league = coverage(&Config { repeat: 6, ..config(Format::RoundRobin) }, 10, 40.0);
    // Here each rating hangs on a chain of opponents, whose doubts add up.
    let knockout = Config { best_of: Some(75), ..config(Format::SingleElimination) };
    let knockout = coverage(&knockout, 16, 15.0);
    assert!([league, knockout].iter().all(|it| (92..=98).contains(it)), "{league}, {knockout}");
}

#[test]
fn the_dilemma_s_top_ten_get_three_marks_in_a_class_of_any_size() {
    let marks = |count| -> Vec<u32> {
        let table = played(Config { repeat: 1, ..preset("dilemma-class") }, count, &by_strength);
        table.standings.iter().map(|standing| standing.marks).collect()
    };
    assert_eq!(marks(28), [vec![3; 10], vec![1; 4], vec![0; 14]].concat());
    assert_eq!(marks(50), [vec![3; 10], vec![2; 2], vec![1; 13], vec![0; 25]].concat());
}

#[test]
fn a_tie_for_first_loser_goes_to_a_play_off_and_then_to_the_stats() {
    let spec = spec_of(preset("dungeon-class"), 16).unwrap();
    let first_loser = |play_off: [Option<u32>; 2]| {
        let play = |fixture: Fixture| {
            let survival = |&entrant: &usize| Survival {
                fell_in: match (entrant, fixture.run) {
                    (13 | 14, None) => play_off[entrant - 13],
                    (13 | 14, _) => Some(4),
                    (15, _) => Some(1),
                    _ => Some(9),
                },
                stats: 20 - entrant as i32,
            };
            let survival = fixture.entrants.iter().map(survival).collect();
            let luck = |it: &Fixture, who| {
                if who == 15 { Err(FaultKind::Crash) } else { by_strength(it, who) }
            };
            MatchResult { survival, ..result_of(fixture, &luck) }
        };
        let table = finish(&spec, None, &play);
        assert_eq!(table.results[5].fixture.entrants, [13, 14]);
        let losers = table.standings.iter().filter(|it| it.first_loser);
        losers.map(|it| (it.entrant, it.marks, it.matches)).collect::<Vec<_>>()
    };
    assert_eq!(first_loser([Some(7), None]), [(13, 1, 1)]);
    assert_eq!(first_loser([None, None]), [(14, 1, 1)]);
}
