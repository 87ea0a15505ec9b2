//! Drives cargo: the commands that build an agent, and what their messages say.

use std::path::{Path, PathBuf};
use std::process::Command;

use agon_base::{Target, tool};
use cargo_metadata::{Artifact, CrateType, Message};

use crate::compiler::has_extension;
use crate::diagnostic::Diagnostic;

pub(crate) const PROGRAM: &str = "cargo";

/// A debug build in the project's own target folder.
pub(crate) fn build_in_place() -> Command {
    let mut cargo = tool::command(PROGRAM);
    cargo.args(["build", "--message-format=json", "--color=never"]);
    cargo
}

/// What one build printed on its standard output.
pub(crate) struct Messages(Vec<Message>);

impl Messages {
    pub fn read(stdout: &str) -> Self {
        // A macro can print lines of its own here. `Message::parse_stream` would follow their
        // nesting to any depth.
        Self(stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
    }

    /// Each dynamic library that was built, with the manifest of its package.
    pub fn libraries(&self) -> impl Iterator<Item = (&Path, PathBuf)> {
        self.0.iter().filter_map(|message| {
            let Message::CompilerArtifact(artifact) = message else { return None };
            Some((artifact.manifest_path.as_std_path(), library_of(artifact)?))
        })
    }

    /// Every error, and the warnings about code within `project`.
    pub fn diagnostics(&self, project: &Path) -> Vec<Diagnostic> {
        let diagnostics = self.0.iter().filter_map(|message| {
            let Message::CompilerMessage(message) = message else { return None };
            let diagnostic = Diagnostic::from_rustc(&message.message)?;
            let is_ours = message.target.src_path.starts_with(project);
            (diagnostic.is_error || is_ours).then_some(diagnostic)
        });
        diagnostics.collect()
    }
}

fn library_of(artifact: &Artifact) -> Option<PathBuf> {
    if !artifact.target.crate_types.contains(&CrateType::CDyLib) {
        return None;
    }
    let mut files = artifact.filenames.iter().map(|file| file.as_std_path());
    files.find(|file| has_extension(file, &Target::ALL.map(Target::extension))).map(Path::to_owned)
}
