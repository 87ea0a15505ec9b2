//! Has the real binary play a tournament in a scratch home, while its machine fails it.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fmt, fs, thread};

use agon_games::{Random, Seed};
use anyhow::{Context, Result, ensure};
use rustix::process::{Resource, Rlimit, Signal, WaitOptions, getrlimit, getuid, prlimit, waitpid};
use tempfile::TempDir;

use crate::family;
use crate::patience::eventually;

/// The limit on processes does not bind root, so root has the binary run as `nobody`.
const NOBODY: u32 = 65_534;

/// Plays on a copy of the home, on a disk of its own with `$1` KiB to spare, and copies it back.
const ON_A_SMALL_DISK: &str = r#"
    size=$(($(du -sk home | cut -f1) + $1)); shift
    mount -t tmpfs -o "size=${size}k" none small && cp -a home/. small || exit 9
    "$@" --home small; status=$?
    rm -r home && cp -a small home && exit $status
    exit 9"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Hardship {
    TreeTerminated,
    FewDescriptors,
    TreeKilled,
    FullDisk,
    TreeSuspended,
    FewProcesses,
}

const HARDSHIPS: [Hardship; 6] = [
    Hardship::TreeTerminated,
    Hardship::FewDescriptors,
    Hardship::TreeKilled,
    Hardship::FullDisk,
    Hardship::TreeSuspended,
    Hardship::FewProcesses,
];

#[derive(Default)]
struct Count {
    runs: usize,
    stopped: usize,
}

pub struct Hardships {
    /// It holds the binary where any user can run it.
    folder: TempDir,
    random: Random,
    counts: BTreeMap<Hardship, Count>,
}

impl Hardships {
    pub fn new() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        fs::copy(env!("CARGO_BIN_EXE_agon"), folder.path().join("agon"))?;
        fs::create_dir(folder.path().join("small"))?;
        Ok(Self { folder, random: Seed(0).for_rules(), counts: BTreeMap::new() })
    }

    /// An empty home, in the place of the last one.
    pub fn new_home(&self) -> Result<PathBuf> {
        let home = self.folder.path().join("home");
        if home.exists() {
            fs::remove_dir_all(&home)?;
        }
        fs::create_dir(&home)?;
        Ok(home)
    }

    /// Resumes a tournament of that home under one hardship after another, until it is finished.
    /// `usual` is how long it takes undisturbed.
    pub fn finish(&mut self, id: i64, usual: Duration) -> Result<()> {
        if getuid().is_root() {
            let mut chown = Command::new("chown");
            chown.arg("-R").arg(format!("{NOBODY}:{NOBODY}")).arg(self.folder.path());
            ensure!(chown.status()?.success(), "{chown:?} failed");
        }
        for _ in HARDSHIPS {
            let runs: usize = self.counts.values().map(|count| count.runs).sum();
            let hardship = HARDSHIPS[runs % HARDSHIPS.len()];
            let is_finished = self
                .run(id, Some(hardship), usual)
                .with_context(|| format!("under {hardship:?}"))?;
            let count = self.counts.entry(hardship).or_default();
            count.runs += 1;
            if is_finished {
                return Ok(());
            }
            count.stopped += 1;
        }
        ensure!(self.run(id, None, usual)?, "it cannot be resumed: {}", self.errors()?);
        Ok(())
    }

    pub fn check_each_has_told(&self) -> Result<()> {
        for hardship in HARDSHIPS {
            let count =
                self.counts.get(&hardship).with_context(|| format!("{hardship:?} never came"))?;
            let is_harmless = hardship == Hardship::TreeSuspended;
            ensure!(is_harmless || count.stopped > 0, "{hardship:?} never stopped a run");
        }
        Ok(())
    }

    fn errors(&self) -> Result<String> {
        Ok(fs::read_to_string(self.folder.path().join("errors"))?)
    }

    /// Returns whether the tournament was finished. If not, the run must have ended as promised.
    fn run(&mut self, id: i64, hardship: Option<Hardship>, usual: Duration) -> Result<bool> {
        let before = own_processes()?;
        let spare_kib = (hardship == Some(Hardship::FullDisk)).then(|| 32 + self.random.below(96));
        let mut host = start(self.folder.path(), id, spare_kib)?;
        let moment = Duration::from_millis(30) + usual * self.random.below(50) as u32 / 100;
        thread::sleep(moment);
        let inflicted = hardship.map_or(Ok(()), |hardship| self.inflict(hardship, &host));
        let status = host.wait()?;
        reap_orphans(&before)?;
        inflicted?;

        // A signal may come before the host is ready for it.
        let was_signalled =
            matches!(hardship, Some(Hardship::TreeTerminated | Hardship::TreeKilled));
        let errors = self.errors()?;
        let said_why = status.code() == Some(1) && errors.contains("error: ");
        ensure!(
            status.success() || said_why || (was_signalled && status.signal().is_some()),
            "it ended with {status}: {errors}"
        );
        Ok(status.success())
    }

    fn inflict(&mut self, hardship: Hardship, host: &Child) -> Result<()> {
        let mut tree = family::tree(host.id())?;
        // A shutdown takes processes in no particular order.
        if self.random.chance(0.5) {
            tree.reverse();
        }
        let signal_all = |signal| {
            for process in &tree {
                process.signal(signal);
            }
        };
        let spell = Duration::from_millis(100 + self.random.below(1400) as u64);
        let (resource, most) = match hardship {
            Hardship::FewDescriptors => (Resource::Nofile, 6 + self.random.below(16)),
            Hardship::FewProcesses => (Resource::Nproc, 1 + self.random.below(14)),
            Hardship::FullDisk => return Ok(()),
            Hardship::TreeTerminated => {
                signal_all([Signal::TERM, Signal::HUP, Signal::INT][self.random.below(3)]);
                return Ok(());
            }
            Hardship::TreeKilled => {
                signal_all(Signal::KILL);
                return Ok(());
            }
            Hardship::TreeSuspended => {
                signal_all(Signal::STOP);
                thread::sleep(spell);
                signal_all(Signal::CONT);
                return Ok(());
            }
        };
        // Workers are reaped at any moment, so their ids are not safe to use. They start nothing.
        tree.retain(|process| process.name != "agon-worker");
        let ample = getrlimit(resource).maximum;
        for current in [Some(most as u64), ample] {
            for process in &tree {
                if process.signal(Signal::CONT) {
                    // It may have ended since.
                    prlimit(process.pid(), resource, Rlimit { current, maximum: ample }).ok();
                }
            }
            thread::sleep(spell);
        }
        Ok(())
    }
}

