//! The host's handles on its Python zygotes: one for each interpreter and flavour that is used.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use agon_abi::record;
use agon_base::{lock, text};
use rustix::io::retry_on_intr;
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{RecvFlags, recv};

use super::image::{Image, memory_file};
use super::zygote::{ForkServer, Zygote, send_with_files, socket_pair};
use crate::python::{Interpreter, Role};
use crate::relaunch::KillOnDrop;
use crate::{Allowance, Unavailable};

#[derive(Default)]
pub(super) struct PythonZygotes(Mutex<BTreeMap<(PathBuf, &'static str), Arc<ForkServer>>>);

impl PythonZygotes {
    /// The interpreter starts at the first fork.
    pub fn get(&self, interpreter: &Interpreter) -> io::Result<Arc<ForkServer>> {
        let key = (interpreter.executable.clone(), interpreter.flavour);
        let mut zygotes = lock(&self.0);
        if let Some(zygote) = zygotes.get(&key) {
            return Ok(zygote.clone());
        }
        let interpreter = interpreter.clone();
        let server = Arc::new(ForkServer::starting(move || start(&interpreter))?);
        zygotes.insert(key, server.clone());
        Ok(server)
    }
}

fn start(interpreter: &Interpreter) -> io::Result<Zygote> {
    let (socket, theirs) = socket_pair()?;
    let errors = File::from(memory_file("agon-python-errors")?);
    let mut command = interpreter.command(Role::Zygote);
    command.stdin(theirs).stdout(Stdio::null()).stderr(errors.try_clone()?);
    // SAFETY: the closure makes one system call, and allocates nothing.
    unsafe { command.pre_exec(fix_addresses) };
    let process = KillOnDrop(command.spawn()?);
    // It holds the other end of the socket, which would hide the interpreter's death.
    drop(command);

    let resident_bytes = introduce(interpreter, &socket).map_err(|error| {
        let Some(cause) = last_line(errors) else { return error };
        let python = text::of_path(&interpreter.executable);
        io::Error::other(Unavailable::Interpreter(format!("{python} cannot run it: {cause}")))
    })?;
    tracing::debug!(pid = process.0.id(), interpreter.flavour, "started a Python zygote");
    Zygote::new(process, socket, resident_bytes)
}

/// A set of plain objects is ordered by their addresses, so these must be the same in each run.
fn fix_addresses() -> io::Result<()> {
    // SAFETY: it only sets a flag for the next program. Some containers refuse, which is harmless.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
    Ok(())
}

/// Sends Agon's files and the readable paths. The answer is the memory that the zygote has taken.
fn introduce(interpreter: &Interpreter, socket: &OwnedFd) -> io::Result<u64> {
    let files = interpreter.files.contents().map(|bytes| Image::new(&bytes)?.reopen(0));
    let files = files.into_iter().collect::<io::Result<Vec<File>>>()?;
    send_with_files(socket, &[0], &files.iter().map(AsFd::as_fd).collect::<Vec<_>>())?;
    let readable = interpreter.readable.iter().map(|path| path.as_os_str().as_bytes());
    send_with_files(socket, &record::encode(&readable.collect::<Vec<_>>()), &[])?;

    let mut answer = [0; 8];
    set_socket_timeout(socket, Timeout::Recv, Allowance::PYTHON_START.call)?;
    match retry_on_intr(|| recv(socket, &mut answer, RecvFlags::empty())) {
        Ok((8, _)) => Ok(u64::from_ne_bytes(answer)),
        Ok(_) => Err(io::Error::other("Python ended as it started")),
        Err(rustix::io::Errno::AGAIN) => Err(io::ErrorKind::TimedOut.into()),
        Err(error) => Err(error.into()),
    }
}

fn last_line(mut errors: File) -> Option<String> {
    let mut printed = Vec::new();
    errors.rewind().and_then(|()| errors.take(1 << 20).read_to_end(&mut printed)).ok()?;
    let printed = String::from_utf8_lossy(&printed);
    tracing::debug!(%printed, "Python's errors");
    printed.lines().rfind(|line| !line.trim().is_empty()).map(|line| text::one_line(line, 400))
}
