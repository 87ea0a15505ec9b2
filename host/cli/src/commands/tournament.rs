//! `agon tournament`, and how a table is printed.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_engine::roster::Roster;
use agon_engine::tournament::{self, Config, Format, Progress, Table, Tournament};
use agon_games::Seed;
use agon_referee::{registry, text};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::args::{Global, key_value};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required_unless_present = "config")]
    game: Option<String>,
    /// NAME, FILE:NAME or NAME@key=value [default: every agent of the game]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// [default: round-robin]
    #[arg(long, value_name = "FORMAT")]
    format: Option<Format>,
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
    /// What the window calls it
    #[arg(long)]
    name: Option<String>,
    /// Take all of this from a TOML file; other arguments override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Args {
    fn into_config(self) -> anyhow::Result<Config> {
        let mut config = match &self.config {
            Some(path) => Config::read(path, self.game.as_deref())?,
            None => Config::new(self.game.as_deref().unwrap_or_default()),
        };
        if !self.agents.is_empty() {
            config.agents = self.agents;
        }
        config.name = self.name.or(config.name);
        config.format = self.format.unwrap_or(config.format);
        config.seed = self.seed.or(config.seed);
        config.settings.0.extend(self.settings);
        config.repeat = self.repeat.unwrap_or(config.repeat);
        config.self_play |= self.self_play;
        Ok(config)
    }
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let config = args.into_config()?;
    let engine = global.engine()?;
    let roster = Roster::scan(&engine)?;
    let tournament = Tournament::new(&roster, &config)?;
    for file in roster.files.iter().filter(|_| config.agents.is_empty()) {
        file.problem
            .iter()
            .for_each(|why| output::message(&format!("Left out {}: {why}", file.name)));
    }
    let mut store = engine.store()?;
    let id = store.create(&tournament)?;

    let bar = ProgressBar::new(tournament.planned_matches()? as u64);
    bar.set_style(ProgressStyle::with_template(
        "{wide_bar} {human_pos}/{human_len} matches, {eta} left",
    )?);
    let mut show = |progress: Progress| bar.set_position(progress.table.results.len() as u64);
    let table =
        tournament::run(&engine, &mut store, id, &tournament, super::interrupt_flag()?, &mut show);
    bar.finish_and_clear();

    let table = table?;
    match global.json {
        true => output::json(&table_json(id, &table))?,
        false => output::result(&table_text(id, &table)?)?,
    }
    if !table.is_complete() {
        anyhow::bail!(
            "interrupted after {} of {} matches, which are kept",
            table.results.len(),
            table.planned
        );
    }
    Ok(ExitCode::SUCCESS)
}

fn table_json(id: i64, table: &Table) -> Value {
    let standings = table.standings.iter().map(|it| {
        json!({
            "agent": table.label(it.entrant),
            "role": table.spec.role_of(it.entrant),
            "status": it.status,
            "rank": it.rank,
            "score": it.score,
            "matches": it.matches,
            "wins": it.wins,
            "draws": it.draws,
            "losses": it.losses,
            "faults": it.faults,
        })
    });
    json!({
        "id": id,
        "game": table.spec.game,
        "seed": table.spec.seed,
        "matches": table.results.len(),
        "planned": table.planned,
        "turns": table.turns(),
        "digest": table.digest(),
        "standings": standings.collect::<Value>(),
    })
}

fn table_text(id: i64, table: &Table) -> anyhow::Result<String> {
    let (spec, info) = (&table.spec, &registry::find(&table.spec.game)?.info);
    let matches = text::count(table.results.len() as u64, "match");
    let turns = text::count(table.turns(), info.turn_name);
    let mut text =
        format!("Tournament {id}: {}\n{matches}, {turns}, seed {}\n\n", spec.name, spec.seed);
    for group in table.standings.chunk_by(|a, b| spec.role_of(a.entrant) == spec.role_of(b.entrant))
    {
        let rows = group.iter().map(|it| {
            let counts = [it.wins, it.draws, it.losses, it.faults].map(|count| count.to_string());
            let start =
                [it.rank.to_string(), table.label(it.entrant).to_owned(), text::score(it.score)];
            start.into_iter().chain(counts).collect()
        });
        let who = if info.roles.len() > 1 { spec.role_of(group[0].entrant) } else { "Agent" };
        text +=
            &output::table(&[">Rank", who, ">Score", ">Won", ">Drawn", ">Lost", ">Faults"], rows);
        text.push('\n');
    }
    for standing in table.standings.iter().filter(|it| it.faults > 0) {
        let mut seats =
            table.results.iter().flat_map(|it| it.entrants.iter().zip(&it.outcome.seats));
        let first =
            seats.find_map(|(&who, seat)| seat.fault.as_ref().filter(|_| who == standing.entrant));
        text.extend(first.map(|fault| format!("First fault: {}\n", fault.message)));
    }
    Ok(text + &format!("Digest {}", table.digest()))
}
