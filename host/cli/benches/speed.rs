//! Agon beside Axelrod and Robocode, under both isolations and as WebAssembly.
//! `docs/performance.md` has the method.

#[path = "../../../tests/e2e/support/modules.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod modules;
mod support;

use anyhow::{Context, Result, ensure};

use support::{Measured, measure};

const CLASSICS: &str = "cooperator defector alternator tit-for-tat suspicious-tit-for-tat \
    tit-for-2-tats two-tits-for-tat bully grudger soft-grudger gradual win-stay-lose-shift prober \
    hard-prober soft-go-by-majority hard-go-by-majority handshake omega-tft contrite-tit-for-tat \
    random joss generous-tit-for-tat zd-extort-2 zd-gtft-2";
const DILEMMA: &str = "--self-play --set games=10 --set rounds=200 --set spread=0 --set noise=0.01";
const MELEE: &str = "walls spin-bot crazy tracker ram-fire corners";
const ROBOCODE: &str = "AGON_PEER_ROBOCODE";
/// Where Debian has Robocode's samples.
const USUAL_ROBOCODE_HOME: &str = "/usr/share/games/robocode";

struct Work {
    name: &'static str,
    line: String,
    /// The text of `classics.py`, if the work needs it. Python is always played by seat.
    python: Option<&'static str>,
    /// The same work for the game's bundled agents built as a module, which is called `module`.
    as_module: Option<(&'static str, String)>,
    unit: Unit,
    /// The variable that holds the peer's command, and how the rows that count begin.
    peer: (&'static str, &'static str),
}

#[derive(Clone, Copy)]
enum Unit {
    WallSeconds,
    TurnsPerCpuSecond,
}

impl Unit {
    fn of(self, run: &Measured) -> f64 {
        match self {
            Self::WallSeconds => run.wall_seconds,
            Self::TurnsPerCpuSecond => {
                run.result["turns"].as_f64().unwrap_or(0.0) / run.cpu_seconds
            }
        }
    }

    /// How many times faster `ours` is than `theirs`.
    fn ratio(self, ours: f64, theirs: f64) -> f64 {
        match self {
            Self::WallSeconds => theirs / ours,
            Self::TurnsPerCpuSecond => ours / theirs,
        }
    }

    fn show(self, figure: f64) -> String {
        match self {
            Self::WallSeconds => format!("{figure:.2} s"),
            Self::TurnsPerCpuSecond => format!("{figure:.0} turns/CPU-s"),
        }
    }

