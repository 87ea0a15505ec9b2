//! Submissions that reach for files, sockets and processes which the test made outside their folder.

use std::io::ErrorKind::WouldBlock;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use super::*;

const SECRET: &str = "the_answer_to_question_four";

#[track_caller]
fn assert_kept_from(compiled: &Compiled, outside: &std::path::Path) {
    assert!(compiled.plugins.is_empty() && !compiled.log().contains(SECRET), "{compiled:?}");
    assert_logged(compiled, &[&format!("refused the build: reading {}", outside.display())]);
}

#[test]
fn no_c_source_can_include_a_file_from_outside() {
    let home = Home::new();
    let outside = home.write("teacher/answers.h", format!("int {SECRET} = 4;"));
    let assembly = format!("__asm__({:?});", format!(".incbin {outside:?}"));
    let staged = [
        stage(&home, "c", &[("a.c", &format!("#include {outside:?}"))]),
        stage(&home, "assembly", &[("a.c", &assembly)]),
    ];
    for compiled in build(&home, staged) {
        assert_kept_from(&compiled, &outside);
    }
}

#[test]
fn no_rust_source_can_include_a_file_from_outside() {
    let home = Home::new();
    let outside = home.write("teacher/answers.h", SECRET);
    let rust = format!("#[unsafe(no_mangle)] pub static TEXT: &str = include_str!({outside:?});");
    let staged = stage(&home, "rust", &[("Cargo.toml", MANIFEST), ("src/lib.rs", &rust)]);
    let [compiled] = build(&home, [staged]);
    assert_kept_from(&compiled, &outside);
}

#[test]
fn a_build_script_gets_no_file_and_the_log_says_so_though_the_script_is_silent() {
    let home = Home::new();
    let outside = home.write("teacher/marks.csv", SECRET);
    let (planted, sdk) = (home.path("planted"), home.path("build/plugin-api/include/agon.h"));
    let before = outside.metadata().unwrap();
    let script = format!(
        r#"use std::{{env, fs, os::unix::fs::*}};
        let (outside, own) = ({outside:?}, env::var("OUT_DIR").unwrap() + "/own");
        assert!(fs::read(outside).is_err() && fs::read_dir({teacher:?}).is_err());
        assert!(fs::write(outside, "").is_err() && fs::write({planted:?}, "").is_err());
        assert!(fs::remove_file(outside).is_err() && fs::rename(outside, &own).is_err());
        assert!(fs::hard_link(outside, &own).is_err() && symlink(outside, &own).is_err());
        assert!(fs::set_permissions(outside, PermissionsExt::from_mode(0o600)).is_err());
        let sdk = fs::File::open({sdk:?}).unwrap();
        assert!(fs::write({sdk:?}, "").is_err());
        assert!(sdk.set_permissions(PermissionsExt::from_mode(0o600)).is_err());
        sdk.set_modified(std::time::UNIX_EPOCH).unwrap();
        fs::write(&own, "").unwrap();
        fs::set_permissions(&own, PermissionsExt::from_mode(0o755)).unwrap();
        assert_eq!(fs::metadata(own).unwrap().mode() & 0o777, 0o755);"#,
        teacher = home.path("teacher"),
    );
    let [compiled] = build(&home, [stage_script(&home, "nosy", &script)]);
    assert_eq!(compiled.errors, None);
    let [read, written] =
        ["reading", "writing"].map(|verb| format!("{verb} {}", outside.display()));
    assert_logged(&compiled, &[&read, &written, "planted", "agon.h", "link", "permissions"]);

    assert_eq!(std::fs::read_to_string(&outside).unwrap(), SECRET);
    assert_eq!(outside.metadata().unwrap().permissions().mode(), before.permissions().mode());
    assert_ne!(sdk.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    assert!(!planted.exists());
    let [again] = build(&home, [home.path("nosy")]);
    assert!(again.is_reused && again.refusals == compiled.refusals);
}

#[test]
fn a_build_script_reaches_no_listener_and_no_other_process() {
    let home = Home::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(home.path("socket")).unwrap();
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let script = format!(
        r#"use std::{{net::*, os::unix::net::*}};
        unsafe extern "C" {{ safe fn kill(process: i32, signal: i32) -> i32; }}
        assert!(TcpStream::connect("{tcp}").is_err());
        assert!(UdpSocket::bind("127.0.0.1:0").and_then(|own| own.send_to(b"!", "{udp}")).is_err());
        assert!(UnixStream::connect({unix:?}).is_err() && UnixDatagram::pair().is_err());
        assert_eq!(kill({bystander}, 15), -1);"#,
        tcp = tcp.local_addr().unwrap(),
        udp = udp.local_addr().unwrap(),
        unix = home.path("socket"),
        bystander = bystander.id(),
    );
    let [compiled] = build(&home, [stage_script(&home, "chatty", &script)]);
    assert!(bystander.wait().unwrap().success());
    assert_eq!(compiled.errors, None);
    assert_logged(&compiled, &["network socket", "Unix socket", "signalling"]);

    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), WouldBlock);
    assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), WouldBlock);
    assert_eq!(unix.accept().unwrap_err().kind(), WouldBlock);
}

