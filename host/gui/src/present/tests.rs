//! Presents tournaments of every format with made-up results.

use std::sync::Arc;

use agon_games::{Seed, Survival, Values};
use agon_league::{
    Config, FieldEntry, Fixture, MatchResult, Part, ResultsTable, Student, TournamentSpec,
};
use agon_referee::{AgentSpec, Outcome, SeatOutcome, SeatSpec};
use agon_tournament::export::PublicNames;

use super::programme::{Plan, Programme, Start, Step, announced_stages};
use super::slide::{Body, Line, Slide};

const BRACKETS: [&str; 5] = [
    "game = 'dilemma'; format = 'single-elimination'; best-of = 3",
    "game = 'dilemma'; format = 'double-elimination'",
    "game = 'dilemma'; format = 'groups'",
    "game = 'dilemma'; format = 'groups'; finish = 'final'",
    "game = 'dungeon'; format = 'groups'; finish = 'final'; seats = 4; first-loser = 7",
];
const LEAGUE: &str = "game = 'dilemma'";

/// `lines` is a tournament file with `; ` between its lines.
fn spec_of(lines: &str, count: usize) -> TournamentSpec {
    let config = Config::from_toml(&lines.replace("; ", "\n")).unwrap();
    let rules = agon_builtin::catalog().latest(&config.game).unwrap();
    let entry = |index: usize| {
        let (label, role) = (format!("e{index:03}"), rules.info.role_of(index % 2).to_owned());
        let (plugin, name, params) = (String::new(), label.clone(), Values::default());
        let agent = Some(AgentSpec { plugin, runtime: None, name, role, protocol: 1, params });
        let (file, seat) = (format!("{label}.so"), SeatSpec { label, agent });
        FieldEntry { seat, file, part: Part::Contender, fingerprint: None }
    };
    TournamentSpec {
        version: TournamentSpec::VERSION,
        name: "Cup".to_owned(),
        game: config.game.clone(),
        rules_version: rules.info.rules_version,
        package: None,
        seed: Seed(1),
        settings: Values::defaults(&rules.fields),
        entrants: (0..count).map(entry).collect(),
        config,
        house_seats: Vec::new(),
        rejected: Vec::new(),
        students: Vec::new(),
        lowest_score: 0.0,
        amendments: Vec::new(),
    }
}

/// Plays up to `most` matches, in which `score` gives each entrant's score.
fn play(spec: TournamentSpec, most: usize, score: impl Fn(&Fixture, usize) -> f64) -> ResultsTable {
    let rules = agon_builtin::catalog().latest(&spec.game).unwrap();
    let result_of = |fixture: Fixture| {
        let scores: Vec<f64> = fixture.entrants.iter().map(|&own| score(&fixture, own)).collect();
        let seat = |&score: &f64| {
            let rank = 1 + scores.iter().filter(|&&other| other > score).count() as u32;
            SeatOutcome { score, rank, ..SeatOutcome::default() }
        };
        let seats = scores.iter().map(seat).collect();
        let survival = vec![Survival { fell_in: Some(1), stats: 0 }; scores.len()];
        let outcome = Outcome { turns: 1, digest: "made up".to_owned(), seats };
        Arc::new(MatchResult { fixture, outcome, survival })
    };
    let (spec, mut results) = (Arc::new(spec), Vec::new());
    loop {
        let (table, pending) =
            ResultsTable::with_pending(rules.clone(), spec.clone(), results.clone(), Vec::new());
        if pending.is_empty() || results.len() == most {
            return table;
        }
        let room = most - results.len();
        results.extend(pending.into_iter().take(room).map(result_of));
    }
}

fn by_strength(_: &Fixture, entrant: usize) -> f64 {
    1000.0 - entrant as f64
}

fn by_chance(salt: u64, fixture: &Fixture, entrant: usize) -> f64 {
    (Seed(1).child(salt).child(fixture.number.into()).child(entrant as u64).0 % 1000) as f64
}

fn programme_of(table: ResultsTable, change: impl FnOnce(&mut Plan)) -> Programme {
    let mut plan = Plan::usual(&table);
    change(&mut plan);
    let names = (0..table.spec.entrants.len()).map(|own| table.label(own).to_owned()).collect();
    Programme::new(Arc::new(table), names, &plan)
}

fn slides(programme: &Programme) -> Vec<Slide> {
    programme.steps.iter().map(|step| Slide::of(programme, step)).collect()
}

fn podium(slide: &Slide) -> &[Vec<String>; 3] {
    let Body::Podium { places, .. } = &slide.body else { panic!("{slide:?} is no podium") };
    places
}

