//! What the tests share: a scratch home, plugins to put in it, and a window on it.

pub mod cross;
#[cfg(target_os = "linux")]
mod linux;
pub mod modules;
pub mod plugins;
pub mod projects;
pub mod replays;
pub mod window;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use agon_builtin::catalog;
use agon_engine::runtime::PythonFiles;
use agon_engine::{Confinement, Engine, Options};
use serde_json::Value;

#[cfg(target_os = "linux")]
pub use self::linux::{processes_of, with_failing_call};

pub const BINARY: &str = env!("CARGO_BIN_EXE_agon");

const USUAL_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Only a hang takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Whether these programs are installed. Only Rust and a C compiler are required, so a test that
/// needs more leaves that part out where it is missing. Under CI a missing one is a failure.
pub fn has_tools(tools: &[&str]) -> bool {
    let is_missing = |tool: &&&str| Command::new(tool).arg("--version").output().is_err();
    let Some(missing) = tools.iter().find(is_missing) else { return true };
    skip_without(missing);
    false
}

pub fn skip_without(missing: &str) {
    assert!(std::env::var_os("CI").is_none(), "{missing} is not installed");
    // Written directly, since the test harness would swallow `eprintln!`.
    std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("{missing} is not installed, so a test skips it\n").as_bytes(),
    )
    .ok();
}

/// The tests' Python, if it is recent enough and has these modules, with spaces between them. Under
/// CI it is a failure if not.
pub fn python_with(modules: &str) -> Option<PathBuf> {
    let python = std::env::var_os("AGON_PYTHON").unwrap_or_else(|| USUAL_PYTHON.into());
    let check = "import importlib.util, sys; assert sys.version_info >= (3, 9); \
                 assert all(map(importlib.util.find_spec, sys.argv[1].split()))";
    let output = Command::new(&python).args(["-B", "-c", check, modules]).output();
    if output.is_ok_and(|output| output.status.success()) {
        return Some(python.into());
    }
    skip_without(&format!("Python with {modules}"));
    None
}

/// A match's JSON without the two figures that differ from run to run.
pub fn without_cpu_time(mut played: Value) -> Value {
    for list in ["seats", "teams"] {
        let sides = played.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        for side in sides.filter_map(Value::as_object_mut) {
            side.remove("cpu_seconds");
            side.remove("slowest_decision_seconds");
        }
    }
    played
}

/// Polls until `attempt` gives a value.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A scratch home with an empty plugin folder. Commands run with it as their working folder.
/// Where the tests' own plugins need consent, it has been given.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().expect("a scratch folder"));
        std::fs::create_dir(home.path("plugins")).expect("a plugin folder");
        if Confinement::BEST == Confinement::ModulesOnly {
            home.write("consent.txt", "");
        }
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, making its folder, and returns its path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("it is in the home")).expect("a folder");
        std::fs::write(&path, bytes).expect("the file is written");
        path
    }

    /// Gives it the build cache that all tests share, so that the Rust SDK is compiled once.
    #[cfg(target_os = "linux")]
    pub fn share_builds(&self) {
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("submissions");
        std::fs::create_dir_all(&shared).expect("a folder");
        agon_base::os::link_file(&shared, &self.path("build")).expect("a link to it");
    }

    pub fn options(&self) -> Options {
        let mut options = Options::new(self.path(""), catalog(), agon_bundled::LIBRARIES);
        options.program = BINARY.into();
        let files = PythonFiles {
            shim: agon_bundled::PYTHON_SHIM,
            rules: agon_bundled::PYTHON_RULES,
            package: agon_bundled::PYTHON_PACKAGE,
        };
        options.add_python(std::env::var_os("AGON_PYTHON").map(PathBuf::from), files);
        options.add_java(
            std::env::var_os("ROBOCODE_HOME").map(PathBuf::from),
            agon_bundled::JAVA_SOURCES,
        );
        options
    }

    /// An engine in this process, for what the command line cannot show.
    pub fn engine(&self) -> Engine {
        Engine::new(self.options())
    }

    /// Starts `agon` with no display, in a session of its own by which its processes can be found.
    pub fn start<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Running {
        self.start_under(&[], arguments)
    }

    /// Like [`start`](Self::start), through a command such as `prlimit` that ends by becoming `agon`.
    pub fn start_under<'a>(
        &self,
        wrapper: &[&str],
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> Running {
        // A film takes seconds in an unoptimised build, and few tests of exports look at one.
        Running::of(self.command(wrapper, arguments).env("AGON_NO_FILMS", "1"))
    }

    pub fn start_with_films<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Running {
        Running::of(self.command(&[], arguments).env_remove("AGON_NO_FILMS"))
    }

    fn command<'a>(
        &self,
        wrapper: &[&str],
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> Command {
        let session = cfg!(target_os = "linux").then_some("setsid");
        let mut words = session.into_iter().chain(wrapper.iter().copied()).chain([BINARY]);
        let mut command = Command::new(words.next().expect("there is a program"));
        command.args(words).args(arguments);
        command.current_dir(self.path("")).env("AGON_HOME", self.path(""));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Runs a command line, split at spaces, and checks that it leaves no process.
    #[track_caller]
    pub fn run(&self, line: &str) -> Output {
        self.start(line.split_whitespace()).finish()
    }

    /// Runs a command line with `--json`, which must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert_eq!(output.status, Some(0), "{line}: {}", output.stderr);
        output.json()
    }
}

/// Dropping it kills it, so that a failed test leaves nothing spinning.
pub struct Running(Option<Child>);

impl Running {
    fn of(command: &mut Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(Some(command.spawn().expect("agon starts")))
    }

    pub fn id(&self) -> u32 {
        self.0.as_ref().expect("it has not finished").id()
    }

    #[track_caller]
    pub fn finish(mut self) -> Output {
        #[cfg(target_os = "linux")]
        let session = self.id();
        let output =
            self.0.take().expect("it has not finished").wait_with_output().expect("agon ends");
        #[cfg(target_os = "linux")]
        eventually("its processes to end", || processes_of(session).is_empty().then_some(()));
        let text = |bytes| String::from_utf8(bytes).expect("agon prints UTF-8");
        Output {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            child.kill().ok();
            child.wait().ok();
        }
    }
}

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|why| panic!("{why} in {self:?}"))
    }

    /// Checks the exit status, and that the error says each of `words`.
    #[track_caller]
    pub fn assert_fails(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{words:?} in {self:?}");
    }
}