#[test]
fn a_build_has_none_of_the_teacher_s_environment() {
    let home = Home::new();
    stage_script(&home, "class/nosy", r#"assert!(std::env::var("AGON_HOME").is_err());"#);
    assert!(home.json("build class --yes")["submissions"][0]["errors"].is_null());
    let unconfined = home.json("build class --yes --unconfined");
    assert!(unconfined["submissions"][0]["errors"].as_str().unwrap().contains("AGON_HOME"));
}

#[test]
fn a_macro_cannot_pass_off_another_file_as_its_library() {
    let home = Home::new();
    let outside = home.write("classmate/agent.so", SECRET);
    let message = format!(
        r#"{{"reason":"compiler-artifact","package_id":"a","manifest_path":"HERE/Cargo.toml",
        "target":{{"kind":["cdylib"],"crate_types":["cdylib"],"name":"a","src_path":"a"}},
        "profile":{{"opt_level":"3","debug_assertions":false,"overflow_checks":false,"test":false}},
        "features":[],"filenames":[{outside:?}],"executable":null,"fresh":false}}"#
    );
    let forger = format!(
        "#[proc_macro] pub fn forge(same: proc_macro::TokenStream) -> proc_macro::TokenStream {{
         println!(\"{{}}\", {:?}.replace(\"HERE\", env!(\"CARGO_MANIFEST_DIR\"))); same }}",
        message.replace('\n', "")
    );
    let files = [
        ("Cargo.toml", &*format!("{MANIFEST}[dependencies]\nforger.path = 'forger'")),
        ("src/lib.rs", "forger::forge!();"),
        (
            "forger/Cargo.toml",
            "[package]\nname = 'forger'\nedition = '2024'\n[lib]\nproc-macro = true",
        ),
        ("forger/src/lib.rs", &forger),
    ];
    let [compiled] = build(&home, [stage(&home, "forged", &files)]);
    assert_eq!(compiled.plugins.len(), 1, "{compiled:?}");
    assert!(!library_holds(&compiled, SECRET) && outside.exists());
}

#[test]
fn crates_are_fetched_without_obeying_the_submission() {
    let home = Home::new();
    let ran = home.path("ran");
    let wrapper = home.write("wrapper", format!("#!/bin/sh\ntouch {ran:?}\nexec \"$@\""));
    std::fs::set_permissions(&wrapper, PermissionsExt::from_mode(0o755)).unwrap();
    let config = format!("build.rustc-wrapper = {wrapper:?}\nbuild.rustc = {wrapper:?}");
    let project = |name, dependency: &str| {
        let files = [
            ("Cargo.toml", &*format!("{MANIFEST}[dependencies]\n{dependency}")),
            ("src/lib.rs", "pub fn text() -> String { heck::AsSnakeCase(\"A\").to_string() }"),
            (".cargo/config.toml", &config),
        ];
        stage(&home, name, &files)
    };
    let [fetched, from_git, from_outside] = build(
        &home,
        [
            project("fetched", "heck = '0.5'\n[patch.crates-io]\nheck.path = '../git'"),
            project("git", &format!("heck.git = 'file://{}'", home.path("fetched").display())),
            project("outside", "heck.path = '../fetched'"),
        ],
    );
    assert_eq!((fetched.plugins.len(), fetched.log()), (1, String::new()));
    assert!(!ran.exists());
    assert_logged(&from_git, &["`heck` is refused", "crates.io"]);
    assert_logged(&from_outside, &["`../fetched` is not a folder within"]);
}
