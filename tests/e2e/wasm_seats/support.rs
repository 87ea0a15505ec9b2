//! An engine to play modules in.

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{Confinement, Engine, Entrant, Match, Options, Settings};
use agon_games::Seed;
use agon_referee::{Recording, Replay};

use super::rogue::Rogue;
use crate::support::Home;

pub const TEN_ROUNDS: &str = "--seed 1 --set games=1 --set rounds=10 --set spread=0";
pub const TAKES: &str = "(global.set $play (i32.const 1))";

pub struct Arena {
    pub home: Home,
    pub engine: Engine,
    roster: Roster,
}

impl Arena {
    pub fn new() -> Self {
        Self::under(Confinement::BEST)
    }

    pub fn under(confinement: Confinement) -> Self {
        let home = Home::new();
        let engine = Engine::new(Options { confinement, ..home.options() });
        Self { roster: Roster::bundled(&engine).expect("agents can run"), engine, home }
    }

    #[track_caller]
    pub fn enter(&self, rogue: Rogue) -> Entrant {
        self.enter_file(rogue.game, "agent.wasm", &rogue.module())
    }

    #[track_caller]
    pub fn enter_file(&self, game: &str, name: &str, bytes: &[u8]) -> Entrant {
        self.enter_named(game, &self.home.write(name, bytes).to_string_lossy())
    }

    #[track_caller]
    pub fn enter_named(&self, game: &str, name: &str) -> Entrant {
        self.roster.entrant(game, name).expect("it loads")
    }

    /// `settings` is like `a=1 b=2`.
    #[track_caller]
    pub fn prepare(&self, game: &str, seats: [&Entrant; 2], settings: &str, seed: u128) -> Match {
        let pairs = settings.split(' ').filter_map(|pair| pair.split_once('='));
        let settings = Settings::new(&catalog().latest(game).expect("a game"), pairs);
        let (settings, seats) = (settings.expect("sound settings"), seats.map(Entrant::clone));
        self.roster.prepare(&settings, Seed(seed), seats.into()).expect("they can meet")
    }

    /// Ten rounds of the dilemma.
    #[track_caller]
    pub fn play(&self, seats: [&Entrant; 2], settings: &str) -> Replay {
        let settings = format!("games=1 rounds=10 spread=0 {settings}");
        self.play_both_ways(&self.prepare("dilemma", seats, &settings, 1))
    }

    /// Plays in one worker where that can be done, and with a worker for each seat. The outcome must
    /// be the same. The replay is the second, which has the debug output.
    #[track_caller]
    pub fn play_both_ways(&self, prepared: &Match) -> Replay {
        let [together, apart] = [Recording::Actions, Recording::Debug]
            .map(|recording| prepared.play(&self.engine, recording, &Cancel::never()));
        let (together, apart) = (together.expect("it is played"), apart.expect("it is played"));
        assert_eq!((&together.spec, &together.outcome), (&apart.spec, &apart.outcome));
        apart
    }
}

pub fn scores(replay: &Replay) -> Vec<f64> {
    replay.outcome.seats.iter().map(|seat| seat.score).collect()
}
