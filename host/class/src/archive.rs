//! Reads zips and tar files that nobody has vouched for, within limits.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use agon_base::{LoadError, Rationed, lock, text, text_file};

use crate::litter::{is_document, is_wanted};

const MOST_DEPTH: usize = 32;
/// A tar file's header may be followed by a long name, which is read whole.
const MOST_TAR_HEADER_BYTES: u64 = 1 << 20;

/// What may be taken out of a submission, or out of a whole download.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub bytes: u64,
    pub files: usize,
    /// A zip's list of files is read whole, those that are then left out included.
    pub index_bytes: u64,
    /// Of the archives inside, and of what a tar file holds that is passed over.
    pub archive_bytes: u64,
}

impl Limits {
    pub const SUBMISSION: Self =
        Self { bytes: 64 << 20, files: 5000, index_bytes: 16 << 20, archive_bytes: 512 << 20 };
    pub const DOWNLOAD: Self =
        Self { bytes: 2 << 30, files: 200_000, index_bytes: 64 << 20, archive_bytes: 4 << 30 };
}

/// What has been taken so far.
pub(crate) struct Tally {
    pub limits: Limits,
    bytes: u64,
    files: usize,
    archive_bytes: u64,
}

impl Tally {
    pub fn new(limits: Limits) -> Self {
        Self { limits, bytes: 0, files: 0, archive_bytes: 0 }
    }

    pub fn add_file(&mut self, bytes: u64) -> Result<(), LoadError> {
        self.files += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        if self.files > self.limits.files {
            let most = text::count(self.limits.files as u64, "file");
            return Err(LoadError::Rejected(format!("it has more than the limit of {most}")));
        }
        within(self.bytes, self.limits.bytes)
    }

    pub fn add_archive(&mut self, bytes: u64) -> Result<(), LoadError> {
        self.archive_bytes = self.archive_bytes.saturating_add(bytes);
        within(self.archive_bytes, self.limits.archive_bytes)
    }
}

fn within(bytes: u64, most: u64) -> Result<(), LoadError> {
    if bytes > most {
        return Err(LoadError::Rejected(format!(
            "it expands past the limit of {} MiB",
            most >> 20
        )));
    }
    Ok(())
}

/// An open zip, from which any thread may take one file at a time.
pub(crate) struct Zip {
    archive: Mutex<zip::ZipArchive<Rationed<BufReader<File>>>>,
    allowance: Arc<AtomicU64>,
    /// In order of path, without links or litter.
    pub entries: Vec<ZipEntry>,
}

pub(crate) struct ZipEntry {
    pub path: Vec<String>,
    pub is_folder: bool,
    /// As the zip states it.
    pub len: u64,
    index: usize,
}

impl Zip {
    pub fn open(file: File, limits: Limits) -> Result<Self, LoadError> {
        let allowance = Arc::new(AtomicU64::new(limits.index_bytes));
        let reader = Rationed { reader: BufReader::new(file), left: allowance.clone() };
        let archive = zip::ZipArchive::new(reader);
        if allowance.swap(u64::MAX, Ordering::Relaxed) == 0 {
            let most = limits.index_bytes >> 20;
            return Err(LoadError::Rejected(format!(
                "its zip has no list of files within the limit of {most} MiB"
            )));
        }
        let mut archive = archive.map_err(unreadable_zip)?;
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(unreadable_zip)?;
            // Many tools write UTF-8 and do not set the flag that says so.
            let name = std::str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
            if let Some(path) = safe_path(name)?.filter(|_| !entry.is_symlink()) {
                let is_folder = name.ends_with(['/', '\\']);
                entries.push(ZipEntry { path, is_folder, len: entry.size(), index });
            }
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { archive: Mutex::new(archive), allowance, entries })
    }

    /// Copies out the entry at this place in `entries`.
    pub fn copy(&self, place: usize, to: &mut dyn io::Write) -> Result<(), LoadError> {
        let ZipEntry { len, index, .. } = self.entries[place];
        let mut archive = lock(&self.archive);
        // Any amount of packed data can unpack to nothing.
        self.allowance.store(len.saturating_mul(2).saturating_add(1 << 16), Ordering::Relaxed);
        let entry = archive.by_index(index).map_err(unreadable_zip)?;
        let copied = io::copy(&mut entry.take(len.saturating_add(1)), to).map_err(whose_failure)?;
        if copied > len {
            return Err(LoadError::rejected("its zip holds more than it states"));
        }
        Ok(())
    }
}

