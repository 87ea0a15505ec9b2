//! The folder that an export goes to. The last export's files give way, and nobody else's do.
//!
//! The tables have fixed names, and `matches.json` says which replays belong with them. Whatever
//! else an export writes is listed with its hash in a hidden file.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};

use agon_base::{Cancel, Error, RealPath, Result, text_file};
use agon_engine::{Catalog, hash_of, replay_file};
use agon_referee::Replay;

use super::cards;
use super::marks::is_our_workbook;

const LIST: &str = ".agon-export";
const WORKBOOK: &str = "marks.xlsx";
const REPLAYS: &str = "replays";
const NO_MATCHES: &str = "[\n]\n";
const MOST_LISTED_BYTES: u64 = 1 << 30;

/// Each file of fixed name, and words near its start that show it to be an export's.
const TABLES: [(&str, &str); 9] = [
    ("standings.csv", "rank,agent,file,role,house,"),
    ("standings.json", "\"digest\": \""),
    ("matches.csv", "match,round,seed,turns,"),
    ("matches.json", "\"match\":"),
    (cards::CSV, cards::CSV_START),
    (cards::JSON, "{\"limits\":{"),
    ("marks.csv", "file,agent,status,rank,"),
    ("bracket.svg", " font-family=\"sans-serif\"><title>"),
    ("report.html", "default-src 'none'; style-src 'unsafe-inline'"),
];

pub(super) struct ExportFolder {
    root: PathBuf,
    /// What has been written at the top.
    written: Vec<PathBuf>,
    list: Option<File>,
}

impl ExportFolder {
    /// Removes an earlier export. Nothing is touched if someone else's file has a table's name,
    /// or one of `extras`.
    /// A replay stays if it `is_current`, by its number.
    pub(super) fn take_over(
        catalog: &Catalog,
        root: &Path,
        extras: &[&str],
        is_current: &dyn Fn(u32, &Replay) -> bool,
        cancel: &Cancel,
    ) -> Result<Self> {
        if root.exists() && !root.is_dir() {
            return Err(Error::file(root, "it is a file, not a folder"));
        }
        let mut ours = still_as_listed(root, cancel)?;
        for (name, words) in TABLES {
            let start = start_of(&root.join(name)).unwrap_or_default();
            ours.extend((start.contains(words) || start == NO_MATCHES).then(|| root.join(name)));
        }
        ours.extend(Some(root.join(WORKBOOK)).filter(|path| is_our_workbook(path)));
        // Not every export has these, so another's file of that name may be in nobody's way.
        let optional = ["bracket.svg", cards::CSV, cards::JSON];
        let tables = TABLES.iter().map(|(name, _)| name).filter(|name| !optional.contains(name));
        let mut needed = tables.chain(extras).chain([&WORKBOOK]).map(|name| root.join(name));
        if let Some(taken) = needed.find(|path| exists(path) && !ours.contains(path)) {
            return Err(in_the_way(&taken));
        }
        remove_replays(catalog, root, is_current, cancel)?;
        ours.extend(Some(root.join(LIST)).filter(|list| exists(list)));
        for path in ours {
            remove(root, &path)?;
        }
        Ok(Self { root: root.to_owned(), written: Vec::new(), list: None })
    }

    /// `name` is relative to the folder. None of it may be text from a user, unless made safe.
    pub fn write(&mut self, name: &str, contents: io::Result<Vec<u8>>) -> Result<()> {
        let contents = contents.map_err(|why| Error::file(&self.root.join(name), why))?;
        let path = self.free_path(name)?;
        if name != WORKBOOK && !TABLES.iter().any(|(table, _)| *table == name) {
            self.add_to_list(name, &contents).map_err(|why| {
                Error::file(&self.root.join(LIST), format!("it cannot be written: {why}"))
            })?;
        }
        if name.contains('/') {
            text_file::write_unsynced(&path, &contents)
        } else {
            text_file::write(&path, &contents)
        }
    }

