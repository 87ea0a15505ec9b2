//! `agon build`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use agon_base::{Cancel, Error, RealPath, text};
use agon_builtin::presets::Preset;
use agon_class::{Admission, Built, Download, EARLIER_BUILDS, Work};
use agon_course::Course;
use agon_engine::Engine;
use anyhow::Result;
use serde_json::json;

use super::class::DownloadArgs;
use crate::context::Global;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A course site's download, or a folder with a folder, archive or file for each student
    submissions: PathBuf,
    /// Where the plugins go [default: a folder of the same name in the plugin folder]
    #[arg(long, value_name = "DIR")]
    to: Option<PathBuf>,
    /// Build as this course's file says
    #[arg(long, value_name = "FILE")]
    course: Option<PathBuf>,
    #[command(flatten)]
    download: DownloadArgs,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let (engine, path) = (global.engine()?, &args.submissions);
    let whole =
        path.real_path().map_err(|_| Error::file(path, "there is no such folder or file"))?;
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    let usual = engine.options().plugin_folders[0].join(name.unwrap_or_default());
    let to = args.to.clone().unwrap_or(usual);
    let course = args.course.as_ref().map(|file| Course::read(&engine, file)).transpose()?;
    let target = args.download.target.or(course.map(|course| course.config.target));
    let download = Download::open_without(path, args.download.layout, Some(&to))?;
    let works = args.download.build(&engine, path, &download, target.unwrap_or_default())?;
    let (built, moved) = agon_class::deliver(&engine, &works, &to)?;
    for name in moved {
        output::message(&format!(
            "{name} is not in this class; its build is now in {EARLIER_BUILDS}."
        ));
    }
    if global.json {
        let layout = download.site;
        output::json(&json!({"to": to.to_string_lossy(), "layout": layout, "submissions": built}))?;
    } else {
        output::result(&summary(&built, &what_to_play(&engine, &works, &built), &to))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The class preset of the game that the first few are for.
fn what_to_play(engine: &Engine, works: &[Arc<Work>], built: &[Built]) -> String {
    let sound = works.iter().zip(built).filter(|(_, built)| built.errors.is_none());
    let some: Vec<_> = sound.take(3).map(|(work, _)| work.clone()).collect();
    let tried = Admission::of(engine, &some, None, &Cancel::never(), &mut drop);
    let tried = tried.inspect_err(|why| tracing::info!("the class's game is unknown: {why}"));
    let Some(game) = tried.ok().and_then(|tried| tried.usual_game()) else {
        return "--preset PRESET".to_owned();
    };
    Preset::find(&format!("{game}-class"))
        .map_or(game.to_owned(), |preset| format!("--preset {}", preset.name))
}

fn summary(built: &[Built], what_to_play: &str, to: &Path) -> String {
    let mut lines = String::new();
    for Built { submission, errors, notes, .. } in built {
        let remarks: Vec<&str> = errors.iter().chain(notes).map(String::as_str).collect();
        if !remarks.is_empty() {
            lines += &format!("{submission}:\n  {}\n\n", remarks.join("\n").replace('\n', "\n  "));
        }
    }
    format!(
        "{lines}Built {} of {}. To enter them: agon tournament {what_to_play} --class {}",
        built.iter().filter(|built| built.errors.is_none()).count(),
        text::count(built.len() as u64, "submission"),
        text::shell_word(&to.to_string_lossy())
    )
}
