//! Compiles an author's C or C++ project in its folder, with no `make` and no sandbox.
//!
//! Its Makefile is for another compiler or system, so it is built as a submission is: from its
//! files, with Agon's own headers.

use std::path::{Path, PathBuf};

use agon_base::tool::{Output, ToolError};
use agon_base::{Cancel, Error, Result, Target, text_file};

use crate::c_family::{self, C, CPP, HEADERS, Recipe};
use crate::carried::{self, SDK_COPY};
use crate::compiler::{self, has_extension};
use crate::wasm::Clang;

/// A kit's opponents.
const PRACTICE: &str = "practice";

pub(crate) struct CProject<'a> {
    folder: &'a Path,
    files: Vec<PathBuf>,
    target: Target,
    /// `None` for a native library.
    clang: Option<Clang>,
    scratch: tempfile::TempDir,
}

impl<'a> CProject<'a> {
    pub fn new(
        folder: &'a Path,
        sources: impl Iterator<Item = PathBuf>,
        target: Target,
    ) -> Result<Self> {
        let files = files_of_the_agent(folder, sources)?;
        let has_cpp = files.iter().any(|file| has_extension(file, CPP));
        let find_clang = if has_cpp { Clang::for_cpp } else { Clang::for_c };
        let clang = (target == Target::Wasm).then(find_clang).transpose()?;
        let scratch = tempfile::tempdir().map_err(Error::host)?;
        for (file, contents) in carried::c_sdk() {
            text_file::write_unsynced(&scratch.path().join(file), contents).map_err(Error::host)?;
        }
        Ok(Self { folder, files, target, clang, scratch })
    }

    /// Leaves the plugin at [`product_of`], and gives all that the compiler printed.
    pub fn compile(&self, cancel: &Cancel) -> Result<Output, ToolError> {
        let headers = self.scratch.path().join("include");
        let made = self.scratch.path().join("agent").with_extension(self.target.extension());
        let recipe = Recipe { clang: self.clang.as_ref(), shows_warnings: true };
        let mut printed = Output::default();
        for (_, command) in c_family::commands(self.folder, &self.files, &headers, &made, recipe) {
            printed.stderr += &compiler::run(command, self.folder, None, cancel)?.stderr;
        }
        let kept = text_file::write(&product_of(self.folder, self.target), &std::fs::read(made)?);
        kept.map_err(std::io::Error::other)?;
        Ok(printed)
    }
}

/// It is beside the library that the Makefile names, and has that name.
pub(crate) fn product_of(project: &Path, target: Target) -> PathBuf {
    let name = c_family::library_named_by_make(project).unwrap_or_else(|| "agent.so".into());
    project.join(name).with_extension(target.extension())
}

/// The topmost file that exports agents, with its helpers and headers. A test's driver is a program
/// of its own, and a folder with another such file is another agent's.
fn files_of_the_agent(
    folder: &Path,
    sources: impl Iterator<Item = PathBuf>,
) -> Result<Vec<PathBuf>> {
    let inside = sources.filter_map(|file| Some(file.strip_prefix(folder).ok()?.to_owned()));
    let mut files: Vec<PathBuf> = inside
        .filter(|file| !file.starts_with(SDK_COPY) && !file.starts_with(PRACTICE))
        .filter(|file| has_extension(file, &[C, CPP, HEADERS].concat()))
        .collect();
    files.sort_by_key(|file| file.components().count());
    let compiled_text = |file: &Path| {
        let text = text_file::read(&folder.join(file)).ok();
        text.filter(|_| !has_extension(file, HEADERS)).unwrap_or_default()
    };
    let roots: Vec<PathBuf> =
        files.iter().filter(|file| compiled_text(file).contains("AGON_EXPORT")).cloned().collect();
    let own = roots.first();
    let is_another_s = |file: &PathBuf| {
        roots.iter().skip(1).any(|other| {
            let their_folder = other.parent().unwrap_or(other);
            let is_shared = own.is_some_and(|own| own.starts_with(their_folder));
            file == other || !is_shared && file.starts_with(their_folder)
        })
    };
    files.retain(|file| {
        Some(file) == own || !is_another_s(file) && !c_family::has_main(&compiled_text(file))
    });
    if files.iter().all(|file| has_extension(file, HEADERS)) {
        return Err(Error::file(folder, "it holds no C or C++ agent to build"));
    }
    Ok(c_family::without_included(folder, &files))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_agent_s_own_files_are_compiled() {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            ("agent.c", "AGON_EXPORT(a)\nint main(void) {}"),
            ("agon/include/agon.h", ""),
            ("copy.c", "AGON_EXPORT(a)"),
            ("driver.c", "int main(void) {}"),
            ("lib/aim.c", ""),
            ("lib/aim.h", ""),
            ("notes.txt", ""),
            ("old/agent.c", "AGON_EXPORT(a)"),
            ("old/aim.c", ""),
            ("practice/rival.c", ""),
        ];
        let paths = files.map(|(name, text)| {
            let path = folder.path().join(name);
            text_file::write_unsynced(&path, text.as_bytes()).unwrap();
            path
        });
        let chosen = files_of_the_agent(folder.path(), paths.into_iter()).unwrap();
        assert_eq!(chosen, ["agent.c", "lib/aim.c", "lib/aim.h"].map(PathBuf::from));
    }
}
