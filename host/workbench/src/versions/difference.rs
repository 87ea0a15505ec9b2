//! How the source of two versions differs, line by line.

use std::collections::BTreeSet;
use std::time::Duration;

use agon_base::{text, text_file};
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::source::Source;

/// After this long on one file, its difference is still right, but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileDifference {
    pub path: String,
    pub change: FileChange,
    pub lines_added: usize,
    pub lines_removed: usize,
    /// The hunks of a unified diff, or else a sentence that says why there are none.
    pub diff: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FileChange {
    Added,
    Removed,
    Changed,
}

impl Source {
    /// Each file that is not the same in `later`.
    pub fn differences(&self, later: &Self) -> Vec<FileDifference> {
        let paths: BTreeSet<_> = self.files.keys().chain(later.files.keys()).collect();
        let mut differences = Vec::new();
        for path in paths {
            let (change, old, new) = match (self.files.get(path), later.files.get(path)) {
                (None, Some(new)) => (FileChange::Added, &[][..], &new[..]),
                (Some(old), None) => (FileChange::Removed, &old[..], &[][..]),
                (Some(old), Some(new)) if old != new => (FileChange::Changed, &old[..], &new[..]),
                _ => continue,
            };
            differences.push(FileDifference::between(path, change, old, new));
        }
        differences
    }
}

impl FileDifference {
    fn between(path: &str, change: FileChange, old: &[u8], new: &[u8]) -> Self {
        let path = text::one_line(path, 400);
        let mut difference =
            Self { path, change, lines_added: 0, lines_removed: 0, diff: String::new() };
        difference.diff = match (text_file::decode(old), text_file::decode(new)) {
            (Ok(old), Ok(new)) if old != new => {
                let lines = TextDiff::configure().timeout(PATIENCE).diff_lines(&*old, &*new);
                let count = |tag| lines.iter_all_changes().filter(|line| line.tag() == tag).count();
                difference.lines_added = count(ChangeTag::Insert);
                difference.lines_removed = count(ChangeTag::Delete);
                text::printable(&lines.unified_diff().to_string())
            }
            (Ok(_), Ok(_)) if change != FileChange::Changed => "It is empty.\n".to_owned(),
            (Ok(_), Ok(_)) => "Only its line ends or its encoding differ.\n".to_owned(),
            _ => "It is not text.\n".to_owned(),
        };
        difference
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(files: &[(&str, &[u8])]) -> Source {
        let files = files.iter().map(|(name, bytes)| ((*name).to_owned(), bytes.to_vec()));
        Source { main_file: "Makefile".to_owned(), files: files.collect() }
    }

    #[test]
    fn each_kind_of_change_is_told_and_none_can_steer_a_terminal() {
        let old = source(&[("a", b"1\n2\n"), ("b", b"x\n"), ("c", b"x\n"), ("same", b"x")]);
        let new = [("a", &b"1\n\x1b[2J\n"[..]), ("b", b"x\r\n"), ("d", b"\0\0"), ("same", b"x")];
        let differences = old.differences(&source(&new));
        let told: Vec<_> = differences.iter().map(|file| (file.change, &*file.diff)).collect();
        let expected = [
            (FileChange::Changed, "@@ -1,2 +1,2 @@\n 1\n-2\n+\u{fffd}[2J\n"),
            (FileChange::Changed, "Only its line ends or its encoding differ.\n"),
            (FileChange::Removed, "@@ -1 +0,0 @@\n-x\n"),
            (FileChange::Added, "It is not text.\n"),
        ];
        assert_eq!(told, expected);
        assert_eq!((differences[2].lines_added, differences[2].lines_removed), (0, 1));
    }

    #[test]
    fn a_stored_source_cannot_name_a_file_outside_its_folder() {
        let sound = source(&[("src/lib.rs", b"x")]);
        assert_eq!(Source::decode(&sound.encode()), Some(sound));
        for name in ["../a", "/a", "src/../../a", ""] {
            assert_eq!(Source::decode(&source(&[(name, b"x")]).encode()), None, "{name}");
        }
    }
}
