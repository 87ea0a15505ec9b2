//! `agon tournament`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_base::Error;
use agon_builtin::presets::Preset;
use agon_engine::roster::Roster;
use agon_engine::{Engine, Settings};
use agon_games::Seed;
use agon_league::{Config, Finish, Format, validate};
use agon_referee::Isolation;
use agon_tournament::store::Store;
use agon_tournament::{Tournament, config_file, rejected_files};
use anyhow::{Result, ensure};

use super::class::ClassArgs;
use super::course::CourseFlag;
use super::running::{play, report};
use super::shard::{self, ShardArgs};
use crate::context::{Global, interrupt_flag, key_value};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required_unless_present_any = ["config", "preset", "bundle"])]
    game: Option<String>,
    /// NAME, FILE:NAME or NAME@key=value, top seed first [default: every agent of the game]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// round-robin, gauntlet, swiss, single-elimination, double-elimination or groups [default: round-robin]
    #[arg(long, value_name = "FORMAT", conflicts_with = "preset")]
    format: Option<Format>,
    /// Start from a preset; `agon presets` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "config")]
    preset: Option<String>,
    /// Take all of this from a TOML file; other arguments override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// [default: 128 random bits]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Change a setting or a limit; `agon list GAME` shows them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_value)]
    settings: Vec<(String, String)>,
    /// Play the whole schedule this many times, swapping seats each time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    repeat: Option<u32>,
    /// Each entrant also meets itself
    #[arg(long)]
    self_play: bool,
    /// Entrants in one match, where the game seats more than two [default: 2]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// The most matches in a tie of a Swiss, knockout or group [default: 1]
    #[arg(long, value_name = "N")]
    best_of: Option<u32>,
    /// Rounds of a Swiss [default: enough to leave one entrant unbeaten]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// [default: 4]
    #[arg(long, value_name = "N")]
    group_size: Option<usize>,
    /// How many go on from each group [default: 2 to a knockout, 1 to a final]
    #[arg(long, value_name = "N")]
    advance: Option<usize>,
    /// What follows the groups [default: knockout]
    #[arg(long, value_parser = ["knockout", "final"])]
    finish: Option<String>,
    /// An unranked opponent in a gauntlet, or in a bracket with unlike roles; repeatable
    #[arg(long, value_name = "AGENT")]
    panel: Vec<String>,
    /// The role that a bracket is for [default: the first entrant's]
    #[arg(long)]
    role: Option<String>,
    /// Timeouts, memory faults and failed loads that disqualify; 0 is never [default: 3]
    #[arg(long, value_name = "N")]
    disqualify_after: Option<u32>,
    /// `match` plays each match in one process: faster, and only for your own agents
    #[arg(long, value_parser = [Isolation::SEAT, Isolation::MATCH])]
    isolation: Option<String>,
    /// What the window calls it
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    across: ShardArgs,
    #[command(flatten)]
    students: ClassArgs,
}

impl Args {
    fn into_config(self, engine: &Engine) -> Result<Config> {
        let mut config = match (&self.preset, &self.config) {
            (Some(name), _) => Preset::find(name)?.config()?,
            (_, Some(path)) => config_file::read(engine, path, self.game.as_deref())?,
            _ if let Some(game) = &self.game => {
                Config::new(CourseFlag::default().game(engine, game)?.info.name)
            }
            _ => Config::new(""),
        };
        if let (Some(preset), Some(game)) = (&self.preset, &self.game) {
            ensure!(*game == config.game, "the preset {preset} is for {}, not {game}", config.game);
        }
        for (given, list) in [(self.agents, &mut config.agents), (self.panel, &mut config.panel)] {
            if !given.is_empty() {
                *list = given;
            }
        }
        config.settings.0.extend(self.settings);
        config.settings.0.extend(self.isolation.map(|it| (Isolation::KEY.to_owned(), it)));
        let finish =
            self.finish.map(|it| if it == "final" { Finish::Final } else { Finish::Knockout });
        Ok(Config {
            name: self.name.or(config.name),
            class: config.class || self.students.class.is_some(),
            target: self.students.download.target.unwrap_or(config.target),
            format: self.format.unwrap_or(config.format),
            seed: self.seed.or(config.seed),
            repeat: self.repeat.unwrap_or(config.repeat),
            self_play: config.self_play || self.self_play,
            seats: self.seats.unwrap_or(config.seats),
            best_of: self.best_of.or(config.best_of),
            rounds: self.rounds.or(config.rounds),
            group_size: self.group_size.or(config.group_size),
            advance: self.advance.or(config.advance),
            finish: finish.or(config.finish),
            role: self.role.or(config.role),
            disqualify_after: self.disqualify_after.unwrap_or(config.disqualify_after),
            ..config
        })
    }
}

