//! What `agon build` keeps beside the plugins, so that a built folder still knows its students.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use agon_base::{Error, LoadError, Result, text_file};
use agon_league::Student;
use serde::{Deserialize, Serialize};

/// It lies outside every student's folder, and is hidden, so that no submission can supply it.
const NAME: &str = ".agon-students.json";
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BuiltStudent {
    pub student: Student,
    /// Within their folder, the most wanted first.
    pub plugins: Vec<PathBuf>,
}

/// By the name of each student's folder.
pub(crate) type Record = BTreeMap<String, BuiltStudent>;

pub(crate) fn write_record(folder: &Path, record: &Record) -> Result<()> {
    text_file::write(&folder.join(NAME), &serde_json::to_vec_pretty(record).map_err(Error::host)?)
}

/// Empty for a folder that no build made.
pub(super) fn read_record(folder: &Path) -> Result<Record, LoadError> {
    if !folder.join(NAME).exists() {
        return Ok(Record::new());
    }
    let record = serde_json::from_slice(&text_file::read_bytes(&folder.join(NAME), MOST_BYTES)?);
    record.map_err(|why| {
        LoadError::Rejected(format!("its {NAME} is damaged ({why}); build it again"))
    })
}
