//! The `agon` binary: arguments in, engine or window out.

mod args;
mod commands;
mod output;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    agon_engine::become_zygote_if_asked();
    commands::run(args::Args::parse()).unwrap_or_else(|error| {
        output::message(&format!("error: {error:#}"));
        ExitCode::FAILURE
    })
}
