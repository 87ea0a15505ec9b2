//! The runtimes that an engine has.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{LoadError, text};

use super::data_files::DataFiles;
use super::native::NativeLibraries;
use super::team_files::TeamFiles;
use super::{InterpreterReport, Runtime};
use crate::{Catalog, Package};

#[derive(Clone)]
pub struct Runtimes(Vec<Arc<dyn Runtime>>);

impl Runtimes {
    /// Native libraries, teams, and the data files of the catalog's games.
    pub fn standard(catalog: &Catalog) -> Self {
        let mut runtimes = Self(vec![Arc::new(NativeLibraries), Arc::new(TeamFiles)]);
        for info in catalog.built_in().iter().map(|rules| &rules.info) {
            if let Some(agent) = info.data_agent {
                runtimes.add(DataFiles {
                    game: info.name,
                    rules_version: info.rules_version,
                    agent,
                });
            }
        }
        runtimes
    }

    /// Where two claim one file, the earlier has it.
    pub fn add(&mut self, runtime: impl Runtime + 'static) {
        self.0.push(Arc::new(runtime));
    }

    pub fn named(&self, name: &str) -> Result<&dyn Runtime, LoadError> {
        let found = self.0.iter().find(|runtime| runtime.name() == name);
        found.map(Arc::as_ref).ok_or_else(|| {
            let name = text::one_line(name, 80);
            LoadError::Host(format!("it needs the runtime `{name}`, which this Agon does not have"))
        })
    }

    /// What a copy of the file is called in a plugin folder, if a runtime claims it.
    pub fn plugin_name(&self, path: &Path) -> Option<OsString> {
        let path = without_copy_number(path);
        self.0.iter().find_map(|runtime| runtime.claim(&path))
    }

    /// The other files that are packed with a plugin, each with its path from the plugin's folder.
    pub fn companions(&self, plugin: &Path) -> Vec<(PathBuf, PathBuf)> {
        self.for_file(plugin).companions(plugin).unwrap_or_default()
    }

    /// What to copy so that a plugin plays elsewhere: the path of each copy, and its original. The
    /// plugin itself comes last, so that it is not loaded before the rest is there.
    pub fn files_of(&self, plugin: &Path) -> Vec<(PathBuf, PathBuf)> {
        let name = self.plugin_name(plugin);
        let name = name.unwrap_or_else(|| plugin.file_name().unwrap_or_default().to_owned());
        let mut files = self.companions(plugin);
        files.push((name.into(), plugin.to_owned()));
        files
    }

    /// Whether a folder belongs to some language's tools, as a virtual environment does.
    pub fn is_tools_folder(&self, folder: &Path) -> bool {
        self.0.iter().any(|runtime| runtime.is_tools_folder(folder))
    }

    pub(crate) fn installed_agents(&self) -> Vec<PathBuf> {
        self.0.iter().filter_map(|runtime| runtime.installed_agents()).collect()
    }

    pub(crate) fn pack_installed_game(&self, name: &str) -> Option<Result<Package, LoadError>> {
        self.0.iter().find_map(|runtime| runtime.pack_installed_game(name))
    }

    pub(crate) fn installed_games(&self) -> Result<Vec<String>, LoadError> {
        let lists = self.0.iter().map(|runtime| runtime.installed_games());
        Ok(lists.collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub fn interpreters(&self) -> Vec<InterpreterReport> {
        self.0.iter().filter_map(|runtime| runtime.interpreter()).collect()
    }

    /// The runtime that claims a file. One that none claims is tried as a library, which can say
    /// best what else it is.
    pub fn for_file(&self, path: &Path) -> &dyn Runtime {
        let path = without_copy_number(path);
        let claimant = self.0.iter().find(|runtime| runtime.takes(&path));
        claimant.map_or(&NativeLibraries, Arc::as_ref)
    }
}

/// A browser or a file manager may number a second copy after its extension: `a.so (1)`.
fn without_copy_number(path: &Path) -> Cow<'_, Path> {
    let extension = path.extension().and_then(|extension| extension.to_str()?.strip_suffix(')'));
    match extension.and_then(|extension| extension.rsplit_once('(')) {
        Some((real, number)) if number.parse::<u32>().is_ok() => {
            path.with_extension(real.trim_end()).into()
        }
        _ => path.into(),
    }
}

impl std::fmt::Debug for Runtimes {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.0.iter().map(|runtime| runtime.name())).finish()
    }
}
