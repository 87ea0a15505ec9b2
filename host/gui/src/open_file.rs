//! Opens a file of any kind: a replay, a game's own file, or an agent.

use std::path::PathBuf;

use agon_engine::{install, replay_file};

use crate::scenes;
use crate::shell::{Request, Shell, name_of};

/// Does the natural thing with a dropped or picked file. It reads the disk, so it belongs in
/// [`Shell::spawn`].
pub fn open_file(shell: &Shell, path: PathBuf) -> agon_base::Result<()> {
    let name = name_of(&path);
    if replay_file::is_replay(&path)
        || path.extension().is_some_and(|extension| extension == replay_file::EXTENSION)
    {
        shell.request(Request::Watch(
            Box::new(replay_file::open(shell.engine.catalog(), &path)?),
            name,
        ));
    } else if agon_class::Download::is_surely(&path) || agon_class::Gradebook::could_be(&path) {
        shell.request(Request::Class(path));
    } else if let Some(sheet) = scenes::open(&path) {
        shell.request(Request::Sheet(sheet?));
    } else {
        shell.request(Request::Notice(match install(&shell.engine, &path)? {
            None => format!("Copied {name} to the plugin folder"),
            Some(kept) => format!("Replaced {name}. The earlier file is {}", kept.display()),
        }));
    }
    Ok(())
}
