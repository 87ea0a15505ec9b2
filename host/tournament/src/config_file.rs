//! Reads a tournament file.

use std::path::Path;

use agon_base::{Error, Result, text_file};
use agon_engine::Engine;
use agon_games::Kind;
use agon_league::Config;
use agon_referee::resolve_fields;

/// `game`, if given, takes the place of the file's. Either may be the path of a game's file, and the
/// result has that game's name.
pub fn read(engine: &Engine, path: &Path, game: Option<&str>) -> Result<Config> {
    let (contents, folder) = (text_file::read(path)?, path.parent().unwrap_or(path));
    parse(engine, &contents, game, folder).map_err(|why| match why {
        Error::Invalid(why) => Error::file(path, why),
        other => other,
    })
}

fn parse(engine: &Engine, contents: &str, game: Option<&str>, folder: &Path) -> Result<Config> {
    let mut config = Config::from_toml(contents).map_err(Error::Invalid)?;
    config.game = game.map_or(config.game, str::to_owned);
    if config.game.is_empty() {
        return Err(Error::Invalid("it names no `game`".to_owned()));
    }
    let rules =
        engine.find_game(&config.game, if game.is_some() { Path::new("") } else { folder })?;
    rules.info.name.clone_into(&mut config.game);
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
    resolve_fields("setting", &rules.fields, config.settings.iter())?;
    Ok(config)
}
