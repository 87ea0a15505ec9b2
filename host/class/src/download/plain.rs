//! A file, folder or archive for each student, named by whoever gathered them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use agon_base::{LoadError, text, text_file};
use agon_league::Student;
use regex_lite::Regex;

use super::sites::{pattern, without_copy_number};
use crate::item::Item;
use crate::litter::{has_extension, is_archive, is_document, stem};
use crate::submission::Submission;

/// A number this long tells that two files are one student's. A shorter one may be a year.
const LEAST_SURE_DIGITS: usize = 5;
/// What a teacher keeps beside the submissions.
const PAPERWORK: &str = "csv tsv xls xlsx ods toml yml yaml json html htm md log lock";

static ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Za-z]{0,3}\d{3,}[A-Za-z]?$"));
static DATE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^20\d\d(0\d|1[0-2])([0-2]\d|3[01])$"));
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t]*(?:#[ \t]*include|import|from|mod)\b(.*)$"));
/// How each language's agents begin. Nothing may be run to find out, since no student is known yet.
static AGENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?m)^(?:def +(?:strategy|move|play_comprpg|benefit) *\(|AGENTS *=",
        r"|class +\w+ *\([^)]*(?:PDBot|Player|Driver|Hero|Guardians)",
        r"|.*\bclass +\w+\s+extends +[\w.]*Robot\b",
        r"|AGON_EXPORT\b|(?:agon_sdk::)?export!)",
    ))
});

pub(super) fn is_paperwork(item: &Item) -> bool {
    let is_named = |name: &str| stem(&item.name).eq_ignore_ascii_case(name);
    let is_notice = ["readme", "license", "roster", "students"].into_iter().any(is_named);
    !item.is_folder
        && !is_archive(&item.name)
        && (has_extension(&item.name, PAPERWORK) || is_notice)
}

/// A folder that `agon build` made has a file's whole name.
fn title_of(item: &Item) -> String {
    if item.is_folder {
        return item.name.clone();
    }
    let (plain, _) = without_copy_number(&item.name);
    // `team-1` and `team-2` are two students, though `bot (1)` is a copy of `bot`.
    let is_copy = item.name.contains(" (") || long_id(stem(&plain)).is_some();
    stem(if is_copy { &plain } else { &item.name }).to_owned()
}

fn numbers(title: &str) -> impl DoubleEndedIterator<Item = &str> {
    title.split(|c: char| !c.is_alphanumeric()).filter(|word| ID.is_match(word))
}

fn digits(id: &str) -> usize {
    id.bytes().filter(u8::is_ascii_digit).count()
}

fn long_id(title: &str) -> Option<&str> {
    numbers(title).rfind(|number| digits(number) >= LEAST_SURE_DIGITS)
}

/// How many different students' ids these items' names hold.
pub(super) fn count_ids(items: &[Item]) -> usize {
    BTreeSet::from_iter(items.iter().filter_map(|item| long_id(&item.name))).len()
}

/// Each title's id, if it has one. A number that many share is the course's, or a date.
fn ids(titles: &BTreeSet<String>) -> BTreeMap<&str, &str> {
    let mut uses = BTreeMap::<&str, usize>::new();
    for number in titles.iter().flat_map(|title| numbers(title)) {
        *uses.entry(number).or_default() += 1;
    }
    let is_own = |number: &&str| {
        let could_be_shared = digits(number) >= LEAST_SURE_DIGITS && !DATE.is_match(number);
        let is_everyones = uses[number] == titles.len() || uses[number] > 4.max(titles.len() / 2);
        uses[number] == 1 || (could_be_shared && !is_everyones)
    };
    let id_of = |title| numbers(title).filter(is_own).max_by_key(|number| digits(number));
    titles.iter().filter_map(|title| Some((title.as_str(), id_of(title)?))).collect()
}

