//! Building as WebAssembly: the SDKs, an author's project, and a class.

mod alike;
mod classes;
mod projects;
mod window;

use serde_json::Value;

use crate::support::modules::{has_clang, has_rust_target};
use crate::support::projects::{share_sdk, shared_target};
use crate::support::{Home, Output};

const MODULE_MARK: &[u8] = b"\0asm";

/// Runs a command line that may start cargo, in the target folder that all Rust projects share.
#[track_caller]
fn run_building(home: &Home, line: &str) -> Output {
    let folders = ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"]
        .map(|variable| format!("{variable}={}", shared_target().display()));
    let wrapper = ["env", "CARGO_NET_OFFLINE=true", &folders[0], &folders[1]];
    home.start_under(&wrapper, line.split_whitespace()).finish()
}

#[track_caller]
fn json_building(home: &Home, line: &str) -> Value {
    let output = run_building(home, &format!("{line} --json"));
    assert_eq!(output.status, Some(0), "{line}: {output:?}");
    output.json()
}

#[track_caller]
fn assert_is_module(home: &Home, file: &str) {
    let contents = std::fs::read(home.path(file)).unwrap_or_else(|why| panic!("{file}: {why}"));
    assert!(contents.starts_with(MODULE_MARK), "{file}");
}

/// Packs a starter into the plugin folder as a module, if this machine can. Gives its agent's name.
pub fn starter_as_module(home: &Home, name: &str, language: &str, flags: &str) -> Option<String> {
    if !(if language == "rust" { has_rust_target() } else { has_clang() }) {
        return None;
    }
    let name = format!("{name}-wasm");
    home.json(&format!("new {name} --lang {language} {flags} --target wasm"));
    if language == "rust" {
        share_sdk(&home.path(&name));
    }
    let module = format!("plugins/{name}.wasm");
    json_building(home, &format!("pack {name} --target wasm --to {module}"));
    assert_is_module(home, &module);
    Some(name)
}
