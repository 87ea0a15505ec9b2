//! Copies a plugin, or a folder of them, into the first plugin folder.

use std::collections::BTreeMap;
use std::env::consts::DLL_SUFFIX;
use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, RealPath, Result, text_file};

use crate::roster::{Roster, plugin_files};
use crate::teams::{Finder, TEAM};
use crate::{Engine, load_file_alone};

/// A folder with more is unlikely to be meant.
const MOST_FILES: usize = 5000;

/// Returns where what it replaced is kept, since a file of the same name may be somebody else's.
pub fn install(engine: &Engine, source: &Path) -> Result<Option<PathBuf>> {
    let read = |path: &Path| {
        text_file::read_bytes(path, engine.options().most_library_bytes).map_err(|why| why.at(path))
    };
    let mut kept = None;
    for (name, file) in files_to_copy(engine, source)? {
        let (bytes, target) = (read(&file)?, engine.options().plugin_folders[0].join(&name));
        if target.exists() {
            let earlier = read(&target)?;
            if earlier == bytes {
                continue;
            }
            let replaced = engine.home().join("replaced");
            text_file::write(&replaced.join(&name), &earlier)?;
            kept = name.iter().next().map(|top| replaced.join(top));
        }
        text_file::write(&target, &bytes)?;
    }
    Ok(kept)
}

/// If the file is a team's, what to copy of the members that lie near it.
fn members_files(engine: &Engine, source: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    if engine.runtimes().for_file(source).name() != TEAM {
        return Ok(Vec::new());
    }
    let (known, cancel) = (Roster::scan(engine)?.agents, Cancel::never());
    let (_, version) =
        load_file_alone(engine, &known, source, &cancel).map_err(|why| why.at(source))?;
    let mut files = Vec::new();
    for team in &version.teams {
        let assembled = Finder::near(engine, &known, source, &cancel).assemble(team, &[]);
        let (_, members) = assembled.map_err(|why| why.at(source))?;
        files.extend(members.iter().flat_map(|member| engine.runtimes().files_of(member)));
    }
    Ok(files)
}

/// By each copy's path within the plugin folder.
fn files_to_copy(engine: &Engine, source: &Path) -> Result<BTreeMap<PathBuf, PathBuf>> {
    let runtimes = engine.runtimes();
    if !source.is_dir() {
        if runtimes.plugin_name(source).is_none() {
            let cause = format!(
                "it is not a plugin; name a {DLL_SUFFIX} library, a .wasm module, or a .py, .java \
                 or .jar file"
            );
            return Err(Error::file(source, cause));
        }
        // In a folder of their own, its modules cannot replace another agent's.
        let mut files = members_files(engine, source)?;
        files.extend(runtimes.files_of(source));
        let folder = Path::new(source.file_stem().filter(|_| files.len() > 1).unwrap_or_default());
        return Ok(files.into_iter().map(|(name, file)| (folder.join(name), file)).collect());
    }
    let real = source.real_path().map_err(|why| Error::file(source, why))?;
    let mut in_use = engine.options().plugin_folders.iter().flat_map(|own| own.real_path());
    if in_use.any(|own| real.starts_with(&own) || own.starts_with(&real)) {
        return Err(Error::file(source, "its agents are in the plugin folder already"));
    }
    let mut files = BTreeMap::new();
    for plugin in plugin_files(engine, &real) {
        let inside = plugin.parent().and_then(|parent| parent.strip_prefix(&real).ok());
        let folder = Path::new(real.file_name().unwrap_or_default());
        let folder = folder.join(inside.unwrap_or(Path::new("")));
        files.extend(
            runtimes.files_of(&plugin).into_iter().map(|(name, file)| (folder.join(name), file)),
        );
    }
    match files.len() {
        0 => Err(Error::file(source, "it holds no agent")),
        1..=MOST_FILES => Ok(files),
        _ => Err(Error::file(source, format!("it holds more than {MOST_FILES} plugins' files"))),
    }
}
