//! Copies a build to the plugin folder, so that the rest of Agon has it under its name.
//!
//! `versions/copies` under the home has a receipt for each copy: a file that is named by the hash
//! of the copy's path, and holds the hash of its bytes. A file with no true receipt is somebody's
//! own, and is never replaced.

use std::path::Path;

use super::versions;
use crate::library::hash_of;
use crate::roster::FileKind;
use crate::{Engine, Error, Result, text_file};

pub(super) fn publish(engine: &Engine, build: &Path, kind: &FileKind) -> Result<()> {
    let folders = &engine.options().plugin_folders;
    if folders.iter().flat_map(|it| it.canonicalize()).any(|folder| build.starts_with(folder)) {
        return Ok(());
    }
    let name = kind.name_in_folder(build);
    let folder = std::fs::create_dir_all(&folders[0]).and_then(|()| folders[0].canonicalize());
    let copy = folder.map_err(|why| Error::file(&folders[0], why))?.join(name);
    let receipt = hash_of(copy.as_os_str().as_encoded_bytes());
    let receipt = versions::folder(engine).join("copies").join(receipt);

    let read = |path| text_file::read_bytes(path, engine.options().most_library_bytes);
    let bytes = read(build).map_err(|why| Error::file(build, why))?;
    let hash = hash_of(&bytes);
    let _lock = versions::lock(engine)?;
    let present = read(&copy).ok().map(|bytes| hash_of(&bytes));
    if present.as_ref() != Some(&hash) {
        let is_ours = present.is_some() && present == text_file::read(&receipt).ok();
        if copy.symlink_metadata().is_ok_and(|it| !is_ours || it.is_symlink()) {
            let cause = "the workbench did not put it there, so it is left as it is, and other \
                         matches play it instead of this build; move it away or rename it";
            return Err(Error::file(&copy, cause));
        }
        text_file::write(&copy, &bytes)?;
    }
    text_file::write(&receipt, hash.as_bytes())
}
