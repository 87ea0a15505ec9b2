//! The runtime `java`: it packs a robot with what that uses, has it compiled, and starts its seats.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use agon_abi::record;
use agon_base::{Cancel, FileStamp, LoadError, lock, text, text_file};
use agon_referee::Report;
use agon_sandbox::{
    Allowance, Failure, FailureKind, Image, Jail, JavaFiles, JavaTask, Jdk, Policy, Program,
    Request, Unavailable, Worker,
};

use super::code::FileKind;
use super::jdk::JdkFolder;
use super::own_classes::{self, JavaSources};
use super::robocode::Robocode;
use super::tree::{MOST_BYTES, Trees};
use super::{jar, tree};
use crate::runtime::code_cache::CodeCache;
use crate::runtime::{InterpreterReport, Launcher, Player, Runtime};
use crate::teams::TeamFile;
use crate::worker_reply::reply_into;
use crate::{Package, Properties, hash_of};

/// What was missing is looked for again after this long, so that an open window notices it come.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(5);
/// Of one jar.
const MOST_TEAMS: usize = 16;
const COMPILING: Policy =
    Policy { memory_bytes: 512 << 20, reply_bytes: 32 << 20, log_bytes: 4096, core: None };
const COMPILING_TIME: Allowance = Allowance { call: Some(Duration::from_secs(30)), budget: None };

/// An installation, or what to install.
type Found = Result<Arc<Installation>, String>;
/// A package's classes, or why it does not compile, once that is known. Whoever compiles holds the lock.
type Prepared = Mutex<Option<Result<Arc<Image>, Failure>>>;

#[derive(Clone)]
pub struct Java(Arc<Inner>);

struct Inner {
    chosen_robocode: Option<PathBuf>,
    sources: JavaSources,
    private_folders: Vec<PathBuf>,
    cache: CodeCache,
    trees: Trees,
    found: Mutex<Option<(Found, Instant)>>,
    /// `None` until the first worker is needed.
    jdk: Mutex<Option<Arc<Jdk>>>,
}

struct Installation {
    folder: JdkFolder,
    robocode: Robocode,
    /// Changes whenever either of those does.
    fingerprint: blake3::Hash,
}

impl Installation {
    fn find(chosen_robocode: Option<&Path>) -> Found {
        let (folder, robocode) = match (JdkFolder::find(), Robocode::find(chosen_robocode)) {
            (Ok(folder), Ok(robocode)) => (folder, robocode),
            (Err(one), Err(other)) => return Err(format!("{one}; and {other}")),
            (Err(why), _) | (_, Err(why)) => return Err(why),
        };
        let stamps = [&folder.library, &robocode.jar].map(|file| FileStamp::of(file).ok());
        let fingerprint = blake3::hash(&record::encode(&(&folder.version, stamps)));
        Ok(Arc::new(Self { folder, robocode, fingerprint }))
    }

    /// The name in the cache of what this installation makes of these bytes.
    fn key_of(&self, input: &[u8]) -> [u8; 32] {
        blake3::keyed_hash(self.fingerprint.as_bytes(), input).into()
    }
}

impl Java {
    /// `chosen_robocode` is Robocode's folder or jar, or `None` for the usual places. Nothing is
    /// looked for until a Java file is found. No seat may read `private_folders`.
    pub fn new(
        chosen_robocode: Option<PathBuf>,
        sources: JavaSources,
        private_folders: Vec<PathBuf>,
        cache_folder: PathBuf,
    ) -> Self {
        Self(Arc::new(Inner {
            chosen_robocode,
            sources,
            private_folders,
            cache: CodeCache::new(cache_folder),
            trees: Trees::default(),
            found: Mutex::default(),
            jdk: Mutex::default(),
        }))
    }

    /// Once found it stays the same, since specs depend on it.
    fn installation(&self) -> Found {
        let mut known = lock(&self.0.found);
        match &*known {
            Some((found, at)) if found.is_ok() || at.elapsed() < LOOK_AGAIN_AFTER => found.clone(),
            _ => {
                let found = Installation::find(self.0.chosen_robocode.as_deref());
                known.insert((found, Instant::now())).0.clone()
            }
        }
    }

    fn jdk(&self) -> Result<Arc<Jdk>, Unavailable> {
        let installation = self.installation().map_err(Unavailable::Interpreter)?;
        let Installation { folder, robocode, .. } = &*installation;
        let mut known = lock(&self.0.jdk);
        if let Some(jdk) = &*known {
            return Ok(jdk.clone());
        }
        let key = installation.key_of(&record::encode(self.0.sources));
        let classes = self.cached(&key, || {
            own_classes::compile(self.0.sources, folder, robocode).map_err(|why| {
                let jar = text::of_path(&robocode.jar);
                Unavailable::Interpreter(format!(
                    "Agon's Java cannot be compiled against {jar}: {why}"
                ))
            })
        })?;
        let readable = folder.readable(&self.0.private_folders);
        let jdk = Jdk::new(folder.home.clone(), folder.library.clone(), readable, &classes)?;
        Ok(known.insert(Arc::new(jdk)).clone())
    }

