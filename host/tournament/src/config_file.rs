//! Reads a tournament file.

use std::path::Path;

use agon_base::{Error, Result, text_file};
use agon_engine::Catalog;
use agon_games::Kind;
use agon_league::Config;
use agon_referee::resolve_fields;

/// `game`, if given, takes the place of the file's.
pub fn read(catalog: &Catalog, path: &Path, game: Option<&str>) -> Result<Config> {
    let (contents, folder) = (text_file::read(path)?, path.parent().unwrap_or(path));
    parse(catalog, &contents, game, folder).map_err(|why| Error::file(path, why))
}

fn parse(
    catalog: &Catalog,
    contents: &str,
    game: Option<&str>,
    folder: &Path,
) -> Result<Config, String> {
    let mut config = Config::from_toml(contents)?;
    config.game = game.map_or(config.game, str::to_owned);
    if config.game.is_empty() {
        return Err("it names no `game`".to_owned());
    }
    let rules = catalog.latest(&config.game).map_err(|why| why.0)?;
    for field in &rules.fields {
        // A map or a save lies beside the file that names it.
        if let (Kind::File(words), Some(value)) =
            (&field.kind, config.settings.0.get_mut(&field.key))
            && !value.is_empty()
            && !words.contains(value)
        {
            *value = folder.join(&value).display().to_string();
        }
    }
    resolve_fields("setting", &rules.fields, config.settings.iter()).map_err(|why| why.0)?;
    Ok(config)
}
