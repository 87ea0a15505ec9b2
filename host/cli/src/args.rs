//! The command line's grammar. Commands, flags and JSON keys are a public interface.

use std::path::PathBuf;

use agon_engine::{Confinement, Engine, Options, default_home};
use clap::{Parser, Subcommand};

use crate::commands::{
    branch, build, check, compare, completions, comprpg, dev, evolve, list, new, play, reopen,
    replay, shard, stored, tanks, tournament,
};

/// A desktop arena for compiled game agents. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "agon", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the agents, and the rejected files with their reasons
    List(list::Args),
    /// Play one match
    Match(play::Args),
    /// Open a replay in the window, or verify it
    Replay(replay::Args),
    /// Run a tournament and keep its results
    Tournament(Box<tournament::Args>),
    #[command(flatten)]
    Stored(stored::Command),
    /// Compile a folder of students' sources and zips into plugins
    Build(build::Args),
    /// Population dynamics from a round robin of the dilemma
    Evolve(evolve::Args),
    /// Gather a tournament's shards into the store
    Merge(shard::MergeArgs),
    /// Say whether each library is fit to enter, and why not
    Check(check::Args),
    /// Build an agent on every save, and show what each edit changed
    Dev(dev::Args),
    /// Say whether one agent is better than another
    Compare(compare::Args),
    /// Play on from a turn of a replay, with other agents or builds
    Branch(branch::Args),
    /// Feed a seat's recorded observations to a library, unconfined, to debug a fault
    Reopen(reopen::Args),
    /// Tools of the tank game
    #[command(subcommand)]
    Tanks(tanks::Command),
    /// Make a project with a small working agent
    New(new::Args),
    /// CompRPG's tools, for histories and saved games
    #[command(subcommand)]
    Comprpg(comprpg::Tool),
    /// Say which protections are in force, where the folders are, and which compilers were found
    Doctor,
    /// Print the completion script for a shell
    Completions(completions::Args),
}

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// A folder of plugins; repeatable [default: `plugins` under the home]
    #[arg(long, global = true, value_name = "DIR")]
    plugins: Vec<PathBuf>,
    /// Where plugins, results and preferences are kept [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "AGON_HOME", hide_env_values = true)]
    home: Option<PathBuf>,
    /// How many matches to play at once [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
    /// Print the result as one JSON document
    #[arg(long, global = true)]
    pub json: bool,
    /// Run agents with no sandbox. Use it only for agents that you trust
    #[arg(long, global = true)]
    pub unconfined: bool,
    /// Refuse a library file larger than this
    #[arg(long, global = true, value_name = "N", default_value_t = Options::DEFAULT_LIBRARY_MIB,
          value_parser = clap::value_parser!(u64).range(1..=65_536))]
    library_mib: u64,
}

impl Global {
    pub fn engine(&self) -> anyhow::Result<Engine> {
        let home = self.home.clone().map_or_else(default_home, Ok)?;
        let mut options = Options::new(home, agon_bundled::LIBRARIES);
        options.plugin_folders.clone_from(&self.plugins);
        options.jobs = self.jobs.map(usize::from);
        options.most_library_bytes = self.library_mib << 20;
        if self.unconfined {
            crate::output::message("warning: agents run unconfined, and can do whatever you can");
            options.confinement = Confinement::Unconfined;
        }
        Ok(Engine::new(options))
    }
}

/// Reads the argument of `--set`.
pub fn key_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}
