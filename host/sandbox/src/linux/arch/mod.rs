//! All that differs between processors: where a trapped call's arguments are, and which calls exist.
//!
//! Both files export the same names. The rest of the sandbox knows only the calls that both have.

#[cfg(target_arch = "aarch64")]
mod aarch64;
#[cfg(target_arch = "x86_64")]
mod x86_64;

#[cfg(target_arch = "aarch64")]
pub(crate) use aarch64::*;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86_64::*;

#[derive(Clone, Copy)]
pub(crate) struct SystemCall {
    pub number: libc::c_long,
    pub arguments: [i64; 6],
}

/// Calls that a filter lets through, each when one of its rules matches, or always if it has none.
pub(crate) type Rules = Vec<(libc::c_long, Vec<seccompiler::SeccompRule>)>;
