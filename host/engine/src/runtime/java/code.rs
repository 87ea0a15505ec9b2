//! Reads one source or class.

use std::path::Path;

use agon_base::{LoadError, text_file};

use super::outline::Outline;
use super::{class_file, source_file};

/// Some robots hold their trained data as strings in their code.
const MOST_CODE_BYTES: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    Source,
    Class,
    Jar,
}

impl FileKind {
    pub fn of(path: &Path) -> Option<Self> {
        // A second copy may be numbered after its extension: `A.java (1)`.
        let extension = path.extension()?.to_str()?.split([' ', '(']).next()?;
        let kinds = [("java", Self::Source), ("class", Self::Class), ("jar", Self::Jar)];
        kinds.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|&(_, kind)| kind)
    }
}

/// A source or a class, as it is packed.
pub(super) struct Code {
    /// Follows from its package, wherever the file lay.
    pub path: String,
    pub bytes: Vec<u8>,
    pub outline: Outline,
}

impl Code {
    /// `file` gives only its name and its kind. A source becomes UTF-8 with plain line ends.
    pub fn of(file: &Path, bytes: Vec<u8>) -> Result<Self, LoadError> {
        if FileKind::of(file) == Some(FileKind::Class) {
            let outline = class_file::outline(&bytes).ok_or_else(|| {
                LoadError::rejected("it is not a Java class, or it is damaged or cut short")
            })?;
            let path = outline.path_of(&format!("{}.class", outline.types[0]));
            return Ok(Self { path, bytes, outline });
        }
        let text = text_file::decode(&bytes).map_err(LoadError::Rejected)?;
        // DOS editors end a file with Ctrl-Z, which is legal only as the very last character.
        let text = text.trim_end_matches(['\x1a', '\n']).to_owned() + "\n";
        let outline = source_file::outline(&text);
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.replace(|c: char| c.is_control() || "\\:".contains(c), "_");
        Ok(Self { path: outline.path_of(&format!("{stem}.java")), bytes: text.into(), outline })
    }

    pub fn read(file: &Path) -> Result<Self, LoadError> {
        Self::of(file, text_file::read_bytes(file, MOST_CODE_BYTES)?)
    }
}
