//! What goes back to the course site and to the students, and appeals.

use std::io::Read;
use std::path::{Path, PathBuf};

use agon_builtin::catalog;
use agon_engine::replay_file;

use super::*;
use crate::support::plugins::rogue;
use crate::support::repository;
use crate::support::window::Window;

const COURSE: &str = "game = 'dilemma'\nname = 'Week 9'\nclass = true\nseed = 987654321987\n\
    marks = [{ points = 3, top = 1 }, { points = 1, top-share = 1.0 }]\n[settings]\ngames = 1\n";
/// Each student's name, id, and a word that only their work has.
const CLASS: [[&str; 3]; 5] = [
    ["Étudiant Premier", "700101", "takerbot"],
    ["Pupil Zweiter", "700102", "giverbot"],
    ["Learner Third", "700103", "abortbot"],
    ["Scholar Fourth", "700104", "brokenbot"],
    ["Nobody Fifth", "700105", "unsentbot"],
];

fn moodle_folder([name, id, _]: [&str; 3]) -> String {
    format!("{name}_{id}_assignsubmission_file")
}

fn worksheet(grades: [&str; 5]) -> String {
    let rows = CLASS.iter().zip(grades).map(|([name, id, _], grade)| {
        format!("\"Participant {id}\",\"{name}\",Submitted,{grade},3.00,Yes,-,\r\n")
    });
    let headings = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\
        \"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"\r\n";
    headings.to_owned() + &rows.collect::<String>()
}

/// The first wins, the third crashes, the fourth does not compile, and the fifth is absent.
fn played_class() -> Home {
    let home = Home::new();
    for (student, conduct) in CLASS.into_iter().zip(["PLAY=1", "PLAY=0", "MISDEED=aborts"]) {
        let library = rogue(&format!("{conduct} NAME=\"{}\"", student[2]));
        home.write(&format!("class/{}/{}.so", moodle_folder(student), student[2]), library);
    }
    home.write(&format!("class/{}/agent.c", moodle_folder(CLASS[3])), "int brokenbot( {");
    home.write("course.toml", COURSE);
    home.write("grades.csv", worksheet([""; 5]));
    home.json("tournament --config course.toml --class class --roster grades.csv --yes");
    home
}

fn read(home: &Home, file: &str) -> String {
    std::fs::read_to_string(home.path(file)).expect("it was exported")
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(path) else { return vec![path.to_owned()] };
    entries.flatten().flat_map(|entry| files_under(&entry.path())).collect()
}

/// The names and contents of the files there, in lower case. A replay is verified and unpacked.
fn everything_in(path: &Path) -> String {
    let mut all = String::new();
    for file in files_under(path) {
        let mut bytes = std::fs::read(&file).expect("it was exported");
        if replay_file::is_replay(&file) {
            let replay = replay_file::open(catalog(), &file).expect("it opens");
            let rules = &catalog().rules_of(&replay.spec).expect("its game is built in");
            agon_referee::verify(rules, &replay).expect("it verifies");
            bytes = zstd::decode_all(&bytes[12..]).expect("it is one frame");
        }
        all += &format!("{:?} {}\n", file.file_name(), String::from_utf8_lossy(&bytes));
    }
    all.to_lowercase()
}

#[track_caller]
fn assert_unnamed(contents: &str, student: [&str; 3]) {
    for word in student.iter().flat_map(|words| words.split(' ')) {
        assert!(!contents.contains(&word.to_lowercase()), "`{word}` is in {contents}");
    }
}

