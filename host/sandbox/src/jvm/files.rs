//! What the host hands a Java worker: the JDK to boot, Agon's own classes, and the agent's files.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use agon_abi::record::{self, Bytes};
use serde::{Deserialize, Serialize};

use crate::Image;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JavaTask {
    Play,
    /// It answers only [`Request::Compile`](crate::Request::Compile).
    Compile,
}

/// Files by the paths that they would have in a jar. Tournaments store this, so it never changes.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct JavaFiles<'a> {
    /// The sources or classes that may be agents. The others only help these.
    pub entries: Vec<&'a str>,
    #[serde(borrow)]
    pub files: BTreeMap<&'a str, &'a [u8]>,
}

impl<'a> JavaFiles<'a> {
    pub fn encode(&self) -> Vec<u8> {
        let files: Vec<_> = self.files.iter().map(|(path, bytes)| (path, Bytes(bytes))).collect();
        record::encode(&(&self.entries, files))
    }

    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        record::decode::<Self>(bytes).filter(|all| all.files.keys().all(|path| is_plain_path(path)))
    }

    /// What a seat's working folder starts with. As in Robocode, the files are under `robots`. One
    /// that is in no data folder is there by its bare name too, which is how many robots open it.
    pub(crate) fn working_folder(&self) -> BTreeMap<String, &'a [u8]> {
        let mut folder = BTreeMap::new();
        for (&path, &bytes) in self.files.iter().filter(|(path, _)| !path.ends_with(".class")) {
            folder.insert(format!("robots/{path}"), bytes);
            let name = path.rsplit('/').next().unwrap_or(path);
            if !path.contains(".data/") && name != "robots" {
                folder.insert(name.to_owned(), bytes);
            }
        }
        folder
    }
}

/// Whether a path stays within the folder that it is joined to, on every system.
pub fn is_plain_path(path: &str) -> bool {
    let is_name = |name: &str| {
        !name.trim_matches(['.', ' ']).is_empty()
            && !name.contains(|c: char| c.is_control() || "\\:".contains(c))
    };
    path.split('/').all(is_name)
}

/// An installed JDK, with the classes that every seat has.
#[derive(Debug)]
pub struct Jdk {
    pub(crate) home: PathBuf,
    /// An encoded [`Kit`].
    pub(crate) kit: Image,
}

impl Jdk {
    /// `library` is the virtual machine's, and `readable` all that a confined seat may read.
    /// `classes` are encoded [`JavaFiles`].
    pub fn new(
        home: PathBuf,
        library: PathBuf,
        readable: Vec<PathBuf>,
        classes: &[u8],
    ) -> io::Result<Self> {
        if [&home, &library].into_iter().chain(&readable).any(|path| path.to_str().is_none()) {
            return Err(io::Error::other("the JDK's path is not Unicode"));
        }
        let kit = Image::new(&record::encode(&Kit { library, readable, classes }))?;
        Ok(Self { home, kit })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Kit<'a> {
    pub library: PathBuf,
    pub readable: Vec<PathBuf>,
    #[serde(serialize_with = "crate::as_bytes")]
    pub classes: &'a [u8],
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_does_not_change() {
        let files = JavaFiles { entries: vec!["A.java"], files: [("A.java", &b"{}"[..])].into() };
        assert_eq!(files.encode(), b"\x01\x06A.java\x01\x06A.java\x02{}");
    }

    #[test]
    fn files_whose_path_could_leave_a_folder_are_not_decoded() {
        let with = |path| JavaFiles { entries: vec![path], files: [(path, &b"x"[..])].into() };
        assert_eq!(
            JavaFiles::decode(&with("a/B.data/c d.txt").encode()),
            Some(with("a/B.data/c d.txt"))
        );
        for path in ["../a", "/a", "a//b", "a/.. /b", "C:a", "a\\b", ""] {
            assert_eq!(JavaFiles::decode(&with(path).encode()), None, "{path}");
        }
    }
}
