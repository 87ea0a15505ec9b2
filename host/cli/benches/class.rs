//! The preset `dilemma-class` on folders of 100 libraries, 100 WebAssembly modules and 100 Python
//! files. An argument gives another number, or picks among `native`, `wasm` and `python`.
//! `AGON_CLASS_REPEAT` gives fewer repeats than the preset's ten.

#[path = "../../../tests/e2e/support/modules.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod modules;
mod support;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use support::{Measured, measure};

/// Tit for tat, as the Rust example is: with the `agon` package, and in each course's convention.
const PYTHON_BOTS: [&str; 4] = [
    "from agon.dilemma import Play, Player\n\
     class Bot(Player):\n  def act(self, seen):\n    return seen.last.theirs if seen.last else Play.GIVE\n",
    "from pdbot import PDBot\n\
     class Bot(PDBot):\n  def init(self):\n    self.last = 'give 2'\n  \
     def get_play(self):\n    return self.last\n  def make_play(self, play):\n    self.last = play\n",
    "def strategy(history, memory):\n  return history[1, -1] if history.shape[1] else 1, None\n",
    "def move(my_history, their_history, my_score, their_score):\n  return their_history[-1:] or 'c'\n",
];

fn main() -> Result<()> {
    let entrants: u64 = std::env::args().find_map(|text| text.parse().ok()).unwrap_or(100);
    let repeat: u64 = std::env::var("AGON_CLASS_REPEAT").map_or(Ok(10), |text| text.parse())?;
    let is_picked = |kind: &str| std::env::args().any(|argument| argument == kind);
    let wanted = |kind| is_picked(kind) || !["native", "wasm", "python"].into_iter().any(is_picked);

    println!("| Work | Wall time | CPU time | Host's peak memory | All processes' |");
    println!("|---|---|---|---|---|");
    let print = |work: &str, run: &Measured| {
        let Measured { wall_seconds, cpu_seconds, host_peak_mib, all_peak_mib, .. } = run;
        println!(
            "| {work} | {wall_seconds:.1} s | {cpu_seconds:.1} s | {host_peak_mib:.0} MiB | \
             {all_peak_mib:.0} MiB |"
        );
    };
    let play = |home: &Path, language: &str| {
        let run = measure(home, &format!("tournament --preset dilemma-class --repeat {repeat}"))?;
        let (field, matches) = (entrants + 11, &run.result["matches"]);
        ensure!(*matches == field * (field - 1) * repeat, "it played {matches} matches");
        ensure!(run.faults() == 0, "an agent had a fault");
        print(&format!("{entrants} entrants in {language} and the house, {matches} matches"), &run);
        Ok(run)
    };
    let mut native = None;
    if wanted("native") {
        let home = tempfile::tempdir()?;
        write_class(&home.path().join("plugins"), entrants)?;
        let run = play(home.path(), "Rust")?;
        let reopened = measure(home.path(), "results 1")?;
        ensure!(reopened.result == run.result, "the stored table differs");
        print("Opening its results", &reopened);
        let export = format!("export 1 --to {}", home.path().join("export").display());
        print("Exporting them", &measure(home.path(), &export)?);
        native = Some(run);
    }
    let mut others = Vec::new();
    if wanted("wasm") && modules::has_rust_target() {
        let home = tempfile::tempdir()?;
        write_module_class(&home.path().join("plugins"), entrants)?;
        others.push(("WebAssembly", play(home.path(), "WebAssembly")?));
        let compiled = "WebAssembly, already compiled,";
        others.push((compiled, play(home.path(), compiled)?));
    }
    if wanted("python") {
        let home = tempfile::tempdir()?;
        write_python_class(&home.path().join("plugins"), entrants)?;
        others.push(("Python", play(home.path(), "Python")?));
    }

    let Some(native) = native else { return Ok(()) };
    println!();
    for (language, run) in others {
        println!(
            "{language} takes {:.2} times the wall time, and {:.2} times the CPU time: {:.1}× as fast.",
            run.wall_seconds / native.wall_seconds,
            run.cpu_seconds / native.cpu_seconds,
            native.wall_seconds / run.wall_seconds
        );
    }
    Ok(())
}

/// Copies of the Rust example as a module. Each has another description, so each is compiled.
fn write_module_class(folder: &Path, entrants: u64) -> Result<()> {
    const DESCRIPTION: &[u8] = b"Gives first";
    let mut module = modules::rust_module("my-agent");
    let place = module.windows(DESCRIPTION.len()).position(|bytes| bytes == DESCRIPTION);
    let place = place.context("the example has another description")?;
    std::fs::create_dir_all(folder)?;
    for student in 0..entrants {
        module[place..][..DESCRIPTION.len()]
            .copy_from_slice(format!("Number {student:04}").as_bytes());
        std::fs::write(folder.join(format!("student-{student:03}.wasm")), &module)?;
    }
    Ok(())
}

fn write_python_class(folder: &Path, entrants: u64) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    for (student, source) in (0..entrants).zip(PYTHON_BOTS.iter().cycle()) {
        std::fs::write(folder.join(format!("student_{student:03}.py")), source)?;
    }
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
