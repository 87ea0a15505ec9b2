//! What one student handed in, and copying it out to a scratch folder.

use std::path::{Path, PathBuf};

use agon_base::{Cancel, LoadError, RealPath, os};
use agon_engine::runtime::Runtimes;
use agon_league::Student;

use crate::archive::{self, Limits, Tally, whose_failure};
use crate::item::Item;
use crate::litter::{is_archive, is_document, is_wanted};

/// A course site may wrap what was handed in, and that may hold a zip of its own.
const MOST_NESTED_ARCHIVES: u32 = 3;
/// A plugin on the disk that is larger than this is read where it lies, under its runtime's limit.
const MOST_COPIED_PLUGIN_BYTES: u64 = 8 << 20;

#[derive(Clone, Default)]
pub struct Submission {
    pub student: Student,
    /// Under the names that the student gave them.
    pub(crate) uploads: Vec<Item>,
    /// Paths within it, the most wanted first: the latest upload, or what an earlier build chose.
    pub(crate) preferred: Vec<PathBuf>,
    /// The folder that `agon build` makes for it.
    pub(crate) folder_name: String,
}

impl Submission {
    /// Makes only files, only inside `to`, and only up to the limits. Returns why each archive that
    /// could not be opened was left out.
    pub(crate) fn copy_to(
        &self,
        to: &Path,
        runtimes: &Runtimes,
        cancel: &Cancel,
    ) -> Result<Vec<String>, LoadError> {
        let tally = Tally::new(Limits::SUBMISSION);
        let mut copier = Copier { to, runtimes, cancel, tally, own_folder: None, unopened: vec![] };
        for upload in &self.uploads {
            copier.own_folder = upload.on_disk().and_then(|path| path.real_path().ok());
            let is_whole =
                self.uploads.len() == 1 && (upload.is_folder || is_archive(&upload.name));
            let path = if is_whole { Vec::new() } else { vec![upload.name.clone()] };
            copier.copy(upload, &path, 0)?;
        }
        Ok(copier.unopened)
    }
}

struct Copier<'a> {
    to: &'a Path,
    runtimes: &'a Runtimes,
    cancel: &'a Cancel,
    tally: Tally,
    /// No link is followed out of this, since it might lead to a classmate's work.
    own_folder: Option<PathBuf>,
    unopened: Vec<String>,
}

impl Copier<'_> {
    fn copy(&mut self, item: &Item, path: &[String], archives: u32) -> Result<(), LoadError> {
        self.cancel.check()?;
        if !is_wanted(path) {
            return Ok(());
        }
        archive::require_shallow(path)?;
        if item.is_folder {
            self.tally.add_file(0)?;
            for child in item.children()? {
                if !self.is_bad_link(&child) {
                    self.copy(
                        &child,
                        &[path, std::slice::from_ref(&child.name)].concat(),
                        archives,
                    )?;
                }
            }
            return Ok(());
        }
        if is_archive(&item.name) {
            return self.copy_archive(item, path, archives + 1);
        }
        let target = self.to.join(path.join("/"));
        let is_large_plugin =
            item.len > MOST_COPIED_PLUGIN_BYTES && self.runtimes.plugin_name(&target).is_some();
        if let Some(original) = item.on_disk().filter(|_| is_large_plugin) {
            self.tally.add_file(0)?;
            let original = original.real_path().map_err(LoadError::of_reading)?;
            let folder = std::fs::create_dir_all(target.parent().unwrap_or(self.to));
            return folder.and_then(|()| os::link_file(&original, &target)).map_err(whose_failure);
        }
        // Only a document's name matters.
        let is_copied = !is_document(&item.name);
        self.tally.add_file(if is_copied { item.len } else { 0 })?;
        let mut file = archive::create(&target)?;
        if is_copied { item.copy(&mut file) } else { Ok(()) }
    }

    fn copy_archive(&mut self, item: &Item, path: &[String], depth: u32) -> Result<(), LoadError> {
        self.tally.add_file(0)?;
        let opened = if depth > MOST_NESTED_ARCHIVES {
            Err(LoadError::Rejected(format!("it is nested more than {MOST_NESTED_ARCHIVES} deep")))
        } else {
            item.opened(&mut self.tally)
        };
        match opened {
            Ok(folder) => self.copy(&folder, path, depth),
            Err(LoadError::Rejected(why)) => {
                self.unopened.push(format!("{}: {why}", item.title()));
                Ok(())
            }
            Err(failure) => Err(failure),
        }
    }

    /// A link to a folder adds nothing if it stays inside, and may go round in a circle.
    fn is_bad_link(&self, item: &Item) -> bool {
        let Some((path, own)) = item.on_disk().zip(self.own_folder.as_ref()) else { return false };
        let stays_inside = || path.real_path().is_ok_and(|real| real.starts_with(own));
        path.is_symlink() && (item.is_folder || !stays_inside())
    }
}