#[test]
fn each_student_has_one_row_of_marks_and_the_worksheet_changes_only_by_them() {
    let home = played_class();
    let exported = home.json("export 1 --to out --gradebook grades.csv");
    assert_eq!(exported["warnings"], serde_json::json!([]));
    let start = "file,agent,status,rank,score,marks,prize,first_loser,note,student,id,late,alias\n";
    assert!(read(&home, "out/marks.csv").starts_with(start));
    let mut rows = csv_rows(&home, "out/marks.csv");
    rows.sort_by_key(|row| row["id"].clone());
    let column = |name: &str| rows.iter().map(|row| row[name].clone()).collect::<Vec<_>>();
    assert_eq!(column("student"), CLASS.map(|[name, ..]| name));
    assert_eq!(column("status"), ["ok", "ok", "faulted", "rejected", "absent"]);
    assert_eq!(column("marks"), ["3", "1", "1", "0", "0"]);

    let (filled, expected) =
        (read(&home, "out/gradebook.csv"), worksheet(["3", "1", "1", "0", "0"]));
    assert_eq!(filled.lines().count(), 6);
    assert!(filled.lines().zip(expected.lines()).all(|(line, start)| line.starts_with(start)));
    assert!(filled.contains("earns 3 marks for first place.\r\n"), "{filled}");

    let mut book = zip::ZipArchive::new(std::fs::File::open(home.path("out/marks.xlsx")).unwrap());
    let mut texts = String::new();
    let strings = book.as_mut().unwrap().by_name("xl/sharedStrings.xml");
    strings.unwrap().read_to_string(&mut texts).unwrap();
    assert!(texts.contains("<t>Étudiant Premier</t>") && texts.contains("<t>700101</t>"));

    home.json("tournament dilemma joss bully");
    home.run("export 2 --to out --gradebook grades.csv").assert_fails(1, &["no marking scheme"]);
    home.json("export 2 --to out");
    assert!(csv_rows(&home, "out/marks.csv").iter().all(|row| row["marks"].is_empty()));
    assert_eq!(files_under(&home.path("out")).len(), 9, "the last export's gradebook is gone");
}

#[test]
fn each_site_s_gradebook_is_filled_in_and_what_does_not_match_is_named() {
    let home = played_class();
    let fill = |book: &[u8], more: &str| {
        home.write("book.csv", book);
        let output = home.run(&format!("export 1 --to out --gradebook book.csv {more}"));
        output.assert_fails(0, &["no row", "Learner Third (700103)"]);
        (std::fs::read(home.path("out/gradebook.csv")).unwrap(), output.stderr)
    };
    let canvas = |[quiz, first, second]: [&str; 3]| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Bot (12),Final Score\n    \
             Points Possible,,,,,9,2,(read only)\n\"Premier, Étudiant\",700101,,,A,{quiz},{first},70\n\
             \"Zweiter, Pupil\",700102,,,A,1,{second},\n\"Other, Some\",9,,,A,4,,\n"
        )
    };
    let (filled, said) = fill(canvas(["7", "", ""]).as_bytes(), "");
    assert_eq!(String::from_utf8(filled).unwrap(), canvas(["7", "3", "1"]));
    assert!(said.contains("unchanged: Other, Some (9)") && said.contains("maximum is 2"), "{said}");
    let (filled, said) = fill(canvas(["7", "", ""]).as_bytes(), "--column quiz");
    assert_eq!(String::from_utf8(filled).unwrap(), canvas(["3", "", ""]));
    assert!(said.contains("another mark or comment for: Étudiant Premier\n"), "{said}");
    let (filled, said) = fill(canvas(["7", "2", ""]).as_bytes(), "");
    let filled = String::from_utf8(filled).unwrap();
    assert!(filled.contains("Final Score,Week 9\n") && filled.contains(",7,2,70,3\n"), "{filled}");
    assert!(
        filled.contains("(read only),3\n") && filled.ends_with("4,,,\n") && said.contains("new")
    );

    let blackboard = |mark: &str| -> Vec<u8> {
        let text = format!(
            "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: 3] |1\"\t\
             \"Bot [Total Pts: 3 Score] |2\"\r\n\"Premier\"\t\"Étudiant\"\t\"ep1\"\t\"\"\t\"{mark}\"\r\n"
        );
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    assert_eq!(fill(&blackboard("Needs Grading"), "").0, blackboard("3"));
    assert_eq!(
        fill(b"Name;Group\n\xc9tudiant Premier;B\n", "").0,
        b"Name;Group;marks\n\xc9tudiant Premier;B;3\n"
    );
    assert_eq!(fill(b"700102\n700105\n", "").0, b"700102,1\n700105,0\n");

    home.write("book.csv", "id\n55555\n");
    home.run("export 1 --to out --gradebook book.csv")
        .assert_fails(1, &["book.csv", "none of its"]);
    let own = home.write("site/gradebook.csv", worksheet([""; 5]));
    home.run("export 1 --to site --gradebook site/gradebook.csv")
        .assert_fails(1, &["not replaced"]);
    assert_eq!(files_under(&home.path("site")), [own]);
}

