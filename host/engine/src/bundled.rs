//! The libraries that come with Agon. Each is named by the hash of its source, which is the same on
//! every system, so a tournament that began with one system's build goes on with another's.

use agon_base::LoadError;

use crate::runtime::check_platform;
use crate::{BundledLibrary, Engine, Package};

impl Package {
    pub(crate) fn of_bundled(&(hash, bytes): &BundledLibrary) -> Result<Self, LoadError> {
        Ok(Self { hash: hash.to_owned(), is_bundled: true, ..Self::of_library(bytes)? })
    }
}

impl Engine {
    /// The place of the bundled library with this hash.
    pub(crate) fn bundled_index(&self, hash: &str) -> Option<usize> {
        self.options().bundled.iter().position(|(own, _)| *own == hash)
    }

    /// For a stored package, which may have been made on another system. One that is named as a
    /// bundled library is replaced by this Agon's own, whatever was stored under that name.
    pub(crate) fn for_this_system(&self, stored: Package) -> Result<Package, LoadError> {
        match self.bundled_index(&stored.hash) {
            Some(index) => Package::of_bundled(&self.options().bundled[index]),
            None => check_platform(stored),
        }
    }
}
