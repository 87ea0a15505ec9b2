//! Compiles one staged submission: a cargo project, C or C++ files, or files that need no compiler.

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use agon_base::tool::ToolError;
use agon_base::{Cancel, Error, text_file};
use walkdir::{DirEntry, WalkDir};

use crate::c_family::{self, C, CPP, HEADERS};
use crate::cargo;
use crate::compiler::{self, has_extension};
use crate::error::BuildError;
use crate::shared_cache::SharedCache;

const MOST_ERROR_BYTES: usize = 8 << 10;
const SDK_CRATES: [&str; 3] = ["agon-abi", "agon-games", "agon-sdk"];
const OTHER_ARCHIVES: &[&str] = &["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuiltPlugin {
    /// What it is called in a plugin folder.
    pub name: OsString,
    pub file: PathBuf,
}

impl BuiltPlugin {
    fn of_library(file: PathBuf) -> Self {
        Self { name: file.file_name().unwrap_or_default().to_owned(), file }
    }
}

pub(crate) fn build(
    folder: &Path,
    cache: &mut SharedCache,
    time_limit: Duration,
    plugin_name: &dyn Fn(&Path) -> Option<OsString>,
    cancel: &Cancel,
) -> Result<Vec<BuiltPlugin>, BuildError> {
    let files = files_from_the_top(folder);
    convert_to_utf8(&files)?;
    let mut root_manifest = None;
    for manifest in files.iter().filter(|file| file.ends_with("Cargo.toml")) {
        if point_at_sdk(manifest, &cache.sdk(), root_manifest.is_none())? {
            root_manifest.get_or_insert(manifest);
        }
    }
    if let Some(project) = root_manifest.and_then(|manifest| manifest.parent()) {
        return build_rust(project, cache, time_limit, cancel);
    }
    if files.iter().any(|file| has_extension(file, C) || has_extension(file, CPP)) {
        return build_c_family(folder, &files, cache, time_limit, cancel);
    }
    let as_plugin =
        |file: &PathBuf| Some(BuiltPlugin { name: plugin_name(file)?, file: file.clone() });
    let ready_made: Vec<_> = files.iter().filter_map(as_plugin).collect();
    if ready_made.is_empty() {
        return Err(BuildError::Source(why_nothing_builds(&files).to_owned()));
    }
    Ok(ready_made)
}

/// In order of depth, and then of name.
fn files_from_the_top(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let mut files: Vec<_> =
        entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect();
    files.sort_by_key(|file| file.components().count());
    files
}

/// Compilers take neither UTF-16 nor Windows-1252. A file that is not text is left for them to judge.
fn convert_to_utf8(files: &[PathBuf]) -> Result<(), BuildError> {
    let extensions = [C, CPP, HEADERS, &["rs", "toml"]].concat();
    for file in files.iter().filter(|file| has_extension(file, &extensions)) {
        if let Ok(text) = text_file::read(file) {
            rewrite(file, &text)?;
        }
    }
    Ok(())
}

/// The file is our own copy, so only the machine can make this fail.
fn rewrite(file: &Path, text: &str) -> Result<(), Error> {
    fs::write(file, text).map_err(|cause| Error::host(Error::file(file, cause)))
}

fn why_nothing_builds(files: &[PathBuf]) -> &'static str {
    let has = |extensions| files.iter().any(|file| has_extension(file, extensions));
    if has(&["rs"]) {
        "it has Rust source but no Cargo.toml; hand in the whole project"
    } else if has(OTHER_ARCHIVES) {
        "it is in an archive other than a zip; unpack it first"
    } else {
        "it holds no Cargo.toml, C or C++ file, rule file or library"
    }
}

/// Points a manifest at our SDK, since its own path is one on the student's machine. Returns false
/// for a manifest that is part of a copy of the SDK.
fn point_at_sdk(path: &Path, sdk: &Path, is_root: bool) -> Result<bool, BuildError> {
    let text = text_file::read_within(path, text_file::MOST_BYTES).map_err(bad_manifest)?;
    let mut manifest: toml::Table = text.parse().map_err(bad_manifest)?;
    let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
    if name.is_some_and(|name| SDK_CRATES.contains(&name)) {
        return Ok(false);
    }
    replace_sdk_dependencies(&mut manifest, sdk);
    if is_root {
        // With a workspace of its own, cargo does not look in the folders above.
        let workspace = manifest.entry("workspace").or_insert(toml::Table::new().into());
        if let Some(workspace) = workspace.as_table_mut() {
            replace_sdk_dependencies(workspace, sdk);
        }
    }
    rewrite(path, &manifest.to_string())?;
    Ok(true)
}

fn bad_manifest(cause: impl std::fmt::Display) -> BuildError {
    BuildError::Source(format!("Cargo.toml: {cause}"))
}

fn replace_sdk_dependencies(owner: &mut toml::Table, sdk: &Path) {
    for kind in ["dependencies", "dev-dependencies", "build-dependencies"] {
        let listed = owner.get_mut(kind).and_then(toml::Value::as_table_mut);
        for (name, source) in listed.into_iter().flatten() {
            if SDK_CRATES.contains(&name.as_str()) {
                let ours = sdk.join(name.trim_start_matches("agon-"));
                let ours = ("path".to_owned(), ours.display().to_string().into());
                *source = toml::Table::from_iter([ours]).into();
            }
        }
    }
}

