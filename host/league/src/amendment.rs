//! Changes that an organiser made to a tournament afterwards. They are kept in its spec.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amendment {
    pub change: Change,
    /// It may be empty.
    pub reason: String,
    /// In seconds since 1970.
    pub time: u64,
    /// The marks and prizes just before it, less those that came to nothing. `None` if the
    /// tournament was unfinished.
    pub before: Option<Vec<(Recipient, Award)>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// One submission came in. New entrants go at the end of the field.
    Entry {
        added: Vec<usize>,
        replaced: Vec<usize>,
        keeps_marks: bool,
    },
    /// The scheme became this one, in words. The config has its keys.
    Scheme(Vec<String>),
    /// `None` takes a mark by hand back.
    Mark {
        recipient: Recipient,
        marks: Option<u32>,
    },
    Disqualification(Vec<usize>),
    Reinstatement(Vec<usize>),
    /// The config's `repeat` grew by this much.
    MoreRuns(u32),
}

/// Whoever can have a mark.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recipient {
    Entrant(usize),
    /// A student with no entrant, by index.
    Student(usize),
    /// A rejected file that is no student's.
    File(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    pub marks: u32,
    pub prize: bool,
}
