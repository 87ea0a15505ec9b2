//! Every runtime beside its peer: Axelrod, Robocode or kaggle-environments. `peers/run` supplies those, and
//! `docs/performance.md` has the method.

#[path = "../../../tests/e2e/support/modules.rs"]
mod modules;
mod support;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use support::{Measured, measure};

const CLASSICS: &str = "cooperator defector alternator tit-for-tat suspicious-tit-for-tat \
    tit-for-2-tats two-tits-for-tat bully grudger soft-grudger gradual win-stay-lose-shift prober \
    hard-prober soft-go-by-majority hard-go-by-majority handshake omega-tft contrite-tit-for-tat \
    random joss generous-tit-for-tat zd-extort-2 zd-gtft-2";
const CLASSICS_IN_PYTHON: &str = include_str!("../../../plugins/examples/python/classics.py");
const RULE_FILES: [(&str, &str); 2] = [
    ("circler.rules", include_str!("../../../plugins/tanks/rules/circler.rules")),
    ("chaser.rules", include_str!("../../../plugins/tanks/rules/chaser.rules")),
];
/// Where Debian has Robocode's samples.
const USUAL_ROBOCODE_HOME: &str = "/usr/share/games/robocode";

/// What both Agon and a peer play.
struct Work {
    name: &'static str,
    game: &'static str,
    agents: &'static str,
    options: &'static str,
    unit: Unit,
    /// The variable `AGON_PEER_` with this name in capitals holds the peer's command.
    peer: &'static str,
    /// How the peer's lines for this work begin.
    peer_row: &'static str,
}

impl Work {
    fn line(&self, agents: &str) -> String {
        format!("tournament {} {agents} {} --seed 1", self.game, self.options)
    }
}

const DILEMMA: Work = Work {
    name: "dilemma",
    game: "dilemma",
    agents: CLASSICS,
    options: "--self-play --set games=10 --set rounds=200 --set spread=0 --set noise=0.01",
    unit: Unit::WallSeconds,
    peer: "Axelrod",
    peer_row: "full",
};
const DUEL: Work = Work {
    name: "duel",
    game: "tanks",
    agents: "walls spin-bot",
    options: "--repeat 40",
    unit: Unit::TurnsPerCpuSecond,
    peer: "Robocode",
    peer_row: "duel",
};
const MELEE: Work = Work {
    name: "melee",
    agents: "walls spin-bot crazy tracker ram-fire corners",
    options: "--seats 6 --repeat 12",
    peer_row: "melee",
    ..DUEL
};
const CONNECT_FOUR: Work = Work {
    name: "connect-four",
    game: "connect-four",
    agents: "any any any any any",
    options: "--repeat",
    unit: Unit::DecisionsPerSecond,
    peer: "Kaggle",
    peer_row: "connect-four",
};

#[derive(Clone, Copy)]
enum Unit {
    WallSeconds,
    TurnsPerCpuSecond,
    /// Of wall time, in a game where one seat moves in each turn.
    DecisionsPerSecond,
}

impl Unit {
    fn of(self, run: &Measured) -> f64 {
        match self {
            Self::WallSeconds => run.wall_seconds,
            Self::TurnsPerCpuSecond => {
                run.result["turns"].as_f64().unwrap_or(0.0) / run.cpu_seconds
            }
            Self::DecisionsPerSecond => {
                run.result["turns"].as_f64().unwrap_or(0.0) / run.wall_seconds
            }
        }
    }

    /// How many times faster `ours` is than `theirs`.
    fn ratio(self, ours: f64, theirs: f64) -> f64 {
        match self {
            Self::WallSeconds => theirs / ours,
            Self::TurnsPerCpuSecond | Self::DecisionsPerSecond => ours / theirs,
        }
    }

    fn show(self, figure: f64) -> String {
        match self {
            Self::WallSeconds => format!("{figure:.2} s"),
            Self::TurnsPerCpuSecond => format!("{figure:.0} turns/CPU-s"),
            Self::DecisionsPerSecond => format!("{figure:.0} decisions/s"),
        }
    }

