//! `agon comprpg`: the game's four tools.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agon_base::{Error, RealPath, text_file};
use agon_builtin::comprpg::{Document, bars, open_save, show, validate};
use agon_games::comprpg::Battle;
use agon_games::comprpg::protocol::{Fighter, Side};
use agon_games::comprpg::text::Written;
use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};

use crate::context::Global;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Tool {
    /// Count each player's actions, as CSV
    Stats {
        /// A history, a save file or a replay
        file: PathBuf,
        /// Write the CSV here instead of printing it
        #[arg(short, long, value_name = "OUT.csv")]
        output: Option<PathBuf>,
        /// Only this game of a replay, by player [default: all its games, by seat]
        #[arg(long, value_name = "N")]
        game: Option<usize>,
    },
    /// Print a saved game
    Show { save: PathBuf },
    /// Check a list of actions against a saved game; the status is 1 if it is invalid
    Validate {
        save: PathBuf,
        /// A file, or the text itself: "[('C Charmer', 'item', 'RAM Boost')]"
        actions: String,
        /// Whose list it is [default: the player who moves next]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=1))]
        player: Option<u8>,
    },
    /// Draw both teams' health and electricity bars
    Bars {
        save: PathBuf,
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
    },
}

pub fn run(global: &Global, tool: &Tool) -> Result<ExitCode> {
    match tool {
        Tool::Stats { file, output, game } => stats(global, file, output.as_deref(), *game)?,
        Tool::Show { save } if global.json => output::json(&battle_json(&open_save(save)?))?,
        Tool::Show { save } => output::result(&show::text(&open_save(save)?))?,
        Tool::Validate { save, actions, player } => return check(global, save, actions, *player),
        Tool::Bars { save, output } => {
            write_beside(save, output, &bars::png(&open_save(save)?))?;
            if global.json {
                output::json(&json!({"file": output.to_string_lossy()}))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn stats(global: &Global, file: &Path, output: Option<&Path>, game: Option<usize>) -> Result<()> {
    let document = Document::open(file)?;
    let stats = game.map_or_else(|| Ok(document.stats()), |game| document.stats_of_game(game));
    let stats = stats.map_err(|why| Error::file(file, why))?;
    if let Some(path) = output {
        write_beside(file, path, stats.csv().as_bytes())?;
    }
    match output {
        _ if global.json => output::json(&stats),
        None => output::result(&stats.csv()),
        Some(_) => Ok(()),
    }
}

/// Writes `path`, unless that would destroy the input.
fn write_beside(input: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    if path.real_path().is_ok_and(|path| input.real_path().is_ok_and(|it| it == path)) {
        bail!(Error::file(path, "it is the input; choose another name for the output"));
    }
    text_file::write(path, bytes)?;
    output::message(&format!("Wrote {}", path.display()));
    Ok(())
}

fn check(global: &Global, save: &Path, actions: &str, player: Option<u8>) -> Result<ExitCode> {
    let battle = open_save(save)?;
    if let Some(obstacle) = validate::obstacle(&battle) {
        bail!(Error::file(save, obstacle));
    }
    let player = player.map_or(battle.mover(), usize::from);
    let file = Path::new(actions);
    let problems = if file.exists() || !actions.contains(['[', '(']) && !actions.trim().is_empty() {
        let text = text_file::read(file)?;
        validate::problems(&battle, player, &text).map_err(|flaw| Error::file(file, flaw))?
    } else {
        validate::problems(&battle, player, actions)
            .map_err(|flaw| anyhow!("the actions: {flaw}"))?
    };

    if global.json {
        let each =
            problems.iter().map(|it| json!({"action": it.position, "cause": it.cause.to_string()}));
        let each: Vec<_> = each.collect();
        output::json(&json!({"player": player, "valid": each.is_empty(), "problems": each}))?;
    } else {
        let verdict = if problems.is_empty() { "Valid" } else { "Invalid" };
        let lines: String = problems.iter().map(|problem| format!("\n  {problem}")).collect();
        output::result(&format!("{verdict} for player {player}.{lines}"))?;
    }
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn battle_json(battle: &Battle) -> Value {
    let tuples = battle.history.iter().map(|deeds| {
        deeds.iter().map(|deed| Written::from(&deed.order).to_string()).collect::<Value>()
    });
    json!({
        "status": show::status(battle),
        "turn": battle.turn(),
        "next": validate::obstacle(battle).is_none().then(|| battle.mover()),
        "players": battle.sides.each_ref().map(side_json),
        "history": tuples.collect::<Value>(),
    })
}

fn side_json(side: &Side) -> Value {
    let character = |fighter: &Fighter| {
        json!({
            "name": fighter.character.name(),
            "health": fighter.health,
            "protection": fighter.protection,
            "boost": fighter.boost,
            "guard": fighter.guard,
            "defeated": fighter.is_defeated(),
        })
    };
    json!({
        "money": side.money,
        "electricity": side.electricity,
        "starting_electricity": side.starting_electricity,
        "invalid_lists": side.invalid_lists,
        "active": side.active.iter().map(|it| it.name()).collect::<Value>(),
        "items": side.items.iter().map(|it| it.name()).collect::<Value>(),
        "characters": side.team.iter().map(character).collect::<Value>(),
    })
}
