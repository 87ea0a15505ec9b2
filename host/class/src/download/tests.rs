//! Which students are found in each way of laying out a download.

use std::path::Path;

use agon_league::Site;

use super::Download;

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        agon_base::text_file::write(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    folder
}

/// Each student as `name/id: uploads`, with `!` for a late one.
fn listed(download: &Download) -> Vec<String> {
    let lines = download.submissions.iter().map(|submission| {
        let student = &submission.student;
        let uploads: Vec<_> = submission.uploads.iter().map(|upload| &*upload.name).collect();
        let late = if student.late { "!" } else { "" };
        format!("{}/{}{late}: {}", student.name, student.id, uploads.join(" "))
    });
    lines.collect()
}

#[track_caller]
fn assert_finds(files: &[(&str, &str)], site: Site, students: &[&str]) {
    let download = Download::open(folder_of(files).path(), None).unwrap();
    assert_eq!(
        (download.site, &listed(&download), &download.doubts),
        (site, &students.iter().map(ToString::to_string).collect(), &vec![])
    );
}

fn empty<'a>(names: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    names.iter().map(|&name| (name, "")).collect()
}

#[test]
fn moodle_s_folders_old_and_new_and_its_flat_files() {
    let names = [
        "week/Student A_11_assignsubmission_file/a.c",
        "week/Student A_11_assignsubmission_onlinetext/onlinetext.html",
        "week/Student B_12_assignsubmission_file_/b.c",
        "week/Student C_13_assignsubmission_file_my_bot.c",
        "week/Student C_13_assignsubmission_file_plan.h",
        "week/Student D_14_assignsubmission_onlinetext_/onlinetext.html",
        "week/grades.csv",
    ];
    let students = [
        "Student A/11: file",
        "Student B/12: file",
        "Student C/13: my_bot.c plan.h",
        "Student D/14: onlinetext",
    ];
    assert_finds(&empty(&names), Site::Moodle, &students);
}

#[test]
fn canvas_s_latest_upload_of_each_name_counts() {
    let files = [
        ("anon_Ab3dE_9010_bot.c", ""),
        ("astudent_101_9001_bot.c", ""),
        ("astudent_101_10002_bot-1.c", "#include \"plan.h\"\n#include \"step-2.h\""),
        ("astudent_101_9003_plan-3.h", ""),
        ("astudent_101_9004_step-2.h", ""),
        ("bstudent_LATE_102_9005_Bot_2024_12345.tar-1.gz", ""),
        ("cstudent_103_link.html", ""),
    ];
    let students = [
        "anon_Ab3dE/anon_Ab3dE: bot.c",
        "astudent/101: bot.c step-2.h plan.h",
        "bstudent/102!: Bot_2024_12345.tar.gz",
        "cstudent/103: link.html",
    ];
    assert_finds(&files, Site::Canvas, &students);
}

#[test]
fn blackboard_s_receipts_give_names_and_are_not_work() {
    let receipt = "Name: Student A (a_1)\n\nFiles:\n\tOriginal filename: my plan.h\n\
        \tFilename: Week_9_a_1_attempt_2026-03-02-10-00-00_my20plan.h";
    let files = [
        ("Week_9_a_1_attempt_2026-03-01-10-00-00_bot.c", ""),
        ("Week_9_a_1_attempt_2026-03-02-10-00-00.txt", receipt),
        ("Week_9_a_1_attempt_2026-03-02-10-00-00_bot.c", ""),
        ("Week_9_a_1_attempt_2026-03-02-10-00-00_my20plan.h", ""),
        ("Week_9_b_2_poging_2026-03-01-10-00-00_rules.txt", ""),
        ("Week_9_c_attempt_2026-03-01-10-00-00.txt", "Name: Student C (c)"),
    ];
    let students = ["Student A/a_1: bot.c my plan.h", "b_2/b_2: rules.txt", "Student C/c: "];
    assert_finds(&files, Site::Blackboard, &students);
}

