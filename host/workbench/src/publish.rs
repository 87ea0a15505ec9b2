//! Copies a build to the plugin folder, so that the rest of Agon has it under its name.
//!
//! The store has a receipt for each copy, with the hash of its bytes. A file with no true receipt
//! is somebody's own, and is never replaced.

use std::path::Path;

use agon_base::{Error, Result, text_file};
use agon_engine::{Engine, hash_of};
use agon_tournament::store::Store;

pub(crate) fn publish(engine: &Engine, store: &mut Store, build: &Path) -> Result<()> {
    let folders = &engine.options().plugin_folders;
    if folders.iter().flat_map(|it| it.canonicalize()).any(|folder| build.starts_with(folder)) {
        return Ok(());
    }
    let folder = std::fs::create_dir_all(&folders[0]).and_then(|()| folders[0].canonicalize());
    let mut folder = folder.map_err(|why| Error::file(&folders[0], why))?;
    // In a folder of their own, its modules cannot replace another agent's.
    if engine.runtimes().for_file(build).companions(build).is_some() {
        let project = build.parent().and_then(Path::file_name);
        folder.extend(build.file_stem().filter(|&stem| stem != "agent").or(project));
    }
    for (name, file) in engine.runtimes().files_of(build) {
        copy_with_receipt(engine, store, &file, &folder.join(name))?;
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
