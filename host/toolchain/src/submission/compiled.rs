//! What came of building one submission.

use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuiltPlugin {
    /// What it is called in a plugin folder.
    pub name: OsString,
    pub file: PathBuf,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Compiled {
    /// Their files are in the cache, and must be copied to be kept.
    pub plugins: Vec<BuiltPlugin>,
    /// The compiler's errors, or another reason why there is no plugin.
    pub errors: Option<String>,
    /// A sentence for each thing that the build reached for and did not get. It may have built even so.
    pub refusals: Vec<String>,
    /// Whether the same source had been built before.
    pub is_reused: bool,
}

impl Compiled {
    pub fn failed(errors: String) -> Self {
        Self { errors: Some(errors), ..Self::default() }
    }

    /// What its author should read. It is empty after a clean build.
    pub fn log(&self) -> String {
        let lines: Vec<_> = self.refusals.iter().chain(&self.errors).map(String::as_str).collect();
        lines.join("\n")
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// Another Agon is building in the same home.
    Waiting,
    /// A sentence about slow work that is no one submission's.
    Preparing(&'a str),
    /// Submissions finish in any order.
    Finished { index: usize, compiled: &'a Compiled },
}

impl Progress<'_> {
    /// What to tell the user, unless it is about one submission.
    pub fn notice(&self) -> Option<&str> {
        match self {
            Self::Waiting => Some("Waiting for another build in this home to finish…"),
            Self::Preparing(sentence) => Some(sentence),
            Self::Finished { .. } => None,
        }
    }
}