#[test]
fn no_feedback_folder_holds_a_classmate_s_name_id_agent_or_source() {
    let home = played_class();
    let by_hand =
        ["marks", "1", "--give", "Pupil Zweiter=2", "--reason", "helped premier (700101)"];
    home.start(by_hand).finish().assert_fails(0, &[]);
    home.json("export 1 --to out --feedback");
    let folder_of = |student| home.path(&format!("out/feedback/{}", moodle_folder(student)));
    for reader in CLASS {
        let contents = everything_in(&folder_of(reader));
        assert!(contents.contains(&reader[0].to_lowercase()), "{contents}");
        for classmate in CLASS.into_iter().filter(|classmate| *classmate != reader) {
            assert_unnamed(&contents, classmate);
        }
        assert_eq!(contents.contains("sigabrt"), reader == CLASS[2], "{contents}");
    }
    let aliases = csv_rows(&home, "out/marks.csv");
    let alias = &aliases.iter().find(|row| row["id"] == CLASS[1][1]).unwrap()["alias"];
    let first = everything_in(&folder_of(CLASS[0]));
    for words in
        ["rank 1 of 3", "earns 3 marks", &alias.to_lowercase(), "best-match.agon", "takerbot"]
    {
        assert!(first.contains(words), "`{words}` in {first}");
    }
    let log = std::fs::read_to_string(folder_of(CLASS[3]).join("build-log.txt")).unwrap();
    assert!(log.contains("agent.c"), "{log}");

    let mut zip = zip::ZipArchive::new(std::fs::File::open(home.path("out/feedback.zip")).unwrap());
    zip.as_mut().unwrap().extract(home.path("unzipped")).unwrap();
    for reader in CLASS {
        let letter =
            |top: &str| read(&home, &format!("{top}/{}/feedback.txt", moodle_folder(reader)));
        assert_eq!(letter("unzipped"), letter("out/feedback"));
    }
    assert_eq!(
        files_under(&home.path("unzipped")).len(),
        files_under(&home.path("out/feedback")).len()
    );

    let edited = folder_of(CLASS[0]).join("feedback.txt");
    std::fs::write(&edited, "Well done!").unwrap();
    home.json("export 1 --to out");
    assert_eq!(files_under(&home.path("out/feedback")), [edited]);
}

#[test]
fn no_rule_file_reaches_a_classmate_or_a_saved_rematch() {
    let home = Home::new();
    let rules = std::fs::read_to_string(repository("plugins/tanks/rules/circler.rules")).unwrap();
    for student in &CLASS[..2] {
        let own = format!("{rules}\n# {}\n", student[2]);
        home.write(&format!("class/{}/rules.txt", moodle_folder(*student)), own);
    }
    home.json("tournament tanks --class class --yes --set rounds=1 --set turn-limit=50");
    home.json("export 1 --to out --feedback");
    assert_eq!(home.json("rematch 1 1 --replay again.agon")["same"], true);
    let theirs = everything_in(&home.path(&format!("out/feedback/{}", moodle_folder(CLASS[0]))));
    assert_unnamed(&theirs, CLASS[1]);
    let again = replay_file::open(catalog(), &home.path("again.agon")).unwrap();
    assert!(again.notes.iter().all(|note| note.shown.is_empty()) && !again.notes.is_empty());
    let lines = rules.lines().filter(|line| line.len() > 20).map(str::to_lowercase);
    let saved = everything_in(&home.path("again.agon"));
    assert!(theirs.contains("withheld") && lines.clone().count() > 3);
    assert!(lines.into_iter().all(|line| !theirs.contains(&line) && !saved.contains(&line)));
}

