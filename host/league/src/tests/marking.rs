//! Marks by score, prizes, the course's policies, noise, and changes afterwards.

use agon_referee::Warning;

use super::*;

const PODIUM: &str = "game = 'dilemma'; marks = [{ points = 3, top = 1 }, { points = 1, top = 3 }]";

fn marks(table: &ResultsTable) -> Vec<u32> {
    table.spec.ranked().map(|entrant| table.mark_of(&Recipient::Entrant(entrant)).marks).collect()
}

fn revised(table: &ResultsTable, revision: Revision) -> ResultsTable {
    let spec = Arc::new(table.revised(&revision, "a reason", 1).unwrap());
    ResultsTable::new(table.rules.clone(), spec, table.results.clone(), Vec::new())
}

#[test]
fn marks_can_follow_the_score() {
    let rules =
        "marks = [{ points = 1, min-score = 997 }, { points = 2, min-score = 998, top = 2 }]";
    let table = played(file(&format!("game = 'dilemma'; {rules}")), 5, &by_strength);
    assert_eq!(marks(&table), [2, 2, 1, 1, 0]);
    assert_eq!(
        table.standings[3].why_marks,
        "Rank 4 of 5, with a score of 997.0, earns 1 mark for a score of at least 997."
    );
}

#[test]
fn no_prize_goes_to_an_entrant_that_faulted_in_every_match() {
    let luck = |fixture: &Fixture, entrant: usize| match entrant {
        0 => Ok(1.0),
        1 if fixture.entrants.contains(&0) => Ok(0.0),
        _ => Err(FaultKind::Crash),
    };
    let table = played(file("game = 'dilemma'; prizes = 3"), 4, &luck);
    let winners = table.standings.iter().filter(|standing| standing.prize);
    assert_eq!(winners.map(|standing| standing.entrant).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn late_work_loses_its_penalty_and_no_more_than_it_has() {
    let config = file(&format!("{PODIUM}; late = 'penalise'; late-penalty = 2"));
    let mut spec = TournamentSpec::clone(&spec_of(config, 4).unwrap());
    let late =
        |label: &str| Student { late: true, entrants: vec![label.into()], ..Student::default() };
    spec.students = vec![late("e000"), late("e002")];
    let table = finish(&Arc::new(spec), None, &|fixture| result_of(fixture, &by_strength));
    assert_eq!(marks(&table), [1, 1, 0, 0]);
    assert!(table.standings[0].why_marks.ends_with("Late work loses 2 marks."));
}

#[test]
fn an_attempt_at_a_file_disqualifies_where_the_course_says_so() {
    let play = |fixture| {
        let mut result = result_of(fixture, &by_strength);
        for (seat, &entrant) in result.outcome.seats.iter_mut().zip(&result.fixture.entrants) {
            let path = ["answers.txt", "/etc/localtime"].get(entrant);
            let message =
                path.map(|path| format!("tried to use the file {path}, which was refused"));
            seat.warnings.extend(message.map(|message| Warning { turn: 1, message, count: 1 }));
        }
        result
    };
    let out = |table: &ResultsTable| Vec::from_iter((0..4).filter(|&at| table.is_disqualified(at)));
    for format in [Format::RoundRobin, Format::SingleElimination] {
        let listed = finish(&spec_of(config(format), 4).unwrap(), None, &play);
        let strict = Config { attempts: Attempts::Disqualify, ..config(format) };
        let strict = finish(&spec_of(strict, 4).unwrap(), None, &play);
        assert_eq!((out(&listed), out(&strict)), (vec![], vec![0]));
        assert_eq!((strict.standings[0].entrant, strict.can_reinstate(0)), (1, format.is_league()));
        if format.is_league() {
            assert_eq!(revised(&strict, Revision::Reinstate(vec![0])).standings, listed.standings);
        }
    }
}

#[test]
fn a_boundary_is_called_noisy_only_where_luck_could_move_it() {
    // 2 and 3 are a tenth apart, and only 3 has any luck. The rest are far apart.
    let luck = |fixture: &Fixture, entrant: usize| {
        let swing = if entrant == 3 { [1.0, -1.0][fixture.seed as usize % 2] } else { 0.0 };
        Ok([30.0, 20.0, 10.0, 9.9, 0.0][entrant] + swing)
    };
    let doubts = |repeat: u32| {
        let config = Config { repeat, both_seats: true, prizes: 1, ..file(PODIUM) };
        played(config, 5, &luck).noisy_boundaries()
    };
    assert_eq!(doubts(10), ["The boundary of 1 mark is within the noise for e002 and e003."]);
    assert_eq!(doubts(500), [""; 0]);
    assert!(doubts(1)[0].contains("cannot be measured"));
}

#[test]
fn each_change_lists_the_marks_that_it_moved() {
    let mut table = played(file(PODIUM), 4, &by_strength);
    for revision in [
        Revision::Scheme("marks = [{ points = 2, top = 2 }]\nprizes = 1".to_owned()),
        Revision::Mark(Recipient::Entrant(3), Some(5)),
        Revision::Mark(Recipient::Entrant(3), None),
    ] {
        table = revised(&table, revision);
    }
    let moved = |entry: &HistoryEntry| {
        Vec::from_iter(entry.moved.iter().map(ToString::to_string)).join("; ")
    };
    assert_eq!(
        table.history().iter().map(moved).collect::<Vec<_>>(),
        [
            "e000: from 3 to 2 marks, and gains a prize; e001: from 1 to 2 marks; e002: from 1 to 0 marks",
            "e003: from 0 to 5 marks",
            "e003: from 5 to 0 marks"
        ]
    );
    for (revision, words) in [
        (Revision::Scheme(table.spec.config.scheme_as_toml()), "already has"),
        (Revision::Scheme("repeat = 2".to_owned()), "none of a scheme's keys"),
        (Revision::Scheme("prizes = 2\nrank-by = 'share'".to_owned()), "`rank-by`"),
        (Revision::Scheme("first-loser = 1".to_owned()), "`first-loser`"),
        (Revision::Scheme("marks = [{ points = 0 }]".to_owned()), "`points`"),
        (Revision::Mark(Recipient::Entrant(0), Some(1)), "needs a reason"),
        (Revision::Mark(Recipient::Entrant(0), None), "no mark by hand"),
        (Revision::Reinstate(vec![0]), "not disqualified"),
    ] {
        let refusal = table.revised(&revision, " ", 1).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn more_runs_and_a_late_entrant_leave_the_melees_that_were_played() {
    let table = played(file("game = 'tanks'; seats = 4; repeat = 3"), 9, &by_chance(1));
    let more = revised(&table, Revision::MoreRuns(4));
    assert_eq!((&more.results, more.planned), (&table.results, 18));

    let mut spec = TournamentSpec::clone(&table.spec);
    spec.entrants = spec_of(table.spec.config.clone(), 10).unwrap().entrants.clone();
    let entry = Change::Entry { added: vec![9], replaced: Vec::new(), keeps_marks: false };
    spec.amendments.push(table.amendment(entry, "", 1));
    let joined = finish(&Arc::new(spec), None, &|fixture| result_of(fixture, &by_chance(1)));
    let (old, new) = joined.results.split_at(table.results.len());
    assert_eq!((old, new.len()), (&table.results[..], 3));
    for before in &table.standings {
        let now = joined.standings.iter().find(|standing| standing.entrant == before.entrant);
        assert_eq!(now.unwrap().score, before.score);
    }
}