    /// The peer's best row.
    fn of_peer(self, printed: &str, row: &str) -> Option<f64> {
        let key = match self {
            Self::WallSeconds => " wall=",
            Self::TurnsPerCpuSecond => " turns/cpu-s=",
            Self::DecisionsPerSecond => " decisions/s=",
        };
        let figures = printed.lines().filter(|line| line.starts_with(row)).filter_map(|line| {
            line.split_once(key)?.1.split_whitespace().next()?.trim_end_matches('s').parse().ok()
        });
        figures.reduce(|best, other| if self.ratio(other, best) > 1.0 { other } else { best })
    }
}

/// Prints the rows, and runs each peer once, when a row first needs it.
#[derive(Default)]
struct Table {
    /// What each peer printed, or `None` if it has no command.
    peers: BTreeMap<&'static str, Option<String>>,
    host_peak_mib: f64,
    java_seat_peak_mib: Option<f64>,
}

impl Table {
    fn peer_figure(&mut self, work: &Work) -> Result<Option<f64>> {
        let printed = self.peers.entry(work.peer).or_insert_with(|| run_peer(work.peer));
        let Some(printed) = printed else { return Ok(None) };
        let figure = work.unit.of_peer(printed, work.peer_row);
        figure.map(Some).with_context(|| format!("{} gave no figure: {printed}", work.peer))
    }

    /// `compiling` is the first run, for a runtime that compiles its agents then.
    fn print_row(
        &mut self,
        work: &Work,
        runtime: &str,
        run: &Measured,
        compiling: Option<&Measured>,
    ) -> Result<()> {
        ensure!(run.faults() == 0, "an agent had a fault");
        self.host_peak_mib = self.host_peak_mib.max(run.host_peak_mib);
        let (unit, peer) = (work.unit, self.peer_figure(work)?);
        let ratio = |run: &Measured| match peer {
            Some(peer) => format!("{:.1}×", unit.ratio(unit.of(run), peer)),
            None => "no ratio".to_owned(),
        };
        let compiling =
            compiling.map(|run| format!("{} ({})", unit.show(unit.of(run)), ratio(run)));
        println!(
            "| {} | {runtime} | {} | {}: {} | {} | {} |",
            work.name,
            unit.show(unit.of(run)),
            work.peer,
            peer.map_or("not run".to_owned(), |figure| unit.show(figure)),
            ratio(run),
            compiling.unwrap_or_default(),
        );
        Ok(())
    }
}

fn main() -> Result<()> {
    // Cargo passes `--bench`. Any other argument picks a part.
    let picked: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let wanted = |name: &str| picked.is_empty() || picked.iter().any(|it| it == name);

    println!("| Work | Runtime | Agon | Peer | Ratio | With compiling |");
    println!("|---|---|---|---|---|---|");
    let mut table = Table::default();
    if wanted("dilemma") {
        print_bundled(&mut table, &DILEMMA)?;
    }
    if wanted("python") {
        let line = DILEMMA.line(&in_file("classics", CLASSICS));
        let run = median(&line, DILEMMA.unit, &[("classics.py", CLASSICS_IN_PYTHON)])?;
        table.print_row(&DILEMMA, "Python", &run, None)?;
    }
    if wanted("duel") {
        print_bundled(&mut table, &DUEL)?;
    }
    if wanted("rules") {
        let line = DUEL.line("circler.rules:circler chaser.rules:chaser");
        table.print_row(&DUEL, "Rule files", &median(&line, DUEL.unit, &RULE_FILES)?, None)?;
    }
    if wanted("java") {
        print_java(&mut table)?;
    }
    if wanted("melee") {
        print_bundled(&mut table, &MELEE)?;
    }
    if wanted("games") && modules::has_rust_target() && modules::has_clang() {
        print_games(&mut table)?;
    }
    if table.host_peak_mib > 0.0 {
        println!("\nThe host's peak memory: {:.0} MiB.", table.host_peak_mib);
    }
    if let Some(mib) = table.java_seat_peak_mib {
        println!("A Java seat's peak: {mib:.0} MiB.");
    }
    if wanted("search") && modules::has_rust_target() {
        print_search()?;
    }
    if wanted("scale") {
        print_scaling(&DILEMMA.line(CLASSICS))?;
    }
    Ok(())
}