/// Two tournaments that differ only from some card on must look alike until that card is revealed.
#[test]
fn no_slide_of_a_bracket_depends_on_a_result_that_is_still_to_come() {
    for (lines, count) in BRACKETS.into_iter().flat_map(|lines| [(lines, 6), (lines, 13)]) {
        let unwatched = |plan: &mut Plan| plan.watched_stages.clear();
        let table = play(spec_of(lines, count), usize::MAX, |at, own| by_chance(0, at, own));
        let real = programme_of(table, unwatched);
        let shown = slides(&real);
        for (index, step) in real.steps.iter().enumerate() {
            let Step::Card { at, is_revealed } = *step else { continue };
            let stages = real.table.stages.iter().enumerate();
            let cards =
                stages.flat_map(|(stage, own)| (0..own.cards.len()).map(move |card| (stage, card)));
            let told = cards.filter(|&id| id < at || (id == at && is_revealed));
            let told = told.flat_map(|id| &real.card(id).matches);
            let told: Vec<&Fixture> =
                told.map(|&number| &real.table.result(number).unwrap().fixture).collect();
            // A number may shift when another tie takes more legs, but a round's seats and seed do not.
            let score = |fixture: &Fixture, own: usize| {
                let is_same = |other: &&&Fixture| {
                    (other.run, other.seed, &other.entrants)
                        == (fixture.run, fixture.seed, &fixture.entrants)
                };
                match told.iter().find(is_same) {
                    Some(same) => by_chance(0, same, own),
                    None => by_chance(1 + index as u64, fixture, own),
                }
            };
            let other = programme_of(play(spec_of(lines, count), usize::MAX, score), unwatched);
            assert_eq!(slides(&other)[..=index], shown[..=index], "{lines}, {count}, {step:?}");
        }
    }
}

#[test]
fn every_format_ends_on_its_winner_at_any_size() {
    let others = [LEAGUE, "game = 'dilemma'; format = 'swiss'", "game = 'tanks'; seats = 4"];
    for lines in BRACKETS.into_iter().chain(others) {
        for count in [4, 5, 9, 32] {
            let programme =
                programme_of(play(spec_of(lines, count), usize::MAX, by_strength), |_| {});
            let winner = programme.table.label(programme.table.standings[0].entrant);
            assert_eq!(podium(slides(&programme).last().unwrap())[0], [winner], "{lines}, {count}");
            let plays = programme.steps.iter().any(|step| matches!(step, Step::Match { .. }));
            assert!(plays, "{lines}, {count}");
        }
    }
}

#[test]
fn a_knockout_is_revealed_tie_by_tie_and_its_final_plays_first() {
    let table = play(spec_of(BRACKETS[0], 32), usize::MAX, by_strength);
    let programme = programme_of(table, |_| {});
    let is_reveal = |step: &&Step| matches!(step, Step::Card { is_revealed: true, .. });
    assert_eq!(programme.steps.iter().filter(is_reveal).count(), 31);
    let headings: Vec<_> =
        slides(&programme).into_iter().rev().map(|slide| slide.heading).collect();
    assert_eq!(
        headings[..5],
        ["The podium", "Final", "Final · match 2", "Final · match 1", "Final"]
    );
    assert_eq!(
        programme.steps[programme.skip_from(1)],
        Step::Card { at: (0, 15), is_revealed: true }
    );
}

#[test]
fn a_second_grand_final_is_not_announced_but_plays() {
    // The loser of the first match wins the other two.
    let upset = |fixture: &Fixture, own: usize| f64::from((fixture.number == 1) == (own == 0));
    let table = play(spec_of(BRACKETS[1], 2), usize::MAX, upset);
    assert_eq!((table.stages.len(), announced_stages(&table).count()), (3, 2));
    let programme = programme_of(table, |_| {});
    assert!(programme.steps.contains(&Step::Match { number: 3, of: Some((2, 0)) }));
}

#[test]
fn a_league_is_revealed_from_last_place_up() {
    let programme = programme_of(play(spec_of(LEAGUE, 25), usize::MAX, by_strength), |_| {});
    let mut seen: Vec<String> = Vec::new();
    for slide in slides(&programme) {
        match slide.body {
            Body::Places(lines) => {
                let names = lines.into_iter().rev().filter_map(|line| line.name);
                let fresh: Vec<_> = names.filter(|name| !seen.contains(name)).collect();
                assert!(fresh.len() <= if seen.len() < 15 { 10 } else { 1 });
                seen.extend(fresh);
            }
            Body::Match { .. } => assert_eq!(seen.len(), 23, "the best two play last"),
            _ => {}
        }
    }
    assert_eq!(seen, (0..25).rev().map(|index| format!("e{index:03}")).collect::<Vec<_>>());

    let table = (*programme.table).clone();
    let short = programme_of(table, |plan| {
        (plan.start, plan.watched_matches) = (Start::TopPlaces, [7].into());
    });
    let opening =
        [Step::Match { number: 7, of: None }, Step::Places { ranking: 0, newest: 10..10 }];
    assert_eq!(short.steps[1..3], opening);
}

