//! A course file: the teacher's tournament file, as a student's tools follow it.

use std::path::{Path, PathBuf};

use agon_base::{Error, Result};
use agon_engine::Engine;
use agon_league::Config;
use agon_tournament::config_file;

pub(crate) const COURSE_FILE: &str = "course.toml";
/// Beside a kit's course file. It holds the opponents, and any map or save.
pub(crate) const PRACTICE_FOLDER: &str = "practice";
/// A project's library may be as far down as `target/debug/`.
const FOLDERS_ABOVE_A_FILE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub path: PathBuf,
    pub config: Config,
}

impl Course {
    /// It finds the course's game too, which may take a moment.
    pub fn read(engine: &Engine, path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), config: config_file::read(engine, path, None)? })
    }

    /// The `named` course, or else the `course.toml` of a project, or of the project that a file is in.
    pub fn find(engine: &Engine, named: Option<&Path>, project: &Path) -> Result<Option<Self>> {
        let whole = std::path::absolute(project).unwrap_or_else(|_| project.to_owned());
        let reach = if project.is_dir() { 1 } else { 1 + FOLDERS_ABOVE_A_FILE };
        let mut places = whole.ancestors().take(reach).map(|folder| folder.join(COURSE_FILE));
        let path = named.map(Path::to_owned).or_else(|| places.find(|place| place.is_file()));
        path.map(|path| Self::read(engine, &path)).transpose()
    }

    /// Like [`find`](Self::find), for one game. A course for another is an error only if it was named.
    pub fn find_for(
        engine: &Engine,
        named: Option<&Path>,
        project: &Path,
        game: &str,
    ) -> Result<Option<Self>> {
        match Self::find(engine, named, project)? {
            Some(course) if course.config.game != game && named.is_some() => {
                Err(Error::file(&course.path, course.is_not_for(game)))
            }
            found => Ok(found.filter(|course| course.config.game == game)),
        }
    }

    /// A course with nothing in it but a game from a file, so that a project can carry that game.
    pub fn of_game_alone(game: &str) -> Self {
        Self { path: COURSE_FILE.into(), config: Config::new(game) }
    }

    pub fn is_not_for(&self, game: &str) -> String {
        format!("the course is for {}, not {game}", self.config.game)
    }

    /// Where the paths in it start.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// As the file has them. Without `practice`, they are those whom everyone will meet.
    pub(crate) fn practice_opponents(&self) -> Vec<&String> {
        let Config { practice, house, panel, .. } = &self.config;
        match practice {
            Some(named) => named.iter().collect(),
            None => house.iter().chain(panel).collect(),
        }
    }
}
