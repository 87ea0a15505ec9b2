//! What must not depend on the order or the size of the field, and what a score counts for.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

const LEAGUES: [&str; 6] = [
    "game = 'dilemma'",
    "game = 'dilemma'; repeat = 3; both-seats = true; self-play = true; shuffle = true",
    "game = 'dilemma'; format = 'gauntlet'; repeat = 3",
    "game = 'pyramid'; repeat = 2",
    "game = 'tanks'; seats = 3; repeat = 4; format = 'gauntlet'",
    "game = 'tanks'; seats = 4; repeat = 4; rank-by = 'share'",
];

/// As in a real match, a seat's score comes from the agents, their seats and the seed.
fn played_as_agents(spec: &TournamentSpec) -> ResultsTable {
    let luck = |fixture: &Fixture, entrant: usize| {
        let name = |entrant: usize| &spec.entrants[entrant].seat.agent.as_ref().unwrap().name;
        let names: Vec<_> = fixture.entrants.iter().map(|&entrant| name(entrant)).collect();
        let seat = fixture.entrants.iter().position(|&other| other == entrant);
        let hash = blake3::hash(format!("{names:?} {seat:?} {}", fixture.seed).as_bytes());
        Ok(f64::from(hash.as_bytes()[0]) / 7.0)
    };
    finish(&Arc::new(spec.clone()), None, &|fixture| result_of(fixture, &luck))
}

fn matches_by_label(table: &ResultsTable) -> Vec<(Vec<&str>, u64)> {
    let fixtures = table.results.iter().map(|result| &result.fixture);
    let labels = |fixture: &Fixture| fixture.entrants.iter().map(|&at| table.label(at)).collect();
    fixtures.map(|fixture| (labels(fixture), fixture.seed)).collect()
}

fn standings_by_label(table: &ResultsTable) -> Vec<(&str, Standing)> {
    let unnumbered = |standing: &Standing| Standing { entrant: 0, ..standing.clone() };
    table
        .standings
        .iter()
        .map(|standing| (table.label(standing.entrant), unnumbered(standing)))
        .collect()
}

#[test]
fn the_order_of_entrants_changes_no_match_score_rank_or_rating() {
    let drawn = ["swiss", "double-elimination", "groups"]
        .map(|format| format!("game = 'dilemma'; format = '{format}'; seeding = 'random'"));
    for lines in LEAGUES.into_iter().chain(drawn.iter().map(String::as_str)) {
        let mut spec = TournamentSpec::clone(&spec_of(file(lines), 11).unwrap());
        let listed = played_as_agents(&spec);
        for seed in 0..3 {
            Seed(seed).for_rules().shuffle(&mut spec.entrants);
            let shuffled = played_as_agents(&spec);
            assert_eq!(matches_by_label(&shuffled), matches_by_label(&listed), "{lines}");
            assert_eq!(standings_by_label(&shuffled), standings_by_label(&listed), "{lines}");
        }
    }
}

#[test]
fn ratings_follow_from_the_results_whatever_the_entrants_are_called() {
    // One entrant is far ahead of a level field, which is where rescaling fights the prior.
    let ratings = |best: usize| {
        let league = Config { repeat: 40, ..config(Format::RoundRobin) };
        let table = played(league, 5, &|_, entrant| Ok(f64::from(entrant == best)));
        table.standings.iter().map(|standing| standing.rating).collect::<Vec<_>>()
    };
    let first = ratings(0);
    assert!(first[2..].iter().all(|rating| *rating == first[1]), "{first:?}");
    assert_eq!([ratings(2), ratings(4)], [first.clone(), first]);
}

#[test]
fn another_entrant_changes_no_other_pairing_s_seats_or_seed() {
    for lines in &LEAGUES[..5] {
        let mut spec = TournamentSpec::clone(&spec_of(file(lines), 12).unwrap());
        let all = played_as_agents(&spec);
        let gone = spec.entrants.remove(3).seat.label;
        let mut others = BTreeSet::from_iter(matches_by_label(&all));
        others.retain(|(labels, _)| !labels.contains(&gone.as_str()));
        assert_eq!(
            BTreeSet::from_iter(matches_by_label(&played_as_agents(&spec))),
            others,
            "{lines}"
        );
    }
}

