//! Reads a staged submission: how it is to be built, and a hash of all that decides the result.

use std::fs;
use std::path::{Path, PathBuf};

use agon_base::{Error, text_file};
use walkdir::WalkDir;

use super::manifest::{Manifest, Places};
use crate::c_family::{C, CPP, HEADERS};
use crate::compiler::has_extension;
use crate::error::BuildError;

pub(super) const MANIFEST: &str = "Cargo.toml";

/// Whether a file is of no use until it is compiled.
pub fn is_compiled_source(file: &Path) -> bool {
    file.ends_with(MANIFEST) || has_extension(file, &[C, CPP, &["rs"]].concat())
}

#[derive(Debug)]
pub(super) struct Source {
    pub folder: PathBuf,
    /// Its plain files, within the folder, in order of depth and then of name.
    pub files: Vec<PathBuf>,
    /// Each with its folder. The first is the project's. There is none for C or C++.
    pub manifests: Vec<(PathBuf, Manifest)>,
    pub hash: blake3::Hash,
}

impl Source {
    pub fn read(folder: &Path, sdk: &Path) -> Result<Self, BuildError> {
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry.map_err(|cause| unreadable(&cause.into()))?;
            if entry.file_type().is_file() {
                files.extend(entry.path().strip_prefix(folder).map(Path::to_owned));
            }
        }
        files.sort_by_key(|file| file.components().count());

        let mut hasher = blake3::Hasher::new();
        for file in &files {
            let contents = fs::read(folder.join(file)).map_err(|cause| unreadable(&cause))?;
            hasher.update(blake3::hash(file.as_os_str().as_encoded_bytes()).as_bytes());
            hasher.update(blake3::hash(&contents).as_bytes());
        }
        let mut manifests = read_manifests(folder, &files, sdk)?;
        let has_c_family = files.iter().any(|file| has_extension(file, &[C, CPP].concat()));
        if manifests.is_empty() && !has_c_family {
            let manifest = Manifest::for_lone_file(lone_rust_file(folder, &files)?, sdk);
            manifests.push((PathBuf::new(), manifest));
        }
        Ok(Self { folder: folder.to_owned(), files, manifests, hash: hasher.finalize() })
    }

    /// The folder of its cargo project, within the submission.
    pub fn cargo_project(&self) -> Option<&Path> {
        self.manifests.first().map(|(folder, _)| folder.as_path())
    }

    pub fn any_manifest(&self, test: impl Fn(&Manifest) -> bool) -> bool {
        self.manifests.iter().any(|(_, manifest)| test(manifest))
    }

    /// Compilers take neither UTF-16 nor Windows-1252, so source is written as UTF-8. A file that
    /// is not text is left for them to judge.
    pub fn copy_to(&self, folder: &Path) -> Result<(), BuildError> {
        let text_extensions = [C, CPP, HEADERS, &["rs", "toml"]].concat();
        for file in &self.files {
            let mut bytes = fs::read(self.folder.join(file)).map_err(|cause| unreadable(&cause))?;
            if has_extension(file, &text_extensions)
                && let Ok(text) = text_file::decode(&bytes)
            {
                bytes = text.into_bytes();
            }
            let copy = folder.join(file);
            fs::create_dir_all(copy.parent().unwrap_or(folder))
                .and_then(|()| fs::write(copy, bytes))
                .map_err(|cause| BuildError::of_file("it cannot be copied", &cause))?;
        }
        for (project, manifest) in &self.manifests {
            write_within(&folder.join(project), MANIFEST, &manifest.text())?;
        }
        Ok(())
    }
}

/// Writes among a submission's files, where a folder of its own may be in the way.
pub(super) fn write_within(folder: &Path, name: &str, text: &str) -> Result<(), BuildError> {
    let file = folder.join(name);
    let written = fs::create_dir_all(file.parent().unwrap_or(folder));
    written.and_then(|()| fs::write(file, text)).map_err(|cause| BuildError::of_file(name, &cause))
}

fn unreadable(cause: &std::io::Error) -> BuildError {
    BuildError::of_file("it cannot be read", cause)
}

fn read_manifests(
    folder: &Path,
    files: &[PathBuf],
    sdk: &Path,
) -> Result<Vec<(PathBuf, Manifest)>, BuildError> {
    let mut manifests = Vec::new();
    for file in files.iter().filter(|file| file.ends_with(MANIFEST)) {
        let bad = |cause: String| BuildError::Source(format!("{}: {cause}", file.display()));
        let text = match text_file::read(&folder.join(file)) {
            Ok(text) => text,
            Err(Error::File { cause, .. }) => return Err(bad(cause)),
            Err(failure) => return Err(failure.into()),
        };
        let project = file.parent().unwrap_or(file);
        let places = Places { sdk, depth: project.components().count() };
        let manifest = Manifest::read(&text, places, manifests.is_empty()).map_err(bad)?;
        manifests.extend(manifest.map(|manifest| (project.to_owned(), manifest)));
    }
    Ok(manifests)
}

/// The root of a crate that came with no manifest.
fn lone_rust_file<'a>(folder: &Path, files: &'a [PathBuf]) -> Result<&'a Path, BuildError> {
    let rust: Vec<_> = files.iter().filter(|file| has_extension(file, &["rs"])).collect();
    let says = |file: &Path, word| {
        text_file::read(&folder.join(file)).is_ok_and(|text| text.contains(word))
    };
    let why_not = if rust.is_empty() {
        "it holds no Rust, C or C++ source"
    } else if rust.iter().any(|file| says(file, "agon_sdk")) {
        let named_lib = rust.iter().find(|file| file.ends_with("lib.rs"));
        let exporting = || rust.iter().find(|file| says(file, "export!"));
        return Ok(named_lib.or_else(exporting).unwrap_or(&rust[0]));
    } else {
        "its Rust source has no Cargo.toml, and does not use agon_sdk"
    };
    Err(BuildError::Source(why_not.to_owned()))
}
