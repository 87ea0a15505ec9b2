//! Hot reload, against a running watcher.

use std::io::Write;
use std::process::Command;
use std::sync::Arc;

use agon_base::{Cancel, RealPath};
use agon_builtin::catalog;
use agon_engine::roster::{PluginFile, Roster, Watcher};
use agon_engine::{Engine, Settings};
use agon_games::Seed;
use agon_referee::Recording;

use crate::support::plugins::{cargo_build, rogue};
use crate::support::{Home, eventually, repository};

const FILE: &str = "plugins/bot.so";

struct Watched {
    home: Home,
    engine: Engine,
    watcher: Watcher,
}

impl Watched {
    fn new() -> Self {
        let home = Home::new();
        let engine = home.engine();
        let watcher = Watcher::start(&engine, Arc::new(|| {}));
        eventually("the first scan", || watcher.roster());
        Self { home, engine, watcher }
    }

    /// Waits until the only file passes `test`.
    #[track_caller]
    fn until(&self, test: impl Fn(&PluginFile) -> bool) -> Arc<Roster> {
        eventually("the roster", || {
            self.watcher.roster().filter(|it| it.files.first().is_some_and(&test))
        })
    }

    #[track_caller]
    fn until_version(&self, version: u32) -> Arc<Roster> {
        let roster = self.until(|file| file.version >= version && file.problem.is_none());
        assert_eq!(roster.files[0].version, version);
        roster
    }

    /// What the user's agent scores against `cooperator`: 2 if it gives, 3 if it takes.
    fn score(&self, roster: &Roster) -> f64 {
        let play = || {
            let entrants =
                vec![roster.agents[0].enter([])?, roster.entrant("dilemma", "cooperator")?];
            let settings = Settings::new(&catalog().latest("dilemma")?, [])?;
            roster.prepare(&settings, Seed(1), entrants)?.play(
                &self.engine,
                Recording::Actions,
                &Cancel::never(),
            )
        };
        play().expect("the match is played").outcome.seats[0].score
    }
}

#[test]
fn the_last_good_version_plays_while_a_file_is_empty_cut_or_half_written() {
    let watched = Watched::new();
    watched.home.write(FILE, rogue("PLAY=0"));
    watched.until_version(1);

    let taker = rogue("PLAY=1");
    let mut file = std::fs::File::create(watched.home.path(FILE)).unwrap();
    let mut reason = "empty";
    for chunk in taker.chunks(taker.len() / 5 + 1) {
        let roster =
            watched.until(|file| file.problem.as_ref().is_some_and(|it| it.contains(reason)));
        assert_eq!((roster.files[0].version, watched.score(&roster)), (1, 2.0));
        file.write_all(chunk).unwrap();
        reason = "cut short";
    }
    assert_eq!(watched.score(&watched.until_version(2)), 3.0);
}

#[test]
fn rename_overwrite_and_recreation_each_give_one_reload() {
    let watched = Watched::new();
    let (home, path) = (&watched.home, watched.home.path(FILE));
    let (giver, taker) = (rogue("PLAY=0"), rogue("PLAY=1"));
    home.write(FILE, &giver);
    let first = watched.until_version(1);

    std::fs::rename(home.write("next", &taker), &path).unwrap();
    assert_eq!(watched.score(&watched.until_version(2)), 3.0);
    home.write(FILE, &giver);
    assert_eq!(watched.score(&watched.until_version(3)), 2.0);
    std::fs::remove_file(&path).unwrap();
    home.write(FILE, &taker);
    assert_eq!(watched.score(&watched.until_version(4)), 3.0);

    // The same bytes again are no new version. The second file shows that the scan has happened.
    home.write(FILE, &taker);
    home.write("plugins/later.so", &giver);
    let roster =
        eventually("the second file", || watched.watcher.roster().filter(|it| it.files.len() == 2));
    assert_eq!(roster.files[0].version, 4);
    assert_eq!(watched.score(&first), 2.0, "whoever holds an earlier roster keeps its versions");
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let watched = Watched::new();
    watched.home.write(FILE, rogue("PLAY=0"));
    watched.until_version(1);
    std::fs::remove_dir_all(watched.home.path("plugins")).unwrap();
    eventually("the agent to go", || watched.watcher.roster().filter(|it| it.files.is_empty()));
    watched.home.write("plugins/week 2/deep/bot.so", rogue("PLAY=1"));
    assert_eq!(watched.score(&watched.until_version(1)), 3.0);
}

