//! Gathers what a person wrote from a project's folder, and writes files as a zip.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use agon_base::{Error, Result, text, text_file};
use walkdir::{DirEntry, WalkDir};
use zip::write::SimpleFileOptions;

use crate::course::{COURSE_FILE, PRACTICE_FOLDER};

/// The teacher's Agon unpacks no more than this of one submission.
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 5000;

const TOOLS_FOLDERS: [&str; 6] =
    ["target", "__pycache__", "__MACOSX", "CMakeFiles", "node_modules", "site-packages"];
/// Each of these marks a folder that a tool made.
const TOOLS_MARKS: [&str; 4] = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta", "CMakeCache.txt"];
const TOOLS_ENDINGS: [&str; 9] =
    [".o", ".obj", ".pyc", ".test", ".exe", ".dSYM", "~", "Thumbs.db", "desktop.ini"];

/// Contents by path, with `/` between folders.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) struct Gathered {
    pub files: Files,
    /// The files and whole folders that were passed over, apart from hidden ones.
    pub left_out: Vec<String>,
}

/// Reads a folder without its hidden files, links, tools' output, course files, or whatever
/// `is_unwanted` says.
pub(crate) fn gather(folder: &Path, is_unwanted: &dyn Fn(&Path) -> bool) -> Result<Gathered> {
    let mut gathered = Gathered { files: Files::new(), left_out: Vec::new() };
    let mut bytes = 0;
    let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|why| Error::file(folder, why))?;
        let inside = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if is_hidden || is_not_the_author_s(&entry) || is_unwanted(entry.path()) {
            gathered.left_out.extend((!is_hidden).then(|| text::of_path(inside)));
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
        } else if entry.file_type().is_file() {
            let read = text_file::read_bytes(entry.path(), MOST_BYTES);
            let contents = read.map_err(|why| why.at(entry.path()))?;
            bytes += contents.len() as u64;
            gathered.files.insert(text::with_slashes(inside), contents);
        }
        if bytes > MOST_BYTES || gathered.files.len() > MOST_FILES {
            let limit = format!("{MOST_FILES} files or {} MiB", MOST_BYTES >> 20);
            return Err(Error::file(folder, format!("it holds more than the limit of {limit}")));
        }
    }
    Ok(gathered)
}

fn is_not_the_author_s(entry: &DirEntry) -> bool {
    let (name, path, kind) = (entry.file_name().to_string_lossy(), entry.path(), entry.file_type());
    let is_tool_s_folder = || {
        TOOLS_FOLDERS.contains(&&*name) || TOOLS_MARKS.iter().any(|mark| path.join(mark).exists())
    };
    name == COURSE_FILE
        || name == PRACTICE_FOLDER && path.with_file_name(COURSE_FILE).exists()
        || TOOLS_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || if kind.is_dir() { is_tool_s_folder() } else { !kind.is_file() }
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// Writes the files within one folder of a zip. It has no dates, so equal files give an equal zip.
pub(crate) fn write_zip(to: &Path, folder_name: &str, files: &Files) -> Result<()> {
    if !has_extension(to, &["zip"]) {
        return Err(Error::file(to, "the name of a zip must end in .zip"));
    }
    let zipped = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in files {
            zip.start_file(format!("{folder_name}/{name}"), SimpleFileOptions::default())?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    text_file::write(to, &zipped().map_err(|why| Error::file(to, why))?)
}
