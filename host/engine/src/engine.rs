//! The handle that both faces hold: games, runtimes, folders, job count and the jail.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use agon_base::{Cancel, Error, Result, lock};
use agon_sandbox::{Confinement, Jail, Unavailable};

use crate::Catalog;
use crate::load_limits::LoadLimits;
use crate::retry::despite_the_machine;
use crate::runtime::wasm::WebAssembly;
use crate::runtime::{Java, JavaSources, Python, PythonFiles, Runtimes};

#[derive(Clone, Debug)]
pub struct Options {
    pub home: PathBuf,
    pub catalog: Catalog,
    pub runtimes: Runtimes,
    /// Empty means `plugins` under the home.
    pub plugin_folders: Vec<PathBuf>,
    /// `None` is one for each core that the process may use.
    pub jobs: Option<usize>,
    pub confinement: Confinement,
    pub most_library_bytes: u64,
    pub bundled: &'static [BundledLibrary],
    /// The binary that is started again to run plugins.
    pub program: PathBuf,
}

impl Options {
    pub const DEFAULT_LIBRARY_MIB: u64 = 256;

    pub fn new(home: PathBuf, catalog: &Catalog, bundled: &'static [BundledLibrary]) -> Self {
        let mut runtimes = Runtimes::standard(catalog);
        runtimes.add(WebAssembly::new(absolute(&home).join("compiled")));
        Self {
            home,
            catalog: catalog.clone(),
            runtimes,
            plugin_folders: Vec::new(),
            jobs: None,
            confinement: Confinement::BEST,
            most_library_bytes: Self::DEFAULT_LIBRARY_MIB << 20,
            bundled,
            program: agon_sandbox::own_program(),
        }
    }

    /// Lets Python files play, in `interpreter` or else in the one on the path. Set the plugin
    /// folders first, since seats are kept out of them.
    pub fn add_python(&mut self, interpreter: Option<PathBuf>, files: PythonFiles) {
        self.runtimes.add(Python::new(interpreter, files, self.private_folders()));
    }

    /// Lets Robocode's robots play, with the Robocode at that path or else in a usual place. Set the
    /// plugin folders first, as for Python.
    pub fn add_java(&mut self, robocode: Option<PathBuf>, sources: JavaSources) {
        let cache = absolute(&self.home).join("compiled");
        self.runtimes.add(Java::new(robocode, sources, self.private_folders(), cache));
    }

    fn private_folders(&self) -> Vec<PathBuf> {
        self.plugin_folders.iter().chain([&self.home]).cloned().collect()
    }

    /// The only plugin folder that is made when it is missing. Any other may be mistyped.
    pub fn default_plugin_folder(&self) -> PathBuf {
        self.home.join("plugins")
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The platform's data folder for Agon.
pub fn default_home() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "agon");
    let folders = folders.ok_or_else(|| Error::host("there is no home folder; pass --home DIR"))?;
    Ok(folders.data_dir().to_owned())
}

/// Whose agents an engine is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Authors {
    User,
    Class,
    /// The user's own hand-in, which is taken in as a class's would be.
    UserAsStudent,
}

/// A bundled library: the hash of its source, and its bytes.
pub type BundledLibrary = (&'static str, &'static [u8]);

/// Cheap to clone, and usable from any thread.
#[derive(Clone)]
pub struct Engine(Arc<Inner>);

#[derive(Clone)]
struct Inner {
    options: Options,
    jail: Result<Arc<dyn Jail>, String>,
    load_limits: Arc<Mutex<LoadLimits>>,
    authors: Authors,
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Engine").field("home", &self.home()).finish_non_exhaustive()
    }
}

impl Engine {
    /// Without a jail the engine still opens replays and results, and runs no agent.
    pub fn new(mut options: Options) -> Self {
        options.catalog = options.catalog.detached();
        if options.plugin_folders.is_empty() {
            options.plugin_folders.push(options.default_plugin_folder());
        }
        for folder in options.plugin_folders.iter_mut().chain([&mut options.home]) {
            *folder = absolute(folder);
        }
        let jail = despite_the_machine(&Cancel::never(), || {
            agon_sandbox::open_jail(&options.program, options.confinement).map_err(
                |why| match why {
                    Unavailable::Confinement(_) => Error::Invalid(why.to_string()),
                    passing => Error::host(passing),
                },
            )
        });
        let jail = jail.inspect_err(|why| tracing::warn!("no agent can run: {why}"));
        let jail = jail.map(Arc::from).map_err(|why| why.to_string());
        Self(Arc::new(Inner { options, jail, load_limits: Arc::default(), authors: Authors::User }))
    }

    /// The same engine, looking for plugins in other folders.
    pub fn with_plugin_folders(&self, folders: &[PathBuf]) -> Self {
        let plugin_folders = folders.iter().map(|folder| absolute(folder)).collect();
        let options = Options { plugin_folders, ..self.options().clone() };
        Self(Arc::new(Inner { options, ..Inner::clone(&self.0) }))
    }

    pub(crate) fn with_catalog(&self, catalog: Catalog) -> Self {
        let options = Options { catalog, ..self.options().clone() };
        Self(Arc::new(Inner { options, ..Inner::clone(&self.0) }))
    }

    pub(crate) fn with_authors(&self, authors: Authors) -> Self {
        Self(Arc::new(Inner { authors, ..Inner::clone(&self.0) }))
    }

    pub(crate) fn authors(&self) -> Authors {
        self.0.authors
    }

    /// From now on, a plugin that needs the limits among these settings to load is listed. Call it
    /// before scanning. A match is still held to its own settings.
    pub fn allow_loading_under<'a>(&self, settings: impl IntoIterator<Item = (&'a str, &'a str)>) {
        lock(&self.0.load_limits).raise_to(settings);
    }

    pub(crate) fn load_limits(&self) -> LoadLimits {
        *lock(&self.0.load_limits)
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    pub fn home(&self) -> &Path {
        &self.options().home
    }

    pub fn catalog(&self) -> &Catalog {
        &self.options().catalog
    }

    pub fn runtimes(&self) -> &Runtimes {
        &self.options().runtimes
    }

    pub fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.options().jobs.unwrap_or_else(cores).max(1)
    }

    /// The jail, or why no agent can run.
    pub fn jail(&self) -> Result<&dyn Jail> {
        self.0.jail.as_deref().map_err(Error::host)
    }

    /// For what the catalog holds, which must not hold the engine in turn.
    pub(crate) fn shared_jail(&self) -> Result<Arc<dyn Jail>> {
        self.0.jail.clone().map_err(Error::Host)
    }
}
