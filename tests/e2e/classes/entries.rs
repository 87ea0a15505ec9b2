//! Which of a student's agents enters, and under what name.

use agon_base::Cancel;
use agon_class::{Building, enter_one};
use agon_league::Config;

use super::*;
use crate::support::plugins::rogue;

/// A source that exports an agent for each name.
fn bots(names: &[&str]) -> String {
    let agents = names.iter().map(|name| {
        format!("static const dilemma_player {name} = {{.about = {{.name = \"{name}\"}}, .act = act}};\n")
    });
    let entries: Vec<_> =
        names.iter().map(|name| format!("dilemma_player_entry(&{name})")).collect();
    format!(
        "#include <agon/dilemma.h>\nstatic dilemma_play act(void *self, const dilemma_observation *seen, \
         agon_context *context) {{ return DILEMMA_PLAY_GIVE; }}\n{}AGON_EXPORT({})",
        String::from_iter(agents),
        entries.join(", ")
    )
}

#[test]
fn the_course_s_rule_picks_one_of_several_agents() {
    let home = Home::new();
    let path = home.write("student_LATE_101_9001_bot-1.c", bots(&["one", "two", "three"]));
    for (rule, expected) in [(None, "one"), (Some("last"), "three"), (Some("TW*"), "two")] {
        let config = Config { enter_agent: rule.map(String::from), ..Config::new("dilemma") };
        let entry = enter_one(
            &home.engine(),
            &path,
            Some(&config),
            &Building::default(),
            &Cancel::never(),
            &mut drop,
        );
        let entry = entry.unwrap();
        assert_eq!(
            Vec::from_iter(entry.entering().map(|it| it.title())),
            [format!("{expected} in bot.c")]
        );
        assert_eq!((&*entry.student.id, entry.student.late), ("101", true));
    }
}

#[test]
fn a_pyramid_student_has_an_entry_for_each_role() {
    let home = Home::new();
    for role in ["hero", "guardians"] {
        home.write(&format!("class/a/{role}.c"), template(&format!("c/pyramid-{role}.c")));
    }
    home.write("class/b/notes.txt", "");
    let table = home.json("tournament pyramid --class class");
    assert_eq!(Vec::from_iter(entered(&table).into_keys()), ["a (guardians)", "a (hero)"]);
    assert_eq!(students(&home, 1).len(), 2);
}

#[test]
fn namesakes_and_a_house_from_the_plugin_folder_are_kept_apart() {
    let home = Home::new();
    home.write("plugins/teacher.so", rogue("NAME=\"boss\""));
    home.write("class/Same Name_1_assignsubmission_file/a.so", rogue("NAME=\"boss\""));
    home.write("class/Same Name_2_assignsubmission_file/a.so", rogue("NAME=\"grudger\""));
    home.write("class/grudger_3_assignsubmission_file/a.so", rogue(""));
    home.write("course.toml", "game = 'dilemma'\nhouse = ['boss', 'grudger']");
    let entered = entered(&home.json("tournament --config course.toml --class class"));
    let labels = ["Same Name (1)", "Same Name (2)", "boss", "grudger", "grudger (3)"];
    assert_eq!(Vec::from_iter(entered.keys()), labels);
    assert_eq!([&entered["boss"], &entered["grudger"]], ["teacher.so", "bundled"]);
}

#[test]
fn a_built_folder_knows_its_students_and_forgets_last_week_s() {
    let home = Home::new();
    for (week, students) in [(8, 1..=3), (9, 1..=2)] {
        for student in students {
            let late = if student == 2 { "LATE_" } else { "" };
            home.write(
                &format!("week{week}/in/s{student}_{late}10{student}_900{student}_rule.txt"),
                RULES,
            );
        }
    }
    home.write("week9/in/s4_104_9004_bot.dll", "MZ");
    home.run("build week8/in");
    let second = home.run("build week9/in");
    assert!(
        second.stdout.contains("Built 2 of 3")
            && second.stdout.contains("--preset tanks-class --class"),
        "{second:?}"
    );
    assert!(second.stderr.contains("s3_103 is not in this class"), "{second:?}");
    home.write("course.toml", COURSE);
    assert_eq!(
        Vec::from_iter(entered(&home.json("tournament --config course.toml")).into_keys()),
        ["s1", "s2"]
    );
    let students = students(&home, 1);
    assert_eq!((&*students["s2"].id, students["s2"].late), ("102", true));
    assert!(students["s4"].not_entered.as_ref().unwrap().contains("Windows library"));
}

