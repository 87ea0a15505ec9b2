//! Copies one submission to a scratch folder, unpacking its zips. Only plain files are made, only
//! inside that folder, and only up to a limit.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use agon_base::{Error, text};
use agon_toolchain::BuildError;
use walkdir::{DirEntry, WalkDir};

use crate::submissions::is_litter;

const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 5000;
/// A zip's list of files is read whole, those that are then left out included.
const MOST_INDEX_BYTES: u64 = 16 << 20;
const MOST_DEPTH: usize = 32;
/// A zip in a zip is common, where a course site wraps what was handed in.
const MOST_NESTED_ZIPS: u32 = 2;

pub(crate) fn copy(submission: &Path, to: &Path) -> Result<(), BuildError> {
    fs::create_dir_all(to).map_err(|why| Error::host(Error::file(to, why)))?;
    let unreadable = |cause: io::Error| BuildError::of_file("it cannot be read", &cause);
    let is_kept =
        |entry: &DirEntry| entry.depth() == 0 || is_wanted(&entry.file_name().to_string_lossy());
    let mut stage = Stage::default();
    for entry in WalkDir::new(submission).max_depth(MOST_DEPTH).into_iter().filter_entry(is_kept) {
        let entry = entry.map_err(|cause| unreadable(cause.into()))?;
        let is_whole = entry.depth() == 0;
        if !(entry.file_type().is_file() || is_whole && submission.is_file()) {
            continue;
        }
        let inside = entry.path().strip_prefix(submission).ok().filter(|_| !is_whole);
        let target = to.join(inside.unwrap_or(entry.file_name().as_ref()));
        let mut file = File::open(entry.path()).map_err(unreadable)?;
        if !is_zip(&target) {
            stage.write(&mut file, &target)?;
        } else if is_whole {
            stage.unzip(file, to, 1)?;
        } else {
            stage.unzip(file, &target.with_extension(""), 1)?;
        }
    }
    Ok(())
}

/// Leaves out build output, and hidden files such as another platform's `.cargo` settings.
fn is_wanted(name: &str) -> bool {
    !is_litter(name)
        && !["target", "CMakeFiles"].contains(&name)
        && !name.starts_with("rust-toolchain")
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Reads no more than an allowance that its owner sets from outside.
struct Rationed<'a> {
    file: BufReader<File>,
    left: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.read(buffer)?;
        self.left.set(self.left.get().saturating_sub(len as u64));
        if self.left.get() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(len) }
    }
}

impl Seek for Rationed<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// What one submission has taken so far.
#[derive(Default)]
struct Stage {
    bytes: u64,
    files: usize,
    /// Read from within zips. Any amount of packed data can unpack to nothing.
    packed_bytes: u64,
}

impl Stage {
    fn write(&mut self, contents: &mut dyn Read, target: &Path) -> Result<(), BuildError> {
        self.files += 1;
        if self.files > MOST_FILES {
            return Err(BuildError::Source(format!(
                "it has more than the limit of {MOST_FILES} files"
            )));
        }
        // The size that a zip states may be false, so the bytes themselves are counted.
        let mut limited = contents.take(MOST_BYTES - self.bytes + 1);
        let copied = fs::create_dir_all(target.parent().unwrap_or(target))
            .and_then(|()| io::copy(&mut limited, &mut File::create(target)?));
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        self.bytes += copied
            .map_err(|why| BuildError::of_file(&format!("{name} cannot be unpacked"), &why))?;
        if self.bytes > MOST_BYTES {
            return Err(BuildError::Source(format!(
                "it expands past the limit of {} MiB",
                MOST_BYTES >> 20
            )));
        }
        Ok(())
    }

    fn unzip(&mut self, file: File, to: &Path, depth: u32) -> Result<(), BuildError> {
        if depth > MOST_NESTED_ZIPS {
            return Err(BuildError::Source(format!(
                "its zips are nested more than {MOST_NESTED_ZIPS} deep"
            )));
        }
        let unreadable = |why: zip::result::ZipError| {
            BuildError::Source(format!("its zip cannot be read, and may be cut short ({why})"))
        };
        let left = Cell::new(MOST_INDEX_BYTES);
        let archive = zip::ZipArchive::new(Rationed { file: BufReader::new(file), left: &left });
        if left.get() == 0 {
            let most = MOST_INDEX_BYTES >> 20;
            return Err(BuildError::Source(format!(
                "its zip has no list of files within the limit of {most} MiB"
            )));
        }
        let mut archive = archive.map_err(unreadable)?;
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).unwrap_or_default();
            let Some(inside) = safe_path(name)? else { continue };
            let allowance = (2 * MOST_BYTES).saturating_sub(self.packed_bytes);
            left.set(allowance);
            let mut entry = archive.by_index(index).map_err(unreadable)?;
            if entry.is_symlink() {
                continue;
            }
            let target = to.join(inside);
            self.write(&mut entry, &target)?;
            self.packed_bytes += allowance - left.get();
            if is_zip(&target) {
                let inner =
                    File::open(&target).map_err(|why| Error::host(Error::file(&target, why)))?;
                self.unzip(inner, &target.with_extension(""), depth + 1)?;
            }
        }
        Ok(())
    }
}

