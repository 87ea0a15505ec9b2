//! What differs between Unix and Windows for files and tools. Both sides export the same names.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{
    can_read, can_write, harmless_name, is_machines_failure, link_file, path_from_bytes,
    private_folder, set_modified,
};
pub(crate) use system::{is_pipe, open_at_once, ordinary_file, shell_word, spawn_group};
