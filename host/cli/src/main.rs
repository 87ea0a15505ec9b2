//! The `agon` binary: arguments in, engine or window out.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod commands;
mod context;
mod logging;
mod output;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    agon_engine::become_worker_if_asked(agon_builtin::catalog());
    let can_print = agon_engine::attach_to_terminal();
    agon_engine::survive_file_size_limit();
    let args = commands::Args::parse();
    logging::start(args.global.home().ok().as_deref(), args.global.verbose);
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        system = std::env::consts::OS,
        processor = std::env::consts::ARCH,
        arguments = ?std::env::args_os().skip(1).collect::<Vec<_>>(),
        "started"
    );
    commands::run(args).unwrap_or_else(|error| {
        tracing::error!("{error:#}");
        output::message(&format!("error: {error:#}"));
        if !can_print {
            agon_gui::show_failure(&format!("{error:#}"));
        }
        ExitCode::FAILURE
    })
}