/// Where a zip's entry goes within its folder. `None` is a folder, or a file that is not wanted.
fn safe_path(name: &str) -> Result<Option<PathBuf>, BuildError> {
    // Some Windows tools write backslashes.
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|&part| part != ".").collect();
    let is_absolute =
        name.starts_with(['/', '\\']) || parts.first().is_some_and(|first| first.ends_with(':'));
    if is_absolute || parts.contains(&"..") {
        return Err(BuildError::Source(format!(
            "its zip would write outside its folder: {}",
            text::one_line(name, 200)
        )));
    }
    let is_file = parts.last().is_some_and(|last| !last.is_empty());
    if !is_file || !parts.iter().all(|part| is_wanted(part)) {
        return Ok(None);
    }
    if parts.len() > MOST_DEPTH {
        return Err(BuildError::Source(format!(
            "its folders are nested more than {MOST_DEPTH} deep"
        )));
    }
    Ok(Some(parts.iter().collect()))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn zip_of(entries: &[(&str, &[u8])]) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        for (name, bytes) in entries {
            zip.start_file(name, stored).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.add_symlink("link", "..", stored).unwrap();
        zip.finish().unwrap().into_inner()
    }

    fn reason(error: BuildError) -> String {
        let BuildError::Source(reason) = error else { panic!("not the submission's: {error}") };
        reason
    }

    /// The result, and every file that is then in the folder around the zip.
    fn unpack(zip: &[u8]) -> (Result<(), String>, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.zip"), zip).unwrap();
        let result = copy(&folder.path().join("in.zip"), &folder.path().join("deep/out"));
        let entries = WalkDir::new(folder.path()).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|it| !it.file_type().is_dir() && it.file_name() != "in.zip");
        let name =
            |it: walkdir::DirEntry| it.path().strip_prefix(&folder).unwrap().display().to_string();
        (result.map_err(reason), files.map(name).collect())
    }

    #[test]
    fn a_zip_from_any_platform_unpacks_without_its_litter() {
        let inner = zip_of(&[("b.c", b"")]);
        let entries: [(&str, &[u8]); 5] = [
            ("./src\\a.c", b""),
            ("__MACOSX/._a.c", b""),
            ("target/debug/x", b""),
            ("link/c.c", b""),
            ("in.zip", &inner),
        ];
        let files = ["deep/out/in/b.c", "deep/out/link/c.c", "deep/out/src/a.c"];
        assert_eq!(unpack(&zip_of(&entries)), (Ok(()), files.map(String::from).to_vec()));
    }

    #[test]
    fn a_zip_cannot_write_outside_its_folder() {
        for name in ["../x.c", "a/../../x.c", "..\\x.c"] {
            let (result, files) = unpack(&zip_of(&[(name, b"x")]));
            assert!(result.unwrap_err().contains("outside its folder"), "{name}");
            assert_eq!(files, [""; 0]);
        }
        assert!(safe_path("/x.c").is_err() && safe_path("C:\\x.c").is_err());
    }

    #[test]
    fn a_zip_cannot_expand_past_the_limits() {
        let folder = tempfile::tempdir().unwrap();
        let mut stage = Stage { bytes: MOST_BYTES - 10, ..Stage::default() };
        let endless = stage.write(&mut io::repeat(0), &folder.path().join("endless"));
        assert_eq!(reason(endless.unwrap_err()), "it expands past the limit of 64 MiB");

        let nested = (0..3).fold(Vec::new(), |inner, _| zip_of(&[("in.zip", &inner)]));
        assert!(unpack(&nested).0.unwrap_err().contains("nested"));
        assert!(unpack(b"not a zip").0.unwrap_err().contains("cannot be read"));
    }

    #[test]
    fn a_scratch_folder_that_cannot_be_made_is_the_machine_s_failure() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let result = copy(file.path(), &file.path().join("scratch"));
        assert!(matches!(result, Err(BuildError::Stopped(Error::Host(_)))), "{result:?}");
    }

    #[test]
    fn a_zip_is_not_read_without_end() {
        let names: Vec<_> = (0..300).map(|it| format!(".{it}{}", "x".repeat(60_000))).collect();
        let hidden: Vec<_> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
        assert!(unpack(&zip_of(&hidden)).0.unwrap_err().contains("limit of 16 MiB"));

        let (folder, mut zip) = (tempfile::tempdir().unwrap(), tempfile::tempfile().unwrap());
        zip.write_all(&zip_of(&[("a.c", &[b' '; 600]), ("b.c", &[b' '; 600])])).unwrap();
        let mut stage = Stage { packed_bytes: 2 * MOST_BYTES - 1000, ..Stage::default() };
        let refusal = stage.unzip(zip, folder.path(), 1).unwrap_err();
        assert_eq!(reason(refusal), "b.c cannot be unpacked: file too large");
    }
}
