//! `agon new`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_base::text;
use agon_builtin::catalog;
use agon_toolchain::scaffold::{Language, Starter};
use serde_json::json;

use crate::context::Global;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder. The agent takes its name
    dir: PathBuf,
    /// The game that the agent plays
    #[arg(long)]
    game: String,
    /// Its role, where a game has several [default: the game's first]
    #[arg(long)]
    role: Option<String>,
    /// rust, c, cpp or python
    #[arg(long, default_value = "rust")]
    lang: Language,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let project = Starter::plan(
        &args.dir,
        &catalog().latest(&args.game)?.info,
        args.role.as_deref(),
        args.lang,
    )?;
    project.write()?;
    let Starter { agent, game, role, language, .. } = &project;
    let dir = args.dir.to_string_lossy();
    if global.json {
        output::json(&json!({
            "dir": dir,
            "agent": agent,
            "game": game,
            "role": role,
            "language": language.key(),
            "source": language.source_file(),
            "library": project.library(),
        }))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut lines = format!(
        "Made `{agent}`, the {role} in {game}, in {}. Its code is {}. In that folder:\n",
        text::one_line(&dir, 4096),
        language.source_file(),
    );
    let steps = project.next_steps();
    let width = steps.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    lines.extend(steps.iter().map(|(command, does)| format!("  {command:width$}  {does}\n")));
    output::result(&lines)?;
    Ok(ExitCode::SUCCESS)
}
