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

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?;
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
    build_libraries(&root, &target, &triple, &agents)?;
    // Each apart, so that the features which they ask for do not change the agents' bytes.
    let python_parts = ["agon-python-rules", "agon-python-shim"].map(str::to_owned);
    for part in python_parts.chunks(1) {
        build_libraries(&root, &target, &triple, part)?;
    }

    let extension = if env::var("CARGO_CFG_TARGET_VENDOR")? == "apple" { "dylib" } else { "so" };
    let mut list = String::from("&[");
    for game in &games {
        let name = format!("libagon_{game}_agents.{extension}");
        fs::copy(target.join(&triple).join("plugin").join(&name), out.join(&name))?;
        list += &format!("include_bytes!({:?}),", out.join(&name));
    }
    fs::write(out.join("libraries.rs"), list + "]")?;
    for name in python_parts.map(|part| part.replace('-', "_")) {
        let built = target.join(&triple).join("plugin").join(format!("lib{name}.{extension}"));
        fs::copy(built, out.join(name))?;
    }
    let python = root.join("plugin-api/python");
    fs::write(out.join("python.rs"), format!("&[{}]", source_files(&python, "agon", ".py")?))?;
    let java = source_files(&root.join("plugin-api"), "java", ".java")?;
    fs::write(out.join("java.rs"), format!("&[{java}]"))?;
    println!("cargo::rustc-env=AGON_NESTED_TARGET={}", target.display());
    println!("cargo::rustc-env=AGON_TRIPLE={triple}");
    Ok(())
}

fn build_libraries(root: &Path, target: &Path, triple: &str, packages: &[String]) -> Result<()> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(root).args(["build", "--profile", "plugin", "--target", triple]);
    cargo.arg("--target-dir").arg(target).env("CARGO_BUILD_BUILD_DIR", target);
    cargo.args(packages.iter().map(|package| format!("--package={package}")));
    for variable in NOT_INHERITED {
        cargo.env_remove(variable);
    }
    if !cargo.status()?.success() {
        return Err(format!("{} did not build", packages.join(", ")).into());
    }
    Ok(())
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
