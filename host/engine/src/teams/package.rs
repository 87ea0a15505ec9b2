//! The format of a team's package. It holds all that the members need, so a store can keep it alone.

use agon_abi::record;
use agon_base::LoadError;
use agon_games::Values;
use serde::{Deserialize, Serialize};

use crate::{Package, hash_of};

/// The name of the teams' runtime.
pub const TEAM: &str = "team";
/// A package is this byte, and then a [`PackedTeam`] in postcard.
pub(crate) const FORMAT: u8 = 1;
/// Far more than any game allows.
const MOST_MEMBERS: usize = 64;

#[derive(Serialize, Deserialize)]
pub(crate) struct PackedTeam<'a> {
    pub name: &'a str,
    pub game: &'a str,
    pub members: Vec<PackedMember>,
    /// Each is a runtime, a hash and the contents.
    #[serde(borrow)]
    pub packages: Vec<(&'a str, &'a str, &'a [u8])>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PackedMember {
    pub label: String,
    /// A place among the packages. A person has none, and is never stored.
    pub package: Option<usize>,
    pub agent: String,
    pub params: Values,
}

impl<'a> PackedTeam<'a> {
    pub fn to_package(&self) -> Result<Package, LoadError> {
        let hashes: Vec<&str> = self.packages.iter().map(|(_, hash, _)| *hash).collect();
        let hash = hash_of(&record::encode(&(self.name, &self.members, hashes)));
        let packages = self
            .packages
            .iter()
            .map(|&(runtime, hash, contents)| (runtime, hash, record::Bytes(contents)));
        let fields = (FORMAT, self.name, self.game, &self.members, packages.collect::<Vec<_>>());
        Package::new(TEAM, hash, &record::encode(&fields))
    }

    /// A shard or a bundle may hold any bytes here.
    pub fn read(contents: &'a [u8]) -> Option<Self> {
        let team: Self = record::decode(contents.strip_prefix(&[FORMAT])?)?;
        let is_sound = (team.packages.len().max(1)..=MOST_MEMBERS).contains(&team.members.len())
            && team.packages.iter().all(|(runtime, ..)| *runtime != TEAM);
        is_sound.then_some(team)
    }
}
