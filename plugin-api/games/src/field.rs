//! Typed keys with defaults. Game settings, limits and agents' parameters are all fields, so one
//! validator and one form serve them all.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A setting or parameter: its key, type and default.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    pub key: String,
    pub help: String,
    pub default: String,
    pub kind: Kind,
    is_secret: bool,
    is_added_later: bool,
    changes_results: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Text,
    Flag,
    Integer(RangeInclusive<i64>),
    Number(RangeInclusive<f64>),
    /// A fixed count of numbers.
    Numbers(usize, RangeInclusive<f64>),
    Choice(Vec<String>),
    /// One of these words, or the contents of a file that the user names. Agents are not told it.
    File(Vec<String>),
}

impl Field {
    pub fn new(key: &str, default: impl Display, kind: Kind, help: &str) -> Self {
        Self {
            key: key.to_owned(),
            help: help.to_owned(),
            default: default.to_string(),
            kind,
            is_secret: false,
            is_added_later: false,
            changes_results: true,
        }
    }

    pub fn text(key: &str, default: &str, help: &str) -> Self {
        Self::new(key, default, Kind::Text, help)
    }

    pub fn flag(key: &str, default: bool, help: &str) -> Self {
        Self::new(key, default, Kind::Flag, help)
    }

    pub fn integer(key: &str, default: i64, range: RangeInclusive<i64>, help: &str) -> Self {
        Self::new(key, default, Kind::Integer(range), help)
    }

    pub fn number(key: &str, default: f64, range: RangeInclusive<f64>, help: &str) -> Self {
        Self::new(key, default, Kind::Number(range), help)
    }

    /// One of several words. The first is the default.
    pub fn choice(key: &str, words: &[&str], help: &str) -> Self {
        let kind = Kind::Choice(words.iter().map(|&word| word.to_owned()).collect());
        Self::new(key, words.first().unwrap_or(&""), kind, help)
    }

    /// A setting that agents are not told.
    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    /// A setting that came after its rules were released. At its default it is left out of the
    /// digest, so that matches keep the digests that they had.
    pub fn added_later(self) -> Self {
        Self { is_added_later: true, ..self }
    }

    /// A setting that changes only what agents see. The same actions give the same result under any
    /// value, so it is never in the digest.
    pub fn outside_digest(self) -> Self {
        Self { changes_results: false, ..self }
    }

    /// A map or a save holds hidden information too.
    pub fn is_told_to_agents(&self) -> bool {
        !self.is_secret && !matches!(self.kind, Kind::File(_))
    }

    pub fn is_in_digest(&self, value: &str) -> bool {
        self.changes_results && (!self.is_added_later || value != self.default)
    }

    /// The one spelling of a typed value, so that `0.50` and `.5` make the same match.
    pub fn normalize(&self, typed: &str) -> Result<String, String> {
        let text = typed.trim();
        let value = match &self.kind {
            Kind::Text | Kind::File(_) => Some(typed.to_owned()),
            Kind::Flag => match text.to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Some("true".to_owned()),
                "false" | "no" | "off" | "0" => Some("false".to_owned()),
                _ => None,
            },
            Kind::Integer(range) => within(text, range),
            Kind::Number(range) => within(text, range),
            Kind::Numbers(count, range) => text
                .split([',', ' '])
                .filter(|part| !part.is_empty())
                .take(count + 1)
                .map(|part| within(part, range))
                .collect::<Option<Vec<_>>>()
                .filter(|numbers| numbers.len() == *count)
                .map(|numbers| numbers.join(",")),
            Kind::Choice(words) => {
                words.iter().find(|word| word.eq_ignore_ascii_case(text)).cloned()
            }
        };
        value.ok_or_else(|| format!("`{}` must be {}, not `{text}`", self.key, self.kind))
    }
}

fn within<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: &RangeInclusive<T>,
) -> Option<String> {
    let number: T = text.parse().ok()?;
    let spelling = range.contains(&number).then(|| number.to_string())?;
    Some(if spelling == "-0" { "0".to_owned() } else { spelling })
}

impl Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text => write!(f, "text"),
            Self::Flag => write!(f, "true or false"),
            Self::Integer(all) => write!(f, "a whole number from {} to {}", all.start(), all.end()),
            Self::Number(all) => write!(f, "a number from {} to {}", all.start(), all.end()),
            Self::Numbers(count, all) => {
                write!(f, "{count} numbers from {} to {}, with commas", all.start(), all.end())
            }
            Self::Choice(words) => write!(f, "one of {}", words.join(", ")),
            Self::File(words) if words.is_empty() => write!(f, "a file"),
            Self::File(words) => write!(f, "{} or a file", words.join(", ")),
        }
    }
}

/// A value for each of some fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Values(pub BTreeMap<String, String>);

impl Values {
    pub fn defaults(fields: &[Field]) -> Self {
        Self(fields.iter().map(|field| (field.key.clone(), field.default.clone())).collect())
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        self.0.insert(key.to_owned(), value.to_string());
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value of a declared field.
    ///
    /// # Panics
    /// If the key was not declared, or was declared with a type that `T` cannot hold.
    #[track_caller]
    pub fn get<T: FromStr>(&self, key: &str) -> T {
        let Some(text) = self.0.get(key) else { panic!("`{key}` is not declared") };
        let Ok(value) = text.parse() else {
            panic!("`{key}` is `{text}`, which is no {}", std::any::type_name::<T>())
        };
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_value_agree() {
        let noise = Field::number("noise", 0.0, 0.0..=1.0, "");
        assert_eq!(noise.normalize(" .50 ").unwrap(), "0.5");
        assert_eq!(noise.normalize("-0.0").unwrap(), "0");
        let four = Field::new("payoffs", "", Kind::Numbers(4, 0.0..=9.0), "");
        assert_eq!(four.normalize("3, 0, 5.0 1").unwrap(), "3,0,5,1");
        assert_eq!(Field::flag("on", false, "").normalize("Yes").unwrap(), "true");
        assert_eq!(Field::choice("role", &["a", "bee"], "").normalize("BEE").unwrap(), "bee");
    }

    #[test]
    fn a_bad_value_is_told_what_is_allowed() {
        let noise = Field::number("noise", 0.0, 0.0..=1.0, "");
        for bad in ["NaN", "inf", "1.5", "", "0,5"] {
            let expected = format!("`noise` must be a number from 0 to 1, not `{bad}`");
            assert_eq!(noise.normalize(bad), Err(expected));
        }
    }
}
