//! The files that an author wrote, as they were at one moment.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use agon_base::{text, text_file};
use agon_engine::{Engine, hash_of};
use agon_games::wire;
use agon_toolchain::{Project, is_sdk_copy};

const MOST_FILES: usize = 1000;
const MOST_BYTES: usize = 16 << 20;
/// It is the teacher's, so going back to a version must not change it.
const COURSE_FILE: &str = "course.toml";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// The name of the project's `Cargo.toml` or `Makefile`, or else of the agent's own file.
    pub main_file: String,
    /// By their paths from the main file's folder.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// A project's source, and a sentence for each file that could not be part of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    pub source: Source,
    pub left_out: Vec<String>,
}

impl Source {
    /// Reads the project that has this main file. A plugin that is not text has no source.
    pub(crate) fn read(engine: &Engine, main_file: &Path) -> Snapshot {
        let name = main_file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let source = Self { main_file: name, files: BTreeMap::new() };
        let mut snapshot = Snapshot { source, left_out: Vec::new() };
        let (folder, mut bytes) = (main_file.parent().unwrap_or(main_file), 0);
        for path in authors_files(engine, main_file) {
            let relative = path.strip_prefix(folder).unwrap_or(&path);
            let files = &mut snapshot.source.files;
            let why = match (relative.to_str(), read_file(&path)) {
                _ if !path.starts_with(folder) => "it is outside the agent's folder".to_owned(),
                (None, _) => "its name is not UTF-8".to_owned(),
                (_, Err(why)) => why,
                (Some(_), Ok(contents))
                    if files.len() < MOST_FILES && bytes + contents.len() <= MOST_BYTES =>
                {
                    bytes += contents.len();
                    files.insert(text::with_slashes(relative), contents);
                    continue;
                }
                _ => format!("a version holds {MOST_FILES} files and {} MiB", MOST_BYTES >> 20),
            };
            let name = text::of_path(relative);
            snapshot.left_out.push(format!("{name} is not kept with the version: {why}"));
        }
        snapshot
    }

    pub fn encode(&self) -> Vec<u8> {
        wire::encode(&(&self.main_file, &self.files))
    }

    /// `None` if it is damaged, or names a file outside its own folder.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (main_file, files): (String, BTreeMap<String, Vec<u8>>) = wire::decode(bytes)?;
        let is_inside = |name: &String| {
            let is_plain = |part| matches!(part, Component::Normal(_));
            !name.is_empty() && Path::new(name).components().all(is_plain)
        };
        files.keys().all(is_inside).then_some(Self { main_file, files })
    }

    /// What the store keeps it under.
    pub(super) fn key(&self) -> String {
        hash_of(&self.encode())
    }
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    text_file::read_bytes(path, text_file::MOST_BYTES).map_err(|why| why.to_string())
}

/// Whether the main file is the agent itself, so that its folder may hold other agents too.
pub(super) fn needs_no_build(engine: &Engine, main_file: &Path) -> bool {
    engine.runtimes().plugin_name(main_file).is_some()
}

/// The shallowest come first, so that a folder of data is what meets the limits.
fn authors_files(engine: &Engine, main_file: &Path) -> Vec<PathBuf> {
    let (runtimes, folder) = (engine.runtimes(), main_file.parent().unwrap_or(main_file));
    let mut files: Vec<PathBuf> = if !needs_no_build(engine, main_file) {
        let sources = Project::open(folder, &|_| None).map(|project| project.sources());
        sources.unwrap_or_default().files.into_iter().map(|(file, _)| file).collect()
    } else if text_file::read(main_file).is_ok() {
        runtimes.files_of(main_file).into_iter().map(|(_, file)| file).collect()
    } else {
        Vec::new()
    };
    let sdk = Some(folder.join("agon")).filter(|sdk| is_sdk_copy(sdk));
    files.retain(|file| {
        *file != folder.join(COURSE_FILE) && sdk.as_ref().is_none_or(|sdk| !file.starts_with(sdk))
    });
    files.sort_by_key(|file| file.components().count());
    files
}
