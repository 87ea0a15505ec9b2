//! Robocode's robots: their files, their confinement, and the commands that they go through.

mod commands;
#[cfg(target_os = "linux")]
mod confinement;
mod packages;
pub mod support;
mod teams;
