//! Gradescope's export: a folder for each submission, and a file that says whose it is.

use std::collections::BTreeMap;

use agon_base::{LoadError, text};
use agon_league::{Site, Student};
use yaml_rust2::parser::{Event, Parser};

use crate::item::Item;
use crate::submission::Submission;

pub(super) const METADATA: &str = "submission_metadata.yml";
/// It holds all the autograder's output too.
const MOST_BYTES: u64 = 64 << 20;

type Fields = BTreeMap<String, String>;

pub(super) fn is_submission(item: &Item) -> bool {
    let number = item.name.strip_prefix("submission_");
    item.is_folder && number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Takes the submissions out of `items`. Each member of a group gets the group's work.
pub(super) fn take(items: &mut Vec<Item>) -> Result<Vec<Submission>, LoadError> {
    let metadata = items.extract_if(.., |item| item.name == METADATA).next();
    let metadata = metadata.map(|item| item.text(MOST_BYTES)).transpose()?.unwrap_or_default();
    let submitters =
        submitters(&metadata).map_err(|why| LoadError::Rejected(format!("{METADATA}: {why}")))?;
    let nobody = vec![Fields::new()];
    let mut submissions = Vec::new();
    for item in items.extract_if(.., |item| is_submission(item)) {
        let group = submitters.get(&item.name).unwrap_or(&nobody);
        for member in group {
            let field = |key: &str| {
                let value =
                    member.get(key).filter(|value| !["", "~", "null"].contains(&value.trim()));
                value.map(|value| text::one_line(value, 200))
            };
            let note = format!("It was handed in by a group of {}.", group.len());
            let student = Student {
                name: field("name").unwrap_or_else(|| item.title()),
                id: field("sid").or_else(|| field("email")).unwrap_or_default(),
                site: Site::Gradescope,
                submission: item.title(),
                notes: Vec::from_iter((group.len() > 1).then_some(note)),
                ..Student::default()
            };
            let (uploads, folder_name) = (vec![item.clone()], item.name.clone());
            submissions.push(Submission { student, uploads, folder_name, preferred: Vec::new() });
        }
    }
    Ok(submissions)
}

/// The fields of each submitter, by submission. It follows the parser's events and builds no
/// document, so that an id keeps its zeros and no alias is expanded.
fn submitters(yaml: &str) -> Result<BTreeMap<String, Vec<Fields>>, yaml_rust2::ScanError> {
    /// An open mapping or list.
    struct Level {
        is_mapping: bool,
        /// The key whose value comes next.
        key: Option<String>,
    }

    let mut found = BTreeMap::<String, Vec<Fields>>::new();
    let mut levels: Vec<Level> = Vec::new();
    let mut member = Fields::new();
    let mut parser = Parser::new_from_str(yaml);
    loop {
        let submission = match &levels[..] {
            [Level { key: Some(submission), .. }, Level { key: Some(part), .. }, _, _] => {
                (part == "submitters").then(|| submission.clone())
            }
            _ => None,
        };
        let value = match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(found),
            event @ (Event::MappingStart(..) | Event::SequenceStart(..)) => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                levels.push(Level { is_mapping, key: None });
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                if let Some(submission) = &submission {
                    found.entry(submission.clone()).or_default().push(std::mem::take(&mut member));
                }
                levels.pop();
                None
            }
            Event::Scalar(text, ..) => Some(text),
            Event::Alias(_) => None,
            _ => continue,
        };
        let Some(level) = levels.last_mut().filter(|level| level.is_mapping) else { continue };
        match (level.key.take(), value) {
            // Ruby writes each key as a symbol, with a colon in front.
            (None, key) => level.key = Some(key.unwrap_or_default().trim_start_matches(':').into()),
            (Some(key), Some(value)) if submission.is_some() => drop(member.insert(key, value)),
            _ => {}
        }
    }
}
