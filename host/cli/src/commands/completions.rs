//! `agon completions`.

use std::process::ExitCode;

use agon_builtin::catalog;
use clap::Command;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::output;

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(grammar: Command, args: &Args) -> anyhow::Result<ExitCode> {
    let mut grammar = grammar.mut_subcommands(offer_games);
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut grammar, "agon", &mut script);
    output::result(&String::from_utf8(script)?)?;
    Ok(ExitCode::SUCCESS)
}

/// The real grammar takes any word as a game, so that the engine can answer with the nearest one.
fn offer_games(command: Command) -> Command {
    command.mut_args(|argument| match argument.get_id() == "game" {
        true => argument.value_parser(PossibleValuesParser::new(
            catalog().built_in().iter().map(|it| it.info.name),
        )),
        false => argument,
    })
}
