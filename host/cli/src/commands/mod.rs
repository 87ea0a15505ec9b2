//! The command line's grammar, with a module for each command. Commands, flags and JSON keys are a
//! public interface.

mod branch;
mod build;
mod card;
mod check;
mod class;
mod compare;
mod completions;
mod comprpg;
mod consent;
mod course;
mod dev;
mod doctor;
mod enter;
mod evolve;
mod export;
mod games;
mod inspect;
mod list;
mod manual;
mod marks;
mod matches;
mod new;
mod opposition;
mod play;
mod render;
mod reopen;
mod replay;
mod running;
mod shard;
mod standings;
mod stored;
mod tanks;
mod tournament;
mod tune;
mod versions;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::context::{Global, open_window};

/// A desktop arena for compiled game agents. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "agon", version)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Subcommand)]
enum Command {
    /// List the agents, and the rejected files with their reasons
    List(list::Args),
    /// List the games: those built in, and those in the plugin folders
    Games(games::Args),
    /// Play one match
    Match(play::Args),
    /// Open a replay in the window, or verify it
    Replay(replay::Args),
    /// Draw a replay as a picture or a film, with no display
    Render(render::Args),
    /// Show what a seat of a replay saw and answered, its time in states, or its diagram
    Inspect(inspect::Args),
    /// Run a tournament and keep its results
    Tournament(Box<tournament::Args>),
    #[command(flatten)]
    Stored(stored::Command),
    /// Add one student to a finished league, or replace their entry
    Enter(enter::Args),
    /// Show a tournament's marks and why, or change them
    Marks(marks::Args),
    /// Compile a folder of students' sources and zips into plugins
    Build(build::Args),
    /// Population dynamics from a round robin of the dilemma
    Evolve(evolve::Args),
    /// Gather a tournament's shards into the store
    Merge(shard::MergeArgs),
    /// Say whether a hand-in or a library is fit to enter, building it as the teacher will
    Check(check::Args),
    /// Make a clean zip of a project, to hand in
    Pack(course::PackArgs),
    /// Make what a teacher hands out: a starter, the course file and practice opponents
    Kit(course::KitArgs),
    /// Build an agent on every save, and show what each edit changed
    Dev(dev::Args),
    /// List an agent's versions, show how two differ, or restore one
    Versions(versions::Args),
    /// Say whether one agent is better than another
    Compare(compare::Args),
    /// Find better values for an agent's parameters, and say whether they really are better
    Tune(tune::Args),
    /// Play on from a turn of a replay, with other agents or builds
    Branch(branch::Args),
    /// Feed a seat's recorded observations to a library, unconfined, to debug a fault
    Reopen(reopen::Args),
    /// Tools of the tank game
    #[command(subcommand)]
    Tanks(tanks::Command),
    /// Make a project with a small working agent, or a game
    New(new::Args),
    /// CompRPG's tools, for histories and saved games
    #[command(subcommand)]
    Comprpg(comprpg::Tool),
    /// Say which protections are in force, where the folders are, and which compilers were found
    Doctor,
    /// On Windows and macOS, agree once that your own libraries, Python and Java run unconfined
    Consent(consent::Args),
    /// Print the completion script for a shell
    Completions(completions::Args),
}

pub fn run(Args { command, global }: Args) -> Result<ExitCode> {
    match command {
        None if let Some(folder) = manual::requested_folder() => {
            manual::write(Args::command(), &folder)
        }
        None => open_window(&global, None),
        Some(Command::List(args)) => list::run(&global, &args),
        Some(Command::Games(args)) => games::run(&global, &args),
        Some(Command::Match(args)) => play::run(&global, &args),
        Some(Command::Replay(args)) => replay::run(&global, &args),
        Some(Command::Render(args)) => render::run(&global, &args),
        Some(Command::Inspect(args)) => inspect::run(&global, &args),
        Some(Command::Tournament(args)) => tournament::run(&global, *args),
        Some(Command::Stored(command)) => stored::run(&global, command),
        Some(Command::Enter(args)) => enter::run(&global, args),
        Some(Command::Marks(args)) => marks::run(&global, args),
        Some(Command::Build(args)) => build::run(&global, &args),
        Some(Command::Evolve(args)) => evolve::run(&global, args),
        Some(Command::Merge(args)) => shard::merge(&global, &args),
        Some(Command::Check(args)) => check::run(&global, &args),
        Some(Command::Pack(args)) => course::pack(&global, &args),
        Some(Command::Kit(args)) => course::kit(&global, args),
        Some(Command::Dev(args)) => dev::run(&global, &args),
        Some(Command::Versions(args)) => versions::run(&global, &args),
        Some(Command::Compare(args)) => compare::run(&global, &args),
        Some(Command::Tune(args)) => tune::run(&global, &args),
        Some(Command::Branch(args)) => branch::run(&global, &args),
        Some(Command::Reopen(args)) => reopen::run(&global, &args),
        Some(Command::Tanks(command)) => tanks::run(command),
        Some(Command::New(args)) => new::run(&global, &args),
        Some(Command::Comprpg(tool)) => comprpg::run(&global, &tool),
        Some(Command::Doctor) => doctor::run(&global),
        Some(Command::Consent(args)) => consent::run(&global, &args),
        Some(Command::Completions(args)) => completions::run(Args::command(), &args),
    }
}
