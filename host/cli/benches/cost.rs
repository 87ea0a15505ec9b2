//! Whether cost follows the job. Each row compares a large case with a small one in the same run,
//! and the benchmark fails if a ratio is past its limit.

#[allow(dead_code)]
mod support;

use std::path::Path;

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
    let comparisons = [reading_a_swiss()?];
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
