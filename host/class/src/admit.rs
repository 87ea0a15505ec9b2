//! Decides who enters a class's tournament, by the same rules for the window and the command line.

use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, LoadError, Result, text, text_file};
use agon_engine::roster::{PluginFile, Roster};
use agon_engine::{Engine, Settings};
use agon_league::Config;

use crate::submissions::{BUILD_RECORD, gist, submissions};

/// The roster that a tournament draws on: that of `class_folder`, or else of the plugin folders.
/// A class's submissions are each checked first.
pub fn roster_for(
    engine: &Engine,
    config: &Config,
    class_folder: Option<&Path>,
    cancel: &Cancel,
) -> Result<Roster> {
    engine.allow_loading_under(config.settings.iter());
    let plugin_folders = &engine.options().plugin_folders;
    let is_whole_class = config.class && config.agents.is_empty();
    match class_folder {
        Some(folder) => scan(engine, &[folder.to_owned()], cancel),
        None if is_whole_class && plugin_folders.iter().all(|folder| folder.exists()) => {
            scan(engine, plugin_folders, cancel)
        }
        None => Roster::scan_unless_cancelled(engine, cancel),
    }
}

/// Whether the bundled agents stand in for a class that has nobody to enter. They do so for the
/// plugin folders, so that a preset can be tried at once, and never for a folder that was named.
pub fn needs_stand_ins(
    config: &Config,
    roster: &Roster,
    class_folder: Option<&Path>,
) -> Result<bool> {
    let has_nobody = config.class
        && config.agents.is_empty()
        && roster.of_game(&config.game).all(|agent| agent.is_bundled());
    match class_folder.filter(|_| has_nobody) {
        Some(folder) => Err(Error::Invalid(format!(
            "{} has no agent for {} that can enter",
            folder.display(),
            config.game
        ))),
        None => Ok(has_nobody),
    }
}

/// The roster of folders of submissions. Every agent in it has been built once in the sandbox,
/// and every submission with no such agent is among its files, with the reason.
pub fn scan(engine: &Engine, folders: &[PathBuf], cancel: &Cancel) -> Result<Roster> {
    if let Some(missing) = folders.iter().find(|folder| !folder.exists()) {
        return Err(Error::file(missing, "there is no such folder"));
    }
    let engine = engine.with_plugin_folders(folders);
    let mut roster = Roster::scan_unless_cancelled(&engine, cancel)?;
    for agent in std::mem::take(&mut roster.agents) {
        let Some(file) = roster.files.iter_mut().find(|file| file.name == agent.source) else {
            roster.agents.push(agent);
            continue;
        };
        let rules = engine.catalog().latest(agent.declared.game)?;
        match agent.enter([])?.try_out(&engine, &Settings::new(rules, [])?, cancel) {
            Ok(_) => roster.agents.push(agent),
            Err(LoadError::Rejected(why)) => {
                file.problem = Some(format!("{} cannot start: {why}", agent.declared.name));
            }
            Err(failure) => return Err(failure.at(&file.path)),
        }
    }
    for folder in engine.options().plugin_folders.iter().filter(|folder| folder.is_dir()) {
        add_empty_handed(&mut roster.files, folder, folder)?;
    }
    roster.files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(roster)
}

/// Lists the submissions in which the roster found nothing, so that no student goes missing.
fn add_empty_handed(files: &mut Vec<PluginFile>, root: &Path, folder: &Path) -> Result<()> {
    for path in submissions(folder)? {
        let is_built = |path: &PathBuf| path.join(BUILD_RECORD).exists();
        if folder == root && submissions(&path).is_ok_and(|inside| inside.iter().any(is_built)) {
            add_empty_handed(files, root, &path)?;
        } else if !files.iter().any(|file| file.path.starts_with(&path)) {
            let problem = match text_file::read(&path.join(BUILD_RECORD)) {
                Ok(errors) if !errors.is_empty() => format!("it did not build: {}", gist(&errors)),
                _ => "it holds no library or rule file; if it is source, build it first".to_owned(),
            };
            let name = path.strip_prefix(root).unwrap_or(&path).to_string_lossy();
            let (name, problem) = (text::one_line(&name, 4096), Some(problem));
            files.push(PluginFile {
                path,
                name,
                version: 0,
                loaded_at: None,
                problem,
                notes: vec![],
            });
        }
    }
    Ok(())
}