/// Items with one id, or one name before the extension, are one student's.
pub(super) fn gather(
    mut items: Vec<Item>,
    doubts: &mut Vec<String>,
) -> Result<Vec<Submission>, LoadError> {
    items.retain(|item| !is_paperwork(item));
    let titles: BTreeSet<String> = items.iter().map(title_of).collect();
    let ids = ids(&titles);
    let mut groups = BTreeMap::<String, Vec<Item>>::new();
    for item in items {
        let title = title_of(&item);
        let key = ids.get(title.as_str()).copied().unwrap_or(&title).to_lowercase();
        groups.entry(key).or_default().push(item);
    }
    let mut submissions = Vec::new();
    for mut uploads in groups.into_values() {
        uploads
            .sort_by_key(|item| (is_document(&item.name), has_extension(&item.name, "h hpp txt")));
        let (title, first) = (title_of(&uploads[0]), &uploads[0]);
        let student = Student {
            name: text::one_line(&title, 200),
            id: ids.get(title.as_str()).copied().unwrap_or_default().to_owned(),
            submission: first.title(),
            ..Student::default()
        };
        let mut copies: Vec<_> =
            uploads.iter().map(|item| (without_copy_number(&item.name).1, &item.name)).collect();
        copies.sort_by(|a, b| b.cmp(a));
        let copies = copies.into_iter().filter(|(number, _)| *number > 0);
        let preferred = copies.map(|(_, name)| name.into()).collect();
        submissions.push(Submission {
            student,
            folder_name: first.name.clone(),
            uploads,
            preferred,
        });
    }
    share_modules(&mut submissions, doubts)?;
    Ok(submissions)
}

/// Something with no id, which a loose file imports or includes, is part of that file's submission.
fn share_modules(
    submissions: &mut Vec<Submission>,
    doubts: &mut Vec<String>,
) -> Result<(), LoadError> {
    let modules = possible_modules(submissions)?;
    if modules.is_empty() {
        return Ok(());
    }
    let originals = submissions.clone();
    let mut shared = BTreeSet::new();
    for (owner, submission) in submissions.iter_mut().enumerate() {
        let mut reached = BTreeSet::from([owner]);
        let mut next = 0;
        while let Some(upload) = submission.uploads.get(next) {
            next += 1;
            let source = upload.text(text_file::MOST_BYTES)?;
            // A Java class uses those beside it with no import.
            let names: Vec<&str> = if has_extension(&upload.name, "java") {
                source.split(|c: char| !c.is_alphanumeric() && c != '_').collect()
            } else {
                imported_by(&source).collect()
            };
            for name in names {
                if let Some(&module) = modules.get(name).filter(|&&module| reached.insert(module)) {
                    submission.uploads.extend(originals[module].uploads.iter().cloned());
                    shared.insert(module);
                }
            }
        }
        // The student's own file comes before any agent in what it imports.
        if reached.len() > 1 {
            submission
                .preferred
                .extend(originals[owner].uploads.iter().map(|own| (&own.name).into()));
        }
    }
    let is_class_with_ids = 2 * (modules.len() - shared.len()) < originals.len() - shared.len();
    for &module in shared.iter().rev() {
        let name = submissions.remove(module).student.submission;
        if !is_class_with_ids && !has_extension(&name, "h hpp hh") {
            doubts.push(format!(
                "{name} is imported by another file, so it is not taken for a student"
            ));
        }
    }
    Ok(())
}

/// The place of each submission that others may import, by its name.
fn possible_modules(submissions: &[Submission]) -> Result<BTreeMap<String, usize>, LoadError> {
    let with_ids = submissions.iter().filter(|one| !one.student.id.is_empty()).count();
    let most_have_ids = 2 * with_ids > submissions.len();
    let mut modules = BTreeMap::new();
    for (index, submission) in submissions.iter().enumerate() {
        // Where ids do not tell students from modules, an agent is a classmate's work.
        if submission.student.id.is_empty() && (most_have_ids || !holds_agent(submission)?) {
            modules.insert(submission.student.name.clone(), index);
        }
    }
    Ok(modules)
}

fn holds_agent(submission: &Submission) -> Result<bool, LoadError> {
    for upload in &submission.uploads {
        if AGENT.is_match(&upload.text(text_file::MOST_BYTES)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The first word of each thing that a line of imports names, other than a system's header.
fn imported_by(source: &str) -> impl Iterator<Item = &str> {
    let lines = IMPORT.captures_iter(source).filter_map(|line| Some(line.get(1)?.as_str()));
    let lists =
        lines.filter(|line| !line.contains('<')).filter_map(|line| line.split(" import ").next());
    let named = lists.flat_map(|list| list.split(','));
    named.filter_map(|name| {
        name.split([' ', '\t', '"', '.', '/', ';']).find(|word| !word.is_empty())
    })
}
