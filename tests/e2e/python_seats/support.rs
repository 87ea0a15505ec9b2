//! Python sources for the tests, and an engine to play them in.

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{Confinement, Engine, Options, Settings};
use agon_games::Seed;
use agon_referee::{FaultKind, Recording, Replay};

use crate::support::{Home, python_with, with_failing_call};

pub const TEN_ROUNDS: &str = "--seed 1 --set games=1 --set rounds=10 --set spread=0";

/// Whether Python and numpy are installed. Under CI it is a failure if they are not.
pub fn has_python() -> bool {
    python_with("numpy").is_some()
}

/// Runs a test on this system as it is, and then on one that seems to have no Landlock.
pub fn with_and_without_landlock(test: impl Fn() + Sync) {
    if has_python() {
        test();
        eprintln!("That passed with Landlock.");
        with_failing_call(libc::SYS_landlock_create_ruleset, Vec::new(), libc::ENOSYS, &test);
    }
}

pub fn has_landlock(engine: &Engine) -> bool {
    let protections = engine.jail().expect("agents can run").protections();
    protections.iter().any(|protection| protection.name == "landlock" && protection.in_force)
}

/// `tests/plugins/python/rogue.py` with these settings, such as `deed='spins', first=1`.
pub fn rogue(settings: &str) -> String {
    let source = include_str!("../../plugins/python/rogue.py");
    source.replace("# SETTINGS GO HERE", &format!("vars(SETTINGS).update({settings})"))
}

/// A dilemma agent whose `act` returns this expression, after these lines at the top of the file.
pub fn bot(top: &str, play: &str) -> String {
    format!(
        "import agon\nfrom agon.dilemma import Play\n{top}\n\
         class Bot(agon.dilemma.Player):\n    def act(self, seen):\n        return ({play})\n"
    )
}

/// One engine, so that many matches share a zygote.
pub struct Arena {
    pub home: Home,
    pub engine: Engine,
}

impl Arena {
    pub fn new() -> Self {
        Self::under(Confinement::Confined)
    }

    pub fn under(confinement: Confinement) -> Self {
        let home = Home::new();
        Self { engine: Engine::new(Options { confinement, ..home.options() }), home }
    }

    /// Plays ten rounds of a source against `cooperator`. `settings` is like `a=1 b=2`.
    pub fn try_play(&self, source: &str, settings: &str, seed: u128) -> agon_base::Result<Replay> {
        let file = self.home.write("bot/bot.py", source);
        let roster = Roster::bundled(&self.engine)?;
        self.try_match(&roster, [&file.to_string_lossy(), "cooperator"], settings, seed)
    }

    #[track_caller]
    pub fn play(&self, source: &str, settings: &str) -> Replay {
        self.try_play(source, settings, 1).expect("the match is played")
    }

    pub fn try_match(
        &self,
        roster: &Roster,
        names: [&str; 2],
        settings: &str,
        seed: u128,
    ) -> agon_base::Result<Replay> {
        let pairs = ["games=1", "rounds=10", "spread=0"].into_iter().chain(settings.split(' '));
        let pairs = pairs.filter_map(|pair| pair.split_once('='));
        let settings = Settings::new(&catalog().latest("dilemma")?, pairs)?;
        let entrants = names.iter().map(|name| roster.entrant("dilemma", name));
        let prepared =
            roster.prepare(&settings, Seed(seed), entrants.collect::<Result<_, _>>()?)?;
        prepared.play(&self.engine, Recording::Debug, &Cancel::never())
    }
}

pub fn log_of(replay: &Replay) -> String {
    replay.log_of(0).map(|(_, line)| line).collect::<Vec<_>>().join("\n")
}

/// The first seat has this fault and has lost, and the other played to the end.
#[track_caller]
pub fn assert_fault(replay: &Replay, kind: FaultKind, turn: u32, words: &str) {
    let [own, other] = &replay.outcome.seats[..] else { panic!("there are two seats") };
    let is_as_said = own.fault.as_ref().is_some_and(|fault| {
        fault.kind == kind && fault.turn == turn && fault.message.contains(words)
    });
    assert!(is_as_said, "expected {kind} with {words:?}: {own:?}\n{}", log_of(replay));
    assert!(own.score == 0.0 && other.fault.is_none() && other.score > 0.0, "{own:?} {other:?}");
}

/// The first seat gave throughout, and has exactly these warnings.
#[track_caller]
pub fn assert_warnings(replay: &Replay, words: &[&str]) {
    let own = &replay.outcome.seats[0];
    let is_as_said = own.warnings.len() == words.len()
        && own.warnings.iter().zip(words).all(|(warning, words)| warning.message.contains(words));
    let log: String = log_of(replay).chars().take(2000).collect();
    assert!(own.fault.is_none() && own.score == 2.0 && is_as_said, "{words:?}: {own:?}\n{log}");
}
