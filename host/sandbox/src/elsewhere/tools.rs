//! No tool is confined on this platform.

use std::io;
use std::process::Command;

use agon_base::Cancel;
use agon_base::tool::{Limits, ToolError};

use crate::tool_policy::{ToolPolicy, ToolRun};

pub(super) const WHY: &str = "the sandbox needs Linux with glibc, on x86-64 or 64-bit ARM";

pub fn why_tools_are_unconfined() -> Option<String> {
    Some(WHY.to_owned())
}

pub fn run_confined_tool(_: Command, _: &ToolPolicy, _: Limits, _: &Cancel) -> ToolRun {
    Err(ToolError::CannotRun(io::Error::other(WHY))).into()
}