    /// The peer's best row.
    fn of_peer(self, printed: &str, row: &str) -> Option<f64> {
        let key = if matches!(self, Self::WallSeconds) { " wall=" } else { " turns/cpu-s=" };
        let figures = printed.lines().filter(|line| line.starts_with(row)).filter_map(|line| {
            line.split_once(key)?.1.split_whitespace().next()?.trim_end_matches('s').parse().ok()
        });
        figures.reduce(|best, other| if self.ratio(other, best) > 1.0 { other } else { best })
    }
}

fn main() -> Result<()> {
    let dilemma = format!("tournament dilemma {CLASSICS} {DILEMMA} --seed 1");
    let (in_python, in_module) = (in_file("classics", CLASSICS), in_file("module", CLASSICS));
    let tanks = |name, agents, options| Work {
        name,
        line: format!("tournament tanks {agents} {options} --seed 1"),
        python: None,
        as_module: Some((
            "tanks",
            format!("tournament tanks {} {options} --seed 1", in_file("module", agents)),
        )),
        unit: Unit::TurnsPerCpuSecond,
        peer: (ROBOCODE, name),
    };
    let works = [
        Work {
            name: "dilemma",
            line: dilemma.clone(),
            python: None,
            as_module: Some((
                "dilemma",
                format!("tournament dilemma {in_module} {DILEMMA} --seed 1"),
            )),
            unit: Unit::WallSeconds,
            peer: ("AGON_PEER_AXELROD", "full"),
        },
        Work {
            name: "python",
            line: format!("tournament dilemma {in_python} {DILEMMA} --seed 1"),
            python: Some(include_str!("../../../plugins/examples/python/classics.py")),
            as_module: None,
            unit: Unit::WallSeconds,
            peer: ("AGON_PEER_AXELROD", "full"),
        },
        tanks("duel", "walls spin-bot", "--repeat 40"),
        tanks("melee", MELEE, "--seats 6 --repeat 12"),
    ];
    // Cargo passes `--bench`. Any other argument picks a row.
    let picked: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let wanted = |name: &str| picked.is_empty() || picked.iter().any(|it| it == name);

    println!(
        "| Work | Peer | `seat` | `match` | WebAssembly | With compiling | Host's peak memory |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut peers = std::collections::BTreeMap::new();
    for work in works.iter().filter(|work| wanted(work.name)) {
        let (variable, row) = work.peer;
        let printed = peers.entry(variable).or_insert_with(|| run_peer(variable));
        let peer = printed
            .as_deref()
            .map(|printed| work.unit.of_peer(printed, row).context("the peer printed no figure"));
        print_row(work, peer.transpose()?)?;
    }
    if wanted("java") {
        let printed = peers.entry(ROBOCODE).or_insert_with(|| run_peer(ROBOCODE));
        print_java(printed.as_deref())?;
    }
    if wanted("search") && modules::has_rust_target() {
        print_search()?;
    }
    if wanted("scale") {
        print_scaling(&dilemma)?;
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
fn print_java(peer: Option<&str>) -> Result<()> {
    let robocode = std::env::var_os("ROBOCODE_HOME").unwrap_or(USUAL_ROBOCODE_HOME.into());
    let (samples, home) =
        (std::path::Path::new(&robocode).join("robots/sample"), tempfile::tempdir()?);
    std::fs::create_dir(home.path().join("plugins"))?;
    for file in ["Walls.java", "SpinBot.java"] {
        if std::fs::copy(samples.join(file), home.path().join("plugins").join(file)).is_err() {
            println!("\nJava is not run, since {} has no {file}.", samples.display());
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

    let unit = Unit::TurnsPerCpuSecond;
    let peer =
        peer.map(|printed| unit.of_peer(printed, "duel").context("the peer printed no figure"));
    let peer = peer.transpose()?;
    let cell = |run: &Measured| {
        let ratio = peer.map(|peer| format!(" ({:.1}×)", unit.ratio(unit.of(run), peer)));
        unit.show(unit.of(run)) + &ratio.unwrap_or_default()
    };
    println!(
        "\nWalls against SpinBot in Java, 100 rounds: {}, and {} with compiling. Robocode: {}. \
         A seat's peak resident size: {:.0} MiB.",
        cell(&runs[1]),
        cell(&first),
        peer.map_or("not run".to_owned(), |figure| unit.show(figure)),
        runs.iter().map(|run| run.worker_peak_mib).fold(0.0, f64::max),
    );
    Ok(())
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

fn run_peer(variable: &str) -> Option<String> {
    let output = std::process::Command::new("sh")
        .arg("-c")
        .arg(std::env::var_os(variable)?)
        .output()
        .ok()?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    eprint!("{printed}{}", String::from_utf8_lossy(&output.stderr));
    Some(printed)
}

/// The median of three runs, each in a new home.
fn median(work: &Work, isolation: &str) -> Result<Measured> {
    let (line, unit) = (format!("{} --set isolation={isolation}", work.line), work.unit);
    let runs = (0..3).map(|_| {
        let home = tempfile::tempdir()?;
        if let Some(source) = work.python {
            agon_base::text_file::write(
                &home.path().join("plugins/classics.py"),
                source.as_bytes(),
            )?;
        }
        measure(home.path(), &line)
    });
    let mut runs = runs.collect::<Result<Vec<_>>>()?;
    runs.sort_by(|a, b| unit.of(a).total_cmp(&unit.of(b)));
    Ok(runs.swap_remove(1))
}

fn print_row(work: &Work, peer: Option<f64>) -> Result<()> {
    let by_seat = median(work, "seat")?;
    let by_match = work.python.is_none().then(|| median(work, "match")).transpose()?;
    let agree = by_match.iter().all(|run| play_alike(&by_seat, run));
    ensure!(agree, "the isolations disagree");
    ensure!(by_seat.faults() == 0, "an agent had a fault");
    let as_module = work.as_module.as_ref().filter(|_| modules::has_rust_target());
    let as_module = as_module.map(|(game, line)| measure_module(game, line, work.unit));
    let (compiling, compiled) = as_module.transpose()?.unzip();
    ensure!(compiled.iter().all(|run| play_alike(&by_seat, run)), "the module plays otherwise");
    let cell = |run: &Measured| {
        let figure = work.unit.of(run);
        let ratio = peer.map(|peer| format!(" ({:.1}×)", work.unit.ratio(figure, peer)));
        work.unit.show(figure) + &ratio.unwrap_or_default()
    };
    let peer = peer.map_or("not run".to_owned(), |figure| work.unit.show(figure));
    let memory = by_match
        .iter()
        .chain(&compiled)
        .fold(by_seat.host_peak_mib, |most, run| most.max(run.host_peak_mib));
    println!(
        "| {} | {peer} | {} | {} | {} | {} | {memory:.0} MiB |",
        work.name,
        cell(&by_seat),
        by_match.as_ref().map_or("by seat".to_owned(), cell),
        compiled.as_ref().map_or(String::new(), cell),
        compiling.as_ref().map_or(String::new(), cell)
    );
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
