//! A compiler's errors and warnings, each with its place in the source.

use std::path::{Path, PathBuf};

use agon_base::text;
use cargo_metadata::diagnostic::{Diagnostic as RustcDiagnostic, DiagnosticLevel};
use serde::Serialize;

const MOST_LINES: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    pub place: Option<Place>,
    /// As the compiler shows it, with the lines of source that it points at.
    pub rendered: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub file: PathBuf,
    pub line: u64,
    pub column: u64,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file.display(), self.line, self.column)
    }
}

impl Diagnostic {
    /// A failure that no compiler placed, with the end of what the build printed.
    pub(crate) fn unplaced(message: String, output: &str) -> Self {
        let lines: Vec<_> = output.lines().collect();
        let end = lines[lines.len().saturating_sub(MOST_LINES)..].join("\n");
        let rendered = text::printable(format!("error: {message}\n{end}").trim_end());
        Self { is_error: true, message, place: None, rendered }
    }

    /// From the `message` of one of cargo's `compiler-message` lines.
    pub(crate) fn from_rustc(rustc: &RustcDiagnostic) -> Option<Self> {
        if rustc.level == DiagnosticLevel::FailureNote {
            return None;
        }
        let place = rustc.spans.iter().find(|span| span.is_primary).map(|span| Place {
            file: PathBuf::from(&span.file_name),
            line: span.line_start as u64,
            column: span.column_start as u64,
        });
        Some(Self {
            is_error: matches!(rustc.level, DiagnosticLevel::Error | DiagnosticLevel::Ice),
            message: text::one_line(&rustc.message, 400),
            place,
            rendered: text::printable(rustc.rendered.as_ref()?.trim_end()),
        })
    }

    /// From what gcc or clang printed. Indented lines and notes belong to the diagnostic above.
    pub(crate) fn from_c_compiler(output: &str) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for line in output.lines().map(text::printable) {
            if let Some(diagnostic) = Self::from_c_heading(&line) {
                all.push(diagnostic);
            } else if let Some(last) = all.last_mut()
                && (line.starts_with(' ') || line.contains(": note: "))
                && last.rendered.lines().count() < MOST_LINES
            {
                last.rendered += &format!("\n{line}");
            }
        }
        all
    }

    fn from_c_heading(line: &str) -> Option<Self> {
        let levels = [": fatal error: ", ": error: ", ": warning: "].into_iter();
        let (at, level) = levels.filter_map(|level| Some((line.find(level)?, level))).min()?;
        let mut parts = line[..at].rsplitn(3, ':');
        let (column, number) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Self {
            is_error: level.contains("error"),
            message: text::one_line(&line[at + level.len()..], 400),
            place: Some(Place { file: Path::new(parts.next()?).to_owned(), line: number, column }),
            rendered: line.to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gcc_output_is_split_into_placed_diagnostics() {
        let output = "my bot.c: In function 'act':\n\
            my bot.c:7:9: warning: unused: error: x\n    7 |     int x;\n      |         ^\n\
            my bot.c:9:1: error: expected ';'\n\
            make: *** [Makefile:2: bot.so] Error 1\n";
        let [warning, error] = &Diagnostic::from_c_compiler(output)[..] else { panic!() };
        assert_eq!((warning.is_error, &*warning.message), (false, "unused: error: x"));
        assert!(warning.rendered.ends_with("int x;\n      |         ^"));
        assert!(error.is_error);
        assert_eq!(error.place.as_ref().unwrap().to_string(), "my bot.c:9:1");
    }
}
