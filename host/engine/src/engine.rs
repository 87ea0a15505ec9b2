//! The handle that both faces hold: folders, job count and the sandbox.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_sandbox::{Confinement, Sandbox};

use crate::store::Store;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Options {
    pub home: PathBuf,
    /// Empty means `plugins` under the home.
    pub plugin_folders: Vec<PathBuf>,
    /// `None` is one for each core that the process may use.
    pub jobs: Option<usize>,
    pub confinement: Confinement,
    pub most_library_bytes: u64,
    /// The bytes of the bundled libraries.
    pub bundled: &'static [&'static [u8]],
    /// The binary that is started again to run plugins.
    pub program: PathBuf,
}

impl Options {
    pub const DEFAULT_LIBRARY_MIB: u64 = 256;

    pub fn new(home: PathBuf, bundled: &'static [&'static [u8]]) -> Self {
        Self {
            home,
            plugin_folders: Vec::new(),
            jobs: None,
            confinement: Confinement::Confined,
            most_library_bytes: Self::DEFAULT_LIBRARY_MIB << 20,
            bundled,
            program: agon_sandbox::own_program(),
        }
    }
}

/// The platform's data folder for Agon.
pub fn default_home() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "agon");
    let folders = folders.ok_or_else(|| Error::host("there is no home folder; pass --home DIR"))?;
    Ok(folders.data_dir().to_owned())
}

/// Cheap to clone, and usable from any thread.
#[derive(Clone)]
pub struct Engine(Arc<Inner>);

struct Inner {
    options: Options,
    sandbox: Result<Sandbox, String>,
}

impl Engine {
    /// Without a sandbox the engine still opens replays and results, and runs no agent.
    pub fn new(mut options: Options) -> Self {
        if options.plugin_folders.is_empty() {
            options.plugin_folders.push(options.home.join("plugins"));
        }
        for folder in options.plugin_folders.iter_mut().chain([&mut options.home]) {
            *folder = std::path::absolute(&folder).unwrap_or_else(|_| folder.clone());
        }
        let sandbox = Sandbox::start(&options.program, options.confinement);
        Self(Arc::new(Inner { options, sandbox: sandbox.map_err(|why| why.to_string()) }))
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    pub fn home(&self) -> &Path {
        &self.options().home
    }

    pub fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.options().jobs.unwrap_or_else(cores).max(1)
    }

    /// The sandbox, or why no agent can run.
    pub fn sandbox(&self) -> Result<&Sandbox> {
        self.0.sandbox.as_ref().map_err(Error::host)
    }

    /// A new connection to the store.
    pub fn store(&self) -> Result<Store> {
        Store::open(&self.home().join("agon.db"))
    }
}
