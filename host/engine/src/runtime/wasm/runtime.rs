//! The runtime `wasm`: it packs a module, has it compiled, and starts seats for it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use agon_base::{Cancel, LoadError, lock, text_file};
use agon_sandbox::{Failure, FailureKind, Jail, Policy, Unavailable, Worker};
use agon_wasm::module_file;

use super::code::Code;
use super::compiler::Compiler;
use super::remote_seat::RemoteSeat;
use crate::runtime::{Launcher, Player, Runtime};
use crate::{Package, hash_of};

pub const WASM: &str = "wasm";

#[derive(Clone)]
pub(crate) struct WebAssembly(Arc<Compiler>);

/// A package's code, or why it is refused, once that is known. Whoever compiles holds the lock.
type Prepared = Mutex<Option<Result<Arc<Code>, Failure>>>;

impl WebAssembly {
    pub fn new(cache_folder: PathBuf) -> Self {
        Self(Arc::new(Compiler::new(cache_folder)))
    }
}

/// The code of a package that is a module, and has been [prepared](Launcher::prepare).
pub(crate) fn code_of(package: &Package) -> Option<Arc<Code>> {
    let prepared: &Prepared = package.prepared.get()?.downcast_ref()?;
    lock(prepared).as_ref()?.as_ref().ok().cloned()
}

impl Runtime for WebAssembly {
    fn name(&self) -> &'static str {
        WASM
    }

    fn version(&self) -> String {
        agon_wasm::VERSION.to_owned()
    }

    fn claim(&self, path: &Path) -> Option<OsString> {
        path.extension()?.eq_ignore_ascii_case(WASM).then_some(path.file_name()?.into())
    }

    fn pack(&self, path: &Path, most_bytes: u64) -> Result<Package, LoadError> {
        let file = text_file::read_bytes(path, most_bytes)?;
        Package::new(WASM, hash_of(&file), &module_file::strip(&file).map_err(LoadError::rejected)?)
    }

    fn confines_by_itself(&self) -> bool {
        true
    }

    fn player(&self) -> Player {
        Player::Worker(Arc::new(self.clone()))
    }
}

impl Launcher for WebAssembly {
    fn prepare(&self, jail: &dyn Jail, package: &Package, cancel: &Cancel) -> Result<(), Failure> {
        let prepared = package.prepared.get_or_init(|| Box::new(Prepared::default()));
        let prepared: &Prepared = prepared.downcast_ref().expect("a package has one runtime");
        let mut known = lock(prepared);
        let verdict = match &*known {
            Some(verdict) => verdict,
            None => match self.0.code_for(jail, &package.image, cancel) {
                Err(passing) if passing.kind != FailureKind::Refused => return Err(passing),
                verdict => known.insert(verdict.map(Arc::new)),
            },
        };
        verdict.as_ref().map(drop).map_err(Clone::clone)
    }

    fn start(
        &self,
        jail: &dyn Jail,
        package: &Package,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        let code = code_of(package).ok_or_else(|| io::Error::other("a module is not compiled"))?;
        Ok(Box::new(RemoteSeat::new(jail, code, &package.hash, policy)?))
    }
}
