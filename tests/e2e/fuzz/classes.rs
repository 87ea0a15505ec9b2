//! Rosters, downloads and the archives in them.

use std::collections::BTreeMap;

use agon_base::Cancel;
use agon_class::{Download, Gradebook, Unpacked};

use super::fuzz;
use super::mutator::Mutator;
use crate::classes::{tar_gz_of, zip_of};
use crate::support::Home;

#[test]
fn rosters() {
    let samples = [
        "Identifier,Full name,Grade\n\"Participant 71\",\"Étudiant A\",\n",
        "Student,ID,Section\r\n Points Possible,,\r\n\"A, Student\",101,1\r\n",
        "name;id\nA;1\nB;2",
    ];
    let make = |mutator: &mut Mutator| {
        let sample = *mutator.pick(&samples);
        let mut bytes = mutator.text(sample).into_bytes();
        mutator.postcard(&mut bytes);
        bytes
    };
    fuzz("rosters", 1000, make, |bytes| {
        let book = Gradebook::parse(bytes)?;
        let unchanged = Gradebook::parse(&book.with_cells(&BTreeMap::new()));
        assert_eq!(unchanged.map(|again| again.people.len()), Ok(book.people.len()));
        Ok(())
    });
}

#[test]
fn downloads() {
    let metadata = "submission_1:\n  :submitters:\n  - :name: A\n    :sid: '1'\n";
    let layouts = [
        [("A_1_assignsubmission_file/a.rules", ""), ("B_2_assignsubmission_file_a.c", "")],
        [("a_LATE_1_900_a-1.c", "#include \"a-1.h\""), ("a_1_901_a-1.h", "")],
        [
            ("W_a_attempt_2026-01-01-10-00-00.txt", "Name: A (a)"),
            ("W_a_attempt_2026-01-01-10-00-00_a.c", ""),
        ],
        [("e/submission_metadata.yml", metadata), ("e/submission_1/rules.txt", "")],
        [("all/Bot_12345678.py", "import helper"), ("all/helper.py", "")],
    ];
    let home = Home::new();
    let engine = home.engine();
    let make = |mutator: &mut Mutator| {
        let [first, second] = *mutator.pick(&layouts);
        let sound = (second.0.to_owned(), second.1.into());
        let (name, text) = (mutator.text(first.0), mutator.text(first.1).into_bytes());
        let is_name = name.len() < 1000 && name != second.0;
        let mut bytes = match mutator.pick(&["tar", "zip", "zip"]) {
            &"zip" if is_name => zip_of(&[(name, text), sound]),
            _ => tar_gz_of(&[(first.0.to_owned(), text), sound]),
        };
        if *mutator.pick(&[true, false, false]) {
            mutator.postcard(&mut bytes);
        }
        bytes
    };
    fuzz("downloads", 150, make, |bytes| {
        let download = Download::open(&home.write("download.zip", bytes), None);
        let submissions = download.map_err(|why| why.to_string())?.submissions;
        let unpacked = Unpacked::of(&engine, &submissions, &Cancel::never(), &mut drop);
        let works = unpacked.expect("no submission stops the class").without_building();
        assert_eq!(works.len(), submissions.len());
        Ok(())
    });
}
