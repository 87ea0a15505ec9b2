//! The manual against the product: its links lead somewhere, its commands are accepted, and its
//! whole examples play.

// The examples need the kernel's sandbox and Unix's compilers.
#[cfg(target_os = "linux")]
mod examples;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some of it serves the examples"))]
mod pages;
mod references;
