//! `agon list`.

use std::process::ExitCode;

use agon_base::text;
use agon_builtin::catalog;
use agon_engine::Agent;
use agon_engine::roster::Roster;
use agon_games::Field;
use agon_referee::Rules;
use serde_json::{Value, json};

use super::course::CourseFlag;
use crate::context::Global;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Only this game's agents, and its settings
    game: Option<String>,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let engine = global.engine()?;
    let rules = args.game.as_deref().map(|game| CourseFlag::default().game(&engine, game));
    let rules = rules.transpose()?;
    let rules = rules.as_deref();
    let roster = Roster::scan(&engine)?;
    let wanted = |agent: &&Agent| rules.is_none_or(|rules| rules.info.name == agent.declared.game);
    let agents = roster.agents.iter().filter(wanted);
    let rejected = roster.files.iter().filter_map(|file| Some((file, file.problem.as_ref()?)));
    let noted =
        roster.files.iter().flat_map(|file| file.notes.iter().map(move |note| (file, note)));

    if global.json {
        let mut document = json!({
            "agents": agents.map(agent_json).collect::<Value>(),
            "rejected": rejected.map(|(file, why)| json!({"file": file.name, "reason": why})).collect::<Value>(),
            "warnings": noted.map(|(file, note)| json!({"file": file.name, "message": note})).collect::<Value>(),
        });
        if let Some(rules) = rules {
            document["settings"] = rules.fields.iter().map(field_json).collect();
        }
        output::json(&document)?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut text =
        output::table(&["Agent", "Game", "Source", "Description"], agents.map(agent_row));
    text.extend(rules.map(settings_table));
    text.extend(rejected.map(|(file, why)| format!("\nRejected {}: {why}", file.name)));
    text.extend(noted.map(|(file, note)| format!("\nWarning for {}: {note}", file.name)));
    output::result(&text)?;
    for folder in &engine.options().plugin_folders {
        output::message(&format!("\nPlugin folder: {}", folder.display()));
    }
    Ok(ExitCode::SUCCESS)
}

fn agent_row(agent: &Agent) -> Vec<String> {
    let declared = &agent.declared;
    let has_roles = catalog().latest(declared.game).is_ok_and(|rules| rules.info.roles.len() > 1);
    let game = if has_roles {
        format!("{} ({})", declared.game, declared.role)
    } else {
        declared.game.to_owned()
    };
    let params = declared
        .settable_params()
        .into_iter()
        .map(|it| format!(" @{}={}", it.key, text::one_line(&it.default, 20)));
    vec![
        agent.id.clone(),
        game,
        agent.source.clone(),
        declared.description.clone() + &params.collect::<String>(),
    ]
}

fn settings_table(rules: &Rules) -> String {
    let row = |field: &Field| vec![field.key.clone(), field.default.clone(), field.help.clone()];
    format!("\n{}", output::table(&["Setting", "Default", "Meaning"], rules.fields.iter().map(row)))
}

fn agent_json(agent: &Agent) -> Value {
    let declared = &agent.declared;
    let mut document = json!({
        "name": agent.id,
        "game": declared.game,
        "role": declared.role,
        "source": agent.source,
        "runtime": agent.runtime,
        "hash": agent.hash,
        "author": declared.author,
        "description": declared.description,
        "parameters": declared.params.iter().map(field_json).collect::<Value>(),
    });
    if agent.is_team() {
        document["members"] = agent.members.iter().map(|member| &*member.agent.id).collect();
    }
    document
}

fn field_json(field: &Field) -> Value {
    json!({"key": field.key, "default": field.default, "allowed": field.kind.to_string(), "help": field.help})
}
