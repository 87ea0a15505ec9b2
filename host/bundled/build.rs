//! Compiles the bundled agents as real shared libraries, for `src/lib.rs` to embed.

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

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?;
    let (out, triple) = (PathBuf::from(env::var("OUT_DIR")?), env::var("TARGET")?);
    for input in ["plugins", "plugin-api", "Cargo.toml", "Cargo.lock"] {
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
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(&root).args(["build", "--profile", "plugin", "--target", &triple]);
    cargo.arg("--target-dir").arg(&target).env("CARGO_BUILD_BUILD_DIR", &target);
    cargo.args(games.iter().map(|game| format!("--package=agon-{game}-agents")));
    for variable in NOT_INHERITED {
        cargo.env_remove(variable);
    }
    if !cargo.status()?.success() {
        return Err("the bundled agents did not build".into());
    }

    let extension = if env::var("CARGO_CFG_TARGET_VENDOR")? == "apple" { "dylib" } else { "so" };
    let mut list = String::from("&[");
    for game in &games {
        let name = format!("libagon_{game}_agents.{extension}");
        fs::copy(target.join(&triple).join("plugin").join(&name), out.join(&name))?;
        list += &format!("include_bytes!({:?}),", out.join(&name));
    }
    fs::write(out.join("libraries.rs"), list + "]")?;
    println!("cargo::rustc-env=AGON_NESTED_TARGET={}", target.display());
    println!("cargo::rustc-env=AGON_TRIPLE={triple}");
    Ok(())
}
