//! Makes the zip that a student hands in.

use std::path::{Path, PathBuf};

use agon_base::{Error, RealPath, Result, Target};
use agon_engine::Engine;
use agon_toolchain::scaffold::is_in_its_project;
use agon_toolchain::{is_compiled_source, is_sdk_copy};
use serde::Serialize;

use crate::archive::{Gathered, gather, has_extension, write_zip};
use crate::course::COURSE_FILE;

#[derive(Clone, Debug, Serialize)]
pub struct Packed {
    pub files: Vec<String>,
    /// Hidden files are left out too, and are not listed.
    pub left_out: Vec<String>,
}

/// What is handed in of a project that the workbench watches. A project with no build is watched
/// as its agent's file, which is handed in with the rest of the folder if that is a starter's or a kit's.
pub fn hand_in_of(watched: &Path) -> &Path {
    let is_in_a_project = watched.file_stem().is_some_and(|stem| stem == "agent")
        || watched.with_file_name(COURSE_FILE).exists()
        || watched.is_file() && is_in_its_project(watched);
    watched.parent().filter(|_| watched.is_file() && is_in_a_project).unwrap_or(watched)
}

/// It differs from the name of the kit that the project may have come in.
pub fn usual_zip_name(project: &Path) -> PathBuf {
    format!("{}-hand-in.zip", name_of(project)).into()
}

pub(crate) fn name_of(project: &Path) -> String {
    let whole = project.real_path().unwrap_or_else(|_| project.to_owned());
    whole.file_name().map_or("agent".into(), |name| name.to_string_lossy().into_owned())
}

/// Zips what the student wrote. The teacher has their own SDK and course file, and builds afresh.
pub fn pack(engine: &Engine, project: &Path, to: &Path) -> Result<Packed> {
    if !project.exists() {
        return Err(Error::file(project, "there is no such folder"));
    }
    if !project.is_dir() {
        return Err(Error::file(project, "it is not a folder; a lone file is handed in as it is"));
    }
    let runtimes = engine.runtimes();
    let is_plugin = |file: &Path| runtimes.plugin_name(file).is_some();
    let is_library = |file: &Path| {
        is_plugin(file) && Target::of_runtime(runtimes.for_file(file).name()).is_some()
    };
    let is_source = |file: &Path| is_compiled_source(file) || is_plugin(file) && !is_library(file);
    // An earlier hand-in within this one would enter as a rival to it.
    let is_spare = |path: &Path| is_sdk_copy(path) || has_extension(path, &["zip", "agon"]);
    let holds = |gathered: &Gathered, test: &dyn Fn(&Path) -> bool| {
        gathered.files.keys().any(|name| test(&project.join(name)))
    };

    let mut gathered = gather(project, &|path| is_spare(path) || is_library(path))?;
    if !holds(&gathered, &is_source) {
        gathered = gather(project, &is_spare)?;
        // Rules are often saved under another name, and only the teacher's rules can tell.
        if !holds(&gathered, &|file| is_library(file) || has_extension(file, &["txt"])) {
            return Err(Error::file(
                project,
                "it holds no source, rule file or library to hand in",
            ));
        }
    }
    write_zip(to, &name_of(project), &gathered.files)?;
    Ok(Packed { files: gathered.files.into_keys().collect(), left_out: gathered.left_out })
}
