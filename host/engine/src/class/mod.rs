//! A class's submissions: building them from source, and checking each before it enters.

mod build;
mod compile;
mod stage;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use agon_referee::{registry, text};

use crate::roster::{PluginFile, Roster};
use crate::{Engine, Error, Options, Result, text_file};
pub use build::{BUILD_WARNING, Built, DEFAULT_BUILD_SECONDS, build};

/// `build` leaves this in each folder that it makes: empty, or with the reason that it failed.
const BUILD_RECORD: &str = "agon-build.txt";

/// The roster of a folder of submissions. Every agent in it has been built once in the sandbox,
/// and every submission with no such agent is among its files, with the reason.
pub fn scan(engine: &Engine, folders: &[PathBuf], cancel: &AtomicBool) -> Result<Roster> {
    if let Some(missing) = folders.iter().find(|folder| !folder.exists()) {
        return Err(Error::file(missing, "there is no such folder"));
    }
    let engine =
        Engine::new(Options { plugin_folders: folders.to_vec(), ..engine.options().clone() });
    let mut roster = Roster::scan(&engine)?;
    for agent in std::mem::take(&mut roster.agents) {
        let tried = match agent.is_bundled() {
            true => Ok(()),
            false => {
                let rules = registry::find(agent.declared.game)?;
                let entrant = agent.enter([]).map_err(|why| why.to_string());
                entrant.and_then(|entrant| entrant.try_out(&engine, rules, cancel)).map(drop)
            }
        };
        match (tried, roster.files.iter_mut().find(|file| file.name == agent.source)) {
            _ if cancel.load(Relaxed) => return Err(Error::Cancelled),
            (Err(why), Some(file)) => {
                file.problem = Some(format!("{} cannot start: {why}", agent.declared.name));
            }
            _ => roster.agents.push(agent),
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

/// The line of a compiler's output that says most.
fn gist(errors: &str) -> String {
    // The linker gives the cause first, and uses the word "error" only to say that it failed.
    let says_why = |line: &&str| {
        ["error", "undefined reference", "multiple definition"].iter().any(|it| line.contains(it))
    };
    text::one_line(errors.lines().find(says_why).unwrap_or(errors), 300)
}

/// What a folder holds, in order of name, less what operating systems leave lying about.
fn submissions(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).map_err(|why| match why.kind() {
        std::io::ErrorKind::NotFound => Error::file(folder, "there is no such folder"),
        std::io::ErrorKind::NotADirectory => Error::file(folder, "it is a file, not a folder"),
        _ => Error::file(folder, why),
    })?;
    let entries = entries.flatten().filter(|it| !is_litter(&it.file_name().to_string_lossy()));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}
