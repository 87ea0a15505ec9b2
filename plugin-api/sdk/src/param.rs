//! An agent's parameters, which users set with `NAME@key=value` or in the window.

use std::ops::RangeInclusive;

use agon_abi::record::{ParamInfo, ParamKind};
use agon_games::{Field, Kind};

/// A parameter's key, default, allowed values and help. Declare it with
/// [`About::param`](crate::About::param), and read it with [`Setup::param`](crate::Setup::param).
#[derive(Clone, Debug)]
pub struct Param(pub(crate) Field);

impl Param {
    /// Any text. Read it as a `String`.
    pub fn text(key: &str, default: &str, help: &str) -> Self {
        Self(Field::text(key, default, help))
    }

    /// On or off. Read it as a `bool`.
    pub fn flag(key: &str, default: bool, help: &str) -> Self {
        Self(Field::flag(key, default, help))
    }

    /// A whole number. Read it as any integer type that holds the range.
    pub fn integer(key: &str, default: i64, range: RangeInclusive<i64>, help: &str) -> Self {
        Self(Field::integer(key, default, range, help))
    }

    /// A number. Read it as an `f64`.
    pub fn number(key: &str, default: f64, range: RangeInclusive<f64>, help: &str) -> Self {
        Self(Field::number(key, default, range, help))
    }

    /// One of several words, of which the first is the default. Read it as a `String`.
    pub fn choice(key: &str, words: &[&str], help: &str) -> Self {
        Self(Field::choice(key, words, help))
    }
}

pub(crate) fn info(field: Field) -> ParamInfo {
    let kind = match field.kind {
        Kind::Flag => ParamKind::Flag,
        Kind::Integer(range) => ParamKind::Integer { min: *range.start(), max: *range.end() },
        Kind::Number(range) => ParamKind::Number { min: *range.start(), max: *range.end() },
        Kind::Choice(words) => ParamKind::Choice(words),
        Kind::Text | Kind::Numbers(..) | Kind::File(_) => ParamKind::Text,
    };
    ParamInfo { name: field.key, help: field.help, default: field.default, kind }
}
