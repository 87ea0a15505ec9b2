//! The files that Agon carries within itself: the SDKs, the headers and the starters' templates.
//!
//! `build.rs` names the same folders, so that cargo notices a file that is added to one.

use std::fs;
use std::path::{Path, PathBuf};

use agon_base::{Result, text_file};
use agon_bundled::{PYTHON_PACKAGE, PYTHON_RULES};
use include_dir::{Dir, include_dir};

/// The folder of a project that holds its copy of the SDK.
pub(crate) const SDK_COPY: &str = "agon";

/// Agon's own lock file, cut down to what a project needs.
pub(crate) const LOCK_FILE: &str = include_str!(concat!(env!("OUT_DIR"), "/project/Cargo.lock"));

pub(crate) static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/templates");
static HEADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/include");
static SDK_CRATES: [SdkCrate; 3] = [
    SdkCrate {
        folder: "abi",
        manifest: include_bytes!("../../../plugin-api/abi/Cargo.toml"),
        source: include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/abi/src"),
    },
    SdkCrate {
        folder: "games",
        manifest: include_bytes!("../../../plugin-api/games/Cargo.toml"),
        source: include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/games/src"),
    },
    SdkCrate {
        folder: "sdk",
        manifest: include_bytes!("../../../plugin-api/sdk/Cargo.toml"),
        source: include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/sdk/src"),
    },
];

struct SdkCrate {
    folder: &'static str,
    manifest: &'static [u8],
    source: Dir<'static>,
}

/// A file's path within a copy of the SDK, and its contents.
pub(crate) type SdkFile = (PathBuf, &'static [u8]);

/// Whether this is the `agon` folder of a project that `agon new` made.
pub fn is_sdk_copy(folder: &Path) -> bool {
    let marks = ["sdk/Cargo.toml", "include/agon.h", "_seated.py"];
    folder.ends_with("agon") && marks.iter().any(|mark| folder.join(mark).exists())
}

pub(crate) fn template(path: &str) -> Option<&'static str> {
    TEMPLATES.get_file(path)?.contents_utf8()
}

pub(crate) fn rust_sdk() -> Vec<SdkFile> {
    let mut files = Vec::new();
    for sdk_crate in &SDK_CRATES {
        let folder = Path::new(sdk_crate.folder);
        files.push((folder.join("Cargo.toml"), sdk_crate.manifest));
        files.extend(files_under(&sdk_crate.source, &folder.join("src")));
    }
    files
}

pub(crate) fn c_sdk() -> Vec<SdkFile> {
    files_under(&HEADERS, Path::new("include"))
}

/// The rules as a library, for a game in which C can look ahead: a unit test has no host to ask.
pub(crate) fn rules_for_c_tests(game: &str) -> Vec<SdkFile> {
    let header = HEADERS.get_file(format!("agon/{game}_look_ahead.h"));
    header.map(|_| ("rules.bin".into(), PYTHON_RULES)).into_iter().collect()
}

/// The `agon` package, without the part that only a seat runs, and with the rules that a seat is given.
pub(crate) fn python_sdk() -> Vec<SdkFile> {
    let mut files = vec![("py.typed".into(), &[][..]), ("rules.bin".into(), PYTHON_RULES)];
    for (path, text) in PYTHON_PACKAGE {
        if let Some(file) = path.strip_prefix("agon/").filter(|file| !file.starts_with("_host/")) {
            files.push((file.into(), text.as_bytes()));
        }
    }
    files
}

/// Writes the SDK's crates and `include` into a folder. A file that is already right is left alone,
/// so that cargo does not build it again.
pub(crate) fn write_sdk(folder: &Path) -> Result<()> {
    for (file, contents) in rust_sdk().into_iter().chain(c_sdk()) {
        let path = folder.join(file);
        if !fs::read(&path).is_ok_and(|existing| existing == contents) {
            text_file::write(&path, contents)?;
        }
    }
    Ok(())
}

/// Leaves out hidden files, such as those of an editor.
fn files_under(folder: &'static Dir, prefix: &Path) -> Vec<SdkFile> {
    let mut files = Vec::new();
    for file in folder.files() {
        if !file.path().file_name().unwrap_or_default().to_string_lossy().starts_with('.') {
            files.push((prefix.join(file.path()), file.contents()));
        }
    }
    for subfolder in folder.dirs() {
        files.extend(files_under(subfolder, prefix));
    }
    files
}
