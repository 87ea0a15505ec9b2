//! Plays a game in this process, and asks of each state all that the host and the window do.

use std::any::Any;

use agon_builtin::catalog;
use agon_games::comprpg::{Battle, CompRpg};
use agon_games::{Events, Game, Move, Random, Seed};
use agon_referee::{Limits, MatchSpec, Rules, SeatSpec, resolve_fields};

/// Settings under which each game's ends, and its rarer rules, come within a few hundred turns.
pub fn brisk_settings(rules: &Rules) -> &'static [(&'static str, &'static str)] {
    match rules.info.name {
        "dilemma" => &[("noise", "0.1"), ("games", "3")],
        "tanks" => &[
            ("rounds", "2"),
            ("turn-limit", "60"),
            ("sentries", "1"),
            ("width", "400"),
            ("height", "400"),
            ("cooling", "1"),
        ],
        "pyramid" => &[("seconds", "2"), ("games", "2"), ("darkness", "3"), ("sense", "4")],
        _ => &[("games", "2")],
    }
}

/// A spec with `agents` seats and the house's, or why the settings are refused.
pub fn spec_of<'a>(
    rules: &Rules,
    settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    agents: usize,
    seed: Seed,
) -> Result<MatchSpec, String> {
    let settings = resolve_fields("setting", &rules.fields, settings).map_err(|why| why.0)?;
    assert!(Limits::of(&settings).reply_bytes > 0);
    let seats = agents + (rules.info.house_agents)(&settings).len();
    let seats = vec![SeatSpec { label: String::new(), agent: None }; seats];
    let (game, rules_version) = (rules.info.name.to_owned(), rules.info.rules_version);
    Ok(MatchSpec { game, rules_version, seed, settings, seats, teams: Vec::new(), package: None })
}

/// A match whose seats answer at random.
pub struct Playout {
    pub game: Box<dyn Game>,
    pub events: Events,
    seats: usize,
    random: Random,
}

impl Playout {
    pub fn start(spec: &MatchSpec) -> Result<Self, String> {
        let rules = &catalog().rules_of(spec).map_err(|why| why.to_string())?;
        let game = spec.start(rules).map_err(|why| why.0)?;
        let random = Random::from_key(spec.seed.for_seat(0));
        Ok(Self { game, events: Events::default(), seats: spec.seats.len(), random })
    }

    pub fn play(&mut self, turns: u32) {
        for _ in 0..turns {
            if !self.game.is_over() {
                self.play_turn(|_| {});
            }
        }
    }

    /// `tamper` may change the valid answer of one of the seats that must act.
    pub fn play_turn(&mut self, tamper: impl FnOnce(&mut Vec<u8>)) {
        let asked: Vec<_> = (0..self.seats).filter(|&seat| self.game.must_act(seat)).collect();
        let mut answers = vec![None; self.seats];
        for &seat in &asked {
            self.game.random_action(seat, &mut self.random, answers[seat].insert(Vec::new()));
        }
        if let Some(&seat) = self.random.pick(&asked)
            && let Some(answer) = &mut answers[seat]
        {
            tamper(answer);
            self.game.describe_action(seat, Move::Answer(answer));
        }
        let moves = answers.iter().map(|it| it.as_deref().map_or(Move::Absent, Move::Answer));
        self.game.step(&moves.collect::<Vec<_>>(), &mut self.events);
        examine(&*self.game, self.seats);
    }

    /// The game of CompRPG under way.
    pub fn battle(&self) -> &Battle {
        let game: &dyn Any = &*self.game;
        game.downcast_ref::<CompRpg>().expect("it is CompRPG").battle()
    }
}

pub fn examine(game: &dyn Game, seats: usize) {
    // The narration holds positions and energies, so a number that has gone bad shows in it.
    let words = game.narrate();
    assert!(!words.contains("NaN") && !words.contains(" inf"), "{words}");
    for seat in 0..seats {
        assert!(game.score(seat).is_finite(), "{words}");
        let parts: Option<f64> = game.figures(seat).parts.iter().map(|part| part.value).sum();
        let has_ended = game.is_over();
        assert!(
            parts.is_some_and(|sum| !has_ended || (sum - game.score(seat)).abs() < 1e-6),
            "{words}"
        );
        game.survival(seat);
        game.notice(seat, &mut Vec::new());
        if !game.is_over() && game.must_act(seat) {
            game.observe(seat, &mut Vec::new());
        }
    }
}
