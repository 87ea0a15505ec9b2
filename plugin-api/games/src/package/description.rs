//! What a game says of itself. Specs store it as JSON, so keys may only be added.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::{Field, Kind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub protocol: u32,
    pub name: String,
    pub title: String,
    pub summary: String,
    /// The least and the most.
    pub seats: [usize; 2],
    /// Whether the rules hide anything from a seat. If not, agents may play them forward.
    pub has_secrets: bool,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    pub help: String,
    pub default: String,
    pub kind: SettingKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SettingKind {
    Text,
    Flag,
    Integer(i64, i64),
    Number(f64, f64),
    Choice(Vec<String>),
}

impl Description {
    /// Agents are compared at such a game by each playing its own copy, with the same luck.
    pub fn is_solitaire(&self) -> bool {
        self.seats[1] == 1
    }
}

impl From<Field> for Setting {
    fn from(field: Field) -> Self {
        let kind = match field.kind {
            Kind::Flag => SettingKind::Flag,
            Kind::Integer(range) => SettingKind::Integer(*range.start(), *range.end()),
            Kind::Number(range) => SettingKind::Number(*range.start(), *range.end()),
            Kind::Choice(words) => SettingKind::Choice(words),
            Kind::Text | Kind::Numbers(..) | Kind::File(_) => SettingKind::Text,
        };
        Self { key: field.key, help: field.help, default: field.default, kind }
    }
}

/// A name that lasts as a built-in game's does. Each distinct one is kept once.
pub fn interned(name: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = kept.get(name) {
        return known;
    }
    let name = String::leak(name.to_owned());
    kept.insert(name);
    name
}
