//! Copies a build to the plugin folder, so that the rest of Agon has it under its name.
//!
//! The store has a receipt for each copy, with the hash of its bytes. A file with no true receipt
//! is somebody's own, and is never replaced.

use std::path::{Path, PathBuf};

use agon_base::{Error, RealPath, Result, Target, text_file};
use agon_engine::{Engine, hash_of};
use agon_tournament::store::Store;

pub(crate) fn publish(engine: &Engine, store: &mut Store, build: &Path) -> Result<()> {
    let folders = &engine.options().plugin_folders;
    if folders.iter().flat_map(|it| it.real_path()).any(|folder| build.starts_with(folder)) {
        return Ok(());
    }
    let folder = std::fs::create_dir_all(&folders[0]).and_then(|()| folders[0].real_path());
    let mut folder = folder.map_err(|why| Error::file(&folders[0], why))?;
    // In a folder of their own, its modules cannot replace another agent's.
    if engine.runtimes().for_file(build).companions(build).is_some() {
        let project = build.parent().and_then(Path::file_name);
        folder.extend(build.file_stem().filter(|&stem| stem != "agent").or(project));
    }
    for (name, file) in engine.runtimes().files_of(build) {
        copy_with_receipt(engine, store, &file, &folder.join(name))?;
    }
    // Two files with one agent's name would make that name ambiguous.
    for name in names_for_other_target(build) {
        withdraw(engine, store, &folder.join(name))?;
    }
    Ok(())
}

/// What the same project's build would be called, had it the other target. Cargo puts `lib` before
/// the name of a native library.
fn names_for_other_target(build: &Path) -> Vec<PathBuf> {
    let stem = build.file_stem().unwrap_or_default().to_string_lossy();
    let (native, wasm) = (Target::Native.extension(), Target::Wasm.extension());
    let names = match build.extension().and_then(|extension| extension.to_str()) {
        Some(own) if own == wasm => {
            vec![format!("{stem}.so"), format!("{stem}.{native}"), format!("lib{stem}.{native}")]
        }
        Some(own) if own == native || own == "so" => {
            let stems = [Some(&*stem), stem.strip_prefix("lib")];
            stems.into_iter().flatten().map(|stem| format!("{stem}.{wasm}")).collect()
        }
        _ => Vec::new(),
    };
    names.into_iter().map(PathBuf::from).collect()
}

/// Removes a copy, if the workbench put it there.
fn withdraw(engine: &Engine, store: &mut Store, copy: &Path) -> Result<()> {
    let Ok(bytes) = text_file::read_bytes(copy, engine.options().most_library_bytes) else {
        return Ok(());
    };
    let receipt = store.receipt(&hash_of(copy.as_os_str().as_encoded_bytes()))?;
    if receipt == Some(hash_of(&bytes)) && !copy.is_symlink() {
        std::fs::remove_file(copy).map_err(|why| Error::file(copy, why))?;
    }
    Ok(())
}

fn copy_with_receipt(engine: &Engine, store: &mut Store, build: &Path, copy: &Path) -> Result<()> {
    let path_hash = hash_of(copy.as_os_str().as_encoded_bytes());

    let read = |path| text_file::read_bytes(path, engine.options().most_library_bytes);
    let bytes = read(build).map_err(|why| why.at(build))?;
    let hash = hash_of(&bytes);
    let present = read(copy).ok().map(|bytes| hash_of(&bytes));
    if present.as_ref() != Some(&hash) {
        let is_ours = present.is_some() && present == store.receipt(&path_hash)?;
        if copy.symlink_metadata().is_ok_and(|it| !is_ours || it.is_symlink()) {
            let cause = "the workbench did not put it there, so it is left as it is, and other \
                         matches play it instead of this build; move it away or rename it";
            return Err(Error::file(copy, cause));
        }
        text_file::write(copy, &bytes)?;
    }
    store.set_receipt(&path_hash, &hash)
}
