//! A platform for which no confinement is written. Agents run there only over `pipes`.

mod image;
mod tools;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::policy::Launch;
use crate::python::PythonSeat;
use crate::{Jail, Unavailable, WholeMatch};
pub use image::Image;
pub use tools::{run_confined_tool, why_tools_are_unconfined};

pub(crate) fn confined_jail(_: &Path) -> Result<Box<dyn Jail>, Unavailable> {
    Err(Unavailable::Confinement(tools::WHY.to_owned()))
}

pub(crate) fn become_zygote_if_asked(_: WholeMatch) {}

pub(crate) fn become_python_zygote(_: PythonSeat) -> ! {
    unreachable!("only a confined jail starts a zygote")
}

/// There is no portable limit on memory that the kernel enforces.
pub(crate) fn apply_unconfined(_: &Launch) -> io::Result<()> {
    #[cfg(unix)]
    crate::rlimit::lower_limit(rustix::process::Resource::Core, 0)?;
    Ok(())
}

pub(crate) fn live_on_full_stack(
    life: fn(WholeMatch) -> !,
    whole_match: WholeMatch,
) -> io::Result<()> {
    life(whole_match)
}

pub(crate) fn name_process(_: &std::ffi::CStr) {}

pub fn own_program() -> PathBuf {
    std::env::current_exe().unwrap_or_else(|_| PathBuf::from("agon"))
}

pub fn is_debugged() -> bool {
    false
}

/// Empty, since the system does not say.
pub fn allowed_cores() -> Vec<usize> {
    Vec::new()
}

pub fn pin_thread(_: usize) {}

/// Any disk may be, for all that is known here, and what suits a network suits any disk.
pub fn is_on_network(_: &Path) -> bool {
    true
}

/// No portable call syncs a whole disk, so each file under the folder is synced.
pub fn sync_file_system(folder: &Path) -> io::Result<()> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    // One that cannot be opened for writing is not ours.
    let mut ours = files.flat_map(|file| File::options().write(true).open(file.path()));
    ours.try_for_each(|file| file.sync_all())
}
