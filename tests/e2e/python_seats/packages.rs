//! Which files are agents, what each takes along, and when it reloads.

use std::process::Command;
use std::sync::Arc;

use agon_engine::install;
use agon_engine::roster::{PluginFile, Roster, Watcher};

use super::support::*;
use crate::support::{Home, eventually};

struct Watched {
    arena: Arena,
    watcher: Watcher,
}

impl Watched {
    fn new() -> Self {
        let arena = Arena::new();
        let watcher = Watcher::start(&arena.engine, Arc::new(|| {}));
        eventually("the first scan", || watcher.roster());
        Self { arena, watcher }
    }

    /// Waits until `bot.py` passes `test`, and gives its version and its score against `cooperator`.
    #[track_caller]
    fn until(&self, test: impl Fn(&PluginFile) -> bool) -> (u32, f64) {
        let (roster, version) = eventually("the roster", || {
            let roster = self.watcher.roster()?;
            let file = roster.files.iter().find(|file| file.name.ends_with("bot.py"))?;
            let version = test(file).then_some(file.version)?;
            Some((roster, version))
        });
        let replay = self.arena.try_match(&roster, ["bot", "cooperator"], "", 1);
        (version, replay.expect("it is played").outcome.seats[0].score)
    }

    #[track_caller]
    fn score_of_version(&self, version: u32) -> f64 {
        let (found, score) = self.until(|file| file.version >= version && file.problem.is_none());
        assert_eq!(found, version);
        score
    }
}

/// A project whose agent plays what its package's constant says.
fn write_project(home: &Home, folder: &str, play: &str) {
    let write = |name: &str, text: &str| home.write(&format!("{folder}/{name}"), text);
    write("plans/__init__.py", "from .choice import NAME");
    write("plans/choice.py", &format!("from . import __name__ as _\nNAME = '{play}'"));
    write("helper.py", "from plans import NAME");
    write("bot.py", &bot("import helper", "Play[helper.NAME]"));
}

#[test]
fn the_last_good_version_plays_while_a_file_is_empty_or_half_written() {
    with_and_without_landlock(|| {
        let watched = Watched::new();
        let (home, taker) = (&watched.arena.home, bot("", "Play.TAKE"));
        home.write("plugins/bot.py", bot("", "Play.GIVE"));
        watched.score_of_version(1);
        for (len, words) in [(0, "defines no agent"), (taker.len() - 3, "SyntaxError")] {
            home.write("plugins/bot.py", &taker[..len]);
            let has_problem =
                |file: &PluginFile| file.problem.iter().any(|why| why.contains(words));
            assert_eq!(watched.until(has_problem), (1, 2.0));
        }
        home.write("plugins/bot.py", taker);
        assert_eq!(watched.score_of_version(2), 3.0);
    });
}

#[test]
fn saving_any_file_in_any_way_gives_one_reload() {
    with_and_without_landlock(|| {
        let watched = Watched::new();
        let home = &watched.arena.home;
        write_project(home, "mine", "GIVE");
        std::fs::rename(home.path("mine"), home.path("plugins/mine")).unwrap();
        assert_eq!(watched.score_of_version(1), 2.0);

        let deep = "plugins/mine/plans/choice.py";
        std::fs::rename(home.write("next", "NAME = 'TAKE'"), home.path(deep)).unwrap();
        assert_eq!(watched.score_of_version(2), 3.0);
        home.write("plugins/mine/helper.py", "NAME = 'GIVE'");
        assert_eq!(watched.score_of_version(3), 2.0);
        std::fs::remove_file(home.path("plugins/mine/bot.py")).unwrap();
        home.write("plugins/mine/bot.py", bot("", "Play.TAKE"));
        assert_eq!(watched.score_of_version(4), 3.0);
    });
}

#[test]
fn two_hundred_reloads_leave_memory_and_descriptors_flat() {
    // Both figures are the whole process's, so the test runs again in a process of its own.
    const ALONE: &str = "AGON_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        return with_and_without_landlock(|| {
            let name =
                "python_seats::packages::two_hundred_reloads_leave_memory_and_descriptors_flat";
            let mut again = Command::new(std::env::current_exe().unwrap());
            let output = again.args(["--exact", name]).env(ALONE, "1").output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(printed.contains("1 passed"), "{printed}");
        });
    }
    let usage = || {
        let statm = std::fs::read_to_string("/proc/self/statm").unwrap();
        let pages: usize = statm.split(' ').nth(1).unwrap().parse().unwrap();
        (std::fs::read_dir("/proc/self/fd").unwrap().count(), pages * 4096)
    };
    // Large enough that keeping each version would show.
    let (watched, padding) = (Watched::new(), "x".repeat(50 << 10));
    let mut settled = (0, 0);
    for version in 1..=220 {
        let source = bot(&format!("PADDING = '{version}{padding}'"), "Play.GIVE");
        let draft = watched.arena.home.write("draft", source);
        std::fs::rename(draft, watched.arena.home.path("plugins/bot.py")).unwrap();
        let is_loaded =
            |roster: &Arc<Roster>| roster.files.iter().any(|file| file.version == version);
        eventually("the version", || watched.watcher.roster().filter(is_loaded));
        if version == 20 {
            settled = usage();
        }
    }
    let now = usage();
    assert!(now.0 <= settled.0 + 2 && now.1 < settled.1 + (8 << 20), "{settled:?} became {now:?}");
}

