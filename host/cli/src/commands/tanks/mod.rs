//! `agon tanks`.

mod script;
mod trace;

use std::path::PathBuf;
use std::process::ExitCode;

use agon_games::Seed;
use agon_games::tanks::Battle;

use crate::output;
use script::Script;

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
    let script = Script::read(&script)?;
    let (mut battle, mut dice) = (script.battle(), seed.for_rules());
    // Each turn is printed as it comes, since a long round's trace can run to gigabytes.
    output::result("{\"turns\":[")?;
    let goes_on = |battle: &Battle| battle.turn < turns && !battle.is_round_over;
    while goes_on(&battle) {
        battle.step(&script.commands_for(battle.turn + 1), &mut dice);
        let comma = if goes_on(&battle) { "," } else { "" };
        output::result(&format!("{}{comma}", trace::turn(&battle)))?;
    }
    output::result(&format!("],\n\"result\":{}}}", trace::result(&battle)))?;
    Ok(ExitCode::SUCCESS)
}