#[test]
fn a_library_that_hangs_while_loading_holds_up_no_other() {
    let watched = Watched::new();
    watched.home.write("plugins/a-hangs.so", rogue("MISDEED=blocks IN_CONSTRUCTOR"));
    watched.home.write(FILE, rogue(""));
    let roster = watched.until(|_| true);
    assert_eq!((roster.files.len(), &*roster.files[0].name), (1, "bot.so"));
    watched.until(|file| {
        file.problem.as_ref().is_some_and(|it| it.starts_with("timeout while loading"))
    });
}

#[test]
fn a_rust_agent_with_a_thread_local_is_built_elsewhere_and_rebuilt_in_place() {
    let (watched, project) = (Watched::new(), Home::new());
    let read = |file| std::fs::read_to_string(repository(file)).unwrap();
    let sdk = repository("plugin-api/sdk").real_path().unwrap();
    let manifest = read("plugins/examples/rust/Cargo.toml")
        .replace("../../../plugin-api/sdk", sdk.to_str().unwrap());
    project.write(
        "Cargo.toml",
        manifest.replace("my-agent", "outsider")
            + "[profile.plugin]\ninherits = 'release'\nstrip = true\n",
    );
    project.write("Cargo.lock", read("Cargo.lock"));

    // A thread-local with a destructor keeps a library loaded, in a host that loads libraries.
    let (example, copying) = (
        read("plugins/examples/rust/src/lib.rs"),
        "seen.last.map_or(Play::Give, |last| last.theirs)",
    );
    assert!(example.contains(copying));
    for (version, play, score) in [(1, "Give", 2.0), (2, "Take", 3.0)] {
        let body = format!(
            "let _ = seen; thread_local!(static PLAN: Vec<Play> = vec![Play::{play}]); PLAN.with(|it| it[0])"
        );
        project.write("src/lib.rs", example.replace(copying, &body));
        watched.home.write(
            FILE,
            cargo_build(&project.path(""), &["--profile=plugin"], "plugin/liboutsider.so"),
        );
        assert_eq!(watched.score(&watched.until_version(version)), score);
    }
}

#[test]
fn two_hundred_reloads_leave_memory_and_descriptors_flat() {
    // Both figures are the whole process's, so the test runs again in a process of its own.
    const ALONE: &str = "AGON_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let name = "reloading::two_hundred_reloads_leave_memory_and_descriptors_flat";
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", name])
            .env(ALONE, "1")
            .output();
        let printed = String::from_utf8(output.unwrap().stdout).unwrap();
        return assert!(printed.contains("1 passed"), "{printed}");
    }
    let usage = || {
        let pages: usize = std::fs::read_to_string("/proc/self/statm")
            .unwrap()
            .split(' ')
            .nth(1)
            .unwrap()
            .parse()
            .unwrap();
        (std::fs::read_dir("/proc/self/fd").unwrap().count(), pages * 4096)
    };
    let (watched, mut library) = (Watched::new(), rogue(""));
    // Large enough that keeping each version would show.
    library.resize(512 << 10, 0);
    let mut settled = (0, 0);
    for version in 1..=220 {
        library.push(0);
        watched.home.write(FILE, &library);
        watched.until_version(version);
        if version == 20 {
            settled = usage();
        }
    }
    let (descriptors, memory) = usage();
    assert!(
        descriptors <= settled.0 + 2 && memory < settled.1 + (8 << 20),
        "{settled:?} became {:?}",
        usage()
    );
}

#[test]
fn installing_over_another_file_keeps_that_one() {
    let home = Home::new();
    let (engine, source) = (home.engine(), home.write("ben/bot.so", "Ben's"));
    home.write("plugins/bot.so", "Ana's");
    let kept = agon_engine::install(&engine, &source).unwrap().unwrap();
    // Installing the same bytes again replaces nothing, and must not overwrite what was kept.
    assert_eq!(agon_engine::install(&engine, &source).unwrap(), None);
    assert_eq!(std::fs::read_to_string(kept).unwrap(), "Ana's");
    assert_eq!(std::fs::read_to_string(home.path("plugins/bot.so")).unwrap(), "Ben's");
}
