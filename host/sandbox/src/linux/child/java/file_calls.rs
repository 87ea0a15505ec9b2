//! Answers a Java seat's calls on its [working folder](super::memory_folder), so that every way in
//! which Java reads or writes a file works there. The kernel runs none of them.
//!
//! This allocates in a signal handler. That is sound since the signal comes from the very call, and
//! the allocator makes none of these calls.

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::sync::{Mutex, OnceLock};

use agon_base::lock;
use libc::c_int;
use rustix::io::Errno;

use super::memory_folder::{self, MemoryFolder, Node};
use crate::platform::arch::SystemCall;
use crate::platform::child::library::fill_random;

pub(super) const WORKING_FOLDER: &str = "/agon";
/// Above the limit on open files, so that no real descriptor is mistaken for one of these.
pub(super) const FIRST_DESCRIPTOR: c_int = 1024;
const MOST_OPEN: usize = 1024;
const RANDOM_DEVICES: [&[u8]; 2] = [b"/dev/random", b"/dev/urandom"];
/// Every file's time, which is before any that the seat's clock shows.
const MODIFIED_SECONDS: i64 = 1_700_000_000;
/// What comes before the name in the kernel's `linux_dirent64`, and where its length is in that.
const ENTRY_HEADER_BYTES: usize = 19;
const ENTRY_LENGTH_AT: usize = 16;

static FILES: OnceLock<Mutex<Files>> = OnceLock::new();

struct Files {
    folder: MemoryFolder,
    open: BTreeMap<c_int, OpenFile>,
}

#[derive(Clone)]
struct OpenFile {
    node: Node,
    path: String,
    flags: c_int,
    /// In bytes, or for a folder in names.
    offset: usize,
}

type Outcome = Result<usize, Errno>;

pub(super) fn start_with(files: BTreeMap<String, &[u8]>) {
    FILES.get_or_init(|| {
        Mutex::new(Files { folder: MemoryFolder::new(files), open: BTreeMap::new() })
    });
}

pub(super) fn is_started() -> bool {
    FILES.get().is_some()
}

/// The call's result, or its error number negated. `None` is a call on something else, or one that
/// is to be refused and named.
///
/// # Safety
/// The arguments must be valid for the call, and `path` the one that it names, if any.
pub(super) unsafe fn answer(call: SystemCall, path: &[u8]) -> Option<i64> {
    let descriptor = call.arguments[0] as c_int;
    if path.is_empty() && descriptor < FIRST_DESCRIPTOR {
        return None;
    }
    // SAFETY: the caller vouches for the arguments.
    let outcome = unsafe {
        if path.is_empty() {
            on_descriptor(call)?
        } else if RANDOM_DEVICES.contains(&path) {
            lock(FILES.get()?).on_node(call, Ok(Node::Random), "")?
        } else {
            let path = within_folder(path)?;
            lock(FILES.get()?).on_path(call, &path)?
        }
    };
    Some(outcome.map_or_else(|errno| -i64::from(errno.raw_os_error()), |result| result as i64))
}

/// A path from the working folder, if it stays in that.
fn within_folder(path: &[u8]) -> Option<String> {
    let inside = match path.strip_prefix(WORKING_FOLDER.as_bytes()) {
        Some(rest @ ([] | [b'/', ..])) => rest,
        _ if path.starts_with(b"/") => return None,
        _ => path,
    };
    let inside = String::from_utf8_lossy(inside);
    let mut names = Vec::new();
    for name in inside.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()?),
            _ => names.push(name),
        }
    }
    Some(names.join("/"))
}

fn is_in_data_folder(path: &str) -> bool {
    path.starts_with("robots/") && (path.contains(".data/") || path.ends_with(".data"))
}