    fn cached<E>(
        &self,
        key: &[u8; 32],
        make: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        // Classes run on any kind of machine.
        let known = self.0.cache.read(key, 0);
        known.map_or_else(|| make().inspect(|made| self.0.cache.write(key, 0, made)), Ok)
    }

    /// The package with classes in place of its sources.
    fn compile(&self, jail: &dyn Jail, package: &Image, cancel: &Cancel) -> Result<Image, Failure> {
        let machines = |why: io::Error| Failure::machine(why.to_string());
        let damaged = || Failure::new(FailureKind::Refused, "its files are damaged");
        let contents = package.to_vec().map_err(machines)?;
        let mut all = JavaFiles::decode(&contents).ok_or_else(damaged)?;
        if !all.files.keys().any(|path| is_source(path)) {
            return Image::new(&contents).map_err(machines);
        }
        // A change of data alone needs no compiler.
        let mut code = all.clone();
        code.files.retain(|path, _| is_source(path) || path.ends_with(".class"));
        let code = code.encode();
        let key = self.installation().map_err(Failure::machine)?.key_of(&code);
        let compiled = self.cached(&key, || {
            self.run_compiler(jail, &Image::new(&code).map_err(machines)?, cancel)
        })?;
        let classes = JavaFiles::decode(&compiled).ok_or_else(damaged)?;
        all.entries.retain(|path| !is_source(path));
        all.entries.extend(classes.entries);
        all.files.retain(|path, _| !is_source(path));
        all.files.extend(classes.files);
        Image::new(&all.encode()).map_err(machines)
    }

    /// The compiler runs in a worker of its own. What it gives goes only to seats of the same package.
    fn run_compiler(
        &self,
        jail: &dyn Jail,
        package: &Image,
        cancel: &Cancel,
    ) -> Result<Vec<u8>, Failure> {
        let started = self.jdk().and_then(|jdk| {
            jail.start(Program::Java(&jdk, JavaTask::Compile, package), &COMPILING)
        });
        let mut compiler = started.map_err(|why| Failure::machine(why.to_string()))?;
        let mut report = Report::default();
        compiler.post(Request::Compile);
        let answered = compiler.wait(&COMPILING_TIME, cancel, reply_into(&mut report));
        tracing::debug!(?report.warnings, log = %String::from_utf8_lossy(&report.log), "ran javac");
        answered.map(|()| report.action).map_err(|failure| match failure.kind {
            FailureKind::Machine | FailureKind::Cancelled | FailureKind::Refused => failure,
            _ => Failure::new(
                FailureKind::Refused,
                format!("it cannot be compiled: {}", failure.cause),
            ),
        })
    }
}

fn is_source(path: &str) -> bool {
    path.ends_with(".java")
}

fn prepared_of(package: &Package) -> &Prepared {
    let prepared = package.prepared.get_or_init(|| Box::new(Prepared::default()));
    prepared.downcast_ref().expect("a package has one runtime")
}

