//! The runtime of teams, which claims `.team` files.

use std::ffi::OsString;
use std::path::Path;

use agon_base::{LoadError, text_file};

use super::{Player, Runtime};
use crate::teams::{FORMAT, TEAM, TeamFile, name_of};
use crate::{Package, Properties, hash_of};

pub(super) struct TeamFiles;

impl Runtime for TeamFiles {
    fn name(&self) -> &'static str {
        TEAM
    }

    fn version(&self) -> String {
        FORMAT.to_string()
    }

    fn claim(&self, path: &Path) -> Option<OsString> {
        TeamFile::is_named_like_one(path)
            .then(|| format!("{}.{}", name_of(path), TeamFile::EXTENSION).into())
    }

    /// Only the file's text. The package that plays is made once the members are found.
    fn pack(&self, path: &Path, _: u64) -> Result<Package, LoadError> {
        let text = text_file::read_within(path, Properties::MOST_BYTES)?;
        Package::new(TEAM, hash_of(text.as_bytes()), text.as_bytes())
    }

    fn player(&self) -> Player {
        Player::Team
    }

    fn team_files(&self, name: &Path, package: &Package) -> Result<Vec<TeamFile>, LoadError> {
        let team = TeamFile::parse(name, &String::from_utf8_lossy(&package.contents()?));
        Ok(vec![team.map_err(LoadError::Rejected)?])
    }
}