fn in_file(file: &str, agents: &str) -> String {
    agents.split_whitespace().map(|name| format!("{file}:{name} ")).collect()
}

/// The first run, which compiles the game's bundled agents as a module, and the median of three
/// further runs, each with a new store.
fn measure_module(game: &str, line: &str, unit: Unit) -> Result<(Measured, Measured)> {
    let (folder, module) =
        (tempfile::tempdir()?, modules::rust_module(&format!("agon-{game}-agents")));
    agon_base::text_file::write(&folder.path().join("plugins/module.wasm"), &module)?;
    let first = measure(folder.path(), line)?;
    let runs = (0..3).map(|_| {
        let home = tempfile::tempdir()?;
        for kept in ["plugins", "compiled"] {
            std::os::unix::fs::symlink(folder.path().join(kept), home.path().join(kept))?;
        }
        measure(home.path(), line)
    });
    let mut runs = runs.collect::<Result<Vec<_>>>()?;
    runs.sort_by(|a, b| unit.of(a).total_cmp(&unit.of(b)));
    ensure!(first.faults() == 0, "a module had a fault");
    Ok((first, runs.swap_remove(1)))
}

fn play_alike(one: &Measured, other: &Measured) -> bool {
    one.result["digest"] == other.result["digest"]
}

/// Robocode's own Walls and SpinBot, from their sources. The first run also compiles them and Agon's Java.
fn print_java(table: &mut Table) -> Result<()> {
    let robocode = std::env::var_os("ROBOCODE_HOME").unwrap_or(USUAL_ROBOCODE_HOME.into());
    let (samples, home) = (Path::new(&robocode).join("robots/sample"), tempfile::tempdir()?);
    std::fs::create_dir(home.path().join("plugins"))?;
    for file in ["Walls.java", "SpinBot.java"] {
        if std::fs::copy(samples.join(file), home.path().join("plugins").join(file)).is_err() {
            eprintln!("Java is not run, since {} has no {file}.", samples.display());
            return Ok(());
        }
    }
    let line = "match tanks Walls SpinBot --set rounds=100 --seed 1";
    let mut runs = (0..4).map(|_| measure(home.path(), line)).collect::<Result<Vec<_>>>()?;
    let first = runs.remove(0);
    ensure!(runs.iter().all(|run| play_alike(&first, run)), "the match does not repeat");
    let mut seats = first.result["seats"].as_array().into_iter().flatten();
    ensure!(seats.all(|seat| seat["fault"].is_null()), "a robot had a fault");
    runs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));

    table.java_seat_peak_mib = runs.iter().map(|run| run.worker_peak_mib).reduce(f64::max);
    table.print_row(&DUEL, "Java", &runs[1], Some(&first))
}

/// Connect Four from a file, in each runtime that a game can have, with WebAssembly seats. Each figure
/// is of one run in a new home, so it includes compiling the modules.
fn print_games(table: &mut Table) -> Result<()> {
    let in_python = include_bytes!("../../../plugins/examples/games/connect_four.py").to_vec();
    let seat = modules::c_module("host/cli/benches/peers/random_column.c", &[]);
    for (runtime, file, game, repeat) in [
        ("Rust game as WebAssembly", "game.wasm", modules::rust_module("agon-connect-four"), 3000),
        ("Rust game as a library", "game.so", native_library("agon-connect-four")?, 1000),
        ("Python game", "game.py", in_python, 600),
    ] {
        let home = tempfile::tempdir()?;
        for (name, bytes) in [(file, &game), ("any.wasm", &seat)] {
            agon_base::text_file::write(&home.path().join("plugins").join(name), bytes)?;
        }
        let Work { game, agents, options, .. } = CONNECT_FOUR;
        let line = format!("tournament {game} {agents} {options} {repeat} --seed 1");
        table.print_row(&CONNECT_FOUR, runtime, &measure(home.path(), &line)?, None)?;
    }
    Ok(())
}

