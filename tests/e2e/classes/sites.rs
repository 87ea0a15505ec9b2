//! One class with every kind of packaging, from each site's zip to its gradebook.

use agon_class::Gradebook;

use super::*;
use crate::support::has_tools;

struct Case {
    uploads: Files,
    /// How the entrant's file ends, or else words from the reason that there is none.
    outcome: Result<&'static str, &'static str>,
}

/// Only some sites keep an earlier upload under the same name.
const EARLIER: &str = "earlier:";

fn enters(ending: &'static str, uploads: impl Into<Files>) -> Case {
    Case { uploads: uploads.into(), outcome: Ok(ending) }
}

fn stays_out(words: &'static str, uploads: impl Into<Files>) -> Case {
    Case { uploads: uploads.into(), outcome: Err(words) }
}

/// As many tools write one: its names are UTF-8, and no flag says so.
fn without_utf8_flags(mut zip: Vec<u8>) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(zip.clone())).expect("it was just written");
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).expect("it was just written");
        for flags in [entry.header_start() + 6, entry.central_header_start() + 8] {
            zip[flags as usize + 1] &= !0x08;
        }
    }
    zip
}

/// The first is absent.
fn class() -> Vec<Case> {
    let starter = template("c/tanks-driver.c");
    let own = starter.replace("0.02", "0.03");
    let named = |name: &str| own.replace("my-agent", name);
    let rules = || file("bot.rules", RULES);
    let zip = |files: &[(String, Vec<u8>)]| file("work.zip", zip_of(files));
    let several = own.replace(
        "AGON_EXPORT(tanks_driver_entry(&agent))",
        "static const tanks_driver second = {.about = {.name = \"second\", .params = params, .param_count = AGON_COUNT(params)}, .create = create, .act = act};\n\
         AGON_EXPORT(tanks_driver_entry(&agent), tanks_driver_entry(&second))",
    );
    let littered = [
        file("bot/agent.c", &own),
        file("bot/test.c", "#include \"agent.c\"\nint main(void) {}"),
        file("bot/agent.dll", "MZ"),
        file("bot/.DS_Store", ""),
        file("bot/target/debug/build/x.c", "not C"),
        file("__MACOSX/bot/._agent.c", "\0\x05"),
    ];
    let kit = [
        file("kit/course.toml", COURSE),
        file("kit/practice/a.rules", RULES),
        file("kit/agent.c", &starter),
        file("kit/agon/sdk/Cargo.toml", "[package]\nname = 'agon-sdk'"),
        file("kit/agon/sdk/src/lib.rs", ""),
        file("kit/mine.rules", RULES),
    ];
    let cpp = template("cpp/tanks-driver.cpp") + "\n// changed\n";
    let tasks = [
        file("Task 1/rule.txt", RULES),
        file("Task 2/agent.cpp", &cpp),
        file("s1234567/agent.cpp", &cpp),
    ];
    let mut class = vec![
        stays_out("nothing was handed in", []),
        enters("bot/agent.c", [zip(&littered), file("report.pdf", "%PDF")]),
        enters("bot.rules", [zip(&[file("inner.zip", zip_of(&[rules()]))])]),
        enters("bot.rules", [file("work.tar.gz", tar_gz_of(&[rules()]))]),
        enters("bot.rules", [zip(&[rules()]), rules()]),
        enters("bot.rules", [zip(&[file("/", ""), rules()])]),
        enters(
            "pièce/机器.rules",
            [file("a.zip", without_utf8_flags(zip_of(&[file("pièce/机器.rules", RULES)])))],
        ),
        enters("lib.rs", [file("lib.rs", template("rust/tanks-driver.rs"))]),
        enters(
            "bot.c",
            [
                file("bot.c", "#include \"plan.h\"\n".to_owned() + &own.replace("0.03", "TURN")),
                file("plan.h", "#define TURN 0.1"),
            ],
        ),
        enters("rules.txt", [file("rules.txt", RULES)]),
        enters("agent.c", [file("agent.c", &starter)]),
        enters("bot.c", [file("bot.c", named("circler"))]),
        enters("MyBot_12345678.c", [file("MyBot_12345678.c", named("MyBot_12345678"))]),
        enters("kit/mine.rules", [zip(&kit)]),
        enters("bot.c", [file("bot.c", several)]),
        enters("bot.rules", [file("earlier:bot.rules", "not rules"), rules()]),
        stays_out("only essay.pdf", [file("essay.pdf", "%PDF")]),
        stays_out(
            "did not build",
            [zip(&[
                file("bot.c", own.replace("return", "retrun")),
                kit[0].clone(),
                kit[1].clone(),
            ])],
        ),
    ];
    if has_tools(&["python3"]) {
        let python = template("python/tanks-driver.py");
        let bot = "import helper\n".to_owned() + &python.replace("0.02", "helper.CHANCE");
        let uploads = [file("Bot_12345678.py", bot), file("helper.py", "CHANCE = 0.1")];
        class.push(enters("Bot_12345678.py", uploads));
    }
    if has_tools(&["c++"]) {
        class.push(enters("Task 2/agent.cpp", [zip(&tasks)]));
    }
    class
}

