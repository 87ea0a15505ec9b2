//! What every game must do. A game joins with one line at the end of this file.

use std::fmt::Write;

use agon_builtin::catalog;
use agon_games::{Event, Events, Values};
use agon_referee::{
    AgentSpec, Cursor, MatchSpec, Patience, Replay, ResultCard, Rules, TeamSpec, verify,
};

use crate::stand_in::{self, Style};

const SEEDS: u128 = 6;
/// A longer playthrough is sampled, so that its file stays readable.
const GOLDEN_LINES: u32 = 80;

struct Enrolled {
    rules: &'static Rules,
    settings: &'static [(&'static str, &'static str)],
    /// The seats in each team, or 0 for lone seats.
    team_size: usize,
}

impl Enrolled {
    /// Plays the fewest seats on even seeds, and the most on odd ones.
    fn play(&self, seed: u128, style_of: impl Fn(usize) -> Style) -> Replay {
        let seats = &self.rules.info.seats;
        let count = *if seed.is_multiple_of(2) { seats.start() } else { seats.end() };
        let count = if self.team_size > 0 { count.min(4) * self.team_size } else { count };
        let styles: Vec<Style> = (0..count).map(style_of).collect();
        let replay = if self.team_size > 0 {
            stand_in::play_with(self.rules, seed, self.settings, &styles, |spec| {
                self.team_up(spec, count)
            })
        } else {
            stand_in::play(self.rules, seed, self.settings, &styles)
        };

        let bounds = replay.spec.start(self.rules).expect("it has just started").score_bounds();
        for seat in &replay.outcome.seats {
            assert!(bounds.contains(&seat.score), "seed {seed}: {} in {bounds:?}", seat.score);
        }
        assert_eq!(verify(self.rules, &replay), Ok(()), "seed {seed}");
        self.check_card(&replay);
        replay
    }

    /// Puts the first `count` seats in teams. Each team's last speaks the oldest protocol, and the
    /// others the latest.
    fn team_up(&self, spec: &mut MatchSpec, count: usize) {
        for first_seat in (0..count).step_by(self.team_size) {
            let team = TeamSpec { label: "team".to_owned(), first_seat, size: self.team_size };
            for seat in first_seat..team.seats().end - 1 {
                spec.seats[seat].agent = Some(AgentSpec {
                    plugin: String::new(),
                    runtime: None,
                    name: "stand-in".to_owned(),
                    role: self.rules.info.role_of(seat).to_owned(),
                    protocol: self.rules.info.protocol,
                    params: Values::default(),
                });
            }
            spec.teams.push(team);
        }
    }

    fn check_card(&self, replay: &Replay) {
        let card = ResultCard::of(self.rules, replay, &Patience::endless()).expect("it verifies");
        for (index, seat) in replay.outcome.seats.iter().enumerate() {
            let (facts, figures) = (card.facts_of(index), &card.seats[index].figures);
            let sum: f64 = facts.parts.values().sum();
            assert!((sum - seat.score).abs() < 1e-9, "{facts:?} for {}", seat.score);
            assert!(facts.parts.len() > 1, "the game does not split its score");
            assert_eq!(facts.rates.len(), figures.rates.len(), "a key is used twice");
            assert!(facts.rates.values().flatten().all(|rate| rate.is_finite()), "{facts:?}");
        }
        assert!(card.rounds.is_sorted_by_key(|round| round.last_turn));
        if replay.outcome.seats.iter().all(|seat| seat.fault.is_none()) {
            assert_eq!(card.rounds.last().map(|round| round.last_turn), Some(replay.outcome.turns));
        }
        let rows = card.sections(usize::MAX).into_iter().flat_map(|section| section.rows);
        assert!(rows.map(|row| row.cells.len()).all(|cells| cells == replay.spec.seats.len()));
    }

    /// The card is checked in every match. These have faults after points have been scored.
    fn late_faults(&self) {
        for seed in [0, 2] {
            let turns = self.play(seed, |_| Style::Valid).outcome.turns;
            let mut faults = 0;
            for (failing, tenths) in [(0, 3), (1, 4), (0, 8), (1, 9)] {
                let fails = Style::FailsAt(turns * tenths / 10);
                let replay =
                    self.play(seed, |seat| if seat == failing { fails } else { Style::Valid });
                faults += usize::from(replay.outcome.seats[failing].fault.is_some());
            }
            assert!(faults > 0, "seed {seed}");
        }
    }

