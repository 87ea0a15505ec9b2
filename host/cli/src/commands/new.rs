//! `agon new`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agon_base::{Cancel, Target, text};
use agon_builtin::catalog;
use agon_course::{Course, Handout, SourceOpponents};
use agon_toolchain::scaffold::{GameStarter, Language, Starter, Template};
use serde_json::json;

use super::course::CourseFlag;
use crate::context::Global;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder. The agent takes its name
    dir: PathBuf,
    /// The name or the file of the game that the agent plays [default: the course's]
    #[arg(long)]
    game: Option<String>,
    /// Make a game of your own, in Rust or Python, and not an agent
    #[arg(long, conflicts_with_all = ["game", "course", "role", "template"])]
    new_game: bool,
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
    if args.new_game {
        return new_game(global, args);
    }
    let engine = global.engine()?;
    let named = args.game.as_ref().map(|typed| args.course.game(&engine, typed)).transpose()?;
    let named = named.map(|rules| rules.info.name);
    let is_by_path = named.is_some_and(|name| args.game.as_deref() != Some(name));
    let course = match named {
        Some(game) => args.course.of_game(&engine, game)?,
        None => args.course.of_project(&engine, Path::new("."))?,
    };
    // No plugin folder need have a game that is named by its file, so the project gets a copy.
    let course = course.or_else(|| named.filter(|_| is_by_path).map(Course::of_game_alone));
    let config = course.as_ref().map(|course| &course.config);
    let Some(game) = named.or(config.map(|config| &*config.game)) else {
        let advice = "name a game with --game GAME, or a course with --course FILE\n";
        clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, advice).exit();
    };
    let role = args.role.as_deref().or(config.and_then(|config| config.role.as_deref()));
    let info = &engine.catalog().latest(game)?.info;
    let project = Starter::plan(&args.dir, info, role, args.lang, args.template)?;
    let of_course = config.map(|config| config.target).unwrap_or_default();
    let project = project.with_target(args.target, of_course)?;
    let mut handout = Handout::default();
    if let Some(course) = &course {
        // Whoever has the course file has its opponents already.
        let sources = SourceOpponents::Include;
        handout = Handout::of(&engine, course, sources, &Cancel::never())?;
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
    let what = format!("`{agent}`, the {role} in {game}");
    print_made(&what, &dir, &project.source_file(), &project.next_steps())
}

fn new_game(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let is_taken = |name: &str| catalog().latest(name).is_ok();
    let project = GameStarter::plan(&args.dir, args.lang, args.target, &is_taken)?;
    project.write()?;
    let dir = args.dir.to_string_lossy();
    if global.json {
        output::json(&json!({
            "dir": dir,
            "game": project.name,
            "language": project.language.key(),
            "source": project.source_file(),
            "library": project.library(),
            "target": project.target.unwrap_or_default(),
        }))?;
        return Ok(ExitCode::SUCCESS);
    }
    let what = format!("the game `{}`", project.name);
    print_made(&what, &dir, &project.source_file(), &project.next_steps())
}

fn print_made(
    what: &str,
    dir: &str,
    source: &str,
    steps: &[(String, &str)],
) -> anyhow::Result<ExitCode> {
    let dir = text::one_line(dir, 4096);
    let mut lines = format!("Made {what}, in {dir}. Its code is {source}. In that folder:\n");
    let width = steps.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    lines.extend(steps.iter().map(|(command, does)| format!("  {command:width$}  {does}\n")));
    output::result(&lines)?;
    Ok(ExitCode::SUCCESS)
}