impl fmt::Display for Hardships {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Runs that a hardship stopped:")?;
        for (hardship, Count { runs, stopped }) in &self.counts {
            write!(f, " {hardship:?} {stopped} of {runs};")?;
        }
        Ok(())
    }
}

fn start(folder: &Path, id: i64, spare_kib: Option<usize>) -> Result<Child> {
    let binary = folder.join("agon");
    let mut command =
        Command::new(if spare_kib.is_some() { Path::new("unshare") } else { &binary });
    match spare_kib {
        Some(kib) => {
            command.args([
                "--user",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                ON_A_SMALL_DISK,
                "sh",
            ]);
            command.arg(kib.to_string()).arg(&binary)
        }
        None => command.args(["--home", "home"]),
    };
    command.args(["resume", &id.to_string(), "--jobs", "4"]).current_dir(folder);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(fs::File::create(folder.join("errors"))?);
    if getuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    Ok(command.spawn()?)
}

fn own_processes() -> Result<BTreeSet<u32>> {
    Ok(family::descendants(std::process::id())?.iter().map(|process| process.id).collect())
}

/// Those of a host that was killed have passed to the soak, and must end by themselves.
fn reap_orphans(others: &BTreeSet<u32>) -> Result<()> {
    eventually(|| {
        let mut orphans = family::descendants(std::process::id())?;
        orphans.retain(|process| !others.contains(&process.id));
        for pid in orphans.iter().filter_map(family::Process::pid) {
            // One whose parent is still ending is not ours yet.
            waitpid(Some(pid), WaitOptions::NOHANG).ok();
        }
        ensure!(orphans.is_empty(), "{} processes outlived their host", orphans.len());
        Ok(())
    })
}
