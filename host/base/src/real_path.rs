//! The one way to resolve a path.

use std::io;
use std::path::{Path, PathBuf};

pub trait RealPath {
    /// The absolute path with every link followed. Unlike `canonicalize`, on Windows it has the
    /// form that people and compilers know, with no `\\?\` in front.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}