pub fn run(global: &Global, args: Args) -> Result<ExitCode> {
    let (engine, across) = (global.engine()?, args.across.clone());
    let is_described = args.game.is_some() || args.preset.is_some() || args.config.is_some();
    let tournament = match (&across.bundle, across.shard) {
        (Some(bundle), Some(_)) => {
            let is_bare = args.into_config(&engine)? == Config::new("");
            ensure!(
                !is_described && is_bare,
                "a shard takes its whole tournament from the bundle, so give no more"
            );
            agon_tournament::shard::read_bundle(&engine, bundle)?
        }
        _ if !is_described => anyhow::bail!("name a game to bundle, or a --shard to play"),
        _ => prepare(&engine, args)?,
    };
    match (across.shard, &across.bundle) {
        (Some(part), _) => shard::play(global, &engine, &tournament, &across, part),
        (None, Some(bundle)) => shard::write_bundle(global, &engine, &tournament, bundle),
        (None, None) => {
            let id = Store::of(&engine)?.create(&tournament)?;
            report(global, id, &*play(&engine, id, &tournament, &interrupt_flag()?)?)
        }
    }
}

fn prepare(engine: &Engine, args: Args) -> Result<Tournament> {
    let (students, is_shard) = (args.students.clone(), args.across.shard.is_some());
    let file = args.config.clone();
    let config = args.into_config(engine)?;
    ensure!(
        config.seed.is_some() || !is_shard,
        "shards must agree on a --seed; a --bundle holds one for them"
    );
    let is_class = students.class.is_some() || (config.class && config.agents.is_empty());
    ensure!(is_class || students.roster.is_none(), "a --roster needs a --class");
    ensure!(is_class || students.download.target.is_none(), "a --target needs a --class to build");
    if let Some(warning) = config.warning() {
        output::message(&format!("warning: {warning}"));
    }
    let in_file = |error| match (error, &file) {
        (Error::Invalid(why), Some(file)) => Error::file(file, why),
        (error, _) => error,
    };
    let mut of_class = None;
    if is_class {
        // A mistake should not wait for the builds.
        let rules = &engine.catalog().latest(&config.game).map_err(|why| in_file(why.into()))?;
        validate::check_config(&rules.info, &config).map_err(|why| in_file(Error::Invalid(why)))?;
        Settings::new(rules, config.settings.iter()).map_err(in_file)?;
        of_class = students.tournament(engine, &config)?;
    }
    let made = match of_class {
        Some(made) => made,
        None if is_class => {
            output::message(
                "The plugin folders have no submissions, so the bundled agents stand in.",
            );
            Tournament::new(engine.catalog(), &Roster::scan(engine)?, &config)
        }
        None => {
            engine.allow_loading_under(config.settings.iter());
            let roster = Roster::scan(engine)?;
            for rejected in rejected_files(&config, &roster) {
                output::message(&format!("Left out {}: {}", rejected.file, rejected.reason));
            }
            Tournament::new(engine.catalog(), &roster, &config)
        }
    };
    Ok(made.map_err(in_file)?)
}
