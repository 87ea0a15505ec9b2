//! The soak's Python rogue, which plays the dilemma.

use std::path::Path;

use agon_engine::Engine;
use agon_sandbox::join_files;

pub const FILE: &str = "dilemma-rogue.py";
const SOURCE: &str = include_str!("../../../../tests/plugins/python/rogue.py");

pub fn is_installed(engine: &Engine) -> bool {
    engine.runtimes().interpreters().iter().any(|interpreter| interpreter.path.is_some())
}

pub fn rogue(trace: &Path, deed: &str) -> Vec<u8> {
    let settings =
        format!("vars(SETTINGS).update(deed={deed:?}, first=2, last=99, path={trace:?})");
    SOURCE.replace("# SETTINGS GO HERE", &settings).into_bytes()
}

/// A version never seen before, and the contents of each package that it can give while it is
/// written. The whole one comes last.
pub fn version(source: &[u8], number: usize) -> (Vec<u8>, [Vec<u8>; 2]) {
    let text = format!("# Version {number}\n{}", String::from_utf8_lossy(source));
    let packages = [text.trim_end(), &text].map(|text| join_files([(FILE, text)]));
    (text.into_bytes(), packages)
}
