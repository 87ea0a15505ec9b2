//! `agon check`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_base::text;
use agon_class::Building;
use agon_course::{Checked, check};
use agon_engine::Engine;
use agon_workbench::check::{FileVerdict, GameTrial, Trial};
use serde_json::{Value, json};

use super::class::show_progress;
use super::course::CourseFlag;
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A zip to hand in, a project's folder, a source file, a rule file, a library or a game
    #[arg(required = true, value_name = "ZIP|DIR|FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    course: CourseFlag,
    /// Build even where builds cannot be confined
    #[arg(long, short)]
    yes: bool,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let (engine, interrupted) = (global.engine()?, interrupt_flag()?);
    let building = Building { may_run_unconfined: args.yes, ..Building::default() };
    let (mut documents, mut all_fit) = (Vec::new(), true);
    for path in &args.files {
        let course = args.course.of_project(&engine, path)?;
        let Checked { verdict, build_log } =
            check(&engine, course.as_ref(), path, &building, &interrupted, &mut show_progress()?)?;
        let file = text::one_line(&path.to_string_lossy(), 4096);
        all_fit &= verdict.is_fit();
        if global.json {
            let mut document = verdict_json(&file, &verdict);
            if let Some(log) = build_log {
                document["build_log"] = log.into();
            }
            documents.push(document);
        } else {
            output::result(
                &(verdict_text(&engine, &file, &verdict) + &build_log.unwrap_or_default()),
            )?;
        }
    }
    if global.json {
        output::json(&json!({"files": documents}))?;
    }
    Ok(if all_fit { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn verdict_json(file: &str, verdict: &FileVerdict) -> Value {
    let agents = verdict.agents.iter().map(|it| {
        let declared = &it.agent.declared;
        json!({"name": declared.name, "game": declared.game, "reason": it.problem, "warnings": it.warnings,
               "trial": it.trial.as_ref().map(trial_json)})
    });
    let mut document = json!({
        "file": file,
        "fit": verdict.is_fit(),
        "reason": verdict.problem,
        "warnings": verdict.warnings,
        "agents": agents.collect::<Value>(),
    });
    if let Some(trial) = &verdict.game {
        document["game"] = game_json(trial);
    }
    document
}

pub fn game_json(trial: &GameTrial) -> Value {
    json!({"name": trial.rules.info.name, "matches": trial.matches, "turns": trial.turns})
}

fn trial_json(trial: &Trial) -> Value {
    json!({
        "turns": trial.turns,
        "mean_think_seconds": trial.mean_think().as_secs_f64(),
        "longest_think_seconds": trial.longest_think.as_secs_f64(),
        "limit_seconds": trial.limit.map(|limit| limit.as_secs_f64()),
        "fault": trial.fault,
        "warnings": trial.warnings,
        "unrepeatable_at": trial.unrepeatable_at,
    })
}

fn verdict_text(engine: &Engine, file: &str, verdict: &FileVerdict) -> String {
    let mut text = match &verdict.problem {
        Some(problem) => format!("{file}: not fit: {problem}\n"),
        None if verdict.is_fit() => format!("{file}: fit\n"),
        None => format!("{file}: not fit\n"),
    };
    text.extend(verdict.warnings.iter().map(|warning| format!("  warning: {warning}\n")));
    let sound_game = verdict.game.iter().filter(|trial| trial.problem.is_none());
    text.extend(sound_game.map(|trial| format!("  {}\n", trial.summary())));
    for it in &verdict.agents {
        let state = it.problem.as_deref().unwrap_or("ok");
        text += &format!("  {} ({}): {state}\n", it.agent.declared.name, it.agent.declared.game);
        let rules = engine.catalog().latest(it.agent.declared.game);
        if let (Some(trial), Ok(rules)) = (&it.trial, rules) {
            text += &format!("    {}\n", trial.summary(rules.info.turn_name));
        }
        text.extend(it.warnings.iter().map(|warning| format!("    warning: {warning}\n")));
    }
    text
}
