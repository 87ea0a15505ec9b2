//! Moves what a home of the first release has in `versions` into the store.
//!
//! `files/HASH.EXTENSION` holds a version, and `GAME/NAME.txt` lists an agent's versions as lines
//! of `NUMBER HASH UNIX-SECONDS`. `copies/PATH-HASH` is a receipt.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use agon_base::{Error, Result, text_file};
use agon_engine::runtime::NATIVE;
use agon_engine::{Engine, Package};
use agon_games::GameInfo;
use agon_tournament::store::Store;

/// The folder is renamed once all of it is in the store, so a move that is cut short is done again.
pub(super) fn move_into(store: &mut Store, engine: &Engine) -> Result<()> {
    let folder = engine.home().join("versions");
    if !folder.is_dir() {
        return Ok(());
    }
    for game in engine.catalog().built_in().iter().map(|rules| &rules.info) {
        for (name, list) in files_in(&folder.join(game.name)) {
            for line in text_file::read(&list).unwrap_or_default().lines() {
                let Some((number, hash, kept_at)) = parse_line(line) else { continue };
                if let Some(package) = read_package(engine, &folder, game, hash)? {
                    store.add_version((game.name, &name, number), kept_at, &package, None)?;
                }
            }
        }
    }
    for (path_hash, receipt) in files_in(&folder.join("copies")) {
        store.set_receipt(&path_hash, &text_file::read(&receipt).unwrap_or_default())?;
    }
    tracing::info!(?folder, "moved the kept versions into the store");
    let mut new_names = (1..).map(|number| folder.with_extension(format!("moved-{number}")));
    let new_name = new_names.find(|name| !name.exists()).unwrap_or_default();
    std::fs::rename(&folder, new_name).map_err(|why| Error::file(&folder, why))
}

/// Each file with its stem.
fn files_in(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
}

/// `None` for a damaged line.
fn parse_line(line: &str) -> Option<(u32, &str, SystemTime)> {
    let [number, hash, seconds] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let kept_at = UNIX_EPOCH.checked_add(Duration::from_secs(seconds.parse().ok()?))?;
    hash.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some((
        number.parse().ok()?,
        hash,
        kept_at,
    ))
}

fn read_package(
    engine: &Engine,
    folder: &Path,
    game: &GameInfo,
    hash: &str,
) -> Result<Option<Package>> {
    let data_files = game.data_agent.map(|data| (data.extension, data.extension));
    for (extension, runtime) in data_files.into_iter().chain([("so", NATIVE)]) {
        let path = folder.join("files").join(format!("{hash}.{extension}"));
        if path.exists() {
            let contents = text_file::read_bytes(&path, engine.options().most_library_bytes);
            let package = contents.and_then(|bytes| Package::new(runtime, hash.to_owned(), &bytes));
            return package.map(Some).map_err(|why| why.at(&path));
        }
    }
    Ok(None)
}
