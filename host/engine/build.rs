//! Lists the files that a new agent project carries, for `src/scaffold` to embed.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const CRATES: [&str; 3] = ["abi", "games", "sdk"];

fn main() -> Result<(), Box<dyn Error>> {
    let here = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let (root, out) = (here.join("../..").canonicalize()?, PathBuf::from(env::var("OUT_DIR")?));
    let api = root.join("plugin-api");
    let parts = CRATES.iter().flat_map(|it| [format!("{it}/Cargo.toml"), format!("{it}/src")]);

    let sdk = files(&api, parts)?;
    let source = [
        table("RUST_SDK", &api, &sdk),
        table("C_SDK", &api, &files(&api, ["include".to_owned()])?),
        table("TEMPLATES", &here, &files(&here, ["templates".to_owned()])?),
    ];
    fs::write(out.join("carried.rs"), source.concat())?;
    write_lock_file(&root, &here, &out.join("project"))
}

/// Every file at or under these paths, relative to `base`.
fn files(
    base: &Path,
    paths: impl IntoIterator<Item = String>,
) -> Result<Vec<String>, Box<dyn Error>> {
    let mut found = Vec::new();
    for path in paths {
        println!("cargo::rerun-if-changed={}", base.join(&path).display());
        for entry in walkdir::WalkDir::new(base.join(path)).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() && !entry.file_name().to_string_lossy().starts_with('.')
            {
                found.push(entry.path().strip_prefix(base)?.display().to_string());
            }
        }
    }
    Ok(found)
}

fn table(name: &str, base: &Path, files: &[String]) -> String {
    let rows =
        files.iter().map(|file| format!("({file:?}, include_bytes!({:?})),", base.join(file)));
    format!("static {name}: &[(&str, &[u8])] = &[{}];\n", rows.collect::<String>())
}

/// Has cargo cut Agon's own lock file down to what a project needs, so both use the same versions.
fn write_lock_file(root: &Path, here: &Path, project: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", root.join("Cargo.lock").display());
    let stub = |manifest: PathBuf, folder: PathBuf| {
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("src/lib.rs"), "")?;
        fs::write(folder.join("Cargo.toml"), fs::read(manifest)?)
    };
    stub(here.join("templates/rust/manifest.toml"), project.to_owned())?;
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