/// # Safety
/// As for [`answer`].
#[expect(non_upper_case_globals, reason = "the names are the C library's")]
unsafe fn on_descriptor(call: SystemCall) -> Option<Outcome> {
    use libc::*;
    const CALLS: [c_long; 16] = [
        SYS_read,
        SYS_pread64,
        SYS_write,
        SYS_pwrite64,
        SYS_lseek,
        SYS_fstat,
        SYS_newfstatat,
        SYS_getdents64,
        SYS_ftruncate,
        SYS_close,
        SYS_dup,
        SYS_fcntl,
        SYS_fsync,
        SYS_fdatasync,
        SYS_fchmod,
        SYS_utimensat,
    ];
    // Any other call's first argument may be no descriptor, and the allocator may be making it.
    if !CALLS.contains(&call.number) {
        return None;
    }
    let [descriptor, second, third, fourth, ..] = call.arguments;
    let files = &mut *lock(FILES.get()?);
    let Some(file) = files.open.get_mut(&(descriptor as c_int)) else {
        return Some(Err(Errno::BADF));
    };
    // SAFETY: each arm uses its arguments as that system call would.
    Some(unsafe {
        let buffer = || match third {
            0 => &mut [][..],
            len => std::slice::from_raw_parts_mut(second as *mut u8, len as usize),
        };
        match call.number {
            SYS_read => file.read(file.offset, buffer()).inspect(|len| file.offset += len),
            SYS_pread64 => file.read(fourth as usize, buffer()),
            SYS_write => {
                if file.flags & O_APPEND != 0 {
                    file.offset = len_of(&file.node);
                }
                file.write(file.offset, buffer()).inspect(|len| file.offset += len)
            }
            SYS_pwrite64 => file.write(fourth as usize, buffer()),
            SYS_lseek => file.seek(second, third as c_int),
            SYS_fstat => write_status(&file.node, second),
            SYS_newfstatat => write_status(&file.node, third),
            SYS_getdents64 => file.list(&files.folder, buffer()),
            SYS_ftruncate => file
                .writable()
                .and_then(|contents| memory_folder::resize(contents, second as usize).map(|()| 0)),
            SYS_close => files.open.remove(&(descriptor as c_int)).map(|_| 0).ok_or(Errno::BADF),
            SYS_dup => {
                let copy = file.clone();
                files.add(copy)
            }
            SYS_fcntl if second as c_int == F_GETFL => Ok(file.flags as usize),
            _ => Ok(0),
        }
    })
}

#[expect(non_upper_case_globals, reason = "the names are the C library's")]
impl Files {
    /// Only a data folder can be changed.
    ///
    /// # Safety
    /// As for [`answer`].
    unsafe fn on_path(&mut self, call: SystemCall, path: &str) -> Option<Outcome> {
        use libc::*;
        let flags = call.arguments[2] as c_int;
        let (node, may_change) = (self.folder.get(path).cloned(), is_in_data_folder(path));
        let done = |changed: Result<(), Errno>| Some(changed.map(|()| 0));
        match call.number {
            SYS_openat if !may_change && (node.is_err() || flags & (O_ACCMODE | O_TRUNC) != 0) => {
                None
            }
            SYS_openat if flags & O_CREAT != 0 && (node.is_err() || flags & O_EXCL != 0) => {
                let new = Node::File(Default::default());
                let created = self.folder.create(path, new.clone());
                Some(created.and_then(|()| self.open(new, path, flags)))
            }
            SYS_mkdirat if path.split('/').next() == Some("robots") => {
                done(self.folder.create(path, Node::Folder))
            }
            SYS_unlinkat if may_change => done(self.folder.remove(path, flags & AT_REMOVEDIR != 0)),
            SYS_renameat2 if may_change => {
                // SAFETY: this argument is the new path.
                let to = unsafe { CStr::from_ptr(call.arguments[3] as _) };
                let to = within_folder(to.to_bytes()).filter(|to| is_in_data_folder(to))?;
                done(self.folder.rename(path, &to))
            }
            SYS_fchmodat | SYS_utimensat if may_change => done(node.map(drop)),
            // SAFETY: the caller vouches for the arguments.
            _ => unsafe { self.on_node(call, node, path) },
        }
    }

    /// The calls that change no name.
    ///
    /// # Safety
    /// As for [`answer`].
    unsafe fn on_node(
        &mut self,
        call: SystemCall,
        node: Result<Node, Errno>,
        path: &str,
    ) -> Option<Outcome> {
        use libc::*;
        let third = call.arguments[2];
        Some(match call.number {
            SYS_openat => node.and_then(|node| self.open(node, path, third as c_int)),
            // SAFETY: this argument is the place for the status.
            SYS_newfstatat => node.and_then(|node| unsafe { write_status(&node, third) }),
            SYS_faccessat | SYS_faccessat2 => node.map(|_| 0),
            SYS_readlinkat => node.and(Err(Errno::INVAL)),
            _ => return None,
        })
    }

