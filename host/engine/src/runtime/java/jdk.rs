//! Finds the user's JDK.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::time::Duration;

use agon_base::tool::{self, Limits};
use agon_base::{Cancel, RealPath, text, text_file};
use walkdir::WalkDir;

const OLDEST: u32 = 17;
const PROBE_LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), output_bytes: 1 << 20 };
/// The libraries that the JDK's own are linked to.
const SYSTEM_LIBRARIES: [&str; 5] =
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];

#[derive(Clone, Debug)]
pub(super) struct JdkFolder {
    pub home: PathBuf,
    /// Such as `17.0.2`.
    pub version: String,
    pub library: PathBuf,
}

impl JdkFolder {
    /// That of `JAVA_HOME`, or else the one on the path. The error is a sentence about a file, with
    /// the command that mends it.
    pub fn find() -> Result<Self, String> {
        let named = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let found = match named.map(|home| Self::open(home.as_ref())) {
            Some(Ok(jdk)) => Ok(jdk),
            Some(Err(why)) => Self::on_the_path().map_err(|_| format!("JAVA_HOME's {why}")),
            None => Self::on_the_path(),
        };
        let install = if cfg!(windows) {
            "winget install EclipseAdoptium.Temurin.21.JDK"
        } else if cfg!(target_vendor = "apple") {
            "brew install --cask temurin"
        } else {
            "sudo apt install default-jdk"
        };
        found.map_err(|why| {
            format!(
                "it needs a JDK, {OLDEST} or later, and {why}; install one with `{install}`, or \
                 set JAVA_HOME to its folder"
            )
        })
    }

    fn on_the_path() -> Result<Self, String> {
        let javac = PathBuf::from(tool::command("javac").get_program());
        let real = javac.real_path().ok().filter(|_| javac.is_absolute());
        if let Some(Ok(jdk)) =
            real.as_deref().and_then(|real| real.ancestors().nth(2)).map(Self::open)
        {
            return Ok(jdk);
        }
        // What is on the path may only choose a JDK, as on macOS, or under a version manager.
        let mut java = tool::command("java");
        java.args(["-XshowSettings:properties", "-version"]);
        let settings = tool::run(java, PROBE_LIMITS, &Cancel::never()).unwrap_or_default().stderr;
        let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
        Self::open(home.ok_or("there is none on the path")?.as_ref())
    }

    fn open(home: &Path) -> Result<Self, String> {
        let shown = text::of_path(home);
        let not_a_jdk = || format!("{shown} is not one");
        let home = home.real_path().map_err(|_| not_a_jdk())?;
        let release = text_file::read(&home.join("release")).map_err(|_| not_a_jdk())?;
        let fact = |key: &str| {
            let value = release.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
            value.map(|value| text::one_line(value.trim().trim_matches('"'), 40))
        };
        let folder = if cfg!(windows) { "bin" } else { "lib" };
        let library = home.join(folder).join("server").join(format!("{DLL_PREFIX}jvm{DLL_SUFFIX}"));
        let jdk = Self { version: fact("JAVA_VERSION").ok_or_else(not_a_jdk)?, home, library };
        let processor =
            fact("OS_ARCH").map(|name| name.replace("amd64", "x86_64").replace("arm64", "aarch64"));
        if jdk.feature() < OLDEST {
            Err(format!("{shown} is Java {}", jdk.version))
        } else if !jdk.javac().exists() {
            Err(format!("{shown} has no compiler"))
        } else if let Some(other) = processor.filter(|processor| processor != ARCH) {
            Err(format!("{shown} is for another processor, {other}"))
        } else if !jdk.library.exists() {
            Err(not_a_jdk())
        } else {
            Ok(jdk)
        }
    }

    /// The first number of its version.
    pub fn feature(&self) -> u32 {
        let digits = self.version.split(|c: char| !c.is_ascii_digit()).next();
        digits.and_then(|digits| digits.parse().ok()).unwrap_or(0)
    }

    pub fn javac(&self) -> PathBuf {
        self.home.join("bin").join(format!("javac{EXE_SUFFIX}"))
    }

    /// The JDK's own folders, less any that holds one of the `private` ones.
    pub fn readable(&self, private: &[PathBuf]) -> Vec<PathBuf> {
        let own = ["lib", "conf"].map(|name| self.home.join(name));
        // Distributions keep some of these files elsewhere. Those of `management` hold passwords.
        let inside = own.iter().flat_map(|folder| WalkDir::new(folder).max_depth(2)).flatten();
        let links = inside.filter(|entry| entry.path_is_symlink() && entry.path().is_file());
        let links = links.filter(|link| !link.path().starts_with(own[1].join("management")));
        let mut paths: Vec<_> = links.filter_map(|link| link.path().real_path().ok()).collect();
        paths.extend(own);
        paths.extend(["release", "modules"].map(|name| self.home.join(name)));
        paths.extend(SYSTEM_LIBRARIES.map(PathBuf::from));
        let real = |path: &PathBuf| path.real_path().unwrap_or_else(|_| path.clone());
        let private: Vec<_> = private.iter().map(real).collect();
        paths.retain(|path| !private.iter().any(|folder| folder.starts_with(real(path))));
        paths
    }
}
