//! A Java seat's working folder, which is only in its memory. So no file is ever written for an
//! agent, and what it writes counts against its memory and goes with it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use agon_base::lock;
use rustix::io::Errno;

/// A file's bytes outlast its name for as long as it is open.
pub(super) type Contents = Arc<Mutex<Vec<u8>>>;

const LARGEST_FILE_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub(super) enum Node {
    Folder,
    File(Contents),
    /// `/dev/random` and `/dev/urandom`, which give the seat's own randomness.
    Random,
}

/// Each path is relative to the working folder, whose own is empty.
pub(super) struct MemoryFolder(BTreeMap<String, Node>);

impl MemoryFolder {
    pub fn new(files: BTreeMap<String, &[u8]>) -> Self {
        let mut nodes = BTreeMap::from([(String::new(), Node::Folder)]);
        for (path, bytes) in files {
            for (end, _) in path.match_indices('/') {
                nodes.insert(path[..end].to_owned(), Node::Folder);
            }
            nodes.insert(path, Node::File(Arc::new(Mutex::new(bytes.to_vec()))));
        }
        Self(nodes)
    }

    pub fn get(&self, path: &str) -> Result<&Node, Errno> {
        self.0.get(path).ok_or(Errno::NOENT)
    }

    pub fn create(&mut self, path: &str, node: Node) -> Result<(), Errno> {
        if self.0.contains_key(path) {
            return Err(Errno::EXIST);
        }
        self.check_parent(path)?;
        self.0.insert(path.to_owned(), node);
        Ok(())
    }

    pub fn remove(&mut self, path: &str, is_folder: bool) -> Result<(), Errno> {
        match self.get(path)? {
            Node::Folder if !is_folder => Err(Errno::ISDIR),
            Node::Folder if !self.names_in(path).is_empty() => Err(Errno::NOTEMPTY),
            Node::File(_) if is_folder => Err(Errno::NOTDIR),
            _ => self.0.remove(path).map(drop).ok_or(Errno::NOENT),
        }
    }

    /// Only a file can be renamed.
    pub fn rename(&mut self, from: &str, to: &str) -> Result<(), Errno> {
        let node = self.get(from)?.clone();
        if matches!(node, Node::Folder) || matches!(self.get(to), Ok(Node::Folder)) {
            return Err(Errno::ISDIR);
        }
        self.check_parent(to)?;
        self.0.remove(from);
        self.0.insert(to.to_owned(), node);
        Ok(())
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside =
            self.0.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        inside.filter(|name| !name.is_empty() && !name.contains('/')).map(str::to_owned).collect()
    }

    fn check_parent(&self, path: &str) -> Result<(), Errno> {
        match self.get(path.rsplit_once('/').map_or("", |(parent, _)| parent))? {
            Node::Folder => Ok(()),
            _ => Err(Errno::NOTDIR),
        }
    }
}

/// Returns how many bytes there were.
pub(super) fn read_at(contents: &Contents, offset: usize, out: &mut [u8]) -> usize {
    let contents = lock(contents);
    let rest = contents.get(offset..).unwrap_or_default();
    let len = rest.len().min(out.len());
    out[..len].copy_from_slice(&rest[..len]);
    len
}

pub(super) fn write_at(contents: &Contents, offset: usize, bytes: &[u8]) -> Result<usize, Errno> {
    let end = offset.saturating_add(bytes.len());
    if end > lock(contents).len() {
        resize(contents, end)?;
    }
    lock(contents)[offset..end].copy_from_slice(bytes);
    Ok(bytes.len())
}

pub(super) fn resize(contents: &Contents, len: usize) -> Result<(), Errno> {
    let mut contents = lock(contents);
    let growth = len.saturating_sub(contents.len());
    if len > LARGEST_FILE_BYTES || contents.try_reserve(growth).is_err() {
        return Err(Errno::NOSPC);
    }
    contents.resize(len, 0);
    Ok(())
}
