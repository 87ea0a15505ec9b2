//! Puts a kept source back on disk. Whatever that replaces is kept first.

use std::path::Path;

use agon_base::{Error, RealPath, Result, text, text_file};
use agon_engine::Engine;

use super::agent_history::{History, Revision};
use super::kept::VersionShelf;
use super::source::{Source, needs_no_build, read_file};

#[derive(Clone, Debug, Default)]
pub struct Restored {
    /// What holds the files as they were before. `None` means that none was replaced or removed.
    pub replaced: Option<Revision>,
    pub written: Vec<String>,
    pub removed: Vec<String>,
}

impl Restored {
    pub fn sentences(&self, revision: Revision) -> String {
        if self.written.is_empty() && self.removed.is_empty() {
            return format!("The files are already those of {revision}.");
        }
        let list = |names: &[String]| text::one_line(&names.join(", "), 400);
        let mut words = format!("Restored {revision}.");
        for (verb, names) in [("Wrote", &self.written), ("Removed", &self.removed)] {
            if !names.is_empty() {
                words += &format!(" {verb} {}.", list(names));
            }
        }
        match self.replaced {
            Some(draft @ Revision::Draft(_)) => {
                words + &format!(" What was on disk was no version, and is kept as draft {draft}.")
            }
            Some(version) => words + &format!(" What was on disk is {version}."),
            None => words,
        }
    }
}

impl History {
    /// Makes the project's source that of a version or a draft.
    pub fn restore(&self, engine: &Engine, revision: Revision) -> Result<Restored> {
        let main_file = self.known_main_file()?;
        let folder = main_file.parent().unwrap_or(main_file);
        // While this is open, no build can push out the version that holds what is replaced.
        let mut shelf = VersionShelf::open(engine)?;
        let now = Self::read(engine, &shelf.store, &self.game, &self.name, self.main_file.clone())?;
        let wanted = now.source(engine, &shelf.store, revision)?;
        let mut present = Source::read(engine, main_file).source;
        if wanted.main_file != present.main_file {
            let (name, theirs) = (&self.name, text::one_line(&wanted.main_file, 200));
            let why = format!("{name}.{revision} is from another project, which had {theirs}");
            return Err(Error::file(main_file, format!("{why}; copy it to a new folder instead")));
        }
        add_what_is_in_the_way(&mut present, &wanted, folder)?;

        let differs = |name: &&String| present.files.get(*name) != wanted.files.get(*name);
        // A module that the agent will no longer import, or a file behind a link, may be shared.
        let is_own = |name: &&String| {
            let path = folder.join(name);
            !needs_no_build(engine, main_file) && path.real_path().is_ok_and(|real| real == path)
        };
        let surplus = present.files.keys().filter(|name| !wanted.files.contains_key(*name));
        let mut restored = Restored {
            replaced: None,
            written: wanted.files.keys().filter(differs).cloned().collect(),
            removed: surplus.filter(is_own).cloned().collect(),
        };
        let mut touched = restored.written.iter().chain(&restored.removed);
        if touched.any(|name| present.files.contains_key(name)) {
            restored.replaced = Some(match now.revision_with(&present) {
                Some(kept) => kept,
                None => Revision::Draft(shelf.store.add_draft(
                    &now.game,
                    &now.name,
                    &present.encode(),
                )?),
            });
        }
        apply(&restored, &wanted, folder).map_err(|why| match restored.replaced {
            Some(kept) => Error::Invalid(format!("{why}. The files as they were are in {kept}")),
            None => why,
        })?;
        Ok(restored)
    }

    /// Writes the source of a version or a draft into a new or empty folder.
    pub fn copy_to(&self, engine: &Engine, revision: Revision, folder: &Path) -> Result<Restored> {
        let source = self.source(engine, &VersionShelf::open(engine)?.store, revision)?;
        let is_empty = std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
        if folder.as_os_str().is_empty() || folder.symlink_metadata().is_ok() && !is_empty {
            return Err(Error::file(folder, "a copy needs a new or empty folder"));
        }
        let written = source.files.keys().cloned().collect();
        let restored = Restored { written, ..Restored::default() };
        apply(&restored, &source, folder)?;
        Ok(restored)
    }
}

/// A file may be replaced that is no part of the source now, such as a module that is no longer imported.
fn add_what_is_in_the_way(present: &mut Source, wanted: &Source, folder: &Path) -> Result<()> {
    for name in wanted.files.keys() {
        let path = folder.join(name);
        if !present.files.contains_key(name) && path.exists() {
            let contents = read_file(&path).map_err(|why| {
                let advice = "so it cannot be kept, and nothing was restored; move it away";
                Error::file(&path, format!("{why}, {advice}"))
            })?;
            present.files.insert(name.clone(), contents);
        }
    }
    Ok(())
}

fn apply(changes: &Restored, wanted: &Source, folder: &Path) -> Result<()> {
    for name in &changes.removed {
        let path = folder.join(name);
        std::fs::remove_file(&path).map_err(|why| Error::file(&path, why))?;
    }
    // `make` does not notice that a file has gone, so its Makefile gets a new date.
    let is_due = |name: &String| {
        changes.written.contains(name) || *name == wanted.main_file && !changes.removed.is_empty()
    };
    for (name, contents) in wanted.files.iter().filter(|(name, _)| is_due(name)) {
        text_file::write(&folder.join(name), contents)?;
    }
    Ok(())
}