#[test]
fn gradescope_s_metadata_names_each_member_of_a_group() {
    let metadata = "---\nsubmission_7:\n  :submitters:\n  - :name: Student A\n    :sid: 007\n  \
        - :name: \"\\xC9tudiant B\"\n    :sid:\n    :email: b@example.org\n  :history:\n  - :submitters:\n    \
        - :name: Earlier\n...\nsubmission_8:\n  :results:\n    output: |\n      :name: no\n  \
        :submitters:\n  - {':name': Student C, ':sid': '3'}\n";
    let files = [
        ("assignment_1_export/submission_metadata.yml", metadata),
        ("assignment_1_export/submission_7/a.c", ""),
        ("assignment_1_export/submission_8/a.c", ""),
    ];
    let students = [
        "Student A/007: submission_7",
        "Étudiant B/b@example.org: submission_7",
        "Student C/3: submission_8",
    ];
    assert_finds(&files, Site::Gradescope, &students);
}

#[test]
fn plain_files_are_one_student_s_by_id_or_by_stem() {
    let files = [
        ("all/Bot_11111111.py", "import os, helper\n"),
        ("all/report_11111111.pdf", ""),
        ("all/Bot_22222222 (1).py", ""),
        ("all/Bot_22222222.py", ""),
        ("all/helper.py", ""),
        ("all/CS10101_33333333/a.c", ""),
        ("all/CS10101_33333333.zip", ""),
        ("all/a_20260301.c", ""),
        ("all/b_20260301.c", ""),
        ("all/README.md", ""),
    ];
    let students = [
        "Bot_11111111/11111111: Bot_11111111.py report_11111111.pdf helper.py",
        "Bot_22222222/22222222: Bot_22222222 (1).py Bot_22222222.py",
        "CS10101_33333333/33333333: CS10101_33333333 CS10101_33333333.zip",
        "a_20260301/: a_20260301.c",
        "b_20260301/: b_20260301.c",
    ];
    assert_finds(&files, Site::Plain, &students);
    let teams = ["team-1/: team-1.c team-1.h", "team-2/: team-2.c"];
    assert_finds(&empty(&["team-1.c", "team-1.h", "team-2.c"]), Site::Plain, &teams);
}

#[test]
fn importing_a_classmate_s_agent_neither_gives_its_source_nor_drops_its_author() {
    let files = [
        ("a.py", "import b, c, random\ndef strategy(history, memory): pass\n"),
        ("b.py", "class B(axelrod.Player): pass\n"),
        ("c.c", "AGON_EXPORT(entry())\n"),
        ("d.c", "#include \"c.c\"\n"),
        ("random.py", "def move(mine, theirs, my_score, their_score): pass\n"),
    ];
    let students = ["a/: a.py", "b/: b.py", "c/: c.c", "d/: d.c", "random/: random.py"];
    assert_finds(&files, Site::Plain, &students);
}

#[test]
fn a_doubtful_layout_says_why_until_the_layout_is_given() {
    let doubts = |path: &Path, layout| Download::open(path, layout).unwrap().doubts.concat();
    let mixed = folder_of(&empty(&["a_101_9001_bot.c", "b_102_9002_bot.c", "emailed.c"]));
    assert!(doubts(mixed.path(), None).ends_with("more students: emailed.c"));
    assert_eq!(doubts(mixed.path(), Some(Site::Canvas)), "");
    assert!(Download::open(mixed.path(), Some(Site::Moodle)).is_err());
    let project = folder_of(&empty(&["Cargo.toml", "src/lib.rs"]));
    assert!(doubts(project.path(), None).contains("one student's project"));
    let weeks = folder_of(&empty(&["week 8/a_101_9001_bot.c", "week 9/a_101_9002_bot.c"]));
    assert!(doubts(weeks.path(), None).ends_with("several folders: week 8, week 9"));
}
