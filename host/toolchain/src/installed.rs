//! Which of the programs that build and debug agents this machine has.

use std::time::Duration;

use agon_base::tool::{self, Limits};
use agon_base::{Cancel, text};
use serde::Serialize;

const TOOLS: [(&str, &str); 5] = [
    ("cargo", "agents in Rust"),
    ("cc", "agents in C, and linking those in Rust"),
    ("c++", "agents in C++"),
    ("make", "projects in C and C++"),
    ("gdb", "reopening a fault"),
];
const LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), output_bytes: 1 << 20 };

#[derive(Clone, Debug, Serialize)]
pub struct Tool {
    pub name: &'static str,
    pub needed_for: &'static str,
    /// `None` if it was not found, or does not run.
    pub version: Option<String>,
}

/// It runs each tool, which takes a moment.
pub fn tools() -> Vec<Tool> {
    TOOLS.map(|(name, needed_for)| Tool { name, needed_for, version: version_of(name) }).into()
}

fn version_of(program: &str) -> Option<String> {
    Some(text::one_line(&ask(program, "--version")?, 100))
}

/// The first line that a program prints when given one flag. `None` if it is missing, or fails.
pub(crate) fn ask(program: &str, flag: &str) -> Option<String> {
    let mut command = tool::command(program);
    // Away from any project, whose pinned toolchain rustup would start to download.
    command.arg(flag).current_dir("/");
    let output = tool::run(command, LIMITS, &Cancel::never()).ok()?;
    Some(output.stdout.lines().next().unwrap_or_default().to_owned())
}
