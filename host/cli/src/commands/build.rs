//! `agon build`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use agon_base::{Error, text};
use agon_class::{BUILD_WARNING, Built, DEFAULT_BUILD_SECONDS};
use anyhow::{Result, ensure};
use serde_json::json;

use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a folder, zip or source file for each student
    submissions: PathBuf,
    /// Where the plugins go [default: a folder of the same name in the plugin folder]
    #[arg(long, value_name = "DIR")]
    to: Option<PathBuf>,
    /// The time limit for each submission
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUILD_SECONDS,
          value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// Do not ask before running the submissions' build scripts unconfined
    #[arg(long, short)]
    yes: bool,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let folder = args.submissions.canonicalize().ok().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| Error::file(&args.submissions, "it is not a folder"))?;
    let engine = global.engine()?;
    if let Some(why) = agon_toolchain::BuildOptions::of(&engine).needs_consent() {
        output::message(&format!("Compilers cannot be confined here: {why}. {BUILD_WARNING}"));
        ensure!(args.yes || is_agreed()?, "nothing was built; answer `y`, or pass --yes");
    }
    let usual = engine.options().plugin_folders[0].join(folder.file_name().unwrap_or_default());
    let to = args.to.clone().unwrap_or(usual);
    let mut show = |built: &[Built], count: usize| {
        if let Some(last) = built.last() {
            let state = if last.errors.is_some() { "failed" } else { "built" };
            output::message(&format!("[{}/{count}] {}: {state}", built.len(), last.submission));
        }
    };
    let (limit, stop) = (Duration::from_secs(args.seconds), &interrupt_flag()?);
    let built = agon_class::build(&engine, (&folder, &to), limit, stop, &mut show)?;
    match global.json {
        true => output::json(&json!({"to": to.to_string_lossy(), "submissions": built}))?,
        false => output::result(&summary(&built, &to))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn is_agreed() -> Result<bool> {
    output::message("Compile them? [y/N]");
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

fn summary(built: &[Built], to: &std::path::Path) -> String {
    let failed = built.iter().filter_map(|it| Some((&it.submission, it.errors.as_ref()?)));
    let failed: Vec<_> = failed
        .map(|(name, errors)| format!("{name}:\n  {}\n\n", errors.replace('\n', "\n  ")))
        .collect();
    format!(
        "{}Built {} of {}. To enter them: agon tournament GAME --class '{}'",
        failed.concat(),
        built.len() - failed.len(),
        text::count(built.len() as u64, "submission"),
        to.display()
    )
}
