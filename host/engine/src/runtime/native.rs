//! Compiled libraries behind the plugin ABI.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use agon_base::{LoadError, text_file};
use agon_sandbox::{Jail, Policy, Program, Unavailable, Worker};

use super::{Launcher, Player, Runtime, library_file};
use crate::{Package, hash_of};

/// The runtime of a spec that names none.
pub const NATIVE: &str = "native";

pub(super) struct NativeLibraries;

impl Runtime for NativeLibraries {
    fn name(&self) -> &'static str {
        NATIVE
    }

    fn version(&self) -> String {
        agon_abi::ABI_VERSION.to_string()
    }

    /// Other platforms' libraries count, so that each is told why it is refused.
    fn claim(&self, path: &Path) -> Option<OsString> {
        let name = path.file_name()?;
        let lower = name.to_string_lossy().to_lowercase();
        let unversioned = lower.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        [".so", ".dll", ".dylib"].iter().any(|end| unversioned.ends_with(end)).then(|| name.into())
    }

    fn pack(&self, path: &Path, most_bytes: u64) -> Result<Package, LoadError> {
        Package::of_library(&text_file::read_bytes(path, most_bytes)?)
    }

    fn player(&self) -> Player {
        Player::Worker(Arc::new(Self))
    }
}

impl Launcher for NativeLibraries {
    fn start(
        &self,
        jail: &dyn Jail,
        package: &Package,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        jail.start(Program::Library(&package.image), policy)
    }
}

/// Refuses a stored library that another system or processor built.
pub(crate) fn check_platform(package: Package) -> Result<Package, LoadError> {
    if package.runtime == NATIVE {
        library_file::check_platform(&package.contents()?).map_err(LoadError::Rejected)?;
    }
    Ok(package)
}

impl Package {
    /// Checks a library's headers, and keeps the part of it that is loaded. Debug information
    /// follows that, and is most of a debug build.
    pub fn of_library(file: &[u8]) -> Result<Self, LoadError> {
        let loaded_len = library_file::loaded_len(file).map_err(LoadError::Rejected)?;
        Self::new(NATIVE, hash_of(file), &file[..loaded_len])
    }
}