    fn open(&mut self, node: Node, path: &str, flags: c_int) -> Outcome {
        match &node {
            Node::Folder if flags & libc::O_ACCMODE != libc::O_RDONLY => return Err(Errno::ISDIR),
            Node::File(_) if flags & libc::O_DIRECTORY != 0 => return Err(Errno::NOTDIR),
            Node::File(contents) if flags & libc::O_TRUNC != 0 => lock(contents).clear(),
            _ => {}
        }
        self.add(OpenFile { node, path: path.to_owned(), flags, offset: 0 })
    }

    fn add(&mut self, file: OpenFile) -> Outcome {
        let mut descriptors = (FIRST_DESCRIPTOR..).take(MOST_OPEN);
        let free =
            descriptors.find(|number| !self.open.contains_key(number)).ok_or(Errno::MFILE)?;
        self.open.insert(free, file);
        Ok(free as usize)
    }
}

impl OpenFile {
    fn read(&self, offset: usize, out: &mut [u8]) -> Outcome {
        match &self.node {
            Node::Folder => Err(Errno::ISDIR),
            Node::File(contents) => Ok(memory_folder::read_at(contents, offset, out)),
            Node::Random => {
                fill_random(out);
                Ok(out.len())
            }
        }
    }

    fn write(&self, offset: usize, bytes: &[u8]) -> Outcome {
        memory_folder::write_at(self.writable()?, offset, bytes)
    }

    fn writable(&self) -> Result<&memory_folder::Contents, Errno> {
        match &self.node {
            Node::File(contents) if self.flags & libc::O_ACCMODE != libc::O_RDONLY => Ok(contents),
            _ => Err(Errno::BADF),
        }
    }

    fn seek(&mut self, distance: i64, whence: c_int) -> Outcome {
        let from = match whence {
            libc::SEEK_SET => 0,
            libc::SEEK_CUR => self.offset,
            libc::SEEK_END => len_of(&self.node),
            _ => return Err(Errno::INVAL),
        };
        let offset = (from as i64).checked_add(distance).and_then(|sum| sum.try_into().ok());
        self.offset = offset.ok_or(Errno::INVAL)?;
        Ok(self.offset)
    }

    /// Writes as many more of a folder's entries as fit.
    fn list(&mut self, folder: &MemoryFolder, out: &mut [u8]) -> Outcome {
        let mut written = 0;
        for name in folder.names_in(&self.path).iter().skip(self.offset) {
            let len = (ENTRY_HEADER_BYTES + name.len() + 1).next_multiple_of(8);
            let Some(entry) = out.get_mut(written..written + len) else { break };
            entry.fill(0);
            // The C library skips an entry whose inode is 0.
            entry[0] = 1;
            entry[ENTRY_LENGTH_AT..][..2].copy_from_slice(&(len as u16).to_ne_bytes());
            entry[ENTRY_HEADER_BYTES..][..name.len()].copy_from_slice(name.as_bytes());
            written += len;
            self.offset += 1;
        }
        Ok(written)
    }
}

fn len_of(node: &Node) -> usize {
    if let Node::File(contents) = node { lock(contents).len() } else { 0 }
}

/// # Safety
/// `out` must be the address of a `stat`.
unsafe fn write_status(node: &Node, out: i64) -> Outcome {
    // SAFETY: it holds only numbers.
    let mut status: libc::stat = unsafe { std::mem::zeroed() };
    status.st_mode = match node {
        Node::Folder => libc::S_IFDIR | 0o700,
        Node::File(_) => libc::S_IFREG | 0o600,
        Node::Random => libc::S_IFCHR | 0o400,
    };
    // Java takes two files with one inode for the same file.
    if let Node::File(contents) = node {
        status.st_ino = std::sync::Arc::as_ptr(contents).addr() as u64;
    }
    status.st_nlink = 1;
    status.st_size = len_of(node) as i64;
    status.st_mtime = MODIFIED_SECONDS;
    // SAFETY: the caller vouches for the address.
    unsafe { (out as *mut libc::stat).write_unaligned(status) };
    Ok(0)
}