    pub(super) fn write_replay(&mut self, number: u32, file: &[u8]) -> Result<()> {
        let name = format!("{REPLAYS}/{number}.{}", replay_file::EXTENSION);
        text_file::write_unsynced(&self.free_path(&name)?, file)
    }

    fn free_path(&mut self, name: &str) -> Result<PathBuf> {
        let path = self.root.join(name);
        if exists(&path) {
            return Err(in_the_way(&path));
        }
        let top = self.root.join(name.split('/').next().unwrap_or(name));
        if !self.written.contains(&top) {
            self.written.push(top);
        }
        Ok(path)
    }

    /// Before the file is written, so that an export which is cut short can be cleared too.
    fn add_to_list(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let list = match &mut self.list {
            Some(list) => list,
            none => none.insert(File::create_new(self.root.join(LIST))?),
        };
        list.write_all(format!("{} {name}\n", hash_of(contents)).as_bytes())
    }

    /// Syncs the files in folders, all at once, and gives what is at the top.
    pub(super) fn finish(self) -> Result<Vec<PathBuf>> {
        if self.written.iter().any(|path| path.is_dir()) {
            agon_sandbox::sync_file_system(&self.root)
                .map_err(|why| Error::file(&self.root, format!("it cannot be written: {why}")))?;
        }
        Ok(self.written)
    }
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn in_the_way(path: &Path) -> Error {
    let why =
        "it is not as an export left it, so it is not replaced; move it, or choose another folder";
    Error::file(path, why)
}

fn start_of(path: &Path) -> io::Result<String> {
    let mut start = Vec::new();
    if path.symlink_metadata()?.is_file() {
        File::open(path)?.take(1000).read_to_end(&mut start)?;
    }
    Ok(String::from_utf8_lossy(&start).into_owned())
}

/// Removes a file, and the folders that this leaves empty.
fn remove(root: &Path, path: &Path) -> Result<()> {
    fs::remove_file(path)
        .map_err(|why| Error::file(path, format!("it cannot be removed: {why}")))?;
    for folder in path.ancestors().skip(1).take_while(|folder| *folder != root) {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
    Ok(())
}

/// A file that has been edited since is someone's work, and stays.
fn still_as_listed(root: &Path, cancel: &Cancel) -> Result<Vec<PathBuf>> {
    let (list, mut unchanged) = (root.join(LIST), Vec::new());
    if !exists(&list) {
        return Ok(unchanged);
    }
    let lines = text_file::read_within(&list, MOST_LISTED_BYTES).map_err(|why| why.at(&list))?;
    let inside = root.real_path().map_err(|why| Error::file(root, why))?;
    for (hash, name) in lines.lines().filter_map(|line| line.split_once(' ')) {
        cancel.check()?;
        let path = root.join(name);
        let is_plain =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let is_inside = is_plain && path.real_path().is_ok_and(|real| real.starts_with(&inside));
        let contents = || text_file::read_bytes(&path, MOST_LISTED_BYTES);
        if is_inside && path.is_file() && contents().is_ok_and(|bytes| hash_of(&bytes) == hash) {
            unchanged.push(path);
        }
    }
    Ok(unchanged)
}

/// Removes each replay that the last export's list of matches has, by its number and digest.
fn remove_replays(
    catalog: &Catalog,
    root: &Path,
    is_current: &dyn Fn(u32, &Replay) -> bool,
    cancel: &Cancel,
) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Listed {
        r#match: u32,
        digest: String,
    }

    let folder = root.join(REPLAYS);
    let Some(matches) = File::open(root.join("matches.json")).ok().filter(|_| folder.is_dir())
    else {
        return Ok(());
    };
    let listed: Vec<Listed> = serde_json::from_reader(BufReader::new(matches)).unwrap_or_default();
    for Listed { r#match: number, digest } in listed {
        cancel.check()?;
        let path = folder.join(format!("{number}.{}", replay_file::EXTENSION));
        if path.is_file()
            && replay_file::open(catalog, &path)
                .is_ok_and(|replay| replay.outcome.digest == digest && !is_current(number, &replay))
        {
            remove(root, &path)?;
        }
    }
    Ok(())
}
