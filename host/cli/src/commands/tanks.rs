//! `agon tanks`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_builtin::tanks::{Script, Simulation};
use agon_games::Seed;

use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play one round between scripted tanks, and print every turn as JSON
    Simulate {
        /// The field, and each tank's start and commands
        #[arg(value_name = "SCRIPT.json")]
        script: PathBuf,
        /// Stop after this many turns, unless the round ends first
        #[arg(long, value_name = "N", default_value_t = 10_000,
              value_parser = clap::value_parser!(u32).range(..=100_000))]
        turns: u32,
        /// Decides the order of things that happen together
        #[arg(long, value_name = "N", default_value = "0")]
        seed: Seed,
    },
}

pub fn run(Command::Simulate { script, turns, seed }: Command) -> anyhow::Result<ExitCode> {
    let mut simulation = Simulation::new(Script::read(&script)?, seed, turns);
    output::result("{\"turns\":[")?;
    while let Some(turn) = simulation.next() {
        output::result(&format!("{turn}{}", if simulation.is_over() { "" } else { "," }))?;
    }
    output::result(&format!("],\n\"result\":{}}}", simulation.result()))?;
    Ok(ExitCode::SUCCESS)
}