#[test]
fn a_doubtful_layout_is_asked_about_before_anything_plays() {
    let home = Home::new();
    for name in ["a_101_9001_bot.rules", "b_102_9002_bot.rules", "emailed.rules"] {
        home.write(&format!("class/{name}"), RULES);
    }
    home.write("course.toml", COURSE);
    let line = "tournament --config course.toml --class class";
    home.run(line)
        .assert_fails(1, &["a Canvas download with 3 students", "emailed.rules", "--yes"]);
    assert_eq!(
        Vec::from_iter(entered(&home.json(&format!("{line} --yes"))).into_keys()),
        ["a", "b", "emailed"]
    );
}

#[test]
fn admission_goes_by_the_tournament_s_own_limits() {
    let home = Home::new();
    let hungry = bots(&["hungry"]) + "\n__attribute__((used)) char table[300 << 20];";
    home.write("class/a.c", hungry);
    home.write("class/b.so", rogue(""));
    home.write("class/c.so", rogue("PLAY=1"));
    let count =
        |more: &str| entered(&home.json(&format!("tournament dilemma --class class {more}"))).len();
    assert_eq!([count(""), count("--set memory-mib=1024")], [2, 3]);
}

#[test]
fn python_files_keep_their_modules_also_when_built_ahead() {
    if !crate::support::has_tools(&["python3"]) {
        return;
    }
    let home = Home::new();
    let bot = template("python/dilemma-player.py") + "\n# changed\n";
    home.write("class/Jolly_11111111.py", format!("import helper\n{bot}"));
    home.write("class/helper.py", "DEPTH = 1");
    home.write("class/test_22222222.py", &bot);
    home.write("class/Broken_33333333.py", "\ndef (");
    home.write("class/44444444/bot.py", format!("from tools import depth\n{bot}"));
    home.write("class/44444444/tools/__init__.py", "");
    home.write("class/44444444/tools/depth.py", "from . import other");
    home.write("class/44444444/tools/other.py", "");
    home.json("build class --to built");
    for (id, class) in [(1, "class"), (2, "built")] {
        let entered = entered(&home.json(&format!("tournament dilemma --class {class}")));
        assert_eq!(Vec::from_iter(entered.keys()), ["44444444", "Jolly_11111111", "test_22222222"]);
        let students = students(&home, id);
        assert_eq!(students.len(), 4);
        assert!(students.values().all(|student| student.notes.is_empty()), "{students:?}");
        assert!(
            students["Broken_33333333"].not_entered.as_ref().unwrap().contains("line 2"),
            "{students:?}"
        );
    }
}

#[test]
fn late_work_has_its_row_where_the_course_excludes_it() {
    let home = Home::new();
    for prefix in ["a_101", "b_102", "c_LATE_103", "d_104"] {
        home.write(&format!("class/{prefix}_9001_bot.rules"), RULES);
    }
    home.write("roster.csv", "id,late\n101,\n102,no\n103,\n104,yes");
    home.write("course.toml", format!("late = 'exclude'\n{COURSE}"));
    let table = home.json("tournament --config course.toml --class class --roster roster.csv");
    assert_eq!(Vec::from_iter(entered(&table).into_keys()), ["a", "b"]);
    let students = students(&home, 1);
    for late in [&students["c"], &students["d"]] {
        assert!(late.late && late.not_entered.as_ref().unwrap().contains("late"));
    }
}

#[test]
fn an_absent_student_s_attachment_fills_their_own_row() {
    let home = Home::new();
    let mut roster = "Identifier,Full name\nParticipant 73,Student 003\n".to_owned();
    for number in [1, 2] {
        home.write(
            &format!("class/Student 00{number}_7{number}_assignsubmission_file/a.so"),
            rogue(""),
        );
        roster += &format!("Participant 7{number},Student 00{number}\n");
    }
    home.write("roster.csv", roster);
    home.write("late/Student 003/a.so", rogue("PLAY=1"));
    home.json("tournament dilemma --class class --roster roster.csv");
    assert_eq!(home.start(["enter", "1", "late/Student 003"]).finish().status, Some(0));
    assert_eq!(students(&home, 1)["Student 003"].id, "73");
    home.json("export 1 --to out --feedback");
    assert!(home.path("out/feedback/Student 003_73_assignsubmission_file").is_dir());
}
