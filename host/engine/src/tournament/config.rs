//! A tournament as a user asks for it: on the command line, in the window or in a TOML file.

use std::path::Path;
use std::str::FromStr;

use agon_games::{Kind, Seed, Values};
use agon_referee::{registry, text};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, text_file};

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub name: Option<String>,
    pub game: String,
    /// As typed, with any parameters. Empty means every agent of the game.
    pub agents: Vec<String>,
    pub format: Format,
    /// `None` is a random one.
    pub seed: Option<Seed>,
    /// Only those that differ from the defaults.
    pub settings: Values,
    pub repeat: u32,
    pub self_play: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    RoundRobin,
}

impl Format {
    pub fn title(self) -> &'static str {
        match self {
            Self::RoundRobin => "round robin",
        }
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "round-robin" => Ok(Self::RoundRobin),
            _ => Err(text::unknown("format", name, ["round-robin"])),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct ConfigFile {
    name: Option<String>,
    game: Option<String>,
    #[serde(default)]
    agents: Vec<String>,
    #[serde(default)]
    format: Format,
    seed: Option<toml::Value>,
    #[serde(default)]
    settings: toml::Table,
    repeat: Option<u32>,
    #[serde(default)]
    self_play: bool,
}

impl Config {
    pub fn new(game: &str) -> Self {
        Self {
            name: None,
            game: game.to_owned(),
            agents: Vec::new(),
            format: Format::default(),
            seed: None,
            settings: Values::default(),
            repeat: 1,
            self_play: false,
        }
    }

    /// Reads a TOML file. `game`, if given, takes the place of the file's.
    pub fn read(path: &Path, game: Option<&str>) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        Self::parse(&text_file::read(path)?, game, folder).map_err(|why| Error::file(path, why))
    }

    fn parse(contents: &str, game: Option<&str>, folder: &Path) -> Result<Self, String> {
        let file: ConfigFile =
            toml::from_str(contents).map_err(|why| text::printable(why.to_string().trim_end()))?;
        let game = game.or(file.game.as_deref()).ok_or("it names no `game`")?;
        let rules = registry::find(game).map_err(|why| why.0)?;
        let mut settings = Values::default();
        for (key, value) in &file.settings {
            let value = as_typed(value);
            match rules.fields.iter().find(|field| field.key == *key).map(|field| &field.kind) {
                // A map or a save lies beside the file that names it.
                Some(Kind::File(words)) if !value.is_empty() && !words.contains(&value) => {
                    settings.set(key, folder.join(value).display());
                }
                _ => settings.set(key, value),
            }
        }
        agon_referee::resolve_fields("setting", &rules.fields, settings.iter())
            .map_err(|why| why.0)?;
        Ok(Self {
            name: file.name,
            game: game.to_owned(),
            agents: file.agents,
            format: file.format,
            seed: file.seed.map(|seed| as_typed(&seed).parse()).transpose()?,
            settings,
            repeat: file.repeat.unwrap_or(1),
            self_play: file.self_play,
        })
    }
}

/// A TOML value as it would be typed after `--set`.
fn as_typed(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
