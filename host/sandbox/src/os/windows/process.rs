//! Starting a worker's process, and making sure that it ends with its host.

use std::ffi::OsString;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::{env, io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::DETACHED_PROCESS;

const ROLE: &str = "AGON_PROCESS_ROLE";
/// The system's own libraries need these, and it finds others on the path.
const INHERITED: [&str; 4] = ["SystemRoot", "PATH", "TEMP", "TMP"];

/// Gives it next to no environment. With no console it opens no window, and gets no Ctrl-C.
pub(crate) fn isolate(command: &mut Command) {
    let inherited = INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
    command.env_clear().envs(inherited).creation_flags(DETACHED_PROCESS);
}

pub(crate) fn set_role(command: &mut Command, role: &str) {
    command.env(ROLE, role);
}

pub(crate) fn started_role() -> Option<OsString> {
    env::var_os(ROLE)
}

/// Windows stops only threads.
pub(crate) fn is_stopped(_: &Child) -> bool {
    false
}

/// A job that holds a worker and all that it starts. They end when this is dropped, or when the
/// host dies in any way.
pub(crate) struct Tether {
    _job: OwnedHandle,
}

impl Tether {
    pub fn hold(process: &Child) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the new handle is ours alone, and the limits have the size that is given.
        unsafe {
            let job = HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null()));
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            let (handle, size) = (job.as_raw_handle(), size_of_val(&limits) as u32);
            let kind = JobObjectExtendedLimitInformation;
            if SetInformationJobObject(handle, kind, (&raw const limits).cast(), size) == 0
                || AssignProcessToJobObject(handle, process.as_raw_handle()) == 0
            {
                return Err(io::Error::last_os_error());
            }
            Ok(Self { _job: job })
        }
    }
}
