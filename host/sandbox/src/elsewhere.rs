//! A platform for which no confinement is written. Agents run there only over `pipes`.

use std::io;
use std::path::{Path, PathBuf};

use crate::sandbox::Launcher;
use crate::{Unavailable, WholeMatch};

pub(crate) const LIMITS_MEMORY: bool = false;

pub(crate) fn confined_launcher(_: &Path) -> Result<Box<dyn Launcher>, Unavailable> {
    Err(Unavailable::Confinement("the sandbox needs Linux on x86-64, with glibc".to_owned()))
}

pub(crate) fn become_zygote_if_asked(_: WholeMatch) {}

/// There is no portable limit that the kernel enforces.
pub(crate) fn limit_own_memory(_: &crate::Quota) -> io::Result<()> {
    Ok(())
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

/// A library's bytes, out of reach of whoever rewrites the file.
#[derive(Debug)]
pub struct Image(Vec<u8>);

impl Image {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        Ok(Self(bytes.to_vec()))
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        Ok(self.0.clone())
    }
}
