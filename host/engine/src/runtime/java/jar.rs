//! Reads a packaged robot or team.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use agon_base::{LoadError, Rationed, text};
use agon_sandbox::is_plain_path;

use super::code::{Code, FileKind};
use super::tree::{Gathered, MOST_BYTES, MOST_FILES, too_large};

/// What a jar may still unpack to, with the jars within it.
pub(super) struct Room {
    files: usize,
    bytes: u64,
}

impl Default for Room {
    fn default() -> Self {
        Self { files: MOST_FILES, bytes: MOST_BYTES }
    }
}

/// Its files by their paths, without folders, `META-INF` and hidden ones.
pub(super) fn unzip(jar: &[u8], room: &mut Room) -> Result<BTreeMap<String, Vec<u8>>, LoadError> {
    let unreadable = |why: &dyn std::fmt::Display| {
        LoadError::Rejected(format!("it cannot be read as a jar, and may be cut short ({why})"))
    };
    // A sound jar is read about once. One whose lists or entries overlap could be read without end.
    let left = Arc::new(AtomicU64::new(3 * jar.len() as u64 + (64 << 10)));
    let reader = Rationed { reader: Cursor::new(jar), left };
    let mut archive = zip::ZipArchive::new(reader).map_err(|why| unreadable(&why))?;
    room.files = room.files.checked_sub(archive.len()).ok_or_else(too_large)?;
    let mut files = BTreeMap::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|why| unreadable(&why))?;
        // Old versions of Robocode wrote Windows's own separators.
        let path = entry.name().replace('\\', "/");
        let is_litter =
            |name: &str| name.starts_with('.') || ["META-INF", "__MACOSX"].contains(&name);
        if !entry.is_file() || !is_plain_path(&path) || path.split('/').any(is_litter) {
            continue;
        }
        let mut bytes = Vec::new();
        entry.take(room.bytes + 1).read_to_end(&mut bytes).map_err(|why| unreadable(&why))?;
        room.bytes = room.bytes.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        files.insert(path, bytes);
    }
    Ok(files)
}

pub(super) fn gather(jar: &[u8]) -> Result<Gathered, LoadError> {
    let is_a = |kind, path: &str| FileKind::of(path.as_ref()) == Some(kind);
    let mut room = Room::default();
    let mut files = unzip(jar, &mut room)?;
    // An old team's jar holds its members' jars. A jar within one of those is only a file.
    let members =
        files.extract_if(.., |path, _| is_a(FileKind::Jar, path) && !path.contains(".data/"));
    for (path, member) in members.collect::<Vec<_>>() {
        files.extend(unzip(&member, &mut room).map_err(|why| within(&path, why))?);
    }
    // As in Robocode, the classes are what plays, whatever the sources beside them say.
    let has_classes = files.keys().any(|path| is_a(FileKind::Class, path));
    let code_kind = if has_classes { FileKind::Class } else { FileKind::Source };

    let mut gathered = Gathered::default();
    for (path, bytes) in files {
        if is_a(code_kind, &path) && !path.contains(".data/") {
            let code = Code::of(Path::new(&path), bytes).map_err(|why| within(&path, why))?;
            if code.outline.may_be_agent && !code.path.contains('$') {
                gathered.entries.push(code.path.clone());
            }
            gathered.files.insert(code.path, code.bytes);
        } else if !is_a(FileKind::Source, &path) && !is_a(FileKind::Class, &path) {
            gathered.files.insert(path, bytes);
        }
    }
    // Robocode's packager describes each robot that is meant to play. Others are only their parents.
    let is_described = |entry: &&String| {
        let stem = entry.rsplit_once('.').map_or("", |(stem, _)| stem);
        let about = gathered.files.get(&format!("{stem}.properties"));
        about.is_some_and(|about| String::from_utf8_lossy(about).contains("robot.classname"))
    };
    let described: Vec<_> = gathered.entries.iter().filter(is_described).cloned().collect();
    if !described.is_empty() {
        gathered.entries = described;
    }
    Ok(gathered)
}

fn within(path: &str, why: LoadError) -> LoadError {
    LoadError::Rejected(format!("it holds {}, and {why}", text::one_line(path, 200)))
}