impl Runtime for Java {
    fn name(&self) -> &'static str {
        "java"
    }

    /// Without the JDK's patch number, so that a routine upgrade does not strand a paused tournament.
    fn version(&self) -> String {
        match self.installation() {
            Ok(found) => {
                format!("{} with Robocode {}", found.folder.feature(), found.robocode.version)
            }
            Err(_) => "(not installed)".to_owned(),
        }
    }

    fn fingerprint(&self) -> String {
        self.installation().map_or_else(|why| why, |found| found.fingerprint.to_string())
    }

    fn claim(&self, path: &Path) -> Option<OsString> {
        let kind = FileKind::of(path)?;
        let stem = path.file_stem()?.to_string_lossy();
        let is_left_out = match kind {
            FileKind::Source => stem.ends_with("-info"),
            // An inner class is part of another, and a class beside its source is made from that.
            FileKind::Class => stem.contains(['$', '-']) || path.with_extension("java").exists(),
            FileKind::Jar => {
                stem == "robocode" || stem.starts_with("robocode.") || stem == "gradle-wrapper"
            }
        };
        path.file_name().filter(|_| !is_left_out).map(OsString::from)
    }

    fn takes(&self, path: &Path) -> bool {
        FileKind::of(path).is_some()
    }

    fn pack(&self, path: &Path, most_bytes: u64) -> Result<Package, LoadError> {
        let gathered = if FileKind::of(path) == Some(FileKind::Jar) {
            jar::gather(&text_file::read_bytes(path, most_bytes.min(MOST_BYTES))?)?
        } else {
            self.0.trees.gather(path)?
        };
        if gathered.entries.is_empty() {
            return Err(LoadError::rejected(self.why_no_agent()));
        }
        self.jdk().map_err(|why| match why {
            Unavailable::Interpreter(what) => LoadError::Missing(what),
            why => LoadError::Host(why.to_string()),
        })?;
        let entries = gathered.entries.iter().map(String::as_str).collect();
        let files = gathered.files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
        let contents = JavaFiles { entries, files }.encode();
        let mut hashes: Vec<_> = gathered.files.values().map(|bytes| hash_of(bytes)).collect();
        hashes.sort();
        // The robots of one folder can use each other, and are then packed from the same files.
        hashes.extend(gathered.entries.iter().map(|entry| hash_of(&gathered.files[entry])));
        let nameless_hash = Some(hash_of(hashes.concat().as_bytes()));
        Ok(Package { nameless_hash, ..Package::new(self.name(), hash_of(&contents), &contents)? })
    }

    fn companions(&self, plugin: &Path) -> Option<Vec<(PathBuf, PathBuf)>> {
        let is_whole = FileKind::of(plugin) == Some(FileKind::Jar);
        let companions = (!is_whole).then(|| self.0.trees.companions(plugin))?;
        Some(companions.into_iter().map(|companion| (companion.name, companion.file)).collect())
    }

    fn team_files(&self, name: &Path, package: &Package) -> Result<Vec<TeamFile>, LoadError> {
        if FileKind::of(name) != Some(FileKind::Jar) {
            return Ok(Vec::new());
        }
        let contents = package.contents()?;
        let files = JavaFiles::decode(&contents).map(|all| all.files).unwrap_or_default();
        let teams = files.into_iter().filter(|(path, _)| {
            TeamFile::is_named_like_one(path.as_ref()) && !path.contains(".data/")
        });
        let read = |(path, bytes): (&str, &[u8])| {
            let problem =
                |why| LoadError::Rejected(format!("its team {}: {why}", text::one_line(path, 200)));
            if bytes.len() as u64 > Properties::MOST_BYTES {
                return Err(problem(format!(
                    "it is over the limit of {} KiB",
                    Properties::MOST_BYTES >> 10
                )));
            }
            text_file::decode(bytes)
                .and_then(|text| TeamFile::parse(path.as_ref(), &text))
                .map_err(problem)
        };
        teams.take(MOST_TEAMS).map(read).collect()
    }

    fn installed_agents(&self) -> Option<PathBuf> {
        self.installation().ok()?.robocode.robots_folder()
    }

    fn is_tools_folder(&self, folder: &Path) -> bool {
        tree::is_tooling_folder(folder)
    }

    fn may_hold_agent(&self, plugin: &Path) -> bool {
        FileKind::of(plugin) == Some(FileKind::Jar)
            || self.0.trees.outline(plugin).is_none_or(|outline| outline.may_be_agent)
    }

    fn lives_in_subfolders(&self) -> bool {
        true
    }

    fn why_no_agent(&self) -> &'static str {
        "it defines no robot; it needs a class such as `public class Bot extends robocode.Robot`"
    }

    fn interpreter(&self) -> Option<InterpreterReport> {
        let runtime = self.name();
        Some(match self.installation() {
            Err(why) => {
                let lacking = vec![format!("If a file is in Java, {why}.")];
                InterpreterReport { runtime, lacking, ..Default::default() }
            }
            Ok(found) => {
                let Robocode { jar, version, .. } = &found.robocode;
                InterpreterReport {
                    runtime,
                    path: Some(text::of_path(&found.folder.home)),
                    version: Some(found.folder.version.clone()),
                    packages: vec![format!("Robocode {version} from {}", text::of_path(jar))],
                    lacking: Vec::new(),
                }
            }
        })
    }

    fn player(&self) -> Player {
        Player::Worker(Arc::new(self.clone()))
    }
}

impl Launcher for Java {
    fn prepare(&self, jail: &dyn Jail, package: &Package, cancel: &Cancel) -> Result<(), Failure> {
        let mut known = lock(prepared_of(package));
        let verdict = match &*known {
            Some(verdict) => verdict,
            None => match self.compile(jail, &package.image, cancel) {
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
        let classes = lock(prepared_of(package)).clone().and_then(Result::ok);
        let classes = classes.ok_or_else(|| io::Error::other("a robot is not compiled"))?;
        jail.start(Program::Java(&*self.jdk()?, JavaTask::Play, &classes), policy)
    }
}
