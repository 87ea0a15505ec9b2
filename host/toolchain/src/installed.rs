//! Which of the programs that build and debug agents this machine has.

use std::path::Path;
use std::time::Duration;

use agon_base::tool::{self, Limits};
use agon_base::{Cancel, text};
use serde::Serialize;

use crate::c_family::{c_compiler, cpp_compiler};
use crate::wasm::{Clang, MissingToolchain, RUST_TARGET, require_rust_target};

const LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), output_bytes: 1 << 20 };

#[derive(Clone, Debug, Serialize)]
pub struct Tool {
    pub name: &'static str,
    pub needed_for: &'static str,
    /// `None` if it was not found, or does not run.
    pub version: Option<String>,
    /// How to install it, for some that are missing.
    pub advice: Option<&'static str>,
}

/// It runs each tool, which takes a moment.
pub fn tools() -> Vec<Tool> {
    let native = [
        ("cargo", "agents in Rust"),
        (
            c_compiler(),
            if cfg!(windows) { "agents in C" } else { "agents in C, and linking those in Rust" },
        ),
        (cpp_compiler(), "agents in C++"),
        ("make", "a Makefile's own rules"),
        ("gdb", "reopening a fault"),
    ];
    let native = native.into_iter().filter(|&(name, _)| cfg!(unix) || name != "make").map(
        |(name, needed_for)| Tool { name, needed_for, version: version_of(name), advice: None },
    );
    let rust = require_rust_target(Path::new("/")).map(|()| version_of("rustc"));
    let (c, cpp) = (Clang::for_c(), Clang::for_cpp());
    let wasm = [
        wasm_tool(RUST_TARGET, "Rust as WebAssembly", rust),
        wasm_tool("clang", "C as WebAssembly", c.map(|clang| version_of_clang(&clang))),
        wasm_tool("clang++", "C++ as WebAssembly", cpp.map(|clang| version_of_clang(&clang))),
    ];
    native.chain(wasm).collect()
}

fn wasm_tool(
    name: &'static str,
    needed_for: &'static str,
    found: Result<Option<String>, MissingToolchain>,
) -> Tool {
    let advice = found.as_ref().err().map(|missing| missing.advice);
    Tool { name, needed_for, version: found.ok().flatten(), advice }
}

pub(crate) fn version_of_clang(clang: &Clang) -> Option<String> {
    version_of(clang.program().to_str()?)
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
