//! Reads files with a size limit, and text as people really save it.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use crate::{Error, LoadError, RealPath, Result, os};

/// The limit for a file that a person writes: a configuration, map, save or rule file.
pub const MOST_BYTES: u64 = 1 << 20;

/// Reads text in UTF-8, UTF-16 or Windows-1252, and gives it with plain `\n` line ends.
pub fn read(path: &Path) -> Result<String> {
    read_within(path, MOST_BYTES).map_err(|why| why.at(path))
}

/// Like [`read`], for at most `most` bytes.
pub fn read_within(path: &Path, most: u64) -> Result<String, LoadError> {
    decode(&read_bytes(path, most)?).map_err(LoadError::Rejected)
}

/// Reads a whole file of at most `most` bytes.
pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, LoadError> {
    let too_large = || {
        LoadError::Rejected(match most {
            ..0x10_0000 => format!("it is larger than the limit of {} KiB", most >> 10),
            _ => format!("it is larger than the limit of {} MiB", most >> 20),
        })
    };
    let file = os::open_at_once(path).map_err(LoadError::of_reading)?;
    let metadata = file.metadata().map_err(LoadError::of_reading)?;
    let len = metadata.len();
    if metadata.is_file() && len > most {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(len.min(most) as usize);
    file.take(most + 1).read_to_end(&mut bytes).map_err(LoadError::of_reading)?;
    if bytes.is_empty() && os::is_pipe(&metadata) {
        return Err(LoadError::rejected("it is a pipe, and nothing was written to it"));
    }
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

pub fn decode(bytes: &[u8]) -> Result<String, String> {
    Ok(decode_exactly(bytes)?.0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Keeps the line ends, and says how to save the text as it was.
pub fn decode_exactly(bytes: &[u8]) -> Result<(String, Encoding), String> {
    // The detector crates miss UTF-16 that has no byte-order mark, and some misread Windows-1252.
    // Such UTF-16 shows in the zero half of its first letter. A mark overrides this choice.
    let encoding = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    let (text, kind, _) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err("it is not a text file".to_owned());
    }
    let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    Ok((text.into_owned(), Encoding { kind, has_mark }))
}

/// How a text file was saved.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    kind: &'static encoding_rs::Encoding,
    has_mark: bool,
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        // `encoding_rs` writes no UTF-16.
        if self.kind == encoding_rs::UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.kind == encoding_rs::UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.kind.encode(&text).0.into_owned()
        }
    }
}

/// Replaces a file in one step, so that neither a failed write nor a power cut loses anything.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, sync)
}

/// Like [`write`], for one of very many files. The caller syncs them all at once afterwards.
pub fn write_unsynced(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, |_| Ok(()))
}

fn sync(file: &File) -> std::io::Result<()> {
    use std::io::ErrorKind::{InvalidInput, Unsupported};
    match file.sync_all() {
        // Some file systems cannot sync a folder, or anything.
        Err(why) if matches!(why.kind(), InvalidInput | Unsupported) => Ok(()),
        synced => synced,
    }
}

fn replace(path: &Path, bytes: &[u8], sync: impl Fn(&File) -> std::io::Result<()>) -> Result<()> {
    let attempt = || -> std::io::Result<()> {
        // A device or a pipe is written to, never replaced.
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return std::fs::write(path, bytes);
        }
        let path = path.real_path().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let mut file = os::ordinary_file(folder)?;
        if let Ok(earlier) = path.metadata() {
            // Some file systems have no permissions to set.
            file.as_file().set_permissions(earlier.permissions()).ok();
        }
        file.as_file_mut().write_all(bytes)?;
        sync(file.as_file())?;
        file.persist(&path).map_err(|failed| failed.error)?;
        // A folder cannot be opened to be synced on Windows, or if it may not be read.
        File::open(folder).map_or(Ok(()), |folder| sync(&folder))
    };
    attempt().map_err(|error| Error::file(path, format!("it cannot be written: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let saved = [
            "a é’\r\nb".as_bytes().to_vec(),
            "\u{feff}a é’\rb".as_bytes().to_vec(),
            b"a \xe9\x92\nb".to_vec(),
            utf16("\u{feff}a é’\r\nb", u16::to_le_bytes),
            utf16("\u{feff}a é’\r\nb", u16::to_be_bytes),
            utf16("a é’\r\nb", u16::to_le_bytes),
            utf16("a é’\r\nb", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Ok("a é’\nb"), "{bytes:?}");
        }
        // A statistical detector takes this for Windows-1250, and reads "naďve".
        let short = decode(b"// \x93na\xefve\x94 \x96 \xa35\nint x;\n");
        assert_eq!(short.as_deref(), Ok("// “naïve” – £5\nint x;\n"));
        assert!(decode(b"\x7fELF\x02\x01\x01\0\0\0").is_err());
    }

    #[test]
    fn a_file_is_synced_before_it_takes_the_place_of_another() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        write(&file, b"old").unwrap();
        let failing = |_: &File| Err(std::io::Error::other("the disk broke"));
        let failure = replace(&file, b"new", failing).unwrap_err().to_string();
        assert!(failure.contains("the disk broke"), "{failure}");
        assert_eq!(read(&file).unwrap(), "old");
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MOST_BYTES + 1).unwrap();
        assert!(read(file.path()).unwrap_err().to_string().ends_with("the limit of 1 MiB"));
    }
}