/// How a site lays out its download and its gradebook.
struct Layout {
    /// What Agon calls the download.
    title: &'static str,
    /// The path of a student's upload, given their number, the upload's number and its name.
    place: fn(usize, usize, &str) -> Option<String>,
    /// What else the download holds, for this many students.
    extras: fn(usize) -> Files,
    headings: &'static str,
    row: fn(usize) -> String,
    is_utf16: bool,
}

fn name(student: usize) -> String {
    format!("Étudiant {}", char::from(b'A' + student as u8))
}

fn latest(upload: &str) -> Option<&str> {
    (!upload.starts_with(EARLIER)).then_some(upload)
}

fn from_the_zip_to_the_gradebook(layout: &Layout) {
    let (home, class) = (Home::new(), class());
    home.share_builds();
    let mut files = (layout.extras)(class.len());
    for (student, case) in class.iter().enumerate() {
        for (number, (upload, bytes)) in case.uploads.iter().enumerate() {
            files.extend((layout.place)(student, number, upload).map(|path| file(&path, bytes)));
        }
    }
    home.write("download.zip", without_utf8_flags(zip_of(&files)));
    home.write("course.toml", format!("enter-folder = 'task2'\n{COURSE}"));
    let rows: String = (0..class.len()).map(|student| (layout.row)(student) + "\r\n").collect();
    let book = format!("\u{feff}{}\r\n{rows}", layout.headings);
    let utf16 = || book.encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write("grades.csv", if layout.is_utf16 { utf16() } else { book.clone().into_bytes() });

    let output =
        home.run("tournament --config course.toml --class download.zip --roster grades.csv --json");
    assert_eq!(output.status, Some(0), "{}", output.stderr);
    let found = format!("download.zip is a {} with {} students", layout.title, class.len() - 1);
    assert!(output.stderr.contains(&found), "{}", output.stderr);
    let (entered, students) = (entered(&output.json()), students(&home, 1));
    assert_eq!(students.len(), class.len());
    for (number, case) in class.iter().enumerate() {
        let student = &students[&name(number)];
        match case.outcome {
            Ok(ending) => {
                assert_eq!(student.entrants, [name(number)], "{student:?}");
                assert!(entered[&student.name].ends_with(ending), "{student:?} in {entered:?}");
            }
            Err(words) => {
                assert!(
                    student.not_entered.as_ref().is_some_and(|why| why.contains(words)),
                    "{student:?}"
                );
            }
        }
    }
    let notes = |number| students[&name(number)].notes.concat();
    assert!(
        notes(10).contains("agent.c is the starter, unchanged") && !notes(11).contains("starter")
    );
    assert!(notes(14).contains("my-agent in bot.c was picked, and not second in bot.c"));
    assert!(students[&name(17)].build_log.contains("retrun"));

    home.json("export 1 --to out --gradebook grades.csv");
    let before = Gradebook::read(&home.path("grades.csv")).expect("it was just written");
    let after = Gradebook::read(&home.path("out/gradebook.csv")).expect("it was just written");
    assert_eq!(after.people, before.people);
    let column = after.headings.iter().position(|heading| {
        ["Grade", "Bot", "Mark"].iter().any(|start| heading.starts_with(start))
    });
    for (person, case) in after.people.iter().zip(&class) {
        let mark = after
            .cell(person.row, column.expect("a column of marks"))
            .parse::<f64>()
            .unwrap_or(0.0);
        assert_eq!(mark, if case.outcome.is_ok() { 2.0 } else { 0.0 }, "{person:?}");
    }
    let marks = csv::Reader::from_path(home.path("out/marks.csv"))
        .expect("it was just written")
        .into_records();
    assert_eq!(marks.count(), class.len());
}

