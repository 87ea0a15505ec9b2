//! What a confined tool, such as a compiler, is held to, and what became of it.

use std::path::PathBuf;

use agon_base::tool::{Output, ToolError};

/// It covers the tool and every process that the tool starts, taken together.
#[derive(Clone, Debug)]
pub struct ToolPolicy {
    /// The only folder that it can change.
    pub own_folder: PathBuf,
    /// The other files and folders that it can read and run. Those that are missing are left out.
    pub readable: Vec<PathBuf>,
    pub memory_bytes: u64,
    /// For all that is in its own folder.
    pub disk_bytes: u64,
    pub files: u64,
    /// Processes and threads at one time.
    pub tasks: u64,
}

#[derive(Debug)]
pub struct ToolRun {
    pub result: Result<Output, ToolError>,
    /// The limit for which it was stopped. `result` then means nothing.
    pub breach: Option<Breach>,
    /// What it reached for and did not get, such as "reading /home/me/marks.csv".
    pub refusals: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("passed the memory limit of {} MiB", .0 >> 20)]
    Memory(u64),
    #[error("passed the disk limit of {} MiB", .0 >> 20)]
    Disk(u64),
    #[error("passed the limit of {0} files")]
    Files(u64),
    #[error("passed the limit of {0} processes and threads")]
    Tasks(u64),
    #[error("nested its folders too deep to measure")]
    Depth,
}

impl From<Result<Output, ToolError>> for ToolRun {
    fn from(result: Result<Output, ToolError>) -> Self {
        Self { result, breach: None, refusals: Vec::new() }
    }
}
