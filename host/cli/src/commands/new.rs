//! `agon new`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agon_base::{Cancel, Target, text};
use agon_builtin::catalog;
use agon_course::{Handout, SourceOpponents};
use agon_toolchain::scaffold::{Language, Starter, Template};
use serde_json::json;

use super::course::CourseFlag;
use crate::context::Global;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder. The agent takes its name
    dir: PathBuf,
    /// The game that the agent plays [default: the course's]
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    course: CourseFlag,
    /// Its role, where a game has several [default: the game's first that has the template]
    #[arg(long)]
    role: Option<String>,
    /// rust, c, cpp, python, java for a Robocode robot, or rules for a tank's rule file
    #[arg(long, default_value = "rust")]
    lang: Language,
    /// What the project is built as: native or wasm [default: the course's, or native]
    #[arg(long)]
    target: Option<Target>,
    /// basic; state-machine, for a tank or Pyramid's guardians; or heuristic, for the dungeon
    #[arg(long, value_name = "NAME", default_value = "basic")]
    template: Template,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let course = match &args.game {
        Some(game) => args.course.of_game(game)?,
        None => args.course.of_project(Path::new("."))?,
    };
    let config = course.as_ref().map(|course| &course.config);
    let Some(game) = args.game.as_ref().or(config.map(|config| &config.game)) else {
        let advice = "name a game with --game GAME, or a course with --course FILE\n";
        clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, advice).exit();
    };
    let role = args.role.as_deref().or(config.and_then(|config| config.role.as_deref()));
    let info = &catalog().latest(game)?.info;
    let project = Starter::plan(&args.dir, info, role, args.lang, args.template)?;
    let of_course = config.map(|config| config.target).unwrap_or_default();
    let project = project.with_target(args.target, of_course)?;
    let mut handout = Handout::default();
    if let Some(course) = &course {
        // Whoever has the course file has its opponents already.
        let sources = SourceOpponents::Include;
        handout = Handout::of(&global.engine()?, course, sources, &Cancel::never())?;
    }
    project.write()?;
    handout.write_into(&args.dir)?;
    let Starter { agent, game, role, language, .. } = &project;
    let dir = args.dir.to_string_lossy();
    if global.json {
        output::json(&json!({
            "dir": dir,
            "agent": agent,
            "game": game,
            "role": role,
            "language": language.key(),
            "template": project.template.key(),
            "source": project.source_file(),
            "library": project.library(),
            "target": project.target.unwrap_or_default(),
        }))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut lines = format!(
        "Made `{agent}`, the {role} in {game}, in {}. Its code is {}. In that folder:\n",
        text::one_line(&dir, 4096),
        project.source_file(),
    );
    let steps = project.next_steps();
    let width = steps.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    lines.extend(steps.iter().map(|(command, does)| format!("  {command:width$}  {does}\n")));
    output::result(&lines)?;
    Ok(ExitCode::SUCCESS)
}
