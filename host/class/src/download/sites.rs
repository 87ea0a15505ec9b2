//! Moodle, Canvas and Blackboard, which each write the student into the name of a file or folder.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use agon_base::{LoadError, text, text_file};
use agon_league::{Site, Student};
use regex_lite::Regex;

use super::gradescope;
use crate::item::Item;
use crate::submission::Submission;

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).unwrap_or_else(|why| panic!("the pattern {source} is wrong: {why}"))
}

/// `NAME_ID_assignsubmission_KIND`, and then `_FILE` if the download has no folders.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^((.+?)(?:_+(\d+))?_+assignsubmission_)([a-z0-9]+)(?:_(.*))?$"));
/// `lastfirst_[LATE_]USER_FILEID_FILE`. Anonymous marking has `anon_CODE` for the name and the user.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^((?:([^A-Z]*?)_)??(LATE_|late_)?(\d+|anon_[[:alnum:]]{5}))_",
        r"(?:(\d{3,})_(.+)|((?:text|link)\.html))$"
    ))
});
/// `ASSIGNMENT_USERNAME_attempt_TIME_FILE`, with `attempt` in the site's language. With no file,
/// it is the attempt's receipt.
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+_.+)_[^_\d]+_(\d{4}(?:-\d\d){5})(?:_(.+)|(\.txt)|.+)$"));
/// What Canvas, a browser or a file manager adds to a name that it has seen before.
static COPY_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)((?:-\d{1,2}| ?\(\d{1,2}\))+)(\.[^.]+|\.tar\.gz)$"));

pub(super) fn site_of(item: &Item) -> Site {
    if MOODLE.is_match(&item.name) {
        Site::Moodle
    } else if gradescope::is_submission(item) {
        Site::Gradescope
    } else if item.is_folder {
        Site::Plain
    } else if BLACKBOARD.is_match(&item.name) {
        Site::Blackboard
    } else if CANVAS.is_match(&item.name) {
        Site::Canvas
    } else {
        Site::Plain
    }
}

/// The name without its copy number, and that number.
pub(super) fn without_copy_number(name: &str) -> (String, u32) {
    let Some(parts) = COPY_NUMBER.captures(name) else { return (name.to_owned(), 0) };
    let numbers = parts[2].split(|c: char| !c.is_ascii_digit());
    let number = numbers.filter_map(|number| number.parse::<u32>().ok()).sum();
    (format!("{}{}", &parts[1], &parts[3]), number)
}

/// Takes the items that are named in this site's way out of `items`.
pub(super) fn take(site: Site, items: &mut Vec<Item>) -> Result<Vec<Submission>, LoadError> {
    let gather = match site {
        Site::Moodle => moodle,
        Site::Canvas => canvas,
        Site::Blackboard => blackboard,
        Site::Gradescope => return gradescope::take(items),
        Site::Plain => return Ok(Vec::new()),
    };
    gather(items.extract_if(.., |item| site_of(item) == site).collect())
}

fn group<'a>(parts: &regex_lite::Captures<'a>, index: usize) -> &'a str {
    parts.get(index).map_or("", |found| found.as_str())
}

fn begin(site: Site, name: &str, id: &str, submission: &str) -> Submission {
    let student = Student {
        name: text::one_line(if name.is_empty() { id } else { name }, 200),
        id: text::one_line(id, 200),
        site,
        submission: text::one_line(submission, 255),
        ..Student::default()
    };
    Submission { student, folder_name: submission.to_owned(), ..Submission::default() }
}

fn moodle(items: Vec<Item>) -> Result<Vec<Submission>, LoadError> {
    let mut students = BTreeMap::<String, Submission>::new();
    for item in items {
        let Some(parts) = MOODLE.captures(&item.name) else { continue };
        let [prefix, name, id, kind, file] = [1, 2, 3, 4, 5].map(|index| group(&parts, index));
        let ending = if item.is_folder && parts.get(5).is_none() { "" } else { "_" };
        let submission = students.entry(prefix.to_owned()).or_insert_with(|| {
            begin(Site::Moodle, &name.replace('_', " "), id, &format!("{prefix}file{ending}"))
        });
        let name = if file.is_empty() { kind } else { file };
        submission.uploads.push(item.clone().renamed(name));
    }
    let mut submissions: Vec<_> = students.into_values().collect();
    for submission in &mut submissions {
        // Online text says nothing about an agent that came as a file.
        if submission.uploads.iter().any(|upload| upload.is_folder && upload.name == "file") {
            submission.uploads.retain(|upload| upload.name == "file");
        }
    }
    Ok(submissions)
}

