//! A class, from a course site's download to its entries.

mod entries;
mod sites;
mod unpacking;
mod window;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{Home, repository};

/// Paths, each with its contents.
type Files = Vec<(String, Vec<u8>)>;

const RULES: &str = include_str!("../../../plugins/tanks/rules/chaser.rules");
/// Short battles, in which everyone who enters earns 2.
const COURSE: &str = "game = 'tanks'\nclass = true\nseats = 10\nrank-by = 'share'\n\
    marks = [{ points = 2, top-share = 1.0 }]\n[settings]\nrounds = 1\nturn-limit = 100\n";

fn file(name: &str, contents: impl AsRef<[u8]>) -> (String, Vec<u8>) {
    (name.to_owned(), contents.as_ref().to_vec())
}

fn template(path: &str) -> String {
    let template = std::fs::read_to_string(repository(&format!("plugin-api/templates/{path}")));
    template.expect("the template is there")
}

pub fn zip_of(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).expect("a new name");
        zip.write_all(bytes).expect("it is in memory");
    }
    zip.finish().expect("it is in memory").into_inner()
}

pub fn tar_gz_of(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, &bytes[..]).expect("it is in memory");
    }
    tar.into_inner().and_then(|packer| packer.finish()).expect("it is in memory")
}

/// The students of a stored tournament, by name.
fn students(home: &Home, id: i64) -> BTreeMap<String, agon_league::Student> {
    let store = agon_tournament::store::Store::of(&home.engine());
    let table = store.and_then(|store| store.table(id)).expect("it is stored");
    table.spec.students.iter().map(|student| (student.name.clone(), student.clone())).collect()
}

/// The file of each ranked entrant, by its label.
fn entered(table: &serde_json::Value) -> BTreeMap<String, String> {
    let text = |value: &serde_json::Value| value.as_str().expect("it is text").to_owned();
    let standings = table["standings"].as_array().expect("it has standings");
    standings.iter().map(|row| (text(&row["agent"]), text(&row["file"]))).collect()
}
