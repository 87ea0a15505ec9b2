//! What source is compiled to.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// A library for this kind of machine.
    #[default]
    Native,
    /// A WebAssembly module, for every machine.
    Wasm,
}

impl Target {
    pub const ALL: [Self; 2] = [Self::Native, Self::Wasm];

    /// Its name on the command line and in files, which is also that of the runtime that loads it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Wasm => "wasm",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Native => "Native library",
            Self::Wasm => "WebAssembly",
        }
    }

    /// Of the file that a build makes.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Native => std::env::consts::DLL_EXTENSION,
            Self::Wasm => "wasm",
        }
    }

    /// `None` for a runtime whose files are not compiled.
    pub fn of_runtime(runtime: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.key() == runtime)
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|target| target.key().eq_ignore_ascii_case(typed));
        found.ok_or_else(|| text::unknown("target", typed, Self::ALL.map(Self::key)))
    }
}
