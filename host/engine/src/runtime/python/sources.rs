//! The files that make one Python agent: its own, and the modules and packages beside it that it imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use agon_base::{LoadError, RealPath, text, text_file};
use walkdir::WalkDir;

use super::imports::mentions;

const MOST_FILES: usize = 256;
const MOST_BYTES: usize = 8 << 20;
const DEEPEST_PACKAGE: usize = 8;
/// A seat takes these from Python or Agon, even if a file beside the entry has the name.
const NEVER_BESIDE: [&str; 9] =
    ["agon", "axelrod", "itertools", "math", "numpy", "os", "random", "sys", "time"];

pub(super) struct Source {
    /// Relative to the entry's folder.
    pub name: String,
    pub text: String,
}

/// Whether the name is that of a Python file, whatever is in it.
pub(super) fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

/// Whether a file in a folder of plugins may be an agent, going by its name.
pub(super) fn may_be_entry(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_tooling = matches!(&*stem, "conftest" | "setup" | "noxfile") || stem.starts_with("__");
    is_python(path) && !is_tooling && !stem.starts_with("test_") && !stem.ends_with("_test")
}

/// Whether a folder is Python's own: a cache, an environment, or a project's copy of `agon`.
pub(super) fn is_tooling_folder(folder: &Path) -> bool {
    match folder.file_name().and_then(|name| name.to_str()) {
        Some("__pycache__" | "site-packages") => true,
        Some("agon") if folder.join("_seated.py").exists() => true,
        _ => folder.join("pyvenv.cfg").exists() || folder.join("conda-meta").exists(),
    }
}

/// The entry comes first.
pub(super) fn gather(entry: &Path) -> Result<Vec<Source>, LoadError> {
    let name = entry.file_name().unwrap_or_default().as_encoded_bytes();
    let name = text_file::decode(name).map_err(LoadError::Rejected)?;
    let text = text_file::read_within(entry, text_file::MOST_BYTES)?;
    let mut bytes = text.len();
    let mut sources = vec![Source { name, text }];
    for (name, path) in imported_files(entry) {
        let text =
            text_file::read_within(&path, text_file::MOST_BYTES).map_err(|why| match why {
                LoadError::Rejected(why) => LoadError::Rejected(format!(
                    "it imports {}, and {why}",
                    text::one_line(&name, 200)
                )),
                other => other,
            })?;
        bytes += text.len();
        sources.push(Source { name, text });
        if sources.len() > MOST_FILES || bytes > MOST_BYTES {
            return Err(LoadError::Rejected(format!(
                "with what it imports, it passes the limit of {MOST_FILES} files or {} MiB",
                MOST_BYTES >> 20
            )));
        }
    }
    Ok(sources)
}

/// Each file beside the entry that it imports, directly or not, by its name within their folder.
/// The search ends soon after there are too many.
pub(super) fn imported_files(entry: &Path) -> BTreeMap<String, PathBuf> {
    let mut files = BTreeMap::new();
    // As in Python, a link's neighbours are those of its target.
    let Ok(entry) = entry.real_path() else { return files };
    let folder = entry.parent().unwrap_or(&entry);
    let mut unread = vec![entry.clone()];
    let mut seen = BTreeSet::from(NEVER_BESIDE.map(str::to_owned));
    while let Some(path) = unread.pop().filter(|_| files.len() <= MOST_FILES) {
        // Whoever gathers the files says why one cannot be read.
        let Ok(text) = text_file::read_within(&path, text_file::MOST_BYTES) else { continue };
        for module in mentions(&text).imports.into_iter().filter(|name| seen.insert(name.clone())) {
            for file in files_of(folder, &module).filter(|file| *file != entry) {
                let name = text::with_slashes(file.strip_prefix(folder).unwrap_or(&file));
                files.insert(name, file.clone());
                unread.push(file);
            }
        }
    }
    files
}

/// Links are left out, since one could lead to anybody's file.
fn files_of(folder: &Path, module: &str) -> impl Iterator<Item = PathBuf> {
    let walks = [format!("{module}.py"), module.to_owned()].map(|name| {
        let walk = WalkDir::new(folder.join(name)).follow_root_links(false);
        walk.max_depth(DEEPEST_PACKAGE).into_iter().filter_entry(|entry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            !(is_hidden || entry.file_type().is_dir() && is_tooling_folder(entry.path()))
        })
    });
    let files = walks.into_iter().flatten().flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).filter(|path| is_python(path)).take(MOST_FILES)
}
