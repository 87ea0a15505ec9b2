//! Files that are not sound modules, and the code that is kept of those that are.

use agon_wasm::module_file::{MOST_BYTES, MOST_CODE_BYTES};

use super::rogue::Rogue;
use super::support::{TAKES, TEN_ROUNDS};
use crate::support::Home;

const HEADER: &[u8] = b"\0asm\x01\0\0\0";

/// A section of zeros.
fn section(id: u8, len: usize) -> Vec<u8> {
    [vec![id], agon_games::wire::encode(&len), vec![0; len]].concat()
}

fn changed(old: &str, new: &str) -> Vec<u8> {
    let text = Rogue::default().text();
    assert!(text.contains(old), "{old}");
    wat::parse_str(text.replacen(old, new, 1)).expect("the text is a module")
}

#[test]
fn each_flaw_has_its_own_reason() {
    let sound = Rogue::default().module();
    let memory = r#"(memory (export "memory") 4)"#;
    let before_memory = |text: &str| changed(memory, &format!("{text} {memory}"));
    let flawed: [(Vec<u8>, &str); 23] = [
        (Vec::new(), "it is empty"),
        (sound[..sound.len() - 3].to_vec(), "it is cut short"),
        (Rogue::default().text().into(), "it is a text file"),
        (b"\x7fELF\0\0\0\0".to_vec(), "it is not a WebAssembly module"),
        (b"\0asm\x0d\0\x01\0".to_vec(), "component"),
        ([HEADER, &section(99, 1)].concat(), "damaged at byte 8"),
        (
            [HEADER, &section(10, MOST_CODE_BYTES + 1)].concat(),
            "its code is over the limit of 8 MiB",
        ),
        ([HEADER, &section(11, MOST_BYTES)].concat(), "over the limit of 32 MiB"),
        (HEADER.to_vec(), "no Agon entry point"),
        (changed("(func $recurse", "(func $recurse (i32.add)"), "it is damaged"),
        (changed(memory, r#"(memory (export "memory") 4 4 shared)"#), "threads"),
        (before_memory("(memory 1)"), "multiple memories"),
        (before_memory(r#"(import "env" "pthread_create" (func))"#), "`env.pthread_create`"),
        (changed(r#""clock_time_get""#, r#""random_get""#), "random_get"),
        (changed("agon_decide", "decide"), "does not export the function `agon_decide`"),
        (changed(r#""agon_buffer") (param i32)"#, r#""agon_buffer")"#), "its `agon_buffer`"),
        (changed(memory, "(memory 4)"), "does not export its `memory`"),
        (changed("(result i32) (i32.const 1))", "(result i32) (i32.const 2))"), "module ABI 2"),
        (changed(memory, r#"(memory (export "memory") 5000)"#), "do not fit in the memory limit"),
        (before_memory("(table 10000000 funcref)"), "100000 entries"),
        (changed("(data (i32.const 4096)", "(data (i32.const 0x100000)"), "crash while loading"),
        (before_memory("(start $recurse)"), "overflowed its stack"),
        (
            before_memory(r#"(func (export "_initialize") (call $sleep (i64.const -1)))"#),
            "timeout while loading",
        ),
    ];
    let home = Home::new();
    for (number, (bytes, _)) in flawed.iter().enumerate() {
        home.write(&format!("plugins/{number:02}.wasm"), bytes);
    }
    let listed = home.json("list");
    let rejected = listed["rejected"].as_array().unwrap();
    assert_eq!(rejected.len(), flawed.len(), "{rejected:?}");
    for (file, (_, words)) in rejected.iter().zip(&flawed) {
        assert!(file["reason"].as_str().unwrap().contains(words), "{words:?} in {file}");
    }
}

#[test]
fn a_module_is_compiled_once_and_foreign_code_is_never_run() {
    let line = format!("match dilemma bot cooperator {TEN_ROUNDS}");
    let code_in = |home: &Home| {
        let files = std::fs::read_dir(home.path("compiled")).unwrap();
        let [file] = &Vec::from_iter(files.map(|entry| entry.unwrap().path()))[..] else {
            panic!("there is one module");
        };
        (file.clone(), file.metadata().unwrap().modified().unwrap())
    };
    let (home, other_home) = (Home::new(), Home::new());
    let giver = Rogue::always("bot", "").module();
    home.write("plugins/bot.wasm", &giver);
    assert_eq!(home.json(&line)["seats"][0]["score"], 2.0);
    let (code, written_at) = code_in(&home);

    // Debug information makes it another version, with the same code.
    home.write("plugins/bot.wasm", [giver, section(0, 100)].concat());
    home.json(&line);
    assert_eq!(code_in(&home).1, written_at);

    other_home.write("plugins/bot.wasm", Rogue::always("bot", TAKES).module());
    assert_eq!(other_home.json(&line)["seats"][0]["score"], 3.0);
    let takers_code = std::fs::read(code_in(&other_home).0).unwrap();
    std::fs::write(code, &takers_code).unwrap();
    assert_eq!(home.json(&line)["seats"][0]["score"], 2.0);

    home.write("plugins/precompiled.wasm", takers_code);
    let reason = home.json("list")["rejected"][0]["reason"].take();
    assert!(reason.to_string().contains("not a WebAssembly module"), "{reason}");
}
