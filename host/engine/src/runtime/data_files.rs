//! Text files that are agents, such as the tank game's rule files.

use std::ffi::OsString;
use std::path::Path;

use agon_base::{LoadError, text, text_file};
use agon_games::DataAgent;

use super::{Player, Runtime};
use crate::{Package, hash_of};

/// The runtime of one game's data files. It is named after their extension.
pub(super) struct DataFiles {
    pub game: &'static str,
    pub rules_version: u32,
    pub agent: DataAgent,
}

impl Runtime for DataFiles {
    fn name(&self) -> &'static str {
        self.agent.extension
    }

    fn version(&self) -> String {
        self.rules_version.to_string()
    }

    fn claim(&self, path: &Path) -> Option<OsString> {
        let DataAgent { extension, file_name, .. } = self.agent;
        let lower = path.file_name()?.to_string_lossy().to_lowercase();
        let stem = if lower == file_name {
            path.parent()?.file_name()?
        } else {
            path.file_stem().filter(|_| lower.ends_with(&format!(".{extension}")))?
        };
        let agent = text::one_line(&text::of_path(stem.as_ref()), 64).replace([' ', '@', ':'], "-");
        Some(format!("{agent}.{extension}").into())
    }

    fn pack(&self, path: &Path, _: u64) -> Result<Package, LoadError> {
        let text = text_file::read_within(path, text_file::MOST_BYTES)?;
        Package::new(self.name(), hash_of(text.as_bytes()), text.as_bytes())
    }

    fn player(&self) -> Player {
        Player::Bundled { game: self.game, agent: self.agent }
    }
}
