//! Archives and links that go too far.

use agon_base::Cancel;
use agon_class::{Building, enter_one};

use super::*;

/// Why this file does not enter.
fn refusal(home: &Home, name: &str, bytes: Vec<u8>) -> String {
    let entry = enter_one(
        &home.engine(),
        &home.write(name, bytes),
        None,
        &Building::default(),
        &Cancel::never(),
        &mut drop,
    );
    entry.expect("the machine is sound").student.not_entered.unwrap_or_default()
}

/// A zip of one small file, which states that the file has this many bytes.
fn stating(len: u32) -> Vec<u8> {
    let mut zip = zip_of(&[file("a.c", [b' '; 999])]);
    let mut archive = zip::ZipArchive::new(Cursor::new(zip.clone())).expect("it was just written");
    let at =
        archive.by_index_raw(0).expect("it was just written").central_header_start() as usize + 24;
    zip[at..at + 4].copy_from_slice(&len.to_le_bytes());
    zip
}

#[test]
fn an_archive_past_a_limit_is_refused_with_that_limit() {
    let home = Home::new();
    let many: Files = (0..5001).map(|number| file(&format!("{number}.h"), "")).collect();
    let long: Files =
        (0..300).map(|number| file(&format!(".{number}{}", "x".repeat(60_000)), "")).collect();
    let nested = (0..4).fold(Vec::new(), |inner, _| zip_of(&[file("in.zip", inner)]));
    let mut header = tar::Header::new_gnu();
    header.set_path("a.c").unwrap();
    header.set_size(65 << 20);
    header.set_cksum();
    for (name, bytes, words) in [
        ("a.zip", stating(65 << 20), "limit of 64 MiB"),
        ("a.zip", stating(10), "more than it states"),
        ("a.tar", header.as_bytes().to_vec(), "limit of 64 MiB"),
        ("a.zip", zip_of(&many), "limit of 5,000 files"),
        ("a.zip", zip_of(&long), "limit of 16 MiB"),
        ("a.zip", nested, "nested more than 3 deep"),
        ("a.zip", zip_of(&[file(&("a/".repeat(33) + "a.c"), "")]), "more than 32 deep"),
        ("a.zip", zip_of(&[file("a/../../x.c", "")]), "outside its folder"),
        ("a.zip", zip_of(&[file("C:\\x.c", "")]), "outside its folder"),
        ("a.zip", b"not a zip".to_vec(), "cannot be read"),
        ("a.7z", b"7z".to_vec(), "unpack it first"),
    ] {
        let refusal = refusal(&home, name, bytes);
        assert!(refusal.contains(words), "{words}: {refusal}");
    }
}

#[test]
fn one_student_s_bad_archive_or_link_costs_no_classmate_anything() {
    let home = Home::new();
    home.write("class/a/bot.rules", RULES);
    home.write("class/b/bot.rules", RULES);
    home.write("class/b/photos.zip", "cut short");
    home.write("class/c.zip", stating(1 << 30));
    home.write("class/d/notes.txt", "");
    std::os::unix::fs::symlink("../a/bot.rules", home.path("class/d/bot.rules")).unwrap();
    std::os::unix::fs::symlink("..", home.path("class/d/all")).unwrap();
    home.write("course.toml", COURSE);
    let table = home.json("tournament --config course.toml --class class");
    assert_eq!(Vec::from_iter(entered(&table).into_keys()), ["a", "b"]);
    assert!(students(&home, 1)["b"].notes.concat().contains("photos.zip"));
}

#[test]
fn a_machine_with_nowhere_to_unpack_stops_the_run() {
    let home = Home::new();
    home.write("class/a.rules", RULES);
    let mut agon = std::process::Command::new(crate::support::BINARY);
    agon.args(["tournament", "tanks", "--class", "class", "--home", "."])
        .current_dir(home.path(""));
    let output = agon.env("TMPDIR", home.path("missing")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success()
            && said.contains("nowhere to unpack")
            && !said.contains("Left out"),
        "{said}"
    );
}
