//! Rewrites the plugin files in every way that a compiler, a copy or a crash does.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::sleep;
use std::time::Duration;

use agon_games::{Random, Seed};
use agon_referee::FaultKind;
use anyhow::Result;

use crate::conduct::Expected;
use crate::plugins::{Build, PluginFile, Plugins};

/// Rewrites one file after another, leaves them all whole, and returns how many it rewrote.
pub fn until(stop: &AtomicBool, plugins: &Plugins, seed: u64) -> Result<usize> {
    let (mut random, mut rewrites) = (Seed(seed.into()).for_rules(), 0);
    while !stop.load(Relaxed) {
        let file = &plugins.files[random.below(plugins.files.len())];
        let (path, bytes) = (&file.path, plugins.next_version(file, pick(file, &mut random)));
        // Part of a script may be a script too, and its conduct would be unknown.
        let is_compiled = path.extension().is_some_and(|extension| extension != "py");
        match if is_compiled { random.below(4) } else { 0 } {
            0 => by_rename(path, &bytes)?,
            1 => {
                let mut open = File::create(path)?;
                for chunk in bytes.chunks(bytes.len().div_ceil(4).next_multiple_of(8)) {
                    open.write_all(chunk)?;
                    pause(&mut random, 60);
                }
            }
            2 => {
                fs::remove_file(path)?;
                pause(&mut random, 200);
                fs::write(path, bytes)?;
            }
            // It stays cut short until its turn comes again.
            _ => fs::write(path, &bytes[..random.below(bytes.len() - 8)])?,
        }
        rewrites += 1;
        pause(&mut random, 40);
    }
    restore(plugins)?;
    Ok(rewrites)
}

/// Gives every file a new version that is whole.
pub fn restore(plugins: &Plugins) -> Result<()> {
    for (index, file) in plugins.files.iter().enumerate() {
        let build = &file.builds[index % file.builds.len()];
        by_rename(&file.path, &plugins.next_version(file, build))?;
    }
    Ok(())
}

/// A timeout costs as much as a hundred other matches, so it comes a quarter as often.
fn pick<'a>(file: &'a PluginFile, random: &mut Random) -> &'a Build {
    loop {
        let build = &file.builds[random.below(file.builds.len())];
        if build.conduct.expected != Expected::Fault(FaultKind::Timeout) || random.chance(0.25) {
            return build;
        }
    }
}

fn by_rename(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, bytes)?;
    fs::rename(draft, path)
}

fn pause(random: &mut Random, most_milliseconds: usize) {
    sleep(Duration::from_millis(random.below(most_milliseconds) as u64));
}
