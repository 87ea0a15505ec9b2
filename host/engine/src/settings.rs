//! A match's settings as a user gives them, checked against the game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{Error, Result, text_file};
use agon_games::{Kind, Values};
use agon_referee::{MatchSpec, Rules, resolve_fields};

use crate::Catalog;

/// A game's settings and limits, checked, with files read in.
#[derive(Clone, Debug)]
pub struct Settings {
    pub rules: Arc<Rules>,
    pub values: Values,
    /// Each setting that came from a file, so that an error can name the file.
    files: Vec<(String, PathBuf)>,
}

impl Settings {
    pub fn new<'a>(
        rules: &Arc<Rules>,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut values = resolve_fields("setting", &rules.fields, changes)?;
        let mut files = Vec::new();
        for field in &rules.fields {
            let typed: String = values.get(&field.key);
            if let Kind::File(words) = &field.kind
                && !typed.is_empty()
                && !words.contains(&typed)
            {
                let path = Path::new(&typed);
                if !words.is_empty() && !path.exists() {
                    let (key, kind) = (&field.key, &field.kind);
                    return Err(Error::file(
                        path,
                        format!("there is no such file; `{key}` is {kind}"),
                    ));
                }
                let contents = text_file::read(path)?;
                if contents.trim().is_empty() {
                    return Err(Error::file(path, "it is empty"));
                }
                values.set(&field.key, contents);
                files.push((field.key.clone(), path.to_owned()));
            }
        }
        Ok(Self { rules: rules.clone(), values, files })
    }

    /// Settings that were resolved before, such as a replay's.
    pub fn of(catalog: &Catalog, spec: &MatchSpec) -> Result<Self> {
        let rules = &catalog.rules_of(spec)?;
        Ok(Self { rules: rules.clone(), values: spec.checked_settings(rules)?, files: Vec::new() })
    }

    /// Blames a file for a spec that does not start, if it does start without that file.
    pub(crate) fn explain(&self, spec: &MatchSpec, error: Error) -> Error {
        let defaults = Values::defaults(&self.rules.fields);
        let culprit = self.files.iter().find(|(key, _)| {
            let mut without = spec.clone();
            without.settings.set(key, defaults.get::<String>(key));
            without.start(&self.rules).is_ok()
        });
        match culprit {
            Some((_, path)) => Error::file(path, error),
            None => error,
        }
    }
}
