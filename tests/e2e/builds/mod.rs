//! Building submissions: what a build gives, and what the jail keeps from it.

mod confinement;
mod limits;
mod results;

use std::path::PathBuf;

use agon_base::Cancel;
use agon_toolchain::{BuildOptions, Compiled, Toolchain};

use crate::support::Home;

const MANIFEST: &str =
    "[package]\nname = 'bot'\nedition = '2024'\n[lib]\ncrate-type = ['cdylib']\n";

/// Writes a submission's files into a folder of the home.
fn stage(home: &Home, name: &str, files: &[(&str, &str)]) -> PathBuf {
    for (file, text) in files {
        home.write(&format!("{name}/{file}"), text);
    }
    home.path(name)
}

/// A cargo project that has only a build script.
fn stage_script(home: &Home, name: &str, main: &str) -> PathBuf {
    let script = format!("fn main() {{ {main} }}");
    stage(home, name, &[("Cargo.toml", MANIFEST), ("src/lib.rs", ""), ("build.rs", &script)])
}

fn build<const COUNT: usize>(home: &Home, staged: [PathBuf; COUNT]) -> [Compiled; COUNT] {
    let options = BuildOptions::of(&home.engine());
    let built = Toolchain::new(&Cancel::never()).build_all(&staged, &options, &mut |_| {});
    built.expect("the machine can build").try_into().expect("a result for each")
}

#[track_caller]
fn assert_logged(compiled: &Compiled, words: &[&str]) {
    let log = compiled.log();
    assert!(words.iter().all(|word| log.contains(word)), "{words:?} in {log}");
}

fn library_holds(compiled: &Compiled, text: &str) -> bool {
    let library = std::fs::read(&compiled.plugins[0].file).expect("it was built");
    String::from_utf8_lossy(&library).contains(text)
}
