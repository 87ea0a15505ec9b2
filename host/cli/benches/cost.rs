//! Whether cost follows the job. Each row compares a large case with a small one in the same run,
//! and the benchmark fails if a ratio is past its limit.

#[allow(dead_code, reason = "it reads only some of what is measured")]
mod support;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use support::measure;

const TRIES: usize = 9;

struct Comparison {
    work: &'static str,
    small_seconds: f64,
    large_seconds: f64,
    most_ratio: f64,
}

fn main() -> Result<()> {
    let comparisons = [reading_a_swiss()?, playing_beside_plugins()?];
    println!("| Work | Small | Large | Ratio | Limit |\n|---|---|---|---|---|");
    let mut is_within_limits = true;
    for Comparison { work, small_seconds, large_seconds, most_ratio } in comparisons {
        let ratio = large_seconds / small_seconds;
        let (small, large) = (small_seconds * 1e3, large_seconds * 1e3);
        println!("| {work} | {small:.0} ms | {large:.0} ms | {ratio:.1} | {most_ratio} |");
        is_within_limits &= ratio <= most_ratio;
    }
    ensure!(is_within_limits, "a ratio is past its limit");
    Ok(())
}

/// The least wall time of several runs, which is the one that other work disturbed least.
fn fastest(home: &Path, line: &str) -> Result<f64> {
    let mut least = f64::INFINITY;
    for _ in 0..TRIES {
        least = least.min(measure(home, line)?.wall_seconds);
    }
    Ok(least)
}

fn reading_a_swiss() -> Result<Comparison> {
    let read = |entrants: usize| {
        let home = tempfile::tempdir()?;
        let field = "random joss prober grudger bully ".repeat(entrants / 5);
        let options = "--format swiss --isolation match --seed 1 --set games=1 --set noise=0.1";
        measure(home.path(), &format!("tournament dilemma {field} {options}"))?;
        fastest(home.path(), "results 1")
    };
    Ok(Comparison {
        work: "`results` on a Swiss of 100 and of 1,000",
        small_seconds: read(100)?,
        large_seconds: read(1000)?,
        most_ratio: 15.0,
    })
}

fn playing_beside_plugins() -> Result<Comparison> {
    const MATCH: &str = "match dilemma tit-for-tat joss --seed 1";
    const HANG: &str = "__attribute__((constructor)) static void hang(void) { for (;;) {} }";

    let (empty, crowded) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let plugins = crowded.path().join("plugins");
    std::fs::create_dir(&plugins)?;
    let sound = example_with(crowded.path(), "")?;
    for number in 1..1000u32 {
        // A different ending makes each a plugin of its own.
        let library = [&sound[..], &number.to_le_bytes()].concat();
        std::fs::write(plugins.join(format!("sound-{number}.so")), library)?;
    }
    std::fs::write(plugins.join("hangs.so"), example_with(crowded.path(), HANG)?)?;
    let listed = measure(crowded.path(), "list dilemma")?.result;
    let agents = listed["agents"].as_array().map_or(0, Vec::len);
    ensure!(agents > 999, "only {agents} agents were listed");
    Ok(Comparison {
        work: "A match beside no plugin files, and beside 1,000 of which one hangs",
        small_seconds: fastest(empty.path(), MATCH)?,
        large_seconds: fastest(crowded.path(), MATCH)?,
        most_ratio: 2.0,
    })
}

/// The C example as a library, with more code beside it.
fn example_with(scratch: &Path, code: &str) -> Result<Vec<u8>> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (source, library) = (scratch.join("example.c"), scratch.join("example.so"));
    let example = std::fs::read_to_string(repository.join("plugins/examples/c/grudge.c"))?;
    std::fs::write(&source, example + code)?;
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-I"]).arg(repository.join("plugin-api/include"));
    ensure!(compiler.arg(source).arg("-o").arg(&library).status()?.success(), "cc failed");
    Ok(std::fs::read(library)?)
}
