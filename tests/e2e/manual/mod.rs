//! The manual against the product: its links lead somewhere, its commands are accepted, and its
//! whole examples play.

// The examples need the kernel's sandbox and Unix's compilers.
#[cfg(target_os = "linux")]
mod examples;
mod pages;
mod references;
