//! Writes a class's plugins to a folder, which `--class` takes as it would the download.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{Error, LoadError, RealPath, Result, text, text_file};
use agon_engine::Engine;

use crate::download::{BuiltStudent, write_record};
use crate::litter::BUILD_RECORD;
use crate::parts::Kind;
use crate::work::{Piece, Work, gist};

/// Where the builds of students who are no longer in the class are moved, out of every scan's sight.
pub const EARLIER_BUILDS: &str = ".earlier";

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Built {
    /// Its file or folder name.
    pub submission: String,
    pub student: String,
    pub id: String,
    pub plugins: Vec<PathBuf>,
    /// The compiler's errors, or another reason why there is no plugin.
    pub errors: Option<String>,
    /// Such as a part that did not build, where another did.
    pub notes: Vec<String>,
}

/// Fails if `to` has something of the user's own where a student's folder must go.
fn require_room_for<'a>(names: impl IntoIterator<Item = &'a str>, to: &Path) -> Result<()> {
    let is_foreign = |target: &PathBuf| target.exists() && !target.join(BUILD_RECORD).exists();
    match names.into_iter().map(|name| to.join(name)).find(is_foreign) {
        Some(foreign) => {
            Err(Error::file(&foreign, "it is in the way, and no earlier build made it"))
        }
        None => Ok(()),
    }
}

/// Gives each student a folder in `to`, in place of their last. Also returns the names of the
/// folders that were moved to [`EARLIER_BUILDS`].
pub fn deliver(
    engine: &Engine,
    works: &[Arc<Work>],
    to: &Path,
) -> Result<(Vec<Built>, Vec<String>)> {
    require_room_for(works.iter().map(|work| work.key()), to)?;
    fs::create_dir_all(to).map_err(|why| Error::file(to, why))?;
    let to = &to.real_path().map_err(|why| Error::file(to, why))?;
    let mut record = BTreeMap::new();
    let mut results = Vec::new();
    for work in works {
        let target = to.join(work.key());
        let built = deliver_one(engine, work, &target)?;
        let mut student = work.student.clone();
        student.notes.clone_from(&built.notes);
        let plugins = built.plugins.iter().filter_map(|plugin| plugin.strip_prefix(&target).ok());
        let plugins = plugins.map(Path::to_owned).collect();
        record.insert(work.key().to_owned(), BuiltStudent { student, plugins });
        results.push(built);
    }
    write_record(to, &record).map_err(Error::host)?;

    let mut moved = Vec::new();
    for entry in fs::read_dir(to).map_err(|why| Error::file(to, why))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().join(BUILD_RECORD).exists() && !record.contains_key(&name) {
            let kept = to.join(EARLIER_BUILDS).join(entry.file_name());
            remove(&kept)?;
            fs::create_dir_all(to.join(EARLIER_BUILDS))
                .and_then(|()| fs::rename(entry.path(), &kept))
                .map_err(|why| Error::host(Error::file(&kept, why)))?;
            moved.push(text::one_line(&name, 255));
        }
    }
    moved.sort();
    Ok((results, moved))
}

fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).map_err(|why| Error::host(Error::file(folder, why)))?;
    }
    Ok(())
}

fn deliver_one(engine: &Engine, work: &Work, target: &Path) -> Result<Built> {
    let mut pieces: Vec<&Piece> = work.pieces.iter().filter(|piece| !piece.part.is_spare).collect();
    if pieces.iter().any(|piece| !piece.part.is_starter && piece.plugins.is_err()) {
        pieces.retain(|piece| !piece.part.is_starter);
    }
    let mut notes = work.student.notes.clone();
    let mut files = Vec::new();
    let mut failures = Vec::new();
    for piece in &pieces {
        match sound_plugins(engine, piece) {
            Ok(plugins) => files.extend(plugins.iter().map(|plugin| (plugin, *piece))),
            Err(LoadError::Rejected(errors)) => failures.push((&piece.part.origin, errors)),
            Err(failure) => return Err(failure.at(work.student.submission.as_ref())),
        }
    }
    let mut errors = None;
    match files.first() {
        None => {
            let all: Vec<_> = failures.into_iter().map(|(_, errors)| errors).collect();
            errors = Some(if all.is_empty() { work.emptiness.clone() } else { all.join("\n") });
        }
        Some((_, first)) => {
            // A starter that needs no compiler is still seen for what it is.
            if first.part.is_starter && first.is_source() {
                notes.push(format!(
                    "{} is the starter, unchanged.",
                    text::of_path(&first.part.origin)
                ));
            }
            for (origin, errors) in failures {
                notes.push(format!("Left out {}: {}", text::of_path(origin), gist(&errors)));
            }
        }
    }

    remove(target)?;
    let write = |path: &Path, bytes: &[u8]| text_file::write(path, bytes).map_err(Error::host);
    write(&target.join(BUILD_RECORD), errors.as_deref().unwrap_or("").as_bytes())?;
    let mut plugins: Vec<PathBuf> = Vec::new();
    for (file, piece) in files {
        // With several pieces each keeps its folder, which the course's rule may ask for.
        let folder =
            piece.part.origin.parent().filter(|_| pieces.len() > 1).unwrap_or(Path::new(""));
        let name = engine.runtimes().plugin_name(file).unwrap_or_default();
        let mut plugin = target.join(folder).join(&name);
        if plugins.contains(&plugin) {
            plugin = target.join(&piece.part.origin).with_extension("").join(&name);
        }
        for (name, original) in engine.runtimes().files_of(file) {
            let bytes =
                fs::read(&original).map_err(|why| Error::host(Error::file(&original, why)))?;
            write(&plugin.with_file_name(name), &bytes)?;
        }
        plugins.push(plugin);
    }
    let student = &work.student;
    Ok(Built {
        submission: student.submission.clone(),
        student: student.name.clone(),
        id: student.id.clone(),
        plugins,
        errors,
        notes,
    })
}

/// A file that its runtime cannot read, such as a library for another platform, is not built.
fn sound_plugins<'a>(engine: &Engine, piece: &'a Piece) -> Result<&'a [PathBuf], LoadError> {
    let plugins = piece.plugins.as_ref().map_err(LoadError::rejected)?;
    for plugin in plugins.iter().filter(|_| matches!(piece.part.kind, Kind::Ready { .. })) {
        engine.runtimes().for_file(plugin).pack(plugin, engine.options().most_library_bytes)?;
    }
    Ok(plugins)
}
