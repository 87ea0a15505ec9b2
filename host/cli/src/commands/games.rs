//! `agon games`.

use std::process::ExitCode;

use agon_base::text;
use agon_engine::Engine;
use agon_engine::roster::Roster;
use agon_referee::{GameSpec, Rules};
use serde_json::{Value, json};

use crate::context::{Global, offer_the_game_of_this_folder};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// List OpenSpiel's games instead, if Python has `open-spiel`
    #[arg(long)]
    openspiel: bool,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let engine = global.engine()?;
    if args.openspiel {
        return list_installed(global, &engine);
    }
    offer_the_game_of_this_folder(&engine);
    let roster = Roster::scan(&engine)?;
    let source_of = |rules: &Rules| {
        let file = roster.files.iter().find(|file| file.game == Some(rules.info.name));
        let elsewhere = if rules.package.is_some() { "course" } else { "built-in" };
        file.map_or(elsewhere, |file| &file.name)
    };
    let games = engine.catalog().games();
    if global.json {
        let game_json = |rules: &Rules| json!({"name": rules.info.name, "source": source_of(rules), "seats": rules.declared_seats()});
        output::json(
            &json!({"games": games.iter().map(|rules| game_json(rules)).collect::<Value>()}),
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    let rows = games.iter().map(|rules| {
        let seats = match rules.declared_seats() {
            [least, most] if least == most => least.to_string(),
            [least, most] => format!("{least} to {most}"),
        };
        let about = rules.package.as_ref().map(GameSpec::summary).filter(|about| !about.is_empty());
        let about = text::one_line(&about.unwrap_or_else(|| rules.info.title.to_owned()), 100);
        vec![rules.info.name.to_owned(), seats, source_of(rules).to_owned(), about]
    });
    let mut text = output::table(&["Game", "Seats", "Source", "Description"], rows);
    for file in &roster.files {
        text.extend(file.problem.iter().map(|why| format!("\nRejected {}: {why}", file.name)));
    }
    output::result(&text)?;
    for folder in &engine.options().plugin_folders {
        output::message(&format!("\nPlugin folder: {}", folder.display()));
    }
    output::message("A game's file there is listed here. `agon games --openspiel` lists more.");
    Ok(ExitCode::SUCCESS)
}

fn list_installed(global: &Global, engine: &Engine) -> anyhow::Result<ExitCode> {
    let names = engine.installed_games()?;
    if global.json {
        output::json(&json!({"openspiel": names}))?;
    } else {
        output::result(&names.join("\n"))?;
        output::message("\n`agon list GAME` shows a game's settings.");
    }
    Ok(ExitCode::SUCCESS)
}
