//! The runtime `python`: it packs a file with what that imports, and starts seats for it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use agon_base::{Cancel, LoadError, lock, text};
use agon_referee::Report;
use agon_sandbox::{
    Allowance, FailureKind, Image, Interpreter, Jail, Policy, Program, PythonFiles, Request,
    Unavailable, Worker, join_files,
};

use super::imports::mentions;
use super::installation::{Flavour, Installation};
use super::{openspiel, sources};
use crate::runtime::{InterpreterReport, Launcher, Player, Runtime};
use crate::worker_reply::reply_into;
use crate::{Package, hash_of};

/// What was missing is looked for again after this long, so that an open window notices it come.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(5);
const COMPILING: Policy =
    Policy { memory_bytes: 512 << 20, reply_bytes: 32 << 20, log_bytes: 4096, core: None };
const COMPILING_TIME: Allowance = Allowance { call: Some(Duration::from_secs(10)), budget: None };

/// An installation, or what to install.
type Found = Result<Arc<Installation>, String>;

#[derive(Clone)]
pub struct Python(Arc<Inner>);

struct Inner {
    chosen: Option<PathBuf>,
    files: PythonFiles,
    private_folders: Vec<PathBuf>,
    found: Mutex<Option<(Found, Instant)>>,
}

/// All that a seat of one package starts from.
struct Compiled {
    interpreter: Interpreter,
    image: Image,
}

impl Python {
    /// `chosen` is an interpreter, or `None` for the one on the path. It is not run until a Python
    /// file is found. No seat may read `private_folders`, even where they lie within Python's own.
    pub fn new(chosen: Option<PathBuf>, files: PythonFiles, private_folders: Vec<PathBuf>) -> Self {
        Self(Arc::new(Inner { chosen, files, private_folders, found: Mutex::default() }))
    }

    /// An installation that has all that the flavour needs, or what to install.
    fn installation(&self, flavour: Flavour) -> Found {
        let checked =
            |found: &Found| found.clone().and_then(|python| python.check(flavour).map(|()| python));
        let mut known = lock(&self.0.found);
        if let Some((found, at)) = &*known {
            let found = checked(found);
            if found.is_ok() || at.elapsed() < LOOK_AGAIN_AFTER {
                return found;
            }
        }
        // Once found it stays the same interpreter, since zygotes and specs depend on it.
        let earlier = known.as_ref().and_then(|(found, _)| found.as_ref().ok());
        let program = earlier.map(|python| &python.executable).or(self.0.chosen.as_ref());
        let found = Installation::find(program.map(PathBuf::as_path)).map(Arc::new);
        checked(&known.insert((found, Instant::now())).0)
    }

    /// The compiler runs in a worker of its own, before any of the package does. What it gives
    /// goes only to seats of the same package.
    fn compile(&self, jail: &dyn Jail, package: &Package) -> Result<Compiled, Unavailable> {
        let mut contents = package.image.to_vec()?;
        let joined = String::from_utf8_lossy(&contents);
        let flavour = flavour_of(joined.split('\0').skip(1).step_by(2));
        let python = self.installation(flavour).map_err(Unavailable::Interpreter)?;
        let interpreter = Interpreter {
            executable: python.seat_program.clone(),
            module_folders: python.module_folders.clone(),
            readable: python.readable(&self.0.private_folders),
            flavour: flavour.name(),
            files: self.0.files,
        };

        let mut compiler = jail.start(Program::Python(&interpreter, &package.image), &COMPILING)?;
        let mut report = Report::default();
        compiler.post(Request::Compile);
        match compiler.wait(&COMPILING_TIME, &Cancel::never(), reply_into(&mut report)) {
            Ok(()) => {
                contents.push(u8::MAX);
                contents.extend(report.action);
            }
            Err(failure) if failure.kind == FailureKind::Machine => {
                return Err(io::Error::other(failure.cause).into());
            }
            // Each seat then compiles for itself, and fails under its own limits.
            Err(failure) => tracing::info!(package.hash, failure.cause, "it was not compiled"),
        }
        Ok(Compiled { interpreter, image: Image::new(&contents)? })
    }
}

