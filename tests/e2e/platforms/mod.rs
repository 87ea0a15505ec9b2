//! Agon as it is on Windows and macOS. Every system runs these, so Linux tests the shared code.

mod consent;
mod moving;
mod projects;
mod workers;

use std::env::consts::DLL_EXTENSION;

use agon_base::{Cancel, Result};
use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{Confinement, Engine, Match, Options, Settings};
use agon_games::Seed;
use agon_referee::{Outcome, Recording};

use crate::support::Home;

/// An engine as a system with no confined jail has it, to which no consent has been given.
fn engine_without_kernel(home: &Home) -> Engine {
    let engine = Engine::new(Options { confinement: Confinement::ModulesOnly, ..home.options() });
    engine.withdraw_consent().expect("the home can be written");
    engine
}

/// A library's path in the home, with this system's ending.
fn library(stem: &str) -> String {
    format!("{stem}.{DLL_EXTENSION}")
}

/// Ten rounds of the dilemma against `tit-for-tat`.
#[track_caller]
fn ten_rounds(roster: &Roster, agent: &str) -> Match {
    let pairs = [("games", "1"), ("rounds", "10"), ("spread", "0")];
    let settings = Settings::new(&catalog().latest("dilemma").expect("a game"), pairs);
    let seats =
        [agent, "tit-for-tat"].map(|name| roster.entrant("dilemma", name).expect("it loads"));
    roster
        .prepare(&settings.expect("sound settings"), Seed(1), seats.into())
        .expect("they can meet")
}

fn play(engine: &Engine, prepared: &Match) -> Result<Outcome> {
    Ok(prepared.play(engine, Recording::Actions, &Cancel::never())?.outcome)
}