fn unreadable_zip(error: zip::result::ZipError) -> LoadError {
    match error {
        zip::result::ZipError::Io(cause) => whose_failure(cause),
        zip::result::ZipError::UnsupportedArchive(why) => {
            LoadError::Rejected(format!("its zip cannot be read ({why})"))
        }
        why => LoadError::Rejected(format!("its zip cannot be read, and may be cut short ({why})")),
    }
}

/// Sorts a failure to unpack. Bad data and bad names are the archive's, and the rest the machine's.
pub(crate) fn whose_failure(error: io::Error) -> LoadError {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    let message = format!("it cannot be unpacked: {}", text::one_line(&error.to_string(), 200));
    let is_bad_name = matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory
    );
    if is_bad_name || error.raw_os_error().is_none() {
        LoadError::Rejected(message)
    } else {
        LoadError::Host(message)
    }
}

/// Makes a file, and the folders above it.
pub(crate) fn create(path: &Path) -> Result<File, LoadError> {
    fs::create_dir_all(path.parent().unwrap_or(path)).map_err(whose_failure)?;
    File::create(path).map_err(whose_failure)
}

/// By the file's contents, since people rename archives. It leaves the file at its start.
pub(crate) fn is_tar(file: &mut File) -> Result<bool, LoadError> {
    let mut head = Vec::new();
    let read = file.rewind().and_then(|()| file.take(262).read_to_end(&mut head));
    read.and_then(|_| file.rewind()).map_err(LoadError::of_reading)?;
    Ok(head.starts_with(&GZIP_MARK) || head.get(257..) == Some(b"ustar"))
}

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// Makes only plain files, and only inside `to`.
pub(crate) fn unpack_tar(file: File, to: &Path, tally: &mut Tally) -> Result<(), LoadError> {
    let mut file = BufReader::new(file);
    let reader: Box<dyn Read> = if file.fill_buf().map_err(whose_failure)?.starts_with(&GZIP_MARK) {
        Box::new(flate2::bufread::MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    };
    let allowance = Arc::new(AtomicU64::new(MOST_TAR_HEADER_BYTES));
    let mut archive = tar::Archive::new(Rationed { reader, left: allowance.clone() });
    let mut kept = Tally::new(tally.limits);
    for entry in archive.entries().map_err(whose_failure)? {
        let mut entry = entry.map_err(whose_failure)?;
        let header_bytes = MOST_TAR_HEADER_BYTES.saturating_sub(allowance.load(Ordering::Relaxed));
        tally.add_archive(entry.size().saturating_add(header_bytes))?;
        allowance.store(entry.size() + MOST_TAR_HEADER_BYTES, Ordering::Relaxed);
        let name = text_file::decode(&entry.path_bytes()).map_err(LoadError::Rejected)?;
        let is_file = entry.header().entry_type().is_file();
        let Some(path) = safe_path(&name)?.filter(|_| is_file) else { continue };
        let len = if is_document(&name) { 0 } else { entry.size() };
        kept.add_file(len)?;
        let mut target = create(&to.join(path.join("/")))?;
        io::copy(&mut entry.by_ref().take(len), &mut target).map_err(whose_failure)?;
    }
    Ok(())
}

/// Where an entry goes within its folder. `None` is one that is not wanted.
fn safe_path(name: &str) -> Result<Option<Vec<String>>, LoadError> {
    // Some Windows tools write backslashes, and Dropbox starts with `/`.
    let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    let path: Vec<String> = parts.map(str::to_owned).collect();
    if path.iter().any(|part| part == "..") || path.first().is_some_and(|first| is_drive(first)) {
        let name = text::one_line(name, 200);
        return Err(LoadError::Rejected(format!("it would write outside its folder: {name}")));
    }
    if path.is_empty() || !is_wanted(&path) {
        return Ok(None);
    }
    require_shallow(&path)?;
    Ok(Some(path.iter().map(|part| agon_base::os::harmless_name(part)).collect()))
}

fn is_drive(part: &str) -> bool {
    part.len() == 2 && part.ends_with(':')
}

pub(crate) fn require_shallow(path: &[String]) -> Result<(), LoadError> {
    if path.len() > MOST_DEPTH {
        return Err(LoadError::Rejected(format!(
            "its folders are nested more than {MOST_DEPTH} deep"
        )));
    }
    Ok(())
}
