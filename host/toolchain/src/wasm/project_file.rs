//! The file in which a project says what it is built as.

use std::path::Path;

use agon_base::{Error, Result, Target, text, text_file};
use serde::Deserialize;

pub const PROJECT_FILE: &str = "agon.toml";
const COURSE_FILE: &str = "course.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProjectFile {
    target: Option<Target>,
}

/// The one key of a course file that matters to a build.
#[derive(Deserialize)]
struct CourseTarget {
    target: Option<Target>,
}

pub fn project_file_text(target: Target) -> String {
    format!(
        "# What Agon builds this project as: \"native\" or \"wasm\".\ntarget = \"{}\"\n",
        target.key()
    )
}

/// What a project's own file asks for, or else its course's.
pub fn target_asked_in(project: &Path) -> Result<Option<Target>> {
    let own = project.join(PROJECT_FILE);
    if own.is_file() {
        let read = toml::from_str::<ProjectFile>(&text_file::read(&own)?);
        let read = read.map_err(|why| Error::file(&own, text::one_line(&why.to_string(), 400)))?;
        if read.target.is_some() {
            return Ok(read.target);
        }
    }
    // Whatever follows the course says what is wrong with its file.
    let course = text_file::read(&project.join(COURSE_FILE)).unwrap_or_default();
    Ok(toml::from_str::<CourseTarget>(&course).ok().and_then(|course| course.target))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_s_own_file_comes_before_its_course_and_a_mistake_in_it_is_placed() {
        let folder = tempfile::tempdir().unwrap();
        let asked_after = |name: &str, text: &str| {
            text_file::write(&folder.path().join(name), text.as_bytes()).unwrap();
            target_asked_in(folder.path())
        };
        assert_eq!(asked_after(COURSE_FILE, "game = 'any'").unwrap(), None);
        assert_eq!(asked_after(COURSE_FILE, "target = 'wasm'").unwrap(), Some(Target::Wasm));
        assert_eq!(asked_after(PROJECT_FILE, "").unwrap(), Some(Target::Wasm));
        let native = project_file_text(Target::Native);
        assert_eq!(asked_after(PROJECT_FILE, &native).unwrap(), Some(Target::Native));
        let mistake = asked_after(PROJECT_FILE, "\ntarget = 'web'").unwrap_err().to_string();
        for words in ["agon.toml", "line 2", "`web`", "`wasm`"] {
            assert!(mistake.contains(words), "{mistake}");
        }
    }
}
