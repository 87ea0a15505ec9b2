//! The presets: ordinary tournament files that come with Agon.

use agon_base::{Error, Result, text};
use agon_league::Config;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    pub toml: &'static str,
}

macro_rules! presets {
    ($($name:literal),* $(,)?) => {
        &[$(Preset { name: $name, toml: include_str!(concat!("../presets/", $name, ".toml")) }),*]
    };
}

impl Preset {
    pub const ALL: &[Self] = presets![
        "dilemma-class",
        "tanks-trial",
        "tanks-class",
        "comprpg-knockout",
        "pyramid-league",
        "dungeon-class",
    ];

    pub fn find(name: &str) -> Result<Self> {
        let names = Self::ALL.iter().map(|preset| preset.name);
        let found = Self::ALL.iter().copied().find(|preset| preset.name == name);
        found.ok_or_else(|| Error::Invalid(text::unknown("preset", name, names)))
    }

    /// The comment that opens its file.
    pub fn about(self) -> &'static str {
        self.toml.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub fn config(self) -> Result<Config> {
        Config::from_toml(self.toml)
            .map_err(|why| Error::Invalid(format!("preset {}: {why}", self.name)))
    }
}
