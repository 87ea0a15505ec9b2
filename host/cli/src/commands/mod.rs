//! One module a command.

pub mod branch;
pub mod build;
pub mod check;
pub mod compare;
pub mod completions;
pub mod comprpg;
pub mod dev;
mod doctor;
pub mod evolve;
pub mod list;
pub mod new;
pub mod play;
pub mod reopen;
pub mod replay;
pub mod shard;
mod standings;
pub mod stored;
pub mod tanks;
pub mod tournament;

use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use agon_referee::Replay;
use anyhow::{Result, bail};

use crate::args::{Args, Command, Global};

pub fn run(Args { command, global }: Args) -> Result<ExitCode> {
    match command {
        None => open_window(&global, None),
        Some(Command::List(args)) => list::run(&global, &args),
        Some(Command::Match(args)) => play::run(&global, &args),
        Some(Command::Replay(args)) => replay::run(&global, &args),
        Some(Command::Tournament(args)) => tournament::run(&global, *args),
        Some(Command::Stored(command)) => stored::run(&global, command),
        Some(Command::Build(args)) => build::run(&global, &args),
        Some(Command::Evolve(args)) => evolve::run(&global, args),
        Some(Command::Merge(args)) => shard::merge(&global, &args),
        Some(Command::Check(args)) => check::run(&global, &args),
        Some(Command::Dev(args)) => dev::run(&global, &args),
        Some(Command::Compare(args)) => compare::run(&global, &args),
        Some(Command::Branch(args)) => branch::run(&global, &args),
        Some(Command::Reopen(args)) => reopen::run(&global, &args),
        Some(Command::Tanks(command)) => tanks::run(command),
        Some(Command::New(args)) => new::run(&global, &args),
        Some(Command::Comprpg(tool)) => comprpg::run(&global, &tool),
        Some(Command::Doctor) => doctor::run(&global),
        Some(Command::Completions(args)) => completions::run(&args),
    }
}

fn open_window(global: &Global, replay: Option<(Replay, &Path)>) -> Result<ExitCode> {
    const WITHOUT_A_WINDOW: &str = "These commands work without one:\n  \
        agon list                                  the agents\n  \
        agon match dilemma tit-for-tat joss        one match\n  \
        agon tournament dilemma                    a round robin\n  \
        agon replay FILE --verify                  check a replay\n  \
        agon check LIBRARY                         check a plugin\n\
        `agon --help` lists them all.";

    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let has_display = cfg!(target_vendor = "apple")
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    if !has_display {
        bail!("there is no display to open the window on. {WITHOUT_A_WINDOW}");
    }
    if let Err(why) = agon_gui::run(global.engine()?, replay) {
        bail!("the window cannot be opened on this display ({why}). {WITHOUT_A_WINDOW}");
    }
    Ok(ExitCode::SUCCESS)
}

/// A flag that Ctrl-C sets, so that a command can stop in good order. A second Ctrl-C ends it at once.
fn interrupt_flag() -> Result<&'static AtomicBool> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(1);
        }
    })?;
    Ok(&INTERRUPTED)
}