#[test]
fn everyone_has_the_same_dice_against_a_given_opponent() {
    let table = played(Config { repeat: 3, ..preset("dilemma-class") }, 6, &by_strength);
    let mut dice = BTreeMap::<_, BTreeSet<_>>::new();
    for result in &table.results {
        let Fixture { entrants, seed, .. } = &result.fixture;
        for seat in 0..2 {
            dice.entry([entrants[seat], entrants[1 - seat]]).or_default().insert((seat, *seed));
        }
    }
    let distinct = BTreeSet::from_iter(dice.values());
    assert_eq!((dice.len(), distinct.len(), dice[&[0, 1]].len()), (30, 1, 6));
}

#[test]
fn identical_entries_share_a_rank_and_a_mark_and_are_pointed_out() {
    for lines in LEAGUES {
        let lines = format!("{lines}; marks = [{{ points = 1, top-share = 0.5 }}]");
        for seed in 0..8 {
            let mut spec = TournamentSpec::clone(&spec_of(file(&lines), 10).unwrap());
            spec.seed = Seed(seed);
            spec.entrants[6].seat.agent = spec.entrants[1].seat.agent.clone();
            let table = played_as_agents(&spec);
            let [one, other] = [1, 6].map(|entrant| {
                table.standings.iter().find(|standing| standing.entrant == entrant).unwrap()
            });
            assert_eq!(
                (one.rank, one.marks, one.score),
                (other.rank, other.marks, other.score),
                "{lines}"
            );
            if !spec.is_dealt() {
                assert_eq!((one.wins, one.rating), (other.wins, other.rating), "{lines}");
            }
            assert_eq!(one.note, "identical to 1 other entrant");
            assert_eq!(table.warnings()[0], "Identical entries: e001 and e006. They share a rank.");
        }
    }
}

fn scores_of_one_match(rank_by: RankBy, lowest: f64, seats: &[(f64, bool)]) -> Vec<f64> {
    let config = Config { rank_by, seats: seats.len(), ..Config::new("tanks") };
    let spec = spec_of(config, seats.len()).unwrap();
    let spec = Arc::new(TournamentSpec { lowest_score: lowest, ..TournamentSpec::clone(&spec) });
    let play = |fixture| {
        let luck = |_: &Fixture, entrant: usize| match seats[entrant] {
            (score, true) => Ok(score),
            _ => Err(FaultKind::Panic),
        };
        let mut result = result_of(fixture, &luck);
        for (seat, &entrant) in result.outcome.seats.iter_mut().zip(&result.fixture.entrants) {
            seat.score = seats[entrant].0;
        }
        result
    };
    let mut standings = finish(&spec, None, &play).standings;
    standings.sort_by_key(|standing| standing.entrant);
    standings.iter().map(|standing| standing.score).collect()
}

#[test]
fn shares_hold_with_negative_scores_and_with_none() {
    let shares = |lowest, seats: &[_]| scores_of_one_match(RankBy::Share, lowest, seats);
    assert_eq!(shares(-4.0, &[(-1.0, true), (-3.0, true)]), [0.75, 0.25]);
    assert_eq!(shares(0.0, &[(2.0, true), (-1.0, true), (0.0, true)]), [0.75, 0.0, 0.25]);
    assert_eq!(shares(0.0, &[(0.0, true), (0.0, true)]), [0.5, 0.5]);
    assert_eq!(shares(-2.0, &[(-2.0, true), (-2.0, false), (-2.0, true)]), [0.5, 0.0, 0.5]);
    assert_eq!(shares(0.0, &[(0.0, false), (0.0, false)]), [0.0, 0.0]);
}

#[test]
fn a_seat_with_a_fault_keeps_none_of_its_points() {
    let seats = [(900.0, false), (30.0, true), (10.0, true)];
    assert_eq!(scores_of_one_match(RankBy::Score, 0.0, &seats), [0.0, 30.0, 10.0]);
    assert_eq!(scores_of_one_match(RankBy::Share, 0.0, &seats), [0.0, 0.75, 0.25]);
    assert_eq!(
        scores_of_one_match(RankBy::Score, -5.0, &[(0.0, false), (-1.0, true)]),
        [-5.0, -1.0]
    );
}
