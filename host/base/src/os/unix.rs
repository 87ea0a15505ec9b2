//! Files and tools on Linux and macOS.

use std::ffi::OsString;
use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use rustix::fs::{Access, Mode, OFlags, access};
use rustix::io::Errno;
use tempfile::{NamedTempFile, TempDir};

/// A name with no slash in it, changed if need be so that it names a plain file on this system.
pub fn harmless_name(name: &str) -> String {
    name.to_owned()
}

/// Whether the machine ran short or broke, which says nothing about the file.
pub fn is_machines_failure(error: &io::Error) -> bool {
    Errno::from_io_error(error).is_some_and(|errno| {
        [Errno::MFILE, Errno::NFILE, Errno::NOMEM, Errno::IO, Errno::STALE].contains(&errno)
    })
}

/// Whether a folder can be listed and entered.
pub fn can_read(folder: &Path) -> io::Result<()> {
    Ok(access(folder, Access::READ_OK | Access::EXEC_OK)?)
}

/// Whether a file can be changed, or one can be made in a folder.
pub fn can_write(path: &Path) -> io::Result<()> {
    let to_enter = if path.is_dir() { Access::EXEC_OK } else { Access::empty() };
    Ok(access(path, Access::WRITE_OK | to_enter)?)
}

/// Gives a file a second name, as cheaply as the system can.
pub fn link_file(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// For a file or a folder.
pub fn set_modified(path: &Path, time: SystemTime) -> io::Result<()> {
    File::open(path)?.set_modified(time)
}

/// From what `as_encoded_bytes` gave, perhaps on another system.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}

/// A temporary folder that other accounts cannot enter.
pub fn private_folder(prefix: &str) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir()
}

/// A temporary file with the permissions that any new file would have.
pub(crate) fn ordinary_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)
}

/// A plain `open` of a named pipe waits for a writer, who may never come.
pub(crate) fn open_at_once(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK;
    let file = rustix::fs::open(path, flags, Mode::empty())?;
    rustix::fs::fcntl_setfl(&file, OFlags::empty())?;
    Ok(file.into())
}

pub(crate) fn is_pipe(metadata: &Metadata) -> bool {
    metadata.file_type().is_fifo()
}

/// Starts a process that can be killed together with all that it starts.
pub(crate) fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn()
}

pub(crate) fn shell_word(text: &str) -> String {
    // `shlex` would also quote `noise=0` and `José`, which are safe as arguments.
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "/._-=@:,".contains(c)) {
        return text.to_owned();
    }
    // Its one refusal is of a NUL, which no argument can hold.
    let text = text.replace('\0', "\u{fffd}");
    shlex::try_quote(&text).unwrap_or_default().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text_file;

    #[test]
    fn a_shell_word_stays_one_word_and_is_quoted_only_where_needed() {
        assert_eq!(shell_word("joss@noise=0.1,b=2"), "joss@noise=0.1,b=2");
        assert_eq!(shell_word("my bot"), "'my bot'");
        for text in ["", "it's", "$HOME; *", "a\"b\\"] {
            assert_eq!(shlex::split(&shell_word(text)).unwrap(), [text]);
        }
    }

    #[test]
    fn a_private_file_stays_private_when_it_is_replaced() {
        let file = NamedTempFile::new().unwrap();
        text_file::write(file.path(), b"marks").unwrap();
        assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn too_many_open_files_is_the_machine_s_failure_and_a_long_name_is_not() {
        assert!(is_machines_failure(&Errno::MFILE.into()));
        assert!(!is_machines_failure(&Errno::NAMETOOLONG.into()));
    }
}
