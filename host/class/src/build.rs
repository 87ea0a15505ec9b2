//! Turns a folder of students' sources into a folder of plugins.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use agon_base::{Cancel, Error, Result, text, text_file};
use agon_engine::Engine;
use agon_toolchain::{
    BuildError, BuildOptions, BuiltPlugin, Compiled, Toolchain, is_compiled_source,
};

use crate::stage;
use crate::submissions::{BUILD_RECORD, submissions};

/// What a user must be told, and agree to, before [`build`].
pub const BUILD_WARNING: &str = "Compiling runs each submission's build scripts and macros \
    unconfined, outside the sandbox. They can do whatever you can: read your files, change other \
    submissions, use the network. Build only in an account or on a machine with nothing to lose.";
pub const DEFAULT_BUILD_SECONDS: u64 = 180;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Built {
    /// Its file or folder name.
    pub submission: String,
    pub plugins: Vec<PathBuf>,
    /// The compiler's errors, or another reason why there is no plugin.
    pub errors: Option<String>,
}

/// Builds each submission in `folder` into a folder of the same name in `to`, and changes nothing
/// in `folder`. `on_progress` is given the results so far, and the number of submissions.
///
/// A failure of the machine stops it with [`Error::Host`], and is recorded against nobody.
pub fn build(
    engine: &Engine,
    (folder, to): (&Path, &Path),
    time_limit: Duration,
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(&[Built], usize),
) -> Result<Vec<Built>> {
    let mut submissions = submissions(folder)?;
    fs::create_dir_all(to).map_err(|why| Error::file(to, why))?;
    let to = to.canonicalize().map_err(|why| Error::file(to, why))?;
    submissions.retain(|path| !path.canonicalize().is_ok_and(|path| to.starts_with(path)));
    if submissions.is_empty() {
        return Err(Error::file(folder, "it holds no submissions"));
    }
    let target_of = |submission: &PathBuf| to.join(submission.file_name().unwrap_or_default());
    let is_foreign = |target: &PathBuf| target.exists() && !target.join(BUILD_RECORD).exists();
    if let Some(foreign) = submissions.iter().map(target_of).find(is_foreign) {
        return Err(Error::file(&foreign, "it is in the way, and no earlier build made it"));
    }

    let scratch = tempfile::tempdir().map_err(Error::host)?;
    let options = BuildOptions { time_limit, may_run_unconfined: true, ..BuildOptions::of(engine) };
    let mut made = Vec::new();
    let mut to_compile = Vec::new();
    for (index, submission) in submissions.iter().enumerate() {
        // A `rule.txt` takes its agent's name from its folder.
        let stem = submission.file_stem().unwrap_or_default();
        let source = scratch.path().join(index.to_string()).join(stem);
        made.push(match stage::copy(submission, &source) {
            Ok(()) => ready_made(engine, &source),
            Err(BuildError::Source(errors)) => Some(Compiled::failed(errors)),
            Err(BuildError::Stopped(error)) => return Err(error),
        });
        to_compile.extend(made[index].is_none().then_some(source));
    }
    on_progress(&[], submissions.len());
    let mut compiled =
        Toolchain::new(cancel).build_all(&to_compile, &options, &mut |_| {})?.into_iter();
    let mut results = Vec::new();
    for (submission, made) in submissions.iter().zip(made) {
        let made = made.or_else(|| compiled.next()).unwrap_or_default();
        let made = if made.errors.is_some() { Err(made.log()) } else { Ok(made.plugins) };
        results.push(deliver(&target_of(submission), made).map_err(Error::host)?);
        on_progress(&results, submissions.len());
    }
    Ok(results)
}

/// The plugins of a submission that needs no compiler.
fn ready_made(engine: &Engine, folder: &Path) -> Option<Compiled> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files: Vec<_> = entries.map(|entry| entry.into_path()).filter(|it| it.is_file()).collect();
    let as_plugin = |file: &PathBuf| {
        Some(BuiltPlugin { name: engine.runtimes().plugin_name(file)?, file: file.clone() })
    };
    let plugins: Vec<_> = files.iter().filter_map(as_plugin).collect();
    let is_ready = !plugins.is_empty() && !files.iter().any(|file| is_compiled_source(file));
    is_ready.then(|| Compiled { plugins, ..Compiled::default() })
}

/// Replaces the last build, so that a submission which no longer compiles keeps no old plugin.
fn deliver(target: &Path, made: Result<Vec<BuiltPlugin>, String>) -> Result<Built> {
    if target.exists() {
        fs::remove_dir_all(target).map_err(|why| Error::file(target, why))?;
    }
    let errors = made.as_ref().err().map(|errors| text::printable(errors.trim_end()));
    text_file::write(&target.join(BUILD_RECORD), errors.as_deref().unwrap_or("").as_bytes())?;
    let mut plugins = Vec::new();
    for BuiltPlugin { name, file } in made.unwrap_or_default() {
        let plugin = target.join(name);
        text_file::write(&plugin, &fs::read(&file).map_err(|why| Error::file(&file, why))?)?;
        plugins.push(plugin);
    }
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    Ok(Built { submission: text::one_line(&name, 4096), plugins, errors })
}
