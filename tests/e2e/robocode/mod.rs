//! How Robocode's robots play: the samples that it ships, and each part of its API.

mod api;
mod samples;

use std::path::Path;

use serde_json::Value;

use crate::java_seats::support::java_home;
use crate::support::{Home, skip_without};

/// Where Debian's `robocode` keeps the samples.
const SAMPLES: &str = "/usr/share/games/robocode/robots";

/// A home with a copy of the samples in `robots`, if they and a JDK are installed.
fn home_with_samples() -> Option<Home> {
    if !Path::new(SAMPLES).is_dir() {
        skip_without("Debian's robocode");
        return None;
    }
    let home = java_home()?;
    for package in ["sample", "sampleex", "samplesentry", "sampleteam"] {
        // The sources are left behind, since classes load with no compiler.
        let is_compiled = |name: &str| !name.ends_with(".java");
        copy(&Path::new(SAMPLES).join(package), &home, &format!("robots/{package}"), is_compiled);
    }
    Some(home)
}

fn copy(from: &Path, home: &Home, to: &str, is_wanted: impl Fn(&str) -> bool) {
    for file in std::fs::read_dir(from).expect("the folder is there").flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        if file.path().is_file() && is_wanted(&name) {
            home.write(
                &format!("{to}/{name}"),
                std::fs::read(file.path()).expect("it is readable"),
            );
        }
    }
}

#[track_caller]
fn assert_sound(played: &Value) {
    for seat in played["seats"].as_array().expect("a match has seats") {
        assert!(seat["fault"].is_null() && seat["warnings"][0].is_null(), "{seat}");
    }
}