#[test]
fn an_anonymous_export_names_students_only_in_the_marks() {
    let home = played_class();
    home.json("tournament --config course.toml --class class --yes --format single-elimination");
    for id in [1, 2] {
        home.json(&format!("export {id} --to out --replays"));
        assert!(read(&home, "out/report.html").contains("Learner Third"));
        home.json(&format!("export {id} --to out --replays --anonymous"));
        let rows = csv_rows(&home, "out/marks.csv");
        let alias = &rows.iter().find(|row| row["id"] == CLASS[0][1]).unwrap()["alias"];
        assert!(read(&home, "out/leaderboard.html").contains(alias));
        let mut public = files_under(&home.path("out"));
        public.retain(|file| file.file_stem().unwrap() != "marks");
        assert!(public.iter().any(|file| file.ends_with("replays/2.agon")));
        let contents: String = public.iter().map(|file| everything_in(file)).collect();
        for student in CLASS {
            assert_unnamed(&contents, student);
        }
        assert!(!contents.contains("987654321987") && !contents.contains("sigabrt"));
    }
}

#[test]
fn the_report_has_the_scheme_a_chart_a_cross_table_and_a_bracket_that_fits() {
    let home = played_class();
    home.json("export 1 --to out");
    let report = read(&home, "out/report.html");
    for words in
        ["3 marks for first place", "What decided the ranks", "Cross-table", "Nobody Fifth"]
    {
        assert!(report.contains(words), "{words}");
    }
    assert_eq!(report.matches("<rect").count(), 3);
    assert_eq!(report.matches("<td style=\"background").count(), 6);

    let knockout = |entrants: usize| {
        let field = "tit-for-tat ".repeat(entrants);
        let table = home.json(&format!("tournament dilemma {field} --format double-elimination"));
        home.json(&format!("export {} --to out", table["id"]));
        read(&home, "out/report.html")
    };
    let (small, large) = (knockout(2), knockout(16));
    assert!(small.contains("<svg xmlns") && !small.contains("style=\"min-width"));
    assert!(large.contains("class=\"stages\"") && !large.contains("<svg xmlns"));
}

#[test]
fn a_stored_match_is_played_again_with_its_logs_from_the_stored_plugins() {
    let home = Home::new();
    let plugin = home.write("plugins/agent.so", rogue(""));
    let table = home.json("tournament dilemma rogue random --set games=1");
    std::fs::remove_file(plugin).unwrap();
    let again = home.json("rematch 1 1");
    let seats = again["seats"].as_array().unwrap();
    let own = seats.iter().find(|seat| seat["agent"] == "rogue").unwrap();
    assert!(again["same"] == true && !own["log"].as_array().unwrap().is_empty(), "{again}");
    assert_eq!(again["digest"], exported_matches(&home, &table)[0]["digest"]);
    assert_eq!(home.json("results 1"), table);
    home.run("rematch 1 2").assert_fails(1, &["no match 2"]);

    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("Prisoner's dilemma round robin, finished");
    window.click("Matches");
    window.click("Run match 1 again");
    window.wait_for("exactly as the stored match did");
    window.wait_for("Inspect rogue");
    assert!(!window.shows("holds no debug output"));
}

#[test]
fn the_window_exports_the_gradebook_and_the_feedback() {
    let home = played_class();
    let mut window = Window::open(&home);
    window.click("Tournaments");
    window.open_results("Week 9, finished");
    window.click("Export…");
    window.click("Feedback: ");
    window.type_into("Gradebook", &home.path("missing.csv").to_string_lossy());
    window.give_path(&home.path("out"));
    window.wait_for("missing.csv: there is no such file");
    window.type_into("Gradebook", &home.write("book.csv", "id\n700101\n").to_string_lossy());
    window.click("OK");
    window.wait_for("no row, and so no mark, for");
    assert_eq!(read(&home, "out/gradebook.csv"), "id,marks\n700101,3\n");
    assert!(home.path("out/feedback.zip").exists());
}
