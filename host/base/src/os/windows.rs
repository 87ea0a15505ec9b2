//! Files and tools on Windows.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};
use tempfile::{NamedTempFile, TempDir};
use windows_sys::Win32::Foundation::{
    ERROR_CRC, ERROR_IO_DEVICE, ERROR_LOCK_VIOLATION, ERROR_NETNAME_DELETED,
    ERROR_NO_SYSTEM_RESOURCES, ERROR_NOT_ENOUGH_MEMORY, ERROR_SHARING_VIOLATION,
    ERROR_TOO_MANY_OPEN_FILES,
};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

/// Some names are devices, a colon leads to another drive or to a hidden part of a file, and the
/// dots and spaces that end a name are dropped.
pub fn harmless_name(name: &str) -> String {
    let mut name = name.replace(|c: char| c.is_ascii_control() || "<>:\"|?*\\".contains(c), "_");
    if name.ends_with(['.', ' ']) {
        name.push('_');
    }
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let is_port = |kind| {
        stem.strip_prefix(kind).is_some_and(|rest: &str| {
            rest.chars().count() == 1 && rest.chars().all(char::is_numeric)
        })
    };
    let devices = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
    if devices.contains(&stem.as_str()) || is_port("COM") || is_port("LPT") {
        name.insert(0, '_');
    }
    name
}

/// A file that a linker or a virus scanner holds is among these: it can be read a moment later.
pub fn is_machines_failure(error: &io::Error) -> bool {
    let codes = [
        ERROR_TOO_MANY_OPEN_FILES,
        ERROR_NOT_ENOUGH_MEMORY,
        ERROR_NO_SYSTEM_RESOURCES,
        ERROR_CRC,
        ERROR_IO_DEVICE,
        ERROR_NETNAME_DELETED,
        ERROR_SHARING_VIOLATION,
        ERROR_LOCK_VIOLATION,
    ];
    error.raw_os_error().is_some_and(|code| codes.contains(&code.cast_unsigned()))
}

pub fn can_read(folder: &Path) -> io::Result<()> {
    std::fs::read_dir(folder).map(drop)
}

/// Only trying tells, since the rights may be the network's.
pub fn can_write(path: &Path) -> io::Result<()> {
    let opened = if path.is_dir() {
        tempfile::tempfile_in(path)
    } else {
        File::options().append(true).open(path)
    };
    opened.map(drop)
}

/// A symbolic link takes a privilege, and a hard one cannot lead to another drive.
pub fn link_file(original: &Path, link: &Path) -> io::Result<()> {
    std::fs::hard_link(original, link).or_else(|_| std::fs::copy(original, link).map(drop))
}

pub fn set_modified(path: &Path, time: SystemTime) -> io::Result<()> {
    let mut options = File::options();
    // Without this flag a folder cannot be opened.
    options.access_mode(FILE_WRITE_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    options.open(path)?.set_modified(time)
}

pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// Each account has a temporary folder of its own.
pub fn private_folder(prefix: &str) -> io::Result<TempDir> {
    TempDir::with_prefix(prefix)
}

pub(crate) fn ordinary_file(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

/// Windows says only that access to a folder is denied.
pub(crate) fn open_at_once(path: &Path) -> io::Result<File> {
    File::open(path).map_err(|why| if path.is_dir() { ErrorKind::IsADirectory.into() } else { why })
}

pub(crate) fn is_pipe(_: &Metadata) -> bool {
    false
}

/// Without the flag, each compiler that the window starts would open a console.
pub(crate) fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(CreationFlags(CREATE_NO_WINDOW)).wrap(JobObject).spawn()
}

/// Double quotes suit both PowerShell and `cmd`. What either would expand within them gets
/// PowerShell's single quotes.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "\\/._-=@:".contains(c);
    if text.chars().all(is_plain) && !text.is_empty() && !text.starts_with('@') {
        return text.to_owned();
    }
    if !text.contains(['$', '`', '%', '!', '"', '“', '”', '„']) && !text.ends_with('\\') {
        return format!("\"{text}\"");
    }
    let mut quoted = String::from('\'');
    for c in text.chars() {
        quoted.extend("'‘’‚‛".contains(c).then_some(c));
        quoted.push(c);
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_word_stays_one_word_and_is_quoted_only_where_needed() {
        assert_eq!(shell_word(r"C:\bots\José.py@noise=0.1"), r"C:\bots\José.py@noise=0.1");
        assert_eq!(shell_word("it's my bot"), "\"it's my bot\"");
        assert_eq!(shell_word("a=1,b=2"), "\"a=1,b=2\"");
        assert_eq!(shell_word("$(it's)"), "'$(it''s)'");
    }

    #[test]
    fn a_name_from_a_zip_is_never_a_device_a_drive_or_a_parent() {
        let names = ["aux.c", "Com1", "C:evil.c", ".. ", "why?.py", "common.c", "José.py"];
        let harmless = ["_aux.c", "_Com1", "C_evil.c", ".. _", "why_.py", "common.c", "José.py"];
        assert_eq!(names.map(harmless_name), harmless);
    }

    #[test]
    fn a_file_that_another_program_holds_is_the_machine_s_failure() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.dll");
        let _held = File::options().write(true).create_new(true).share_mode(0).open(&path).unwrap();
        assert!(is_machines_failure(&open_at_once(&path).unwrap_err()));
        assert!(!is_machines_failure(&open_at_once(folder.path()).unwrap_err()));
    }
}
