//! What version 1 of a spec means. Stored tournaments depend on it, so the snapshot never changes.

use std::fmt::Write;

use agon_games::Survival;

use super::*;

/// Tournament files that leave out every key that they can, so that the defaults are held too.
const FILES: &[&str] = &[
    "game = 'dilemma'",
    "game = 'dilemma'; repeat = 2; both-seats = true; self-play = true; shuffle = true; prizes = 2",
    "game = 'dilemma'; format = 'gauntlet'; repeat = 3",
    "game = 'dilemma'; format = 'swiss'",
    "game = 'dilemma'; format = 'swiss'; rounds = 8; best-of = 2; disqualify-after = 0",
    "game = 'dilemma'; format = 'single-elimination'; best-of = 3; agents = ['named']",
    "game = 'dilemma'; format = 'double-elimination'",
    "game = 'dilemma'; format = 'groups'; marks = [{ points = 2, top-share = 0.5, top = 4 }]",
    "game = 'dilemma'; format = 'groups'; finish = 'final'",
    "game = 'tanks'; seats = 4; repeat = 4; rank-by = 'share'",
    "game = 'tanks'; seats = 4; repeat = 4; format = 'gauntlet'",
    "game = 'dungeon'; seats = 4; format = 'groups'; finish = 'final'; first-loser = 1",
    "game = 'pyramid'; repeat = 2",
    "game = 'pyramid'; format = 'single-elimination'; best-of = 3",
];

fn play(fixture: Fixture) -> MatchResult {
    let luck = |fixture: &Fixture, entrant: usize| match by_chance(1)(fixture, entrant)? {
        0.0 if entrant == 3 => Err(FaultKind::Timeout),
        score => Ok(score),
    };
    let survival = |&entrant: &usize| Survival { fell_in: Some(entrant as u32 % 4), stats: 0 };
    let survival = fixture.entrants.iter().map(survival).collect();
    MatchResult { survival, ..result_of(fixture, &luck) }
}

#[test]
fn version_1_keeps_its_fixtures_ranks_and_marks() {
    let mut seen = String::new();
    for file in FILES {
        let config = Config::from_toml(&file.replace("; ", "\n")).unwrap();
        let stored = serde_json::to_string(&*spec_of_version(1, config, 11).unwrap()).unwrap();
        let table = finish(
            &Arc::new(TournamentSpec::from_json(&stored, |_| Some(1)).unwrap()),
            None,
            &play,
        );

        let mut fixtures = blake3::Hasher::new();
        for result in &table.results {
            let Fixture { number, entrants, seed, run } = &result.fixture;
            fixtures.update(format!("{number} {entrants:?} {seed} {run:?}").as_bytes());
        }
        let (count, fixtures) = (table.results.len(), fixtures.finalize().to_hex());
        write!(seen, "{file}\n  {count} matches, {}\n ", &fixtures[..16]).unwrap();
        for Standing { entrant, rank, marks, prize, .. } in &table.standings {
            let marks = if *marks > 0 { format!("+{marks}") } else { String::new() };
            write!(seen, " {rank}:e{entrant}{marks}{}", if *prize { "*" } else { "" }).unwrap();
        }
        seen += "\n";
    }
    insta::assert_snapshot!("version_1", seen);
}

#[test]
fn a_spec_from_a_newer_release_is_named_as_such() {
    let stored =
        serde_json::to_string(&*spec_of_version(1, config(Format::Swiss), 4).unwrap()).unwrap();
    for (ours, theirs) in [
        (r#""version":1"#, r#""version":99,"config":{"new-key":1}"#),
        (r#""rules_version":1"#, r#""rules_version":99"#),
        (r#""game":"dilemma""#, r#""game":"chess""#),
    ] {
        let refusal = TournamentSpec::from_json(&stored.replace(ours, theirs), |game| {
            (game == "dilemma").then_some(1)
        })
        .unwrap_err();
        assert!(refusal.contains("from a newer Agon"), "{refusal}");
    }
}
