//! A plugin can open no file, so the system libraries that it may need are loaded beforehand.

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;

use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY, RTLD_NOW};

use crate::platform::image::memory_file;

const SYSTEM_LIBRARIES: [&str; 8] = [
    "libm.so.6",
    "libmvec.so.1",
    "libgcc_s.so.1",
    "libstdc++.so.6",
    "libpthread.so.0",
    "libdl.so.2",
    "librt.so.1",
    "libutil.so.1",
];
const RANDOM_DEVICE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/random_device.so"));

/// A library that is not installed is left out. Any other failure is an error, or agents would be
/// refused for what the machine lacked at this moment.
pub(super) fn load_libraries() -> io::Result<()> {
    let mut file = File::from(memory_file("agon-random-device")?);
    file.write_all(RANDOM_DEVICE)?;
    // The loader knows a library by its path, and a plugin will have this descriptor's usual one.
    load(&format!("/proc/self/fd/./{}", file.as_raw_fd()), RTLD_NOW | RTLD_GLOBAL)?;
    for name in SYSTEM_LIBRARIES {
        if let Err(error) = load(name, RTLD_LAZY)
            && !error.to_string().ends_with("No such file or directory")
        {
            return Err(error);
        }
    }
    Ok(())
}

fn load(name: &str, flags: i32) -> io::Result<()> {
    // SAFETY: these are the system's runtime libraries and our own, never a plugin.
    let library = unsafe { Library::open(Some(name), flags) };
    let library =
        library.map_err(|why| io::Error::other(why.source().unwrap_or(&why).to_string()))?;
    std::mem::forget(library);
    Ok(())
}
