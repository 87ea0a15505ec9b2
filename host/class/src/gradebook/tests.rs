//! Each site's gradebook, and lists as people make them.

use std::collections::BTreeMap;

use agon_league::{Site, Student};

use super::Gradebook;

const MOODLE: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Feedback comments\"\n\
    \"Participant 71\",\"Étudiant Un\",un@example.org,\"Submitted for grading - 2 hours late\",,\n\
    \"Participant 72\",\"Student Two\",two@example.org,\"No submission\",,\"a \"\"b\"\",\nc\"\n";
const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Bot (55)\r\n\
    ,,,,,Manual Posting\r\n    Points Possible,,,,,3.00\r\n\
    \"Un, Étudiant\",101,0012345,un,A,\r\n\"Two, Student\",102,0012346,two,A,\r\n\
    \"Student, Test\",999,,abc,A,\r\n";
const BLACKBOARD: &str = "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Bot |9\"\r\n\
    \"Un\"\t\"Étudiant\"\t\"un\"\t\"12345\"\t\"\"\r\n";

fn book(text: &str) -> Gradebook {
    Gradebook::parse(text.as_bytes()).unwrap()
}

fn listed(book: &Gradebook) -> Vec<String> {
    let id = |ids: &[String]| ids.first().cloned().unwrap_or_default();
    book.people.iter().map(|person| format!("{}/{}", person.name, id(&person.ids))).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn each_site_s_gradebook_gives_its_students() {
    let moodle = book(MOODLE);
    assert_eq!(moodle.site, Site::Moodle);
    assert_eq!(listed(&moodle), ["Étudiant Un/71", "Student Two/72"]);
    assert_eq!([moodle.people[0].late, moodle.people[1].late], [true, false]);
    let german = book("ID,Vollständiger Name,Status,a,b,c\nTeilnehmer/in71,Student Eins,,,,\n");
    assert_eq!((german.site, listed(&german)), (Site::Moodle, vec!["Student Eins/71".to_owned()]));

    let canvas = book(CANVAS);
    assert_eq!((canvas.site, canvas.points_row), (Site::Canvas, Some(2)));
    assert_eq!(listed(&canvas), ["Un, Étudiant/101", "Two, Student/102"]);

    let blackboard = Gradebook::parse(&utf16(BLACKBOARD)).unwrap();
    assert_eq!(blackboard.site, Site::Blackboard);
    assert_eq!(listed(&blackboard), ["Étudiant Un/un"]);
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    for text in [
        "name,id\nStudent One,12345\nStudent Two,12346",
        "sep=;\rWeek 9;\r;\r Student ID ;NAME\r12345.0;Student  One\r;\r'12346;Student Two\r;Total\r",
        "First name\tSurname\tID number\nStudent\tOne\t12,345\nStudent\tTwo\t=\"12346\"\n",
        "12345,Student One\n12346,Student Two\n",
        "```\nFull name,Identifier\nStudent One,Participant 12345\nStudent Two,Participant 12346\n",
        "id,name\n12345,Student One\n12346,Student Two\n```",
        "Numer;Osoba\n12345;Student One\n12346;Student Two\n",
    ] {
        assert_eq!(listed(&book(text)), ["Student One/12345", "Student Two/12346"], "{text}");
    }
    assert_eq!(listed(&book("Student One\nStudent Two\n")), ["Student One/", "Student Two/"]);
}

#[test]
fn a_list_that_cannot_be_trusted_is_refused_with_its_line() {
    let refusal = |text: &str| Gradebook::parse(text.as_bytes()).unwrap_err();
    assert!(refusal("id,name\n\n1.23457E+11,A\n").starts_with("line 3: a spreadsheet has rounded"));
    assert_eq!(refusal("id,name\n7,A\n07,B\n"), "lines 2 and 3 both have the id `07`");
    assert!(refusal("id,name\n").contains("no students") && refusal("PK\x03\x04").contains("CSV"));
}

#[test]
fn only_the_changed_cells_differ_when_it_is_written_back() {
    let change = |bytes: &[u8], row, column, value: &str| {
        let book = Gradebook::parse(bytes).unwrap();
        assert_eq!(book.with_cells(&BTreeMap::new()), bytes);
        book.with_cells(&BTreeMap::from([((row, column), value.to_owned())]))
    };
    let marked = MOODLE.replace("submission\",,", "submission\",\"2,5\",");
    assert_eq!(change(MOODLE.as_bytes(), 2, 4, "2,5"), marked.as_bytes());
    let widened = CANVAS.replace("un,A,", "un,A,,3");
    assert_eq!(change(CANVAS.as_bytes(), 3, 6, "3"), widened.as_bytes());
    let quoted = BLACKBOARD.replace("\"\"", "\"3\"");
    assert_eq!(change(&utf16(BLACKBOARD), 1, 4, "3"), utf16(&quoted));
    assert_eq!(change(b"name;mark\r\xc9;", 1, 1, "1"), b"name;mark\r\xc9;1");
}

#[test]
fn a_student_is_found_by_id_or_by_a_name_that_only_one_has() {
    let book = book(
        "id,name,email\n0012345,Student One,\n2,\"Deux, Étudiant\",\n3,Same Name,\n4,Same Name,\n\
         5,Student Five,five@example.org\n6,Student Six,\n",
    );
    let student = |name: &str, id: &str| Student {
        name: name.to_owned(),
        id: id.to_owned(),
        ..Student::default()
    };
    let students = [
        student("Bot_s12345", "s12345"),
        student("etudiantdeux", ""),
        student("Same Name", ""),
        student("week-9-five", ""),
        student("six_student_final", ""),
        student("Nobody", "77"),
    ];
    assert_eq!(book.rows_of(&students), [Some(1), Some(2), None, Some(5), Some(6), None]);
}