fn flavour_of<'a>(texts: impl Iterator<Item = &'a str>) -> Flavour {
    let mut flavour = Flavour::Plain;
    for found in texts.map(mentions) {
        if found.imports.contains("axelrod") {
            return Flavour::Axelrod;
        }
        let uses_numpy = found.imports.contains("numpy") || found.defines_strategy;
        if found.imports.contains("pyspiel") {
            flavour = Flavour::OpenSpiel;
        } else if uses_numpy && flavour == Flavour::Plain {
            flavour = Flavour::Numpy;
        }
    }
    flavour
}

impl Runtime for Python {
    fn name(&self) -> &'static str {
        "python"
    }

    /// Without the patch number, so that a routine upgrade does not strand a paused tournament.
    fn version(&self) -> String {
        match self.installation(Flavour::Plain) {
            Ok(python) => format!("{}.{}", python.version[0], python.version[1]),
            Err(_) => "(not installed)".to_owned(),
        }
    }

    fn fingerprint(&self) -> String {
        self.installation(Flavour::Plain)
            .map_or_else(|why| why, |python| python.fingerprint.clone())
    }

    fn claim(&self, path: &Path) -> Option<OsString> {
        sources::may_be_entry(path).then_some(path.file_name()?.into())
    }

    fn pack(&self, path: &Path, _: u64) -> Result<Package, LoadError> {
        let sources = sources::gather(path)?;
        let flavour = flavour_of(sources.iter().map(|source| source.text.as_str()));
        self.installation(flavour).map_err(LoadError::Missing)?;
        let contents = join_files(sources.iter().map(|source| (&*source.name, &*source.text)));
        // The entry comes first, and its name before its text.
        let entry_name = sources.first().map_or(0, |entry| entry.name.len());
        let nameless_hash = Some(hash_of(&contents[entry_name..]));
        Ok(Package { nameless_hash, ..Package::new(self.name(), hash_of(&contents), &contents)? })
    }

    fn installed_games(&self) -> Result<Vec<String>, LoadError> {
        openspiel::names(&*self.installation(Flavour::OpenSpiel).map_err(LoadError::Missing)?)
    }

    fn pack_installed_game(&self, name: &str) -> Option<Result<Package, LoadError>> {
        let contents = openspiel::files_of(name.strip_prefix(openspiel::PREFIX)?, &self.0.files);
        Some(contents.and_then(|contents| {
            self.installation(Flavour::OpenSpiel).map_err(LoadError::Missing)?;
            Package::new(self.name(), hash_of(&contents), &contents)
        }))
    }

    fn companions(&self, plugin: &Path) -> Option<Vec<(PathBuf, PathBuf)>> {
        let imported = sources::imported_files(plugin).into_iter();
        Some(imported.map(|(name, file)| (name.into(), file)).collect())
    }

    fn is_tools_folder(&self, folder: &Path) -> bool {
        sources::is_tooling_folder(folder)
    }

    fn why_no_agent(&self) -> &'static str {
        "it defines no agent; it needs a class such as `class Bot(agon.dilemma.Player)` with a \
         method `act`, or what one of the courses asks for"
    }

    fn interpreter(&self) -> Option<InterpreterReport> {
        let runtime = self.name();
        Some(match self.installation(Flavour::Plain) {
            Err(why) => {
                let lacking = vec![format!("If a file is in Python, {why}.")];
                InterpreterReport { runtime, lacking, ..Default::default() }
            }
            Ok(python) => InterpreterReport {
                runtime,
                path: Some(text::of_path(&python.executable)),
                version: Some(python.full_version()),
                packages: python.modules.clone(),
                lacking: Vec::from_iter(
                    python
                        .check(Flavour::Numpy)
                        .err()
                        .map(|why| format!("If a file uses arrays, {why}.")),
                ),
            },
        })
    }

    fn player(&self) -> Player {
        Player::Worker(Arc::new(self.clone()))
    }
}

impl Launcher for Python {
    fn start(
        &self,
        jail: &dyn Jail,
        package: &Package,
        policy: &Policy,
    ) -> Result<Box<dyn Worker>, Unavailable> {
        let prepared = match package.prepared.get() {
            Some(prepared) => prepared,
            None => {
                let compiled = Box::new(self.compile(jail, package)?);
                package.prepared.get_or_init(|| compiled)
            }
        };
        let compiled: &Compiled = prepared.downcast_ref().expect("a package has one runtime");
        jail.start(Program::Python(&compiled.interpreter, &compiled.image), policy)
    }
}
