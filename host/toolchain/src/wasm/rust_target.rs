//! Whether Rust has its standard library for WebAssembly.

use std::path::Path;

use agon_base::{Cancel, tool};

use super::MissingToolchain;
use crate::compiler;

pub const RUST_TARGET: &str = "wasm32-wasip1";

/// Asks the Rust that builds in `folder`, since a project can pin its own.
pub fn require_rust_target(folder: &Path) -> Result<(), MissingToolchain> {
    let mut rustc = tool::command("rustc");
    rustc.args(["--print", "target-libdir", "--target", RUST_TARGET]);
    let (cause, advice) = match compiler::run(rustc, folder, None, &Cancel::never()) {
        Ok(output) if Path::new(output.stdout.trim_end()).is_dir() => return Ok(()),
        Ok(_) => {
            (format!("Rust has no target {RUST_TARGET}"), "Run: rustup target add wasm32-wasip1")
        }
        Err(error) => (
            format!("`rustc` {error}"),
            "Install Rust with rustup, and then run: rustup target add wasm32-wasip1",
        ),
    };
    Err(MissingToolchain { language: "Rust", cause, advice })
}
