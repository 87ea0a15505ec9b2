//! `agon evolve`.

use std::process::ExitCode;
use std::sync::Arc;

use agon_engine::random_seed;
use agon_engine::roster::Roster;
use agon_games::{Seed, Values};
use agon_league::Config;
use agon_league::evolve::{MOST_GENERATIONS, MOST_POPULATION, Process};
use agon_tournament::Tournament;
use agon_tournament::store::Store;
use anyhow::{Result, ensure};
use serde_json::json;

use super::running;
use crate::context::{Global, interrupt_flag, key_value};
use crate::output;

const GAME: &str = "dilemma";

#[derive(clap::Args)]
pub struct Args {
    /// A stored round robin's id, or the agents for a new one [default: every agent]
    #[arg(value_name = "ID | AGENT")]
    from: Vec<String>,
    #[arg(long, default_value = "replicator", value_parser = ["replicator", "moran"])]
    process: String,
    #[arg(long, value_name = "N", default_value_t = 500,
          value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_GENERATIONS)))]
    generations: u32,
    /// For the Moran process [default: ten of each kind]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=i64::from(MOST_POPULATION)))]
    population: Option<u32>,
    /// [default: 128 random bits]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Change a setting of the new round robin
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_value)]
    settings: Vec<(String, String)>,
}

pub fn run(global: &Global, args: Args) -> Result<ExitCode> {
    ensure!(
        args.population.is_none() || args.process == "moran",
        "--population is only for --process moran; the replicator's population is infinite"
    );
    let (engine, stop) = (global.engine()?, &interrupt_flag()?);
    let seed = args.seed.unwrap_or_else(random_seed);
    let (id, table) = match args.from.first().and_then(|first| first.parse().ok()) {
        Some(id) if args.from.len() == 1 => {
            ensure!(args.settings.is_empty(), "a stored tournament's settings cannot be changed");
            (id, Arc::new(Store::of(&engine)?.table(id)?))
        }
        _ => {
            let settings = Values(args.settings.into_iter().collect());
            let config = Config { agents: args.from, settings, ..Config::new(GAME) };
            let config = Config { seed: Some(seed), self_play: true, ..config };
            engine.allow_loading_under(config.settings.iter());
            let roster = Roster::scan_unless_cancelled(&engine, stop)?;
            let tournament = Tournament::new(engine.catalog(), &roster, &config)?;
            let id = Store::of(&engine)?.create(&tournament)?;
            (id, running::play(&engine, id, &tournament, stop)?)
        }
    };
    let payoffs = agon_tournament::payoffs(&engine, id, &table, stop)?;
    let population = args.population.unwrap_or(payoffs.usual_population());
    let process = match args.process.as_str() {
        "moran" => Process::Moran { population, seed },
        _ => Process::Replicator,
    };
    let shares = payoffs.evolve(process, args.generations)?;
    if global.json {
        output::json(&json!({
            "tournament": id,
            "process": args.process,
            "seed": seed,
            "agents": payoffs.names,
            "payoffs": payoffs.matrix,
            "shares": shares,
        }))?;
    } else {
        let title = match process {
            Process::Replicator => "Replicator dynamics".to_owned(),
            Process::Moran { .. } => format!("Moran process of {population} with seed {seed},"),
        };
        let table = shares_text(&payoffs.names, &shares);
        output::result(&format!("{title} from tournament {id}. Shares by generation:\n\n{table}"))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn shares_text(names: &[String], shares: &[Vec<f64>]) -> String {
    let last = shares.len() - 1;
    let mut shown = vec![0, last / 20, last / 5, last / 2, last];
    shown.dedup();
    let mut kinds: Vec<usize> = (0..names.len()).collect();
    kinds.sort_by(|&a, &b| shares[last][b].total_cmp(&shares[last][a]));
    let headings: Vec<_> = shown.iter().map(|generation| format!(">{generation}")).collect();
    let headings: Vec<_> =
        ["Agent"].into_iter().chain(headings.iter().map(String::as_str)).collect();
    let row = |&kind: &usize| {
        let cells = shown.iter().map(|&at| format!("{:.1}%", 100.0 * shares[at][kind]));
        [names[kind].clone()].into_iter().chain(cells).collect()
    };
    output::table(&headings, kinds.iter().map(row))
}
