//! `agon pack` and `agon check`, against what the teacher's tournament then does.

use serde_json::json;

use super::*;

#[test]
fn a_hand_in_has_only_the_student_s_work_and_enters_the_teacher_s_tournament() {
    let teacher = teacher();
    let home = student_of(&teacher, "--lang c");
    let untouched = home.json("check week-9");
    assert!(untouched["files"][0]["warnings"].to_string().contains("starter"), "{untouched}");

    home.write("week-9/agent.c", agent_source("own-bot", "bot->takes += 0;"));
    for litter in ["my-agent.so", "target/x", ".git/HEAD", "old.zip", "env/pyvenv.cfg"] {
        home.write(&format!("week-9/{litter}"), "litter");
    }
    home.write("week-9/report.pdf", "%PDF");
    std::os::unix::fs::symlink(home.write("diary", ""), home.path("week-9/link.c")).unwrap();
    let packed = home.json("pack week-9");
    assert_eq!(packed["files"], json!(["Makefile", "README.md", "agent.c", "report.pdf"]));
    let zip = fs::read(home.path("week-9-hand-in.zip")).unwrap();
    home.json("pack week-9");
    assert_eq!(fs::read(home.path("week-9-hand-in.zip")).unwrap(), zip);

    let checked = &home.json("check week-9-hand-in.zip --course week-9/course.toml")["files"][0];
    assert_eq!((&checked["warnings"], &checked["build_log"]), (&json!([]), &json!("")));
    assert_eq!(checked["agents"][0]["name"], "own-bot");
    assert_eq!(checked["agents"][0]["trial"]["limit_seconds"], 0.25);
    assert_eq!(checked["agents"][0]["trial"]["turns"], 14);

    teacher.write("class/student-1.zip", zip);
    teacher.write("week-9.toml", COURSE.replace("hidden-gem", "grudger"));
    let table = teacher.json("tournament --config week-9.toml --class class");
    assert_eq!((table["standings"].as_array().unwrap().len(), &table["rejected"]), (2, &json!([])));
}

#[test]
fn check_finds_what_would_fail_for_the_teacher() {
    let home = student_of(&teacher(), "--lang c");
    let check = |source: String| {
        home.write("week-9/agent.c", source);
        let checked = home.run("check week-9");
        assert_eq!(checked.status, Some(1), "{checked:?}");
        checked.stdout
    };
    assert!(check(agent_source("a", "nowhere;")).contains("agent.c:"));

    let helper = home.write("helper.h", "#define HELP");
    let outside = check(format!("#include {helper:?}\n{}", agent_source("a", "HELP")));
    assert!(outside.contains("The sandbox refused the build: reading"), "{outside}");

    // Within the game's own limit, and past the course's.
    let slow = check(format!(
        "#include <time.h>\n{}",
        agent_source("a", "clock_t end = clock() + CLOCKS_PER_SEC; while (clock() < end) {}")
    ));
    assert!(slow.contains("timeout"), "{slow}");

    let course = fs::read_to_string(home.path("week-9/course.toml")).unwrap();
    home.write("week-9/course.toml", format!("attempts = 'disqualify'\n{course}"));
    let nosy = check(agent_source("a", &format!("if (fopen({helper:?}, \"r\")) return 0;")));
    assert!(nosy.contains("the course disqualifies"), "{nosy}");
}

#[test]
fn what_is_no_hand_in_is_not_fit_and_cannot_be_packed() {
    let home = teacher();
    home.write("essay/essay.pdf", "%PDF");
    home.write("cut.zip", "PK\x03\x04");
    home.write("tank.rules", "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN");
    let checked = home.run("check essay cut.zip tank.rules gone.zip --course week-9.toml --json");
    assert_eq!(checked.status, Some(1));
    let expected = ["essay.pdf", "zip", "one for tanks", "no such file"];
    for (file, words) in checked.json()["files"].as_array().unwrap().iter().zip(expected) {
        assert!(file["reason"].as_str().unwrap().contains(words), "{file}");
    }
    home.run("pack essay").assert_fails(1, &["essay", "no source"]);
    home.run("pack opponents --to opponents/medium.c").assert_fails(1, &[".zip"]);
    File::create(home.path("opponents/film.mp4")).unwrap().set_len(1 << 30).unwrap();
    home.run("pack opponents").assert_fails(1, &["film.mp4", "limit of 64 MiB"]);
}