/// A package of the workspace, built beside the bundled agents.
fn native_library(package: &str) -> Result<Vec<u8>> {
    let (target, triple) = (Path::new(agon_bundled::TARGET_FOLDER), agon_bundled::TARGET_TRIPLE);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--profile=plugin", "--package", package, "--target", triple]);
    cargo.arg("--target-dir").arg(target).env("CARGO_BUILD_BUILD_DIR", target);
    ensure!(cargo.status()?.success(), "{package} did not build");
    let file = format!("lib{}.so", package.replace('-', "_"));
    Ok(std::fs::read(target.join(triple).join("plugin").join(file))?)
}

/// An agent that spends its time thinking, and not in Agon.
fn print_search() -> Result<()> {
    const AGENTS: &str = "oracle@depth=3 scholar";
    let line =
        |agents: &str| format!("tournament dungeon {agents} --set games=4 --repeat 4 --seed 1");
    let native = measure(tempfile::tempdir()?.path(), &line(AGENTS))?;
    let in_module = line(&in_file("module", AGENTS));
    let (_, module) = measure_module("dungeon", &in_module, Unit::WallSeconds)?;
    ensure!(play_alike(&native, &module), "the module plays otherwise");
    println!(
        "\nThe dungeon's oracle at depth 3: {:.2} CPU-s natively, and {:.2} as WebAssembly ({:.1} times as long).",
        native.cpu_seconds,
        module.cpu_seconds,
        module.cpu_seconds / native.cpu_seconds
    );
    Ok(())
}

/// All that the peer printed. It is not shown, so that the table stays in one piece.
fn run_peer(peer: &str) -> Option<String> {
    let command = std::env::var_os(format!("AGON_PEER_{}", peer.to_uppercase()))?;
    Some(match Command::new("sh").arg("-c").arg(command).stdin(Stdio::null()).output() {
        Ok(output) => String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        Err(why) => why.to_string(),
    })
}

/// The median of three runs, each in a new home that has these plugins.
fn median(line: &str, unit: Unit, plugins: &[(&str, &str)]) -> Result<Measured> {
    let runs = (0..3).map(|_| {
        let home = tempfile::tempdir()?;
        for (name, text) in plugins {
            agon_base::text_file::write(&home.path().join("plugins").join(name), text.as_bytes())?;
        }
        measure(home.path(), line)
    });
    let mut runs = runs.collect::<Result<Vec<_>>>()?;
    runs.sort_by(|a, b| unit.of(a).total_cmp(&unit.of(b)));
    Ok(runs.swap_remove(1))
}

/// The bundled agents under both isolations, and then built as a module.
fn print_bundled(table: &mut Table, work: &Work) -> Result<()> {
    let line = work.line(work.agents);
    let by_seat = median(&format!("{line} --set isolation=seat"), work.unit, &[])?;
    table.print_row(work, "Library, `seat`", &by_seat, None)?;
    let by_match = median(&format!("{line} --set isolation=match"), work.unit, &[])?;
    ensure!(play_alike(&by_seat, &by_match), "the isolations disagree");
    table.print_row(work, "Library, `match`", &by_match, None)?;
    if modules::has_rust_target() {
        let line = work.line(&in_file("module", work.agents));
        let (compiling, compiled) = measure_module(work.game, &line, work.unit)?;
        ensure!(play_alike(&by_seat, &compiled), "the module plays otherwise");
        table.print_row(work, "WebAssembly", &compiled, Some(&compiling))?;
    }
    Ok(())
}

fn print_scaling(dilemma: &str) -> Result<()> {
    let line = |repeat| format!("{dilemma} --set games=1 --set rounds=15 --repeat {repeat}");
    let run = |repeat| measure(tempfile::tempdir()?.path(), &line(repeat));
    let (few, many) = (run(5)?, run(50)?);
    for run in [&few, &many] {
        println!(
            "{} matches: {:.2} s, {:.0} MiB",
            run.result["matches"], run.wall_seconds, run.host_peak_mib
        );
    }
    println!(
        "Ten times the matches take {:.1} times as long.",
        many.wall_seconds / few.wall_seconds
    );
    Ok(())
}