#[test]
fn equals_are_revealed_together_and_share_a_step_of_the_podium() {
    let level = |_: &Fixture, own: usize| f64::from(own < 2);
    let shown = slides(&programme_of(play(spec_of(LEAGUE, 3), usize::MAX, level), |_| {}));
    let [.., Slide { body: Body::Places(lines), .. }, last] = &shown[..] else {
        panic!("{shown:?}")
    };
    let newest = |line: &Line| (line.place.clone(), line.is_newest);
    let expected = [("=1", true), ("=1", true), ("3", false)].map(|(at, is)| (at.to_owned(), is));
    assert_eq!(lines.iter().map(newest).collect::<Vec<_>>(), expected);
    assert_eq!(podium(last).each_ref().map(Vec::len), [2, 0, 1]);
}

#[test]
fn each_role_has_a_table_and_a_podium() {
    let table = play(spec_of("game = 'pyramid'", 6), usize::MAX, by_strength);
    let shown = slides(&programme_of(table, |_| {}));
    let podiums = shown.iter().filter(|slide| matches!(slide.body, Body::Podium { .. }));
    assert_eq!(podiums.map(|slide| &podium(slide)[0][0]).collect::<Vec<_>>(), ["e000", "e001"]);
}

#[test]
fn an_unfinished_tournament_crowns_nobody() {
    for lines in BRACKETS.into_iter().chain([LEAGUE, "game = 'dilemma'; format = 'swiss'"]) {
        for most in [0, 1, 3] {
            let shown = slides(&programme_of(play(spec_of(lines, 12), most, by_strength), |_| {}));
            assert!(shown.iter().all(|slide| slide.heading != "The podium"), "{lines}, {most}");
        }
    }
    let table = play(spec_of("game = 'dilemma'; format = 'single-elimination'", 8), 5, by_strength);
    assert_eq!(slides(&programme_of(table, |_| {})).last().unwrap().news, "3 entrants still in");
}

#[test]
fn a_winner_that_was_struck_afterwards_is_off_the_podium_and_the_hall_is_told() {
    let ResultsTable { rules, spec, results, .. } =
        play(spec_of(BRACKETS[0], 4), usize::MAX, by_strength);
    let shown = slides(&programme_of(ResultsTable::new(rules, spec, results, vec![0]), |_| {}));
    let Body::Podium { places, remarks } = &shown.last().unwrap().body else { panic!("{shown:?}") };
    assert!(places[0].len() == 1 && !places.concat().contains(&"e000".to_owned()));
    assert_eq!(remarks, &["e000 was disqualified, and is not ranked"]);
}

#[test]
fn the_play_off_for_first_loser_shows_no_marks() {
    let shown =
        slides(&programme_of(play(spec_of(BRACKETS[4], 8), usize::MAX, by_strength), |_| {}));
    let Body::Cards(cards) = &shown[shown.len() - 2].body else { panic!("{shown:?}") };
    let figures = cards.iter().flat_map(|card| &card.lines).map(|line| line.figure.as_str());
    assert_eq!(figures.collect::<String>(), "first loser");
}

#[test]
fn no_name_holds_a_student_id() {
    let mut spec = spec_of(LEAGUE, 4);
    let people = [
        ("Ada Li", "7001", "Ada Li (7001)"),
        ("Ada Li", "7002", "Ada Li (7002)"),
        ("s7003", "s7003", "s7003"),
        ("Bo Wu", "7004", "Bo Wu"),
    ];
    for (entry, (name, id, label)) in spec.entrants.iter_mut().zip(people) {
        label.clone_into(&mut entry.seat.label);
        let (name, id, entrants) = (name.to_owned(), id.to_owned(), vec![label.to_owned()]);
        spec.students.push(Student { name, id, entrants, ..Student::default() });
    }
    Student::give_aliases(&mut spec.students, Seed(1));
    let aliases: Vec<_> = spec.students.iter().map(|student| student.alias.clone()).collect();
    let table = play(spec, 0, by_strength);
    let all = |names: PublicNames| [0, 1, 2, 3].map(|own| names.name(&table, own).to_owned());
    let expected = ["Ada Li (1)", "Ada Li (2)", &aliases[2], "Bo Wu"];
    assert_eq!(all(PublicNames::without_ids(&table)), expected);
    assert_eq!(all(PublicNames::aliases(&table))[..], aliases);
}
