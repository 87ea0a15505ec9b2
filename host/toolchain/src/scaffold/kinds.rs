//! The languages and templates that a starter comes in.
//!
//! `plugin-api/templates/LANGUAGE/GAME-ROLE.EXTENSION` is a basic agent, under the name `my-agent`.
//! Each other template has a folder within the language's.

use std::str::FromStr;

use agon_base::text;
use agon_games::{GameInfo, package};

use crate::carried;

/// What stands for a game in its templates' names. All packaged games share theirs.
pub fn templates_of(game: &GameInfo) -> &'static str {
    if game.protocol == package::PROTOCOL { "game" } else { game.name }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Rust,
    C,
    Cpp,
    Python,
    Java,
    Rules,
}

impl Language {
    pub const ALL: [Self; 6] =
        [Self::Rust, Self::C, Self::Cpp, Self::Python, Self::Java, Self::Rules];

    /// The name on the command line.
    pub fn key(self) -> &'static str {
        ["rust", "c", "cpp", "python", "java", "rules"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Rust", "C", "C++", "Python", "Java", "Rule file"][self as usize]
    }

    /// The source of an agent of this name, within its project.
    pub fn source_file(self, agent: &str) -> String {
        let stem = match self {
            Self::Rust => "src/lib",
            // These files have their agent's name.
            Self::Java | Self::Rules => agent,
            Self::C | Self::Cpp | Self::Python => "agent",
        };
        format!("{stem}.{}", self.extension())
    }

    fn extension(self) -> &'static str {
        ["rs", "c", "cpp", "py", "java", "rules"][self as usize]
    }

    pub fn is_compiled(self) -> bool {
        self.build_command().is_some()
    }

    pub(super) fn build_command(self) -> Option<&'static str> {
        match self {
            Self::Rust => Some("cargo build"),
            Self::C | Self::Cpp => Some("make"),
            Self::Python | Self::Java | Self::Rules => None,
        }
    }

    pub(super) fn test_command(self) -> Option<&'static str> {
        match self {
            Self::Rust => Some("cargo test"),
            Self::C | Self::Cpp => Some("make test"),
            Self::Python => Some("pytest"),
            Self::Java | Self::Rules => None,
        }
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

/// How the starter's agent decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    #[default]
    Basic,
    StateMachine,
    Heuristic,
}

impl Template {
    pub const ALL: [Self; 3] = [Self::Basic, Self::StateMachine, Self::Heuristic];

    /// The name on the command line.
    pub fn key(self) -> &'static str {
        ["basic", "state-machine", "heuristic"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Basic", "State machine", "Heuristic"][self as usize]
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Basic => "The least that plays: it looks at each turn, and answers.",
            Self::StateMachine => "States and the transitions between them, which Agon draws.",
            Self::Heuristic => "It only says how good a state is, and a search picks the action.",
        }
    }

    /// The languages that have it for this role. There may be none.
    pub fn languages(self, game: &str, role: &str) -> Vec<Language> {
        let has_it = |language: &Language| {
            let file = self.file(game, role, language.extension());
            carried::template(&format!("{}/{file}", language.key())).is_some()
        };
        Language::ALL.into_iter().filter(has_it).collect()
    }

    /// Those that some language has for this role.
    pub fn offered(game: &str, role: &str) -> Vec<Self> {
        Self::ALL.into_iter().filter(|kind| !kind.languages(game, role).is_empty()).collect()
    }

    /// One of its files, within its language's folder.
    pub(super) fn file(self, game: &str, role: &str, extension: &str) -> String {
        match self {
            Self::Basic => format!("{game}-{role}.{extension}"),
            other => format!("{}/{game}-{role}.{extension}", other.key()),
        }
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|kind| kind.key().eq_ignore_ascii_case(typed));
        found.ok_or_else(|| text::unknown("template", typed, Self::ALL.map(Self::key)))
    }
}
