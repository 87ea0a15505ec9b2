//! Finds and runs the programs that Agon needs, such as compilers, with no sandbox.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use process_wrap::std::ChildWrapper;

use crate::{Cancel, os};

const POLL: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Option<Duration>,
    /// For both streams together.
    pub output_bytes: u64,
}

/// What a program printed.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    /// The program is not installed, or the machine has no process or disk space left for it.
    #[error("cannot be run: {0}")]
    CannotRun(#[from] io::Error),
    /// It ran to its end, and did not succeed.
    #[error("failed")]
    Failed(Output),
    #[error("passed the time limit of {} s", .0.as_secs())]
    TimeLimit(Duration),
    #[error("printed over {} MiB", .0 >> 20)]
    OutputLimit(u64),
    #[error("was cancelled")]
    Cancelled,
}

/// A command for a program on the path, or else in rustup's folder, which a desktop's launcher
/// often leaves off the path. If it is in neither, running it fails with `NotFound`.
pub fn command(program: &str) -> Command {
    let found = which::which(program).ok().or_else(|| in_rustup_folder(program));
    Command::new(found.unwrap_or_else(|| program.into()))
}

/// The first of these programs that is on the path.
pub fn first_installed<'a>(programs: &[&'a str]) -> Option<&'a str> {
    programs.iter().copied().find(|program| which::which(program).is_ok())
}

fn in_rustup_folder(program: &str) -> Option<PathBuf> {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo")))?;
    which::which(cargo_home.join("bin").join(program)).ok()
}

/// Runs a command with no input, in a process group of its own. However it ends, so does every
/// process that it started in that group.
pub fn run(command: Command, limits: Limits, cancel: &Cancel) -> Result<Output, ToolError> {
    let program = command.get_program().to_owned();
    let arguments: Vec<_> = command.get_args().collect();
    tracing::debug!(?program, ?arguments, folder = ?command.get_current_dir(), "running a tool");
    let started = Instant::now();
    let result = run_in_group(command, limits, cancel);
    let outcome = result.as_ref().map_or_else(ToString::to_string, |_| "succeeded".to_owned());
    tracing::info!(?program, took = ?started.elapsed(), outcome, "ran a tool");
    result
}

fn run_in_group(
    mut command: Command,
    limits: Limits,
    cancel: &Cancel,
) -> Result<Output, ToolError> {
    // Unlike pipes, files need no threads to drain them, and no leftover process can hold them up.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut group = os::spawn_group(command)?;
    let status = wait_within(group.as_mut(), [&stdout, &stderr], limits, cancel);
    // This fails whenever the whole group has ended by itself, as it usually has.
    group.start_kill().ok();
    group.wait()?;

    let status = status?;
    let output = Output {
        stdout: printed(stdout, limits.output_bytes)?,
        stderr: printed(stderr, limits.output_bytes)?,
    };
    if status.success() { Ok(output) } else { Err(ToolError::Failed(output)) }
}

/// Waits for the group's first process to end, or gives the reason to stop it.
fn wait_within(
    group: &mut dyn ChildWrapper,
    [stdout, stderr]: [&File; 2],
    limits: Limits,
    cancel: &Cancel,
) -> Result<ExitStatus, ToolError> {
    let started = Instant::now();
    loop {
        let status = group.try_wait()?;
        if cancel.is_cancelled() {
            return Err(ToolError::Cancelled);
        }
        if stdout.metadata()?.len() + stderr.metadata()?.len() > limits.output_bytes {
            return Err(ToolError::OutputLimit(limits.output_bytes));
        }
        if let Some(status) = status {
            return Ok(status);
        }
        if let Some(limit) = limits.time.filter(|&limit| started.elapsed() > limit) {
            return Err(ToolError::TimeLimit(limit));
        }
        thread::sleep(POLL);
    }
}

fn printed(mut file: File, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::path::Path;

    use super::*;

    const AMPLE: Limits = Limits { time: Some(Duration::from_secs(60)), output_bytes: 1 << 20 };

    fn shell(script: &str) -> Command {
        let mut shell = command("sh");
        shell.args(["-c", script]);
        shell
    }

    /// Runs a script that has first started a child. That child holds a named pipe open, so reading
    /// the pipe ends when the child does. The text is what the child lived to write.
    fn run_with_child(
        script: &str,
        on_child_started: impl FnOnce(&Cancel) + Send,
    ) -> (Result<Output, ToolError>, String) {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        make_pipe(&pipe);
        let mut parent = shell(&format!("exec 3>pipe; (sleep 30; echo survived >&3) & {script}"));
        parent.current_dir(&folder);
        let cancel = Cancel::default();
        thread::scope(|scope| {
            let reader = scope.spawn(|| {
                let pipe = File::open(&pipe).unwrap();
                on_child_started(&cancel);
                io::read_to_string(pipe).unwrap()
            });
            (run(parent, AMPLE, &cancel), reader.join().unwrap())
        })
    }

    fn make_pipe(path: &Path) {
        assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
    }

    #[test]
    fn success_and_failure_both_carry_what_was_printed() {
        let output = run(shell("echo out; echo err >&2"), AMPLE, &Cancel::never()).unwrap();
        assert_eq!([output.stdout, output.stderr], ["out\n", "err\n"]);
        let result = run(shell("echo why >&2; exit 3"), AMPLE, &Cancel::never());
        assert!(matches!(result, Err(ToolError::Failed(output)) if output.stderr == "why\n"));
    }

    #[test]
    fn a_missing_program_cannot_be_run() {
        let result = run(command("agon-has-no-such-tool"), AMPLE, &Cancel::never());
        let Err(ToolError::CannotRun(cause)) = result else { panic!("{result:?}") };
        assert_eq!(cause.kind(), io::ErrorKind::NotFound);
    }

    #[test]
    fn a_program_is_stopped_at_its_time_limit() {
        let limits = Limits { time: Some(Duration::from_millis(20)), ..AMPLE };
        let result = run(shell("sleep 30"), limits, &Cancel::never());
        assert!(matches!(result, Err(ToolError::TimeLimit(_))), "{result:?}");
    }

    #[test]
    fn a_program_is_stopped_at_its_output_limit() {
        let result = run(shell("head -c 1100000 /dev/zero; sleep 30"), AMPLE, &Cancel::never());
        assert_eq!(result.unwrap_err().to_string(), "printed over 1 MiB");
    }

    #[test]
    fn cancelling_ends_a_program_and_its_child() {
        let (result, written) = run_with_child("wait", Cancel::cancel);
        assert!(matches!(result, Err(ToolError::Cancelled)), "{result:?}");
        assert_eq!(written, "");
    }

    #[test]
    fn a_child_does_not_outlive_a_program_that_succeeds() {
        let (result, written) = run_with_child("exit 0", |_| {});
        assert!(result.is_ok(), "{result:?}");
        assert_eq!(written, "");
    }
}
