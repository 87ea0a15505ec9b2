//! Compiles the bundled agents and a Python seat's native parts as real shared libraries, for `src/lib.rs` to embed.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// What the outer build sets for its own purposes, such as clippy's wrapper and coverage flags.
const NOT_INHERITED: [&str; 5] = [
    "RUSTC_WRAPPER",
    "RUSTC_WORKSPACE_WRAPPER",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTFLAGS",
    "CLIPPY_ARGS",
];

const INPUTS: [&str; 7] = [
    "plugins",
    "plugin-api",
    "host/base",
    "host/sandbox",
    "host/python-shim",
    "Cargo.toml",
    "Cargo.lock",
];

/// Beside a game's own folder, all that decides how its agents play.
const SHARED_SOURCE: [&str; 4] =
    ["Cargo.lock", "plugin-api/abi/src", "plugin-api/games/src", "plugin-api/sdk/src"];

/// Set for a check of another system's code, which has no linker here and embeds nothing.
const CHECK_ONLY: &str = "AGON_CHECK_ONLY";

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let root = dunce::canonicalize(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../.."))?;
    let (out, triple) = (PathBuf::from(env::var("OUT_DIR")?), env::var("TARGET")?);
    for input in INPUTS {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }

    let folders = fs::read_dir(root.join("plugins"))?.flatten();
    let folders = folders.filter(|folder| folder.path().join("Cargo.toml").exists());
    let mut games: Vec<String> =
        folders.filter_map(|it| it.file_name().into_string().ok()).collect();
    games.sort();

    // The outer build holds the lock on its own folder. This one is shared by all its profiles.
    let build = out.ancestors().find(|folder| folder.ends_with("build"));
    let target = build.and_then(|it| it.ancestors().nth(2)).unwrap_or(&out).join("nested");
    let agents: Vec<_> = games.iter().map(|game| format!("agon-{game}-agents")).collect();
    let nested = NestedBuild { root: &root, target: &target, triple: &triple, out: &out };
    nested.make(&agents)?;
    // Each apart, so that the features which they ask for do not change the agents' bytes.
    nested.make(&["agon-python-rules".to_owned()])?;
    nested.make(&["agon-python-shim".to_owned()])?;

    let mut list = String::from("&[");
    for game in &games {
        let library = out.join(format!("agon_{game}_agents"));
        list += &format!("({:?}, include_bytes!({library:?})),", source_hash(&root, game)?);
    }
    fs::write(out.join("libraries.rs"), list + "]")?;
    let python = root.join("plugin-api/python");
    fs::write(out.join("python.rs"), format!("&[{}]", source_files(&python, "agon", ".py")?))?;
    let java = source_files(&root.join("plugin-api"), "java", ".java")?;
    fs::write(out.join("java.rs"), format!("&[{java}]"))?;
    println!("cargo::rustc-env=AGON_NESTED_TARGET={}", target.display());
    println!("cargo::rustc-env=AGON_TRIPLE={triple}");
    Ok(())
}

struct NestedBuild<'a> {
    root: &'a Path,
    target: &'a Path,
    triple: &'a str,
    out: &'a Path,
}

impl NestedBuild<'_> {
    /// Leaves each package's library in `out`, under the name of its crate.
    fn make(&self, packages: &[String]) -> Result<()> {
        let mut crates = packages.iter().map(|package| package.replace('-', "_"));
        println!("cargo::rerun-if-env-changed={CHECK_ONLY}");
        if env::var_os(CHECK_ONLY).is_some() {
            return Ok(crates.try_for_each(|name| fs::write(self.out.join(name), ""))?);
        }
        let mut cargo = Command::new(env::var("CARGO")?);
        cargo.current_dir(self.root).args([
            "build",
            "--profile",
            "plugin",
            "--target",
            self.triple,
        ]);
        cargo.arg("--target-dir").arg(self.target).env("CARGO_BUILD_BUILD_DIR", self.target);
        cargo.args(packages.iter().map(|package| format!("--package={package}")));
        for variable in NOT_INHERITED {
            cargo.env_remove(variable);
        }
        if !cargo.status()?.success() {
            return Err(format!("{} did not build", packages.join(", ")).into());
        }
        for name in crates {
            let file = match &*env::var("CARGO_CFG_TARGET_OS")? {
                "windows" => format!("{name}.dll"),
                "macos" => format!("lib{name}.dylib"),
                _ => format!("lib{name}.so"),
            };
            let built = self.target.join(self.triple).join("plugin").join(file);
            fs::copy(built, self.out.join(name))?;
        }
        Ok(())
    }
}

/// It is the same on every system, whatever line ends the checkout has.
fn source_hash(root: &Path, game: &str) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    let own = root.join("plugins").join(game);
    for top in SHARED_SOURCE.map(|path| root.join(path)).into_iter().chain([own]) {
        let walk = walkdir::WalkDir::new(top).sort_by_file_name().into_iter();
        // A file manager's or an editor's own files are no source.
        for entry in
            walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                let mut text = fs::read(entry.path())?;
                text.retain(|&byte| byte != b'\r');
                hasher.update(blake3::hash(&text).as_bytes());
            }
        }
    }
    Ok(hasher.finalize().to_hex().to_string())
}

/// Rust source for the path and text of each file of one kind under a folder.
fn source_files(root: &Path, folder: &str, extension: &str) -> Result<String> {
    let names = fs::read_dir(root.join(folder))?.flatten();
    let mut names: Vec<_> =
        names.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    let mut list = String::new();
    for name in names.iter().map(|name| format!("{folder}/{name}")) {
        let path = root.join(&name);
        if path.is_dir() {
            list += &source_files(root, &name, extension)?;
        } else if name.ends_with(extension) {
            list += &format!("({name:?}, include_str!({path:?})),");
        }
    }
    Ok(list)
}
