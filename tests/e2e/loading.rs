//! Which files become agents, and why the others do not.

use std::collections::BTreeSet;

use crate::support::Home;
use crate::support::cross::CrossBuild;
use crate::support::plugins::{c_plugin, rogue};

#[test]
fn the_c_example_plays() {
    let home = Home::new();
    home.write("plugins/grudge.so", c_plugin("plugins/examples/c/grudge.c", &[]));
    let result = home.json("match dilemma c-grudge defector --set rounds=10 --set spread=0");
    assert_eq!(result["seats"][0]["score"], 0.8);
}

#[test]
fn each_unusable_file_is_refused_with_its_own_reason() {
    let home = Home::new();
    let good = rogue("");
    let patched = |at: usize, byte: u8| {
        let mut bytes = good.clone();
        bytes[at] = byte;
        bytes
    };
    let cross = CrossBuild::new();
    let libraries = cross.as_ref().map_or_else(|| home.path(""), |cross| cross.folder().into());
    std::fs::write(libraries.join("libgone.so"), &good).unwrap();
    let linked = ["-Wl,--no-as-needed", "-lgone", "-L", libraries.to_str().unwrap()];
    let (foreign_machine, built_for) = if cfg!(target_arch = "aarch64") {
        (62, "built for x86_64")
    } else {
        (183, "built for aarch64")
    };
    let files: [(&str, Vec<u8>, &str); 13] = [
        ("text.so", b"fn main() {}\n".into(), "a text file"),
        ("empty.so", Vec::new(), "it is empty"),
        ("cut.so", good[..good.len() - 1].into(), "cut short"),
        ("bot.dll", b"MZ\x90\0\x03\0\0\0".into(), "a Windows library"),
        ("bot.dylib", b"\xcf\xfa\xed\xfe\x0c\0\0\x01".into(), "a macOS library"),
        ("foreign.so", patched(18, foreign_machine), built_for),
        ("narrow.so", patched(4, 1), "32-bit"),
        ("program.so", std::fs::read("/bin/true").unwrap(), "a program"),
        ("plain.so", rogue("agon_plugin=something_else"), "no Agon entry point"),
        ("needy.so", c_plugin("tests/plugins/c/rogue.c", &linked), "needs the library libgone.so"),
        ("later.so", rogue("ABI=2"), "built for plugin ABI 2"),
        ("crashes.so", rogue("MISDEED=segfaults IN_CONSTRUCTOR"), "crash while loading"),
        ("shouts.so", rogue("NAME=\"MyBot@1\""), "kebab-case"),
    ];
    for (name, bytes, _) in &files {
        home.write(&format!("plugins/{name}"), bytes);
    }
    home.write("plugins/good.so", &good);
    home.write("plugins/README.txt", "not a plugin, and not claimed to be one");

    let listing = home.json("list dilemma");
    let rejected = listing["rejected"].as_array().unwrap();
    for (name, _, words) in &files {
        let entry = rejected
            .iter()
            .find(|entry| entry["file"] == *name)
            .unwrap_or_else(|| panic!("{name}"));
        assert!(entry["reason"].as_str().unwrap().contains(words), "{entry}");
    }
    let reasons: BTreeSet<_> = rejected.iter().map(|entry| entry["reason"].as_str()).collect();
    assert_eq!(reasons.len(), files.len());
    assert_eq!(listing["agents"].as_array().unwrap().len(), 28);
}

#[test]
fn a_library_past_the_size_limit_is_refused() {
    let home = Home::new();
    std::fs::File::create(home.path("plugins/huge.so")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_eq!(
        home.json("list")["rejected"][0]["reason"],
        "it is larger than the limit of 256 MiB"
    );
}

#[test]
fn libraries_that_share_file_symbol_and_agent_names_stay_apart() {
    let home = Home::new();
    home.write("plugins/ana@uni/bot.so", rogue("PLAY=0"));
    home.write("plugins/李/bot.so", rogue("PLAY=1"));
    let agents = &home.json("list")["agents"];
    assert_eq!(
        [&agents[0]["name"], &agents[1]["name"]],
        ["ana@uni/bot.so:rogue", "李/bot.so:rogue"]
    );

    let seats = &home.json("match dilemma ana@uni/bot.so:rogue 李/bot:rogue")["seats"];
    assert_eq!([&seats[0]["score"], &seats[1]["score"]], [0.0, 3.0]);
    home.run("match dilemma rogue joss").assert_fails(1, &["several files", "李/bot.so:rogue"]);
}

#[test]
fn a_users_agent_does_not_hide_a_bundled_one() {
    let home = Home::new();
    home.write("plugins/mine.so", rogue("NAME=\"defector\""));
    let seats = &home.json("match dilemma mine.so:defector bundled:defector")["seats"];
    assert_eq!([&seats[0]["score"], &seats[1]["score"]], [0.0, 3.0]);
}

#[test]
fn a_global_counter_is_shared_with_no_other_seat_or_match() {
    let home = Home::new();
    home.write("plugins/counter.so", rogue("MISDEED=counts_globally FROM=1 TO=99"));
    let table = home.json("tournament dilemma rogue --self-play --repeat 3 --jobs 1 --set games=1 --set rounds=4 --set spread=0");
    // In every match each seat gives twice, and then takes twice.
    assert_eq!(table["standings"][0]["score"], 1.5);
}

#[test]
fn check_says_what_is_fit_and_why_not() {
    let home = Home::new();
    home.write("good.so", rogue(""));
    home.write("sulks.so", rogue("REFUSES"));
    home.write("text.so", "hello");
    assert_eq!(home.json("check good.so")["files"][0]["fit"], true);

    let output = home.run("check good.so sulks.so text.so missing.so --json");
    let files = &output.json()["files"];
    assert_eq!(output.status, Some(1));
    assert!(
        files[1]["fit"] == false
            && files[1]["agents"][0]["reason"].to_string().contains("returned null")
    );
    assert_eq!(files[2]["reason"], "it is a text file, not a compiled library");
    assert_eq!(files[3]["reason"], "there is no such file");
    assert!(home.run("check text.so").stdout.starts_with("text.so: not fit: it is a text file"));
}
