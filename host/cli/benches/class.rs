//! The preset `dilemma-class` on a folder of 100 submissions. An argument gives another number.

mod support;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use support::{Measured, measure};

fn main() -> Result<()> {
    let entrants: u64 = std::env::args().find_map(|it| it.parse().ok()).unwrap_or(100);
    let home = tempfile::tempdir()?;
    write_class(&home.path().join("plugins"), entrants)?;

    println!("| Work | Wall time | CPU time | Host's peak memory |\n|---|---|---|---|");
    let print = |work: &str, run: &Measured| {
        let Measured { wall_seconds, cpu_seconds, host_peak_mib, .. } = run;
        println!("| {work} | {wall_seconds:.1} s | {cpu_seconds:.1} s | {host_peak_mib:.0} MiB |");
    };
    let run = measure(home.path(), "tournament --preset dilemma-class")?;
    let (field, matches) = (entrants + 11, &run.result["matches"]);
    ensure!(*matches == field * (field - 1) * 10, "it played {matches} matches");
    print(&format!("{entrants} entrants and the house, {matches} matches"), &run);

    let reopened = measure(home.path(), "results 1")?;
    ensure!(reopened.result == run.result, "the stored table differs");
    print("Opening its results", &reopened);
    let export = format!("export 1 --to {}", home.path().join("export").display());
    print("Exporting them", &measure(home.path(), &export)?);
    Ok(())
}

/// Copies of the Rust example, as `agon build` would make it. A different ending makes each a
/// plugin of its own, so that nothing is shared between them.
fn write_class(folder: &Path, entrants: u64) -> Result<()> {
    let (target, triple) = (Path::new(agon_bundled::TARGET_FOLDER), agon_bundled::TARGET_TRIPLE);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--profile=plugin", "--package=my-agent", "--target", triple]);
    cargo.arg("--target-dir").arg(target).env("CARGO_BUILD_BUILD_DIR", target);
    ensure!(cargo.status()?.success(), "the example agent did not build");
    let library = std::fs::read(target.join(triple).join("plugin/libmy_agent.so"))?;
    std::fs::create_dir_all(folder)?;
    for student in 0..entrants {
        let bytes = [&library[..], &student.to_le_bytes()].concat();
        std::fs::write(folder.join(format!("student-{student:03}.so")), bytes)?;
    }
    Ok(())
}
