//! Makes a new agent project: a small working agent, its unit test, and a copy of the SDK.
//!
//! `plugin-api/templates/LANGUAGE/GAME-ROLE.EXTENSION` is the agent, under the name `my-agent`.

mod name;

use std::env::consts::DLL_SUFFIX;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use agon_base::{Error, Result, text};
use agon_games::GameInfo;

use self::name::PLACEHOLDER;
use crate::carried::{self, LOCK_FILE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Rust,
    C,
    Cpp,
    Python,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Rust, Self::C, Self::Cpp, Self::Python];

    /// The name on the command line.
    pub fn key(self) -> &'static str {
        ["rust", "c", "cpp", "python"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Rust", "C", "C++", "Python"][self as usize]
    }

    /// The agent's source, within its project.
    pub fn source_file(self) -> &'static str {
        ["src/lib.rs", "agent.c", "agent.cpp", "agent.py"][self as usize]
    }

    fn build_command(self) -> Option<&'static str> {
        match self {
            Self::Rust => Some("cargo build"),
            Self::C | Self::Cpp => Some("make"),
            Self::Python => None,
        }
    }

    fn test_command(self) -> &'static str {
        ["cargo test", "make test", "make test", "pytest"][self as usize]
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let is_meant = |language: &Self| {
            [language.key(), language.title()].iter().any(|name| name.eq_ignore_ascii_case(typed))
        };
        let found = Self::ALL.into_iter().find(is_meant);
        found.ok_or_else(|| text::unknown("language", typed, Self::ALL.map(Self::key)))
    }
}

/// Writes a project into `dir`, which must be new or empty. With no role, it is the game's first.
pub fn create(dir: &Path, game: &GameInfo, role: Option<&str>, language: Language) -> Result<()> {
    Starter::plan(dir, game, role, language)?.write()
}

/// A project that is yet to be written.
#[derive(Clone, Debug)]
pub struct Starter {
    pub dir: PathBuf,
    /// The agent's name, which comes from the folder's.
    pub agent: String,
    pub game: &'static str,
    pub role: &'static str,
    pub language: Language,
}

impl Starter {
    pub fn plan(
        dir: &Path,
        game: &GameInfo,
        role: Option<&str>,
        language: Language,
    ) -> Result<Self> {
        let wanted = role.unwrap_or(game.role_of(0));
        let mut roles = game.roles.iter().copied();
        let unknown = Error::Invalid(text::unknown("role", wanted, roles.clone()));
        let role = roles.find(|&role| role == wanted).ok_or(unknown)?;
        if dir.as_os_str().is_empty() {
            return Err(Error::Invalid("a project needs a folder".to_owned()));
        }
        let folder = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
        let agent = name::of_agent(&folder.file_name().unwrap_or_default().to_string_lossy());
        Ok(Self { dir: dir.to_owned(), agent, game: game.name, role, language })
    }

    /// The file that Agon loads, within the project: what a build leaves, or else the source.
    pub fn library(&self) -> String {
        match self.language {
            Language::Rust => {
                format!("target/debug/lib{}{DLL_SUFFIX}", self.package().replace('-', "_"))
            }
            Language::C | Language::Cpp => format!("{}.so", self.agent),
            Language::Python => self.language.source_file().to_owned(),
        }
    }

    pub fn write(&self) -> Result<()> {
        let files = self.files()?;
        require_empty(&self.dir)?;
        for (file, bytes) in files {
            let path = self.dir.join(file);
            let written = fs::create_dir_all(path.parent().unwrap_or(&self.dir))
                .and_then(|()| fs::File::create_new(&path)?.write_all(&bytes));
            written.map_err(|cause| Error::file(&path, cause))?;
        }
        Ok(())
    }

    fn package(&self) -> String {
        name::of_package(&self.agent, LOCK_FILE)
    }

    fn files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let Self { agent, game, role, language, .. } = self;
        let source = language.source_file();
        let extension = source.rsplit('.').next().unwrap_or_default();
        let mut own = vec![
            (source, self.template(&format!("{game}-{role}.{extension}"), agent)?),
            ("README.md", self.readme()),
        ];
        let sdk = match language {
            Language::Rust => {
                let package = self.package();
                own.push(("Cargo.toml", self.template("manifest.toml", &package)?));
                own.push(("Cargo.lock", LOCK_FILE.replace(PLACEHOLDER, &package)));
                own.push((".gitignore", "/target\n".to_owned()));
                carried::rust_sdk()
            }
            Language::C | Language::Cpp => {
                own.push(("Makefile", self.template("Makefile", agent)?));
                own.push((".gitignore", "*.so\n*.test\n*.dSYM\n".to_owned()));
                carried::c_sdk()
            }
            Language::Python => {
                let tests = self.template(&format!("{game}-{role}.test.py"), agent)?;
                own.push(("test_agent.py", tests));
                own.push(("pyproject.toml", self.template("pyproject.toml", agent)?));
                own.push((".gitignore", "__pycache__/\n".to_owned()));
                carried::python_sdk()
            }
        };
        let sdk = sdk.into_iter().map(|(file, bytes)| (Path::new("agon").join(file), bytes.into()));
        Ok(sdk.chain(own.into_iter().map(|(file, text)| (file.into(), text.into()))).collect())
    }

    fn template(&self, file: &str, name: &str) -> Result<String> {
        let Some(template) = carried::template(&format!("{}/{file}", self.language.key())) else {
            let (language, game) = (self.language.title(), self.game);
            return Err(Error::Invalid(format!("there is no {language} template for {game}")));
        };
        Ok(template.replace(PLACEHOLDER, name))
    }

    fn readme(&self) -> String {
        let Self { agent, game, role, language, .. } = self;
        let reference = match language {
            Language::Rust => "`cargo doc -p agon-sdk --no-deps --open` shows its reference".into(),
            Language::Python => format!("`agon/{game}/messages.py` declares the game's types"),
            Language::C | Language::Cpp => {
                format!("`agon/include/agon/{game}.h` declares the game's types")
            }
        };
        let steps = self
            .next_steps()
            .into_iter()
            .map(|(command, does)| format!("| `{command}` | {does} |\n"));
        format!(
            "# {agent}\n\nAn Agon agent: the {role} in {game}. Its code is in `{}`.\n\n\
             | Command | Does |\n|---|---|\n{}\n`agon/` is a copy of the SDK. {reference}.\n",
            language.source_file(),
            steps.collect::<String>(),
        )
    }

    /// Commands to run in the project's folder, each with what it does.
    pub fn next_steps(&self) -> Vec<(String, &'static str)> {
        let (mut steps, mut on_save) = (Vec::new(), "Replays it on each save");
        if let Some(build) = self.language.build_command() {
            steps.push((build.to_owned(), "Builds the agent"));
            on_save = "Rebuilds and replays it on each save";
        }
        steps.extend([
            (self.language.test_command().to_owned(), "Runs its unit test"),
            (format!("agon check {}", self.library()), "Says whether it is fit to enter"),
            ("agon dev .".to_owned(), on_save),
        ]);
        steps
    }
}

/// A freshly made repository counts as empty.
fn require_empty(dir: &Path) -> Result<()> {
    let mut entries = match fs::read_dir(dir) {
        Ok(entries) => entries.flatten(),
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        Err(cause) => return Err(Error::file(dir, cause)),
    };
    if entries.any(|entry| entry.file_name() != ".git") {
        return Err(Error::file(
            dir,
            "the folder is not empty; a project needs a new or empty one",
        ));
    }
    Ok(())
}