#[test]
fn moodle() {
    from_the_zip_to_the_gradebook(&Layout {
        title: "Moodle download",
        place: |student, _, upload| {
            Some(format!(
                "{}_{}_assignsubmission_file/{}",
                name(student),
                700 + student,
                latest(upload)?
            ))
        },
        extras: |_| vec![file("Étudiant B_701_assignsubmission_onlinetext/onlinetext.html", "<p>")],
        headings: "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"",
        row: |student| {
            format!("\"Participant {}\",\"{}\",Submitted,,3.00,", 700 + student, name(student))
        },
        is_utf16: false,
    });
}

#[test]
fn canvas() {
    from_the_zip_to_the_gradebook(&Layout {
        title: "Canvas download",
        place: |student, number, upload| {
            let late = if student == 2 { "LATE_" } else { "" };
            let upload = match latest(upload) {
                Some(upload) if student % 2 == 1 || student == 8 => upload
                    .rsplit_once('.')
                    .map(|(stem, extension)| format!("{stem}-1.{extension}"))?,
                _ => upload.replace(EARLIER, ""),
            };
            Some(format!(
                "étudiant_{late}{}_{}_{upload}",
                700 + student,
                9000 + 10 * student + number
            ))
        },
        extras: |_| Vec::new(),
        headings: "Student,ID,SIS User ID,SIS Login ID,Section,Bot (55)\r\n    Points Possible,,,,,3.00",
        row: |student| format!("{},{},00{student},login{student},A,", name(student), 700 + student),
        is_utf16: false,
    });
}

#[test]
fn blackboard() {
    from_the_zip_to_the_gradebook(&Layout {
        title: "Blackboard download",
        place: |student, _, upload| {
            let day = if latest(upload).is_some() { 2 } else { 1 };
            Some(format!(
                "Week_9_u_{student}_attempt_2026-03-0{day}-10-00-00_{}",
                upload.replace(EARLIER, "")
            ))
        },
        extras: |count| {
            let receipt = |student| {
                let path = format!("Week_9_u_{student}_attempt_2026-03-02-10-00-00.txt");
                file(&path, format!("Name: {} (u_{student})\r\nAssignment: Week_9", name(student)))
            };
            (1..count).map(receipt).collect()
        },
        headings: "\"First Name\"\t\"Last Name\"\t\"Username\"\t\"Student ID\"\t\"Bot [Total Pts: 3 Score] |55\"",
        row: |student| {
            format!("\"{}\"\t\"u_{student}\"\t\"\"\t\"\"", name(student).replace(' ', "\"\t\""))
        },
        is_utf16: true,
    });
}

#[test]
fn gradescope() {
    from_the_zip_to_the_gradebook(&Layout {
        title: "Gradescope download",
        place: |student, _, upload| {
            Some(format!("assignment_5_export/submission_{student}/{}", latest(upload)?))
        },
        extras: |count| {
            let about = |student| {
                let name = name(student);
                format!(
                    "submission_{student}:\n  :submitters:\n  - :name: {name}\n    :sid: '0{student}'\n"
                )
            };
            vec![file(
                "assignment_5_export/submission_metadata.yml",
                String::from_iter((1..count).map(about)),
            )]
        },
        headings: "Name,SID,Email,Mark",
        row: |student| format!("{},0{student},u{student}@example.org,", name(student)),
        is_utf16: false,
    });
}

#[test]
fn a_folder_for_each_student() {
    from_the_zip_to_the_gradebook(&Layout {
        title: "plain folder",
        place: |student, _, upload| {
            Some(format!("week 9/s{}/{}", 100_000 + student, latest(upload)?))
        },
        extras: |_| vec![file("week 9/README.md", ""), file("__MACOSX/week 9/._x", "")],
        headings: "Name;Student number;Mark",
        row: |student| format!("{};{};", name(student), 100_000 + student),
        is_utf16: false,
    });
}
