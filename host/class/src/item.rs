//! A file or folder that was handed in, on the disk or still in a zip. Nothing is read until asked.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{LoadError, RealPath, os, text, text_file};
use tempfile::TempDir;

use crate::archive::{self, Tally, Zip, whose_failure};
use crate::litter::{is_document, is_litter};

#[derive(Clone)]
pub(crate) struct Item {
    /// One part of a path.
    pub name: String,
    pub is_folder: bool,
    pub len: u64,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Disk {
        path: PathBuf,
        /// Where it was unpacked to, if it came from a tar file.
        scratch: Option<Arc<TempDir>>,
    },
    /// These of the zip's entries, whose paths agree in their first `depth` parts.
    Zipped { zip: Arc<Zip>, entries: Range<usize>, depth: usize },
}

impl Item {
    pub fn at(path: &Path) -> Result<Self, LoadError> {
        let metadata = path.metadata().map_err(|why| match why.kind() {
            io::ErrorKind::NotFound => LoadError::rejected("there is no such folder or file"),
            _ => LoadError::of_reading(why),
        })?;
        if !metadata.is_dir() && !metadata.is_file() {
            return Err(LoadError::rejected("it is neither a file nor a folder"));
        }
        let named = if path.file_name().is_some() { Ok(path.to_owned()) } else { path.real_path() };
        let named = named.map_err(LoadError::of_reading)?;
        let name = named.file_name().unwrap_or_default().as_encoded_bytes();
        Ok(Self {
            name: text_file::decode(name).map_err(LoadError::Rejected)?,
            is_folder: metadata.is_dir(),
            len: metadata.len(),
            source: Source::Disk { path: path.to_owned(), scratch: None },
        })
    }

    /// Where it is, if it is one of the user's own files and not out of an archive.
    pub fn on_disk(&self) -> Option<&Path> {
        match &self.source {
            Source::Disk { path, scratch: None } => Some(path),
            _ => None,
        }
    }

    /// What a folder holds, in order of name, without litter. A link that leads nowhere is left out.
    pub fn children(&self) -> Result<Vec<Self>, LoadError> {
        let mut children = Vec::new();
        match &self.source {
            _ if !self.is_folder => {}
            Source::Disk { path, scratch } => {
                for entry in fs::read_dir(path).map_err(LoadError::of_reading)? {
                    let path = entry.map_err(LoadError::of_reading)?.path();
                    match Self::at(&path) {
                        Ok(child) if is_litter(&child.name) => {}
                        Ok(child) => {
                            let source = Source::Disk { path, scratch: scratch.clone() };
                            children.push(Self { source, ..child });
                        }
                        Err(LoadError::Rejected(why)) => tracing::info!(?path, "left out: {why}"),
                        Err(failure) => return Err(failure),
                    }
                }
                children.sort_by(|a, b| a.name.cmp(&b.name));
            }
            Source::Zipped { zip, entries, depth } => {
                let mut start = entries.start;
                let all = &zip.entries[entries.clone()];
                for run in all.chunk_by(|a, b| a.path.get(*depth) == b.path.get(*depth)) {
                    let (entries, last) = (start..start + run.len(), &run[run.len() - 1]);
                    start = entries.end;
                    let Some(name) = last.path.get(*depth) else { continue };
                    children.push(Self {
                        name: name.clone(),
                        is_folder: last.is_folder || last.path.len() > depth + 1,
                        len: last.len,
                        source: Source::Zipped { zip: zip.clone(), entries, depth: depth + 1 },
                    });
                }
            }
        }
        Ok(children)
    }

    /// Writes no more than `len` bytes.
    pub fn copy(&self, to: &mut dyn io::Write) -> Result<(), LoadError> {
        match &self.source {
            Source::Disk { path, .. } => {
                let file = File::open(path).map_err(LoadError::of_reading)?;
                io::copy(&mut file.take(self.len), to).map(drop).map_err(whose_failure)
            }
            Source::Zipped { zip, entries, .. } => zip.copy(entries.end - 1, to),
        }
    }

    /// Empty for whatever is not text, or is longer than `most` bytes.
    pub fn text(&self, most: u64) -> Result<String, LoadError> {
        let mut bytes = Vec::new();
        if self.is_folder || self.len > most || is_document(&self.name) {
            return Ok(String::new());
        }
        match self.copy(&mut bytes) {
            Ok(()) => Ok(text_file::decode(&bytes).unwrap_or_default()),
            // Its student is told when it is unpacked.
            Err(LoadError::Rejected(_)) => Ok(String::new()),
            Err(failure) => Err(failure),
        }
    }

    /// This archive as a folder of the same name.
    pub fn opened(&self, tally: &mut Tally) -> Result<Self, LoadError> {
        let mut file = match &self.source {
            Source::Disk { path, .. } => File::open(path).map_err(LoadError::of_reading)?,
            Source::Zipped { .. } => {
                tally.add_archive(self.len)?;
                let mut file = tempfile::tempfile().map_err(no_scratch)?;
                self.copy(&mut file)?;
                file
            }
        };
        let source = if archive::is_tar(&mut file)? {
            let scratch = scratch_folder()?;
            archive::unpack_tar(file, scratch.path(), tally)?;
            Source::Disk { path: scratch.path().to_owned(), scratch: Some(Arc::new(scratch)) }
        } else {
            let zip = Arc::new(Zip::open(file, tally.limits)?);
            Source::Zipped { entries: 0..zip.entries.len(), zip, depth: 0 }
        };
        Ok(Self { name: self.name.clone(), is_folder: true, len: 0, source })
    }

    pub fn renamed(self, name: &str) -> Self {
        let is_one_part = !name.is_empty() && !name.contains(['/', '\\']) && !is_litter(name);
        if is_one_part { Self { name: os::harmless_name(name), ..self } } else { self }
    }

    /// Its name, fit to print.
    pub fn title(&self) -> String {
        text::one_line(&self.name, 255)
    }
}

pub(crate) fn scratch_folder() -> Result<TempDir, LoadError> {
    // Students may have accounts on the same machine.
    os::private_folder("agon-class-").map_err(no_scratch)
}

fn no_scratch(cause: io::Error) -> LoadError {
    LoadError::Host(format!("there is nowhere to unpack it: {cause}"))
}