fn build_rust(
    project: &Path,
    cache: &mut SharedCache,
    time_limit: Duration,
    cancel: &Cancel,
) -> Result<Vec<BuiltPlugin>, BuildError> {
    // Whoever comes first must not lose time to the SDK. Any error comes again below.
    let mut sdk_alone = cargo::build_in_cache(&cache.cargo_target());
    sdk_alone.arg("--package=agon-sdk");
    let started = Instant::now();
    if let Err(why) = compiler::run(sdk_alone, project, Some(cache.sdk_time_left), cancel) {
        tracing::debug!(?project, %why, "the SDK was not built ahead of a submission");
    }
    cache.sdk_time_left = cache.sdk_time_left.saturating_sub(started.elapsed());

    let whole = cargo::build_in_cache(&cache.cargo_target());
    let output = compiler::run(whole, project, Some(time_limit), cancel)
        .map_err(|error| blame(cargo::PROGRAM, error, cache, time_limit))?;
    let messages = cargo::Messages::read(&output.stdout);
    let plugins: Vec<_> =
        messages.libraries().map(|(_, library)| BuiltPlugin::of_library(library)).collect();
    if plugins.is_empty() {
        let advice = "it makes no library: Cargo.toml needs crate-type = [\"cdylib\"] under [lib]";
        return Err(BuildError::Source(advice.to_owned()));
    }
    Ok(plugins)
}

fn build_c_family(
    folder: &Path,
    files: &[PathBuf],
    cache: &SharedCache,
    time_limit: Duration,
    cancel: &Cancel,
) -> Result<Vec<BuiltPlugin>, BuildError> {
    let library = folder.join("agent").with_extension(DLL_EXTENSION);
    let sdk_headers = cache.sdk().join("include");
    let started = Instant::now();
    for (program, command) in c_family::commands(folder, files, &sdk_headers, &library) {
        let time_left = time_limit.saturating_sub(started.elapsed());
        compiler::run(command, folder, Some(time_left), cancel)
            .map_err(|error| blame(program, error, cache, time_limit))?;
    }
    Ok(vec![BuiltPlugin::of_library(library)])
}

/// Decides whether a compiler's failure is the submission's or the machine's.
fn blame(program: &str, error: ToolError, cache: &SharedCache, time_limit: Duration) -> BuildError {
    match error {
        ToolError::Cancelled => Error::Cancelled.into(),
        ToolError::CannotRun(cause) => match cause.kind() {
            ErrorKind::ArgumentListTooLong => {
                BuildError::Source("it has too many files for one command to compile".to_owned())
            }
            ErrorKind::NotFound => {
                Error::Host(format!("`{program}` cannot be run; is it installed? ({cause})")).into()
            }
            _ => Error::Host(format!("`{program}` cannot be run: {cause}")).into(),
        },
        ToolError::Failed(output) => match cache.require_room() {
            Ok(()) => BuildError::Source(format!("{}{program} failed", start_of(output.stderr))),
            Err(full_disk) => full_disk.into(),
        },
        // The command may have had only what was left of the limit.
        ToolError::TimeLimit(_) => {
            BuildError::Source(format!("compiling {}", ToolError::TimeLimit(time_limit)))
        }
        ToolError::OutputLimit(_) => BuildError::Source(format!("compiling {error}")),
    }
}

fn start_of(mut errors: String) -> String {
    if errors.len() >= MOST_ERROR_BYTES {
        errors.truncate(errors.floor_char_boundary(MOST_ERROR_BYTES));
        errors.push_str("…\n");
    }
    errors
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of the plugins that these files make.
    fn build_files(files: &[(&str, &str)]) -> Result<Vec<OsString>, BuildError> {
        let home = tempfile::tempdir().unwrap();
        let mut cache = SharedCache::open(home.path()).unwrap();
        let staged = cache.scratch_folder().unwrap();
        for (name, text) in files {
            text_file::write(&staged.path().join(name), text.as_bytes()).unwrap();
        }
        let time_limit = Duration::from_secs(600);
        let plugins = build(staged.path(), &mut cache, time_limit, &|_| None, &Cancel::never())?;
        assert!(plugins.iter().all(|plugin| plugin.file.is_file()));
        Ok(plugins.into_iter().map(|plugin| plugin.name).collect())
    }

    #[test]
    fn c_and_cpp_files_make_one_library_each_under_its_own_standard() {
        let c = "#include <agon.h>\n_Static_assert(__STDC_VERSION__ == 201112L, \"\");\n\
                 int step(void) { int class = 1; return class; }";
        let cpp = "static_assert(__cplusplus == 201703L);\n\
                   extern \"C\" int step(); int twice() { return 2 * step(); }";
        let names = build_files(&[("-a.c", c), ("src/b.cpp", cpp)]).unwrap();
        assert_eq!(names, [format!("agent.{DLL_EXTENSION}").as_str()]);
    }

    #[test]
    fn a_cargo_project_gives_its_library_or_its_errors() {
        let manifest = "[package]\nname = 'bot'\nedition = '2024'\n[lib]\ncrate-type = ['cdylib']";
        let build_source = |text| build_files(&[("Cargo.toml", manifest), ("src/lib.rs", text)]);
        assert_eq!(build_source("").unwrap(), [format!("libbot.{DLL_EXTENSION}").as_str()]);
        let Err(BuildError::Source(errors)) = build_source("fn f() { g() }") else { panic!() };
        assert!(errors.contains("src/lib.rs:1:10") && errors.ends_with("cargo failed"), "{errors}");
    }

    #[test]
    fn a_compiler_that_cannot_start_is_the_machine_s_failure() {
        let home = tempfile::tempdir().unwrap();
        let cache = SharedCache::open(home.path()).unwrap();
        for kind in [ErrorKind::NotFound, ErrorKind::WouldBlock] {
            let error = blame("cc", ToolError::CannotRun(kind.into()), &cache, Duration::MAX);
            assert!(matches!(error, BuildError::Stopped(Error::Host(_))), "{error:?}");
        }
    }
}