    fn random_play(&self) {
        let mut digests = Vec::new();
        for seed in 0..SEEDS {
            let replay = self.play(seed, |_| Style::Valid);
            for seat in &replay.outcome.seats {
                assert_eq!(seat.warnings, [], "seed {seed}: a random action was invalid");
            }
            assert!(!digests.contains(&replay.outcome.digest));
            digests.push(replay.outcome.digest);
        }
        assert_eq!(self.play(0, |_| Style::Valid).outcome.digest, digests[0]);
    }

    fn garbled_play(&self) {
        let warned = (0..SEEDS).filter(|&seed| {
            let replay = self.play(seed, |_| Style::Garbled);
            replay.outcome.seats.iter().any(|seat| !seat.warnings.is_empty())
        });
        assert!(warned.count() > 0, "garbled actions earn no warning");
    }

    fn failing_seats(&self) {
        for seed in 0..SEEDS {
            let call = seed as u32 / 2;
            let style_of = |seat| if seat == 0 { Style::FailsAt(call) } else { Style::Valid };
            let Replay { spec, outcome, .. } = self.play(seed, style_of);
            let seats = outcome.by_side(&spec).seats;
            assert!(seats[0].fault.is_some(), "seed {seed}");
            assert_eq!(seats[0].rank as usize, seats.len());
            self.play(seed, |_| Style::FailsAt(call));
        }
    }

    fn playthrough(&self) -> Result<String, Box<dyn std::error::Error>> {
        let replay = self.play(2, |_| Style::Valid);
        let (mut cursor, mut events) = (Cursor::start(self.rules, &replay)?, Events::default());
        let stride = replay.outcome.turns.div_ceil(GOLDEN_LINES);
        let mut text = format!("{:?}\n0: {}\n", self.settings, cursor.game().narrate());
        while cursor.advance(&replay, &mut events)? {
            let marks = events.drain().filter_map(|event| match event {
                Event::Mark { label, .. } => Some(format!(" [{label}]")),
                Event::Warning { .. } => None,
            });
            let (marks, turn): (String, _) = (marks.collect(), cursor.turn());
            if turn.is_multiple_of(stride) || turn == replay.outcome.turns {
                writeln!(text, "{turn}: {}{marks}", cursor.game().narrate())?;
            }
        }
        for (index, seat) in replay.outcome.seats.iter().enumerate() {
            writeln!(text, "seat {}: score {}, rank {}", index + 1, seat.score, seat.rank)?;
        }
        write!(text, "digest {}", replay.outcome.digest)?;
        Ok(text)
    }
}

macro_rules! conformance {
    ($($module:ident: $game:ident in teams of $size:literal: $settings:expr,)+) => {
        $(mod $module {
            use super::*;

            fn enrolled() -> Enrolled {
                let rules = catalog().built_in().iter().find(|it| it.info.name == stringify!($game));
                let rules = rules.expect("the game is registered");
                Enrolled { rules, settings: &$settings, team_size: $size }
            }

            #[test]
            fn random_play_ends_in_bounds_and_replays_to_its_digest() {
                enrolled().random_play();
            }

            #[test]
            fn garbled_actions_are_survived() {
                enrolled().garbled_play();
            }

            #[test]
            fn failing_seats_rank_last_and_the_match_ends() {
                enrolled().failing_seats();
            }

            #[test]
            fn parts_sum_to_the_score_after_a_late_fault() {
                enrolled().late_faults();
            }

            #[test]
            fn the_golden_playthrough_matches() {
                insta::assert_snapshot!("playthrough", enrolled().playthrough().unwrap());
            }
        })+
    };
    ($($game:ident: $settings:expr,)+) => {
        conformance! { $($game: $game in teams of 0: $settings,)+ }

        #[test]
        fn every_registered_game_is_enrolled() {
            let registered: Vec<_> = catalog().games().iter().map(|rules| rules.info.name).collect();
            assert_eq!(registered, [$(stringify!($game)),+]);
        }
    };
}

conformance! {
    dilemma: [("games", "2"), ("noise", "0.1")],
    tanks: [("rounds", "2"), ("sentries", "1"), ("turn-limit", "250")],
    pyramid: [
        ("games", "3"),
        ("seconds", "15"),
        ("mummies", "24"),
        ("ankhs", "9"),
        ("ankh-seconds", "2"),
        ("darkness", "6"),
        ("treasure", "true"),
    ],
    dungeon: [("games", "2")],
    comprpg: [("games", "2")],
}

conformance! {
    tank_teams: tanks in teams of 3: [("rounds", "2"), ("inactivity", "0"), ("turn-limit", "700")],
}
