//! Has plugins built outside, when the tests run in an emulator or under Wine.
//!
//! `AGON_CROSS_BUILDS` then names a folder that both sides see at one path. Each build is a folder in
//! it, whose `request` holds a command, a word to a line. `.ci/cross-builds` runs that command with
//! the target's compilers, and leaves the `product` and its `log`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

/// The repository as the side that compiled these tests names it.
const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub struct CrossBuild(TempDir);

impl CrossBuild {
    /// `None` where the tests run their compilers themselves.
    pub fn new() -> Option<Self> {
        let shared = std::env::var_os("AGON_CROSS_BUILDS")?;
        Some(Self(TempDir::with_prefix_in("build-", shared).expect("a folder in the shared one")))
    }

    /// A folder that the compilers can read.
    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Compiles a file of the repository, or one at an absolute path.
    pub fn compile(self, compiler: &str, source: &str, flags: &[&str]) -> Vec<u8> {
        let path = Path::new(source);
        let source = if path.is_absolute() {
            let name = path.file_name().expect("it is a file");
            fs::copy(path, self.0.path().join(name)).expect("it can be copied");
            name.to_string_lossy().into_owned()
        } else {
            format!("{REPOSITORY}/{source}")
        };
        let headers = format!("-I{REPOSITORY}/plugin-api/include");
        self.run(&[&[compiler, &headers, &source], flags].concat())
    }

    /// Builds packages of the repository. `product` starts from the target's folder.
    pub fn cargo(self, arguments: &[&str], product: &str) -> Vec<u8> {
        let (folder, triple) = (agon_bundled::TARGET_FOLDER, agon_bundled::TARGET_TRIPLE);
        let product = format!("{triple}/{product}");
        self.run(&[&["cargo", folder, &product, "--target", triple], arguments].concat())
    }

    fn run(self, words: &[&str]) -> Vec<u8> {
        let file = |name: &str| self.0.path().join(name);
        fs::write(file("draft"), words.join("\n")).expect("the request is written");
        fs::rename(file("draft"), file("request")).expect("the request is made");
        // The script that runs the tests has the time limit, since an emulator's clock is its own.
        while !file("log").exists() {
            std::thread::sleep(Duration::from_millis(50));
        }
        let log = fs::read_to_string(file("log")).unwrap_or_default();
        fs::read(file("product")).unwrap_or_else(|_| panic!("{words:?}\n{log}"))
    }
}