fn canvas(items: Vec<Item>) -> Result<Vec<Submission>, LoadError> {
    let mut students = BTreeMap::<String, Vec<(u64, Submission, Item)>>::new();
    for item in items {
        let Some(parts) = CANVAS.captures(&item.name) else { continue };
        let [prefix, name, late, id, file_id, file, page] =
            [1, 2, 3, 4, 5, 6, 7].map(|index| group(&parts, index));
        let mut owner = begin(Site::Canvas, name, id, prefix);
        owner.student.late = !late.is_empty();
        let upload = item.clone().renamed(&format!("{file}{page}"));
        students.entry(id.to_owned()).or_default().push((
            file_id.parse().unwrap_or(0),
            owner,
            upload,
        ));
    }
    let mut submissions = Vec::new();
    for mut files in students.into_values() {
        files.sort_by_key(|(file_id, ..)| std::cmp::Reverse(*file_id));
        let latest = files[0].1.clone();
        submissions
            .push(with_latest(latest, files.into_iter().map(|(.., upload)| upload).collect())?);
    }
    Ok(submissions)
}

/// Keeps the latest upload of each name, under the name that other files know it by. `uploads` has
/// the latest first.
fn with_latest(mut submission: Submission, uploads: Vec<Item>) -> Result<Submission, LoadError> {
    let mut texts = String::new();
    if uploads.iter().any(|upload| without_copy_number(&upload.name).1 > 0) {
        for upload in uploads.iter().take(64) {
            texts += &upload.text(text_file::MOST_BYTES)?;
        }
    }
    let mut taken = BTreeSet::new();
    for upload in uploads {
        let is_own_name = texts.contains(&format!("\"{}\"", upload.name));
        let name =
            if is_own_name { upload.name.clone() } else { without_copy_number(&upload.name).0 };
        if taken.insert(name.clone()) {
            submission.preferred.push(name.clone().into());
            submission.uploads.push(upload.renamed(&name));
            continue;
        }
        let note =
            format!("{} was handed in again, and the latest counts.", text::one_line(&name, 80));
        if !submission.student.notes.contains(&note) {
            submission.student.notes.push(note);
        }
    }
    Ok(submission)
}

fn blackboard(items: Vec<Item>) -> Result<Vec<Submission>, LoadError> {
    let mut students = BTreeMap::<String, Vec<(String, Item)>>::new();
    let mut receipts = BTreeMap::<String, String>::new();
    for item in items {
        let Some(parts) = BLACKBOARD.captures(&item.name) else { continue };
        let files = students.entry(parts[1].to_owned()).or_default();
        if parts.get(4).is_some() {
            *receipts.entry(parts[1].to_owned()).or_default() += &(item.text(1 << 16)? + "\n");
        } else {
            files.push((parts[2].to_owned(), item.clone()));
        }
    }
    let assignment = common_start(students.keys());
    let mut submissions = Vec::new();
    for (prefix, mut files) in students {
        let receipt = receipts.get(&prefix).map_or("", String::as_str);
        let (name, username) = named_in(receipt, &prefix).unwrap_or(("", &prefix[assignment..]));
        files.sort_by(|a, b| b.0.cmp(&a.0));
        let uploads = files.into_iter().map(|(_, item)| {
            let own = BLACKBOARD.captures(&item.name).map_or("", |parts| group(&parts, 3));
            let name = original_name(receipt, &item.name).unwrap_or(own).to_owned();
            item.renamed(&name)
        });
        let owner = begin(Site::Blackboard, name, username, &prefix);
        submissions.push(with_latest(owner, uploads.collect())?);
    }
    Ok(submissions)
}

/// The length of `ASSIGNMENT_`. Both it and a username may hold an underscore.
fn common_start<'a>(mut prefixes: impl Iterator<Item = &'a String> + Clone) -> usize {
    let Some(first) = prefixes.next() else { return 0 };
    let mut ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    ends.find(|&end| prefixes.clone().all(|other| other.starts_with(&first[..end]))).unwrap_or(0)
}

/// A receipt starts with `Name: FULL NAME (USERNAME)`, in the site's language.
fn named_in<'a>(receipt: &'a str, prefix: &str) -> Option<(&'a str, &'a str)> {
    let (_, value) = receipt.lines().next()?.split_once(':')?;
    let (name, username) = value.trim().strip_suffix(')')?.rsplit_once('(')?;
    prefix.ends_with(&format!("_{username}")).then_some((name.trim(), username))
}

/// Blackboard changes some characters of a file's name. The receipt has the student's own name for
/// it on the line above.
fn original_name<'a>(receipt: &'a str, stored: &str) -> Option<&'a str> {
    let values: Vec<_> =
        receipt.lines().map(|line| Some(line.split_once(": ")?.1.trim())).collect();
    values.windows(2).find(|pair| pair[1] == Some(stored))?[0]
}
