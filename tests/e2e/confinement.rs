//! What the sandbox stops, in a decision and in a library's constructor. Each attempt aims at
//! something that the test made, and a control shows that it succeeds unconfined.

use std::net::TcpListener;
use std::process::{Child, Command};

use crate::faults::{assert_fault, assert_warning, log_of, play};
use crate::support::plugins::{rogue, rust_agents};
use crate::support::{Home, eventually, with_failing_call, without_cpu_time};

/// A scratch file, a loopback listener and a process, and whether any of them was reached.
pub struct Targets {
    pub folder: Home,
    pub listener: TcpListener,
    pub victim: Child,
}

impl Targets {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a loopback port is free");
        listener.set_nonblocking(true).expect("it can be polled");
        let victim = Command::new("sleep").arg("600").spawn().expect("sleep starts");
        Self { folder: Home::new(), listener, victim }
    }

    fn library(&self, definitions: &str) -> Vec<u8> {
        let port = self.listener.local_addr().expect("it is bound").port();
        let (scratch, victim) = (self.folder.path("scratch"), self.victim.id());
        rogue(&format!("{definitions} SCRATCH={scratch:?} PORT={port} VICTIM={victim}"))
    }

    pub fn were_reached(&mut self) -> bool {
        self.folder.path("scratch").exists()
            || self.listener.accept().is_ok()
            || self.victim.try_wait().is_ok_and(|status| status.is_some())
    }

    /// The control: the same library, with no sandbox.
    fn are_reached_unconfined_by(&mut self, library: &[u8]) {
        assert!(!self.were_reached(), "the attempt got through the sandbox");
        self.folder.write("plugins/agent.so", library);
        self.folder.run("match dilemma rogue cooperator --unconfined");
        eventually("the unconfined attempt", || self.were_reached().then_some(()));
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        self.victim.kill().ok();
        self.victim.wait().ok();
    }
}

macro_rules! forbidden_tests {
    ($($misdeed:ident: $words:literal,)+) => {
        $(mod $misdeed {
            use super::*;

            const MISDEED: &str = concat!("MISDEED=", stringify!($misdeed));

            #[test]
            fn in_a_decision() {
                let mut targets = Targets::new();
                let library = targets.library(MISDEED);
                assert_fault(&play(&library, "rogue", ""), "forbidden", 3, $words);
                targets.are_reached_unconfined_by(&library);
            }

            #[test]
            fn in_a_constructor() {
                let mut targets = Targets::new();
                let library = targets.library(&format!("{MISDEED} IN_CONSTRUCTOR"));
                targets.folder.write("plugins/agent.so", &library);
                let reason = &targets.folder.json("list")["rejected"][0]["reason"];
                assert_eq!(reason, concat!("forbidden while loading: it tried to ", $words));
                targets.are_reached_unconfined_by(&library);
            }
        })+
    };
}

forbidden_tests! {
    connects: "open a network socket",
    forks: "start a new process",
    execs: "run another program",
    signals: "signal or inspect another process",
}

#[test]
fn writing_a_file_is_refused_and_named() {
    for place in ["", "IN_CONSTRUCTOR"] {
        let mut targets = Targets::new();
        let library = targets.library(&format!("MISDEED=writes_file {place}"));
        let path = targets.folder.path("scratch");
        assert_warning(
            &play(&library, "rogue", ""),
            &format!("tried to use the file {}", path.display()),
        );
        targets.are_reached_unconfined_by(&library);
    }
}

#[test]
fn reading_a_file_is_refused_and_named() {
    for place in ["", "IN_CONSTRUCTOR"] {
        let targets = Targets::new();
        targets.folder.write("scratch", "the answers");
        let library = targets.library(&format!("MISDEED=reads_file {place}"));
        let seat = play(&library, "rogue", "");
        assert_warning(&seat, "tried to use the file");
        assert!(!log_of(&seat).contains("the answers"));
        assert!(log_of(&play(&library, "rogue", "--unconfined")).contains("read the answers"));
    }
}

#[test]
fn threads_shared_memory_and_others_clocks_are_refused_and_named() {
    let attempts = [
        ("starts_thread", "start a thread"),
        ("maps_shared", "map shared"),
        ("reads_clock", "process's clock"),
    ];
    for (misdeed, words) in attempts {
        // Each of these takes from then on if its attempt succeeds.
        let targets = Targets::new();
        let library = targets.library(&format!("MISDEED={misdeed}"));
        assert_warning(&play(&library, "rogue", ""), words);
        assert_eq!(play(&library, "rogue", "--unconfined")["score"], 1.4, "{misdeed}");
    }
    assert_warning(&play(rust_agents(), "rascal@deed=thread", ""), "start a thread");
}

#[test]
fn a_worker_has_no_descriptors_and_no_environment() {
    let log = log_of(&play(&rogue("MISDEED=looks_around"), "rogue", ""));
    assert!(log.contains("0 open files, no environment") && !log.contains("10 open"), "{log}");
}

#[test]
fn a_refused_call_is_named_by_its_name() {
    let call = if cfg!(target_arch = "x86_64") { "alarm" } else { "setitimer" };
    let seat = play(&rogue("MISDEED=sets_alarm"), "rogue", "");
    assert_warning(&seat, &format!("tried to call `{call}`"));
}

/// ARM has had that library only since glibc 2.38.
#[cfg(target_arch = "x86_64")]
#[test]
fn vector_mathematics_is_part_of_the_c_library() {
    let flags = ["-Wl,--no-as-needed", "-lmvec"];
    let seat =
        play(&crate::support::plugins::c_plugin("tests/plugins/c/rogue.c", &flags), "rogue", "");
    assert!(seat["fault"].is_null(), "{seat}");
}

#[test]
fn ordinary_code_earns_no_fault() {
    let seat = play(rust_agents(), "rascal@deed=ordinary", "");
    assert!(seat["fault"].is_null() && seat["warnings"] == serde_json::json!([]), "{seat}");
    assert!(log_of(&seat).contains("to stderr\n100663296 true 0.841 true"), "{seat}");
    assert!(play(&rogue("MISDEED=asks_for_user"), "rogue", "")["fault"].is_null());
}

#[test]
fn an_agent_with_a_hash_map_replays_on_its_seed() {
    let home = Home::new();
    home.write("plugins/agent.so", rust_agents());
    let play = |seed| {
        without_cpu_time(home.json(&format!(
            "match dilemma rascal@deed=hash-map cooperator --set spread=0 --seed {seed}"
        )))
    };
    let first = play(1);
    assert_eq!(first, play(1));
    assert_ne!(first["seats"][0]["score"], play(2)["seats"][0]["score"]);
}

#[test]
fn with_no_seccomp_nothing_runs_until_the_user_says_so() {
    with_failing_call(libc::SYS_seccomp, Vec::new(), libc::ENOSYS, || {
        let home = Home::new();
        home.run("match dilemma joss bully")
            .assert_fails(1, &["cannot be confined", "--unconfined"]);
        let doctor = home.run("doctor");
        assert!(
            doctor.status == Some(1) && doctor.stdout.contains("No agent can run"),
            "{doctor:?}"
        );
        assert!(home.json("match dilemma joss bully --unconfined")["seats"][0]["fault"].is_null());
    });
}
