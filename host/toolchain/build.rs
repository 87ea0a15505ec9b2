//! Makes the lock file of a new project, and has cargo watch the folders that `carried.rs` embeds.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const CRATES: [&str; 3] = ["abi", "games", "sdk"];

fn main() -> Result<(), Box<dyn Error>> {
    let here = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let (root, out) =
        (dunce::canonicalize(here.join("../.."))?, PathBuf::from(env::var("OUT_DIR")?));
    let sources =
        CRATES.iter().flat_map(|name| [format!("{name}/Cargo.toml"), format!("{name}/src")]);
    for carried in sources.chain(["include".to_owned(), "templates".to_owned()]) {
        println!("cargo::rerun-if-changed={}", root.join("plugin-api").join(carried).display());
    }
    write_lock_file(&root, &out.join("project"))
}

/// Has cargo cut Agon's own lock file down to what a project needs, so both use the same versions.
fn write_lock_file(root: &Path, project: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", root.join("Cargo.lock").display());
    let stub = |manifest: PathBuf, folder: PathBuf| {
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("src/lib.rs"), "")?;
        fs::write(folder.join("Cargo.toml"), fs::read(manifest)?)
    };
    stub(root.join("plugin-api/templates/rust/manifest.toml"), project.to_owned())?;
    for name in CRATES {
        let manifest = root.join("plugin-api").join(name).join("Cargo.toml");
        stub(manifest, project.join("agon").join(name))?;
    }
    fs::write(project.join("Cargo.lock"), fs::read(root.join("Cargo.lock"))?)?;

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(root).args(["update", "--workspace", "--offline", "--manifest-path"]);
    if !cargo.arg(project.join("Cargo.toml")).output()?.status.success() {
        // The whole file pins the same versions, and a project's first build trims it.
        println!("cargo::warning=the lock file for new projects could not be trimmed");
    }
    Ok(())
}
