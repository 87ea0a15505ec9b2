//! `agon kit` and `agon pack`, and the `--course` flag of the other commands.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use agon_base::{Cancel, Target, text};
use agon_course::{
    Course, KitStarter, Practice, SourceOpponents, make_kit, pack_module, usual_module_name,
    usual_zip_name,
};
use agon_engine::Engine;
use agon_referee::Rules;
use agon_toolchain::scaffold::{Language, Template};
use anyhow::Result;
use serde_json::json;

use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args, Default)]
pub struct CourseFlag {
    /// Follow this course's settings, limits and practice opponents [default: the project's course.toml]
    #[arg(long, value_name = "FILE")]
    pub course: Option<PathBuf>,
}

impl CourseFlag {
    /// The course of a project, or of a file in one.
    pub fn of_project(&self, engine: &Engine, project: &Path) -> Result<Option<Course>> {
        Ok(Course::find(engine, self.course.as_deref(), project)?.inspect(announce))
    }

    /// The game with this name or path. It may be the one that the current folder's course brings.
    pub fn game(&self, engine: &Engine, typed: &str) -> Result<Arc<Rules>> {
        if engine.catalog().latest(typed).is_err() {
            Course::find(engine, self.course.as_deref(), Path::new("."))?;
        }
        Ok(engine.find_game(typed, Path::new(""))?)
    }

    /// The course of the current folder, if it is for this game.
    pub fn of_game(&self, engine: &Engine, game: &str) -> Result<Option<Course>> {
        let found = Course::find_for(engine, self.course.as_deref(), Path::new("."), game)?;
        Ok(found.inspect(announce))
    }

    /// What a match of this game is played under, with the `typed` settings.
    pub fn practice(
        &self,
        engine: &Engine,
        game: &str,
        typed: &[(String, String)],
    ) -> Result<Practice> {
        let course = self.of_game(engine, game)?;
        let practice = Practice::scan(engine, course.as_ref(), typed, &Cancel::never())?;
        warn_of(&practice.problems);
        Ok(practice)
    }
}

fn announce(course: &Course) {
    output::message(&format!("Following {}", text::of_path(&course.path)));
}

pub fn warn_of(problems: &[String]) {
    for problem in problems {
        output::message(&format!("warning: {problem}"));
    }
}

#[derive(clap::Args)]
pub struct KitArgs {
    /// The course's tournament file
    course: PathBuf,
    /// The zip to hand out
    #[arg(long, value_name = "FILE.zip")]
    to: PathBuf,
    /// The starter's language, as for `agon new`
    #[arg(long, default_value = "rust")]
    lang: Language,
    /// The starter's template, as for `agon new`
    #[arg(long, value_name = "NAME", default_value = "basic")]
    template: Template,
    /// The starter's role, where the game has several [default: the course's, or the game's first]
    #[arg(long)]
    role: Option<String>,
    /// Hand out this project as the starter, in place of Agon's own
    #[arg(long, value_name = "DIR", conflicts_with_all = ["lang", "template", "role"])]
    starter: Option<PathBuf>,
    /// Also hand out practice opponents that are rule files, Python or Java, which students can then read
    #[arg(long)]
    with_source: bool,
}

pub fn kit(global: &Global, args: KitArgs) -> Result<ExitCode> {
    let engine = global.engine()?;
    let course = Course::read(&engine, &args.course)?;
    let template =
        KitStarter::Template { language: args.lang, template: args.template, role: args.role };
    let starter = args.starter.map_or(template, KitStarter::Folder);
    let sources =
        if args.with_source { SourceOpponents::Include } else { SourceOpponents::LeaveOut };
    let kit = make_kit(&engine, &course, &starter, sources, &args.to, &interrupt_flag()?)?;
    let to = text::of_path(&args.to);
    if global.json {
        output::json(
            &json!({"to": to, "files": kit.files, "opponents": kit.opponents, "notes": kit.notes}),
        )?;
    } else {
        let mut lines = vec![format!("Made {to}. {}", kit.summary())];
        lines.extend(kit.opponents.iter().map(|opponent| format!("  {opponent}")));
        lines.extend(kit.notes);
        output::result(&lines.join("\n"))?;
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(clap::Args)]
pub struct PackArgs {
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The file to make [default: NAME-hand-in.zip or NAME.wasm, in the current folder]
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// Build one WebAssembly file that plays on every machine, in place of a zip of the source
    #[arg(long, value_parser = [Target::Wasm.key()])]
    target: Option<String>,
}

fn pack_as_wasm(global: &Global, args: &PackArgs) -> Result<ExitCode> {
    let to = args.to.clone().unwrap_or_else(|| usual_module_name(&args.dir));
    output::message("Building…");
    let packed = pack_module(&global.engine()?, &args.dir, &to, &interrupt_flag()?)?;
    let to = text::of_path(&to);
    if global.json {
        output::json(&json!({"to": to, "agents": packed.agents, "bytes": packed.bytes}))?;
    } else {
        let next = format!("Before you hand it in: agon check {}", text::shell_word(&to));
        output::result(&format!("Made {to}. {}\n{next}", packed.summary()))?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn pack(global: &Global, args: &PackArgs) -> Result<ExitCode> {
    if args.target.is_some() {
        return pack_as_wasm(global, args);
    }
    let to = args.to.clone().unwrap_or_else(|| usual_zip_name(&args.dir));
    let packed = agon_course::pack(&global.engine()?, &args.dir, &to)?;
    let to = text::of_path(&to);
    if global.json {
        output::json(&json!({"to": to, "files": packed.files, "left_out": packed.left_out}))?;
        return Ok(ExitCode::SUCCESS);
    }
    let count = text::count(packed.files.len() as u64, "file");
    let mut lines = vec![format!("Packed {count} into {to}:")];
    lines.extend(packed.files.iter().map(|file| format!("  {}", text::one_line(file, 200))));
    if !packed.left_out.is_empty() {
        lines.push(format!("Left out: {}", packed.left_out.join(", ")));
    }
    lines.push(format!("Before you hand it in: agon check {}", text::shell_word(&to)));
    output::result(&lines.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}
