//! Makes a new game's project: Connect Four under another name, and a copy of the SDK.

use std::path::{Path, PathBuf};

use agon_base::{Error, Result, Target};

use super::files::{self, README, write_project};
use super::kinds::Language;
use super::name;
use crate::carried;
use crate::wasm::{self, PROJECT_FILE};

const EXAMPLE_NAME: &str = "connect-four";
const IN_PYTHON: &str = include_str!("../../../../plugins/examples/games/connect_four.py");
const IN_RUST: &str = include_str!("../../../../plugins/examples/games/connect-four/src/lib.rs");

/// A game's project that is yet to be written.
#[derive(Clone, Debug)]
pub struct GameStarter {
    pub dir: PathBuf,
    /// The game's name, which comes from the folder's.
    pub name: String,
    pub language: Language,
    pub target: Option<Target>,
}

impl GameStarter {
    pub const LANGUAGES: [Language; 2] = [Language::Python, Language::Rust];

    /// `is_taken` says whether a built-in game has a name.
    pub fn plan(
        dir: &Path,
        language: Language,
        target: Option<Target>,
        is_taken: &dyn Fn(&str) -> bool,
    ) -> Result<Self> {
        if !Self::LANGUAGES.contains(&language) {
            return Err(Error::Invalid(format!(
                "a game is written in Python or Rust, not {}",
                language.title()
            )));
        }
        if target.is_some() && language != Language::Rust {
            return Err(Error::Invalid(
                "only a Rust game is built, so only that has a target".into(),
            ));
        }
        let name = name::of_agent(&files::folder_name(dir)?);
        let name = if is_taken(&name) { format!("my-{name}") } else { name };
        Ok(Self { dir: dir.to_owned(), name, language, target })
    }

    pub fn source_file(&self) -> String {
        match self.language {
            // A bare `random.py` or `setup.py` would be taken for something else.
            Language::Python => format!("{}-game.py", self.name),
            other => other.source_file(&self.name),
        }
    }

    /// The file that Agon loads, within the project.
    pub fn library(&self) -> String {
        match self.language {
            Language::Python => self.source_file(),
            _ => files::rust_library(&self.name, self.target),
        }
    }

    pub fn write(&self) -> Result<()> {
        let (example, mut own, sdk) = match self.language {
            Language::Python => (IN_PYTHON, Vec::new(), carried::python_sdk()),
            _ => (IN_RUST, files::for_cargo(&self.name), carried::rust_sdk()),
        };
        let source = self.source_file();
        own.push((&source, example.replace(EXAMPLE_NAME, &self.name)));
        own.push((README, self.readme()));
        own.extend(self.target.map(|target| (PROJECT_FILE, wasm::project_file_text(target))));
        write_project(&self.dir, sdk, own)
    }

    fn readme(&self) -> String {
        format!(
            "# {}\n\nA game for Agon. It is Connect Four until you change `{}`.\n\n{}\n\
             `agon/` is a copy of the SDK. Agon's manual has a page on writing a game.\n",
            self.name,
            self.source_file(),
            files::table_of(&self.next_steps()),
        )
    }

    /// Commands to run in the project's folder, each with what it does.
    pub fn next_steps(&self) -> Vec<(String, &'static str)> {
        vec![
            ("agon dev .".to_owned(), "On each save, checks it and copies it to the plugin folder"),
            (format!("agon match {} mcts random", self.name), "Then plays it"),
            (format!("agon check {}", self.library()), "Looks for crashes and endless games"),
        ]
    }
}
