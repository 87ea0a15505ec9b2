//! What the pages refer to is there: files, headings, pictures, commands and flags.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use super::pages::{self, Page};
use crate::support::{BINARY, Home, repository};

/// The target of each link and picture, with its line.
fn links(page: &Page) -> Vec<(usize, &str)> {
    let mut links = Vec::new();
    for (number, line) in &page.prose {
        let targets = line.split("](").skip(1).filter_map(|rest| rest.split_once(')'));
        links.extend(targets.map(|(target, _)| (*number, target)));
    }
    links
}

/// What may follow `#` in a link to the page, by GitHub's rules.
fn anchors(page: &Page) -> BTreeSet<String> {
    let mut anchors = BTreeSet::new();
    let mut uses = BTreeMap::<String, usize>::new();
    for (_, line) in page.prose.iter().filter(|(_, line)| line.starts_with('#')) {
        let mut anchor = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let earlier = uses.entry(anchor.clone()).or_default();
        anchors.insert(if *earlier == 0 { anchor } else { format!("{anchor}-{earlier}") });
        *earlier += 1;
    }
    anchors
}

fn leads_somewhere(page: &Page, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    if file.is_empty() {
        return anchors(page).contains(anchor);
    }
    let file = page.folder().join(file);
    let file = file.to_string_lossy();
    repository(&file).exists()
        && (anchor.is_empty() || anchors(&Page::read(&file)).contains(anchor))
}

#[test]
fn every_link_and_picture_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages::all() {
        for (line, target) in links(&page) {
            if !target.starts_with("https://") && !leads_somewhere(&page, target) {
                broken.push(format!("{}:{line}: {target}", page.name));
            }
        }
    }
    assert!(broken.is_empty(), "\n{}\n", broken.join("\n"));
}

#[test]
fn the_readme_leads_to_every_page() {
    let readme = Page::read("README.md");
    let linked: Vec<&str> = links(&readme).into_iter().map(|(_, target)| target).collect();
    let mut unlisted: Vec<String> = pages::all().into_iter().map(|page| page.name).collect();
    unlisted.retain(|name| *name != readme.name && !linked.iter().any(|to| to.starts_with(name)));
    assert!(unlisted.is_empty(), "README.md has no link to {unlisted:?}");
}

/// The arguments of a line that runs `agon`, unless it is a synopsis with optional parts.
fn arguments_in(line: &str) -> Option<Vec<String>> {
    let rest = line.trim_start_matches("$ ").strip_prefix("agon ")?;
    if rest.contains('[') {
        return None;
    }
    let words = shlex::split(rest.trim_end_matches('\\'));
    let words = words.unwrap_or_else(|| panic!("a quote is left open in `{line}`"));
    Some(words.into_iter().take_while(|word| ![">", "|", "&&"].contains(&word.as_str())).collect())
}

#[test]
fn every_command_has_only_flags_that_agon_knows() {
    let home = Home::new();
    let mut tried = 0;
    for page in pages::all() {
        let lines = page.blocks.iter().flat_map(|block| block.text.lines());
        for arguments in lines.filter_map(arguments_in).filter(|words| words[0] != "help") {
            // What comes before `--help` is parsed, and nothing is run.
            let mut agon = Command::new(BINARY);
            agon.args(&arguments).arg("--help").env("AGON_HOME", home.path(""));
            let output = agon.output().expect("agon starts");
            let error = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}: {arguments:?}\n{error}", page.name);
            tried += 1;
        }
    }
    assert!(tried > 0, "no command was found");
}
