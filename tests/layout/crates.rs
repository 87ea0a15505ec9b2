//! The order of the crates, and the check of their manifests against it.

use std::fs;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

/// Each folder under `host/`, with those right below it. A crate may use those, and whatever they may use.
const ORDER: &[(&str, &[&str])] = &[
    ("cli", &["gui"]),
    ("gui", &["course", "games"]),
    ("course", &["class", "workbench"]),
    ("class", &["tournament", "toolchain"]),
    ("workbench", &["tournament", "toolchain"]),
    ("games", &["tournament", "toolchain"]),
    ("tournament", &["engine", "league"]),
    ("toolchain", &["engine", "bundled"]),
    ("engine", &["wasm", "referee"]),
    ("wasm", &["sandbox"]),
    ("league", &["referee"]),
    ("python-shim", &["sandbox"]),
    ("sandbox", &["base"]),
    ("referee", &["base"]),
    ("bundled", &[]),
    ("console", &[]),
    ("base", &[]),
];

fn right_below(name: &str) -> Option<&'static [&'static str]> {
    ORDER.iter().find(|(placed, _)| *placed == name).map(|(_, below)| *below)
}

fn is_above(upper: &str, lower: &str) -> bool {
    right_below(upper)
        .unwrap_or_default()
        .iter()
        .any(|next| *next == lower || is_above(next, lower))
}

fn may_use(user: &Path, used: &Path) -> bool {
    match (host_name(user), host_name(used)) {
        (Some(upper), Some(lower)) => is_above(upper, lower),
        _ => used.starts_with("plugin-api"),
    }
}

fn host_name(folder: &Path) -> Option<&str> {
    folder.strip_prefix("host").ok()?.to_str()
}

/// One line for each dependency that breaks the order, and for each host crate that has no place in it.
pub fn against_the_order(repository: &Path) -> Vec<String> {
    let mut problems = Vec::new();
    for folder in under(repository, "host").into_iter().chain(under(repository, "plugin-api")) {
        if host_name(&folder).is_some_and(|name| right_below(name).is_none()) {
            problems.push(format!(
                "{} has no place in ORDER, in tests/layout/crates.rs",
                folder.display()
            ));
            continue;
        }
        for used in local_dependencies(repository, &folder) {
            if !may_use(&folder, &used) {
                problems.push(format!("{} may not depend on {}", folder.display(), used.display()));
            }
        }
    }
    problems
}

/// The folders of the crates in `parent`, relative to the repository.
pub fn under(repository: &Path, parent: &str) -> Vec<PathBuf> {
    let entries =
        fs::read_dir(repository.join(parent)).unwrap_or_else(|error| panic!("{parent}: {error}"));
    let mut folders: Vec<PathBuf> = entries
        .map(|entry| Path::new(parent).join(entry.expect("the folder can be listed").file_name()))
        .filter(|folder| repository.join(folder).join("Cargo.toml").is_file())
        .collect();
    folders.sort();
    folders
}

/// The first file of a crate's library and of each of its programs, relative to the repository.
pub fn root_files(repository: &Path, folder: &Path) -> Vec<PathBuf> {
    let manifest = manifest(&repository.join(folder));
    let programs = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
    let stated = manifest
        .get("lib")
        .into_iter()
        .chain(programs)
        .filter_map(|target| target.get("path")?.as_str());
    let mut files: Vec<PathBuf> =
        stated.chain(["src/lib.rs", "src/main.rs"]).map(|file| folder.join(file)).collect();
    files.retain(|file| repository.join(file).is_file());
    files.sort();
    files.dedup();
    assert!(!files.is_empty(), "{} has neither a library nor a program", folder.display());
    files
}

fn manifest(folder: &Path) -> Table {
    let file = folder.join("Cargo.toml");
    let text =
        fs::read_to_string(&file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    text.parse().unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

/// The folders of the crates that this one needs to build, on any platform.
fn local_dependencies(repository: &Path, folder: &Path) -> Vec<PathBuf> {
    let repository = dunce::canonicalize(repository).expect("the repository exists");
    let workspace = manifest(&repository);
    let own = Value::Table(manifest(&repository.join(folder)));
    let platforms = own.get("target").and_then(Value::as_table).into_iter().flat_map(Table::values);

    let mut folders = Vec::new();
    for section in platforms.chain([&own]) {
        let lists = ["dependencies", "build-dependencies"]
            .into_iter()
            .filter_map(|kind| section.get(kind)?.as_table());
        for (name, entry) in lists.flatten() {
            let (base, entry) = if entry.get("workspace").is_some() {
                (repository.clone(), &workspace["workspace"]["dependencies"][name])
            } else {
                (repository.join(folder), entry)
            };
            if let Some(path) = entry.get("path").and_then(Value::as_str) {
                let used = dunce::canonicalize(base.join(path))
                    .unwrap_or_else(|error| panic!("{path}: {error}"));
                folders.push(used.strip_prefix(&repository).unwrap_or(&used).to_owned());
            }
        }
    }
    folders
}
