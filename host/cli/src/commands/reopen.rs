//! `agon reopen`. Under a debugger the library runs in this process. Otherwise it runs in a copy
//! of this command, so that a crash can be reported.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use agon_base::{Error, text};
use agon_builtin::catalog;
use agon_engine::{is_debugged, replay_file};
use agon_referee::Replay;
use agon_workbench::reopen::{Step, choose_seat, feed};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::context::Global;
use crate::output;

/// A Rust agent's panic is caught, so gdb must be told to stop for it.
const GDB_COMMANDS: [&str; 3] = ["set breakpoint pending on", "break rust_panic", "run"];

#[derive(clap::Args)]
pub struct Args {
    /// A replay
    file: PathBuf,
    /// The library to feed; a build with debug information serves best
    library: PathBuf,
    /// Whose observations, counted from 1 [default: the first seat with a fault]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    /// Start gdb, and stop at the crash or panic
    #[arg(long)]
    gdb: bool,
    /// Run the library here, and keep the report up to date in this file
    #[arg(long, hide = true)]
    report_to: Option<PathBuf>,
}

#[derive(Default, Serialize, Deserialize)]
struct Report {
    /// The last turn that the library was called for.
    turn: u32,
    finished: bool,
    failure: Option<String>,
    first_other_answer: Option<u32>,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    if !global.unconfined {
        bail!(
            "`reopen` runs the library with no sandbox and no limits, so it can do whatever you \
             can. Pass --unconfined if you trust it"
        );
    }
    let replay = replay_file::open(catalog(), &args.file)?;
    let seat = choose_seat(&replay, args.seat).map_err(|why| Error::file(&args.file, why))?;
    if let Some(path) = &args.report_to {
        return feed_here(&replay, seat, &args.library, Some(path)).map(|_| ExitCode::SUCCESS);
    }

    let mut again = Command::new(std::env::current_exe()?);
    again.args(["reopen", "--unconfined", "--seat", &(seat + 1).to_string()]);
    again.args([std::path::absolute(&args.file)?, std::path::absolute(&args.library)?]);
    if args.gdb {
        let mut gdb = Command::new("gdb");
        gdb.arg("--quiet").args(GDB_COMMANDS.into_iter().flat_map(|command| ["-ex", command]));
        gdb.arg("--args").arg(again.get_program()).args(again.get_args());
        return hand_over_to(gdb).context("gdb cannot be started");
    }

    output::message("warning: the library runs unconfined, with no time limit");
    let recorded = replay.outcome.seats[seat].fault.as_ref();
    recorded.iter().for_each(|fault| output::message(&format!("Recorded: {}", fault.message)));
    let report = match is_debugged() {
        true => feed_here(&replay, seat, &args.library, None)?,
        false => match feed_in(again)? {
            Some(report) => report,
            None => return Ok(ExitCode::FAILURE),
        },
    };
    match global.json {
        true => output::json(&report)?,
        false => output::result(&report.text(catalog().rules_of(&replay.spec)?.info.turn_name))?,
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(unix)]
fn hand_over_to(mut program: Command) -> Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut program).into())
}

/// Windows cannot replace a process, so this one waits, and leaves Ctrl-C to the other.
#[cfg(windows)]
fn hand_over_to(mut program: Command) -> Result<ExitCode> {
    ctrlc::set_handler(|| {})?;
    Ok(if program.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `None` means that the copy met an error of Agon's, and has printed it.
fn feed_in(mut copy: Command) -> Result<Option<Report>> {
    let file = tempfile::NamedTempFile::new()?;
    let status = copy.arg("--report-to").arg(file.path()).stdout(std::io::stderr()).status()?;
    let Ok(mut report) = serde_json::from_slice::<Report>(&std::fs::read(file.path())?) else {
        return Ok(None);
    };
    if !report.finished {
        report.failure = Some(format!("the process ended ({status})"));
    }
    Ok(Some(report))
}

fn feed_here(replay: &Replay, seat: usize, library: &Path, to: Option<&Path>) -> Result<Report> {
    let file = to.map(File::create).transpose()?;
    // A report only ever grows, so each one covers the last.
    let publish = |report: &Report| {
        let json = format!("{:64}", serde_json::to_string(report).unwrap_or_default() + "    ");
        if let Some(mut file) = file.as_ref()
            && let Err(error) = file.rewind().and_then(|()| file.write_all(json.as_bytes()))
        {
            tracing::debug!(%error, "cannot write the report");
        }
    };
    let mut report = Report::default();
    let fed = feed(catalog(), replay, seat, library, &mut |step| match step {
        Step::Entering(turn) => {
            report.turn = turn;
            publish(&report);
        }
        Step::Logged(turn, line) => output::message(&format!("{turn:>6}  {line}")),
    });
    let fed = fed.inspect_err(|_| file.iter().for_each(|file| drop(file.set_len(0))))?;
    (report.finished, report.first_other_answer) = (true, fed.first_other_answer);
    report.failure = fed.failure;
    publish(&report);
    Ok(report)
}

impl Report {
    fn text(&self, turn_name: &str) -> String {
        let turn = text::thousands(self.turn.into());
        let when =
            if self.turn == 0 { "loading".to_owned() } else { format!("{turn_name} {turn}") };
        let mut text = match &self.failure {
            Some(cause) => format!("It failed in {when}: {cause}\nAdd --gdb to stop there."),
            None => format!("It took every observation up to {when} without failing."),
        };
        text.extend(self.first_other_answer.map(|turn| {
            format!("\nIts answers differ from the recorded ones, first in {turn_name} {turn}.")
        }));
        text
    }
}
