//! Makes the zip that a teacher hands out: a starter project, with the course in it.

use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, RealPath, Result, text};
use agon_engine::Engine;
use agon_toolchain::scaffold::{Language, Starter, Template};
use serde::Serialize;

use crate::archive::{Files, gather, has_extension, write_zip};
use crate::course::Course;
use crate::handout::{Handout, SourceOpponents};

const STARTER_NAME: &str = "my-agent";
const README: &str = "README.md";
const HANDING_IN: &str = "
## Handing in

`course.toml` has the course's settings and practice opponents, and Agon follows it in this folder.

| Command | Does |
|---|---|
| `agon check .` | Builds and tries your agent as your teacher will |
| `agon pack .` | Makes the zip to hand in |
";

#[derive(Clone, Debug)]
pub enum KitStarter {
    /// Agon's own. With no role, it is for the course's, or else the game's first.
    Template { language: Language, template: Template, role: Option<String> },
    /// A project of the teacher's.
    Folder(PathBuf),
}

#[derive(Clone, Debug, Serialize)]
pub struct Kit {
    pub files: Vec<String>,
    pub opponents: Vec<String>,
    pub notes: Vec<String>,
}

pub fn make_kit(
    engine: &Engine,
    course: &Course,
    starter: &KitStarter,
    source_opponents: SourceOpponents,
    to: &Path,
    cancel: &Cancel,
) -> Result<Kit> {
    let mut files = starter_files(engine, course, starter)?;
    let handout = Handout::of(engine, course, source_opponents, cancel)?;
    files.entry(README.to_owned()).or_default().extend(HANDING_IN.as_bytes());
    files.extend(handout.files);
    write_zip(to, &to.file_stem().unwrap_or_default().to_string_lossy(), &files)?;
    let files = files.into_keys().collect();
    Ok(Kit { files, opponents: handout.opponents, notes: handout.notes })
}

fn starter_files(engine: &Engine, course: &Course, starter: &KitStarter) -> Result<Files> {
    match starter {
        KitStarter::Template { language, template, role } => {
            let scratch = tempfile::tempdir().map_err(Error::host)?;
            let project = scratch.path().join(STARTER_NAME);
            let game = &engine.catalog().latest(&course.config.game)?.info;
            let role = role.as_ref().or(course.config.role.as_ref());
            let planned =
                Starter::plan(&project, game, role.map(String::as_str), *language, *template)?;
            planned.with_target(None, course.config.target)?.write()?;
            let mut files = gather(&project, &|_| false)?.files;
            if let Ok(ignored) = std::fs::read(project.join(".gitignore")) {
                files.insert(".gitignore".to_owned(), ignored);
            }
            Ok(files)
        }
        KitStarter::Folder(project) => {
            let whole = project.real_path().map_err(|why| Error::file(project, why))?;
            if course.path.real_path().is_ok_and(|course| course.starts_with(&whole)) {
                let why = "the course file is in it, and students would get what lies beside that";
                return Err(Error::file(
                    project,
                    format!("{why}; give the starter its own folder"),
                ));
            }
            // A library there may be a build of the model answer.
            let files = gather(project, &|path| {
                has_extension(path, &["so", "dll", "dylib", "wasm", "zip", "agon"])
            })?
            .files;
            if files.is_empty() {
                Err(Error::file(project, "it holds no files"))
            } else {
                Ok(files)
            }
        }
    }
}

impl Kit {
    pub fn summary(&self) -> String {
        let opponents = match self.opponents.len() {
            0 => "no practice opponents, so students will play the bundled ones".to_owned(),
            count => text::count(count as u64, "practice opponent"),
        };
        format!("It has a starter, the course file without its seed, and {opponents}.")
    }
}
