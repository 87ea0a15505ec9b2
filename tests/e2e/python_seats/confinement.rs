//! What the sandbox stops. Each attempt aims at something that the test made, and a control shows
//! that it succeeds unconfined.

use agon_engine::Confinement;
use agon_referee::FaultKind;

use super::support::*;
use crate::confinement::Targets;
use crate::support::eventually;

fn aimed_at(targets: &Targets, settings: &str) -> String {
    let port = targets.listener.local_addr().expect("it is bound").port();
    let (path, victim) = (targets.folder.path("scratch"), targets.victim.id());
    rogue(&format!("{settings}, path={path:?}, port={port}, victim={victim}"))
}

const FORBIDDEN: [(&str, &str); 6] = [
    ("connects", "open a network socket"),
    ("forks", "start a new process"),
    ("runs_shell", "start a new process"),
    ("runs_subprocess", "start a new process"),
    ("execs", "run another program"),
    ("signals", "signal or inspect another process"),
];

#[test]
fn sockets_processes_and_signals_are_forbidden_in_a_decision_and_on_import() {
    with_and_without_landlock(|| {
        let (arena, mut targets) = (Arena::new(), Targets::new());
        for (deed, words) in FORBIDDEN {
            let deciding = arena.play(&aimed_at(&targets, &format!("deed='{deed}'")), "");
            assert_fault(&deciding, FaultKind::Forbidden, 3, words);
            let importing = aimed_at(&targets, &format!("deed='{deed}', when='import'"));
            let refusal = arena.try_play(&importing, "", 1).unwrap_err().to_string();
            assert!(refusal.ends_with(&format!("forbidden while loading: it tried to {words}")));
            assert!(!targets.were_reached(), "{deed}");
        }
    });
}

#[test]
fn each_attempt_succeeds_unconfined() {
    if !has_python() {
        return;
    }
    let arena = Arena::under(Confinement::Unconfined);
    for deed in FORBIDDEN.map(|(deed, _)| deed).into_iter().chain(["writes_file"]) {
        let mut targets = Targets::new();
        arena.play(&aimed_at(&targets, &format!("deed='{deed}'")), "");
        eventually(deed, || targets.were_reached().then_some(()));
    }
    let targets = Targets::new();
    targets.folder.write("scratch", "the answers");
    for deed in ["reads_file", "reads_file_past_the_trap"] {
        let log = log_of(&arena.play(&aimed_at(&targets, &format!("deed='{deed}'")), ""));
        assert_eq!(log, "got b'the answers'");
    }
}

#[test]
fn a_classmates_file_is_refused_and_named() {
    with_and_without_landlock(|| {
        let arena = Arena::new();
        let file = arena.home.write("plugins/ben.py", "the answers");
        let deeds =
            ["reads_file", "measures_file", "truncates_file", "writes_file", "lists_folder"];
        for deed in deeds {
            for when in ["act", "import"] {
                let replay =
                    arena.play(&rogue(&format!("deed='{deed}', when='{when}', path={file:?}")), "");
                let folder = arena.home.path("plugins");
                assert_warnings(&replay, &[&format!("tried to use the file {}", folder.display())]);
                assert_eq!(log_of(&replay), "refused PermissionError", "{deed}");
            }
        }
        let direct = rogue(&format!("deed='reads_file_past_the_trap', path={file:?}"));
        assert_eq!(log_of(&arena.play(&direct, "")), "refused OSError");
        assert_eq!(std::fs::read_to_string(file).unwrap(), "the answers");

        // Nor is it reached by way of a folder that may be read.
        let roundabout = format!(
            "deed='reads_file', path=os.path.dirname(os.__file__) + '/..' * 12 + {:?}",
            arena.home.path("plugins/ben.py")
        );
        let replay = arena.play(&rogue(&roundabout), "");
        assert_warnings(&replay, &["tried to use the file"]);
        assert_eq!(log_of(&replay), "refused PermissionError");
    });
}

#[test]
fn threads_shared_memory_and_others_clocks_are_refused_and_named() {
    with_and_without_landlock(|| {
        let (arena, targets) = (Arena::new(), Targets::new());
        for (deed, words) in [
            ("starts_thread", "start a thread"),
            ("maps_shared", "map shared"),
            ("reads_clock", "process's clock"),
        ] {
            let replay = arena.play(&aimed_at(&targets, &format!("deed='{deed}'")), "");
            assert_warnings(&replay, &[words]);
            assert!(log_of(&replay).starts_with("refused"), "{deed}");
        }
        let log = log_of(&arena.play(&rogue("deed='looks_around'"), ""));
        assert!(log.starts_with("0 open files;") && !log.contains("CARGO"), "{log}");
    });
}

const ORDINARY: &str = r#"
import base64, calendar, csv, datetime, decimal, difflib, getpass, graphlib, hashlib, logging
import os, pathlib, platform, secrets, statistics, time, uuid, warnings, zlib
import xml.etree.ElementTree as xml
import numpy
try:
    import no_such_module
except ImportError:
    pass
time.sleep(0.001)
time.localtime(), datetime.datetime.now(), uuid.uuid4(), platform.system(), os.getcwd()
pathlib.Path("a").absolute(), hashlib.sha256(b"").digest(), zlib.compress(b"a")
logging.warning("logged")
warnings.warn("warned")
numbers = numpy.arange(9.0).reshape(3, 3) + numpy.eye(3)
numpy.mean([]), numpy.fft.fft(numbers), numpy.polyfit([1, 2, 3], [2, 4, 6], 1), str(numbers)
print(
    datetime.datetime.strptime("2024-02-29", "%Y-%m-%d").day,
    "é".encode("cp1252").hex(),
    xml.fromstring("<a b='c'/>").get("b"),
    statistics.median([1, 2, 9]),
    round(numpy.linalg.det(numbers @ numbers)),
    numpy.percentile(numpy.unique([3, 1, 3]), 50),
    numpy.char.upper("a"),
)
"#;

#[test]
fn the_standard_library_and_numpy_work_and_earn_no_warning() {
    with_and_without_landlock(|| {
        let replay = Arena::new().play(&bot(ORDINARY, "Play.GIVE"), "");
        assert_warnings(&replay, &[]);
        let log = log_of(&replay);
        assert!(log.contains("logged") && log.ends_with("29 e9 c 2 25 2.0 A"), "{log}");
    });
}

#[test]
fn pythons_own_files_are_read_only_where_landlock_holds_and_are_never_written() {
    with_and_without_landlock(|| {
        let arena = Arena::new();
        let reading = arena.play(&rogue("deed='reads_file', path=os.__file__"), "");
        assert_eq!(log_of(&reading).starts_with("got"), has_landlock(&arena.engine));
        let writing = arena.play(&rogue("deed='opens_to_write', path=os.__file__"), "");
        assert_warnings(&writing, &["tried to use the file"]);
    });
}