#[test]
fn modules_tests_and_tools_make_no_noise_and_two_projects_share_no_module() {
    with_and_without_landlock(|| {
        let arena = Arena::new();
        let home = &arena.home;
        write_project(home, "plugins/ana", "GIVE");
        write_project(home, "plugins/ben", "TAKE");
        home.write("plugins/ana/plot.py", "print('a script that nothing imports')");
        for marker in ["agon/_seated.py", "env/pyvenv.cfg"] {
            home.write(&format!("plugins/ana/{marker}"), "");
        }
        for noise in [
            "test_bot.py",
            "conftest.py",
            "__pycache__/a.py",
            "agon/a.py",
            "env/a.py",
            "env/lib/a.so",
        ] {
            home.write(&format!("plugins/ana/{noise}"), "not Python at all");
        }
        let roster = Roster::scan(&arena.engine).unwrap();
        let files: Vec<_> = roster.files.iter().map(|file| (&*file.name, &file.problem)).collect();
        assert_eq!(files, [("ana/bot.py", &None), ("ben/bot.py", &None)]);
        let replay = arena.try_match(&roster, ["ana/bot:bot", "ben/bot:bot"], "", 1).unwrap();
        assert_eq!([replay.outcome.seats[0].score, replay.outcome.seats[1].score], [0.0, 3.0]);

        // A remembered verdict does not outlast a change to a module.
        home.write("plugins/ben/plans/choice.py", "NAME = (");
        let files = Roster::scan(&arena.engine).unwrap().files;
        let [_, ben] = &files[..] else { panic!("{files:?}") };
        assert!(
            ben.problem.iter().any(|why| why.starts_with("plans/choice.py, line 1")),
            "{ben:?}"
        );
    });
}

#[test]
fn each_file_that_cannot_load_has_its_own_reason() {
    with_and_without_landlock(|| {
        let arena = Arena::new();
        let secret = arena.home.write("elsewhere/secret.py", "");
        std::os::unix::fs::symlink(secret, arena.home.path("plugins/_linked.py")).unwrap();
        let cases = [
            ("binary.py", "\x7fELF\x02\x01\0\0\0".to_owned(), "not a text file"),
            ("empty.py", String::new(), "defines no agent"),
            ("huge.py", "#".repeat(2 << 20), "limit of 1 MiB"),
            ("linker.py", bot("import _linked", "0"), "No module named '_linked'"),
            ("needy.py", bot("import no_such_module", "0"), "line 3: ModuleNotFoundError"),
            ("syntax.py", bot("def f(:", "0"), "syntax.py, line 3: SyntaxError"),
        ];
        for (name, source, _) in &cases {
            arena.home.write(&format!("plugins/{name}"), source);
        }
        let roster = Roster::scan(&arena.engine).unwrap();
        for (name, _, words) in cases {
            let file = roster.files.iter().find(|file| file.name == name).unwrap();
            assert!(file.problem.iter().any(|why| why.contains(words)), "{file:?}");
        }
        assert!(roster.agents.iter().all(|agent| agent.is_bundled()));
    });
}

#[test]
fn a_dropped_file_or_folder_brings_its_modules_and_nothing_else() {
    if !has_python() {
        return;
    }
    let Arena { home, engine } = Arena::new();
    write_project(&home, "desktop/mine", "GIVE");
    home.write("desktop/mine/notes.txt", "");
    for dropped in ["desktop/mine/bot.py", "desktop/mine"] {
        assert_eq!(install(&engine, &home.path(dropped)).unwrap(), None);
    }
    let roster = Roster::scan(&engine).unwrap();
    let files: Vec<_> = roster.files.iter().map(|file| (&*file.name, file.version)).collect();
    assert_eq!(files, [("bot/bot.py", 1), ("mine/bot.py", 1)]);
    assert!(!home.path("plugins/mine/notes.txt").exists());

    home.write("desktop/mine/helper.py", "NAME = 'TAKE'");
    let kept = install(&engine, &home.path("desktop/mine")).unwrap().unwrap();
    assert_eq!(std::fs::read_to_string(kept.join("helper.py")).unwrap(), "from plans import NAME");
}
