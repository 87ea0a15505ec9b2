//! Python agents in the sandbox. Whatever depends on confinement is tried with Landlock and without.

mod commands;
mod confinement;
mod courses;
mod faults;
mod packages;
mod processes;
mod repeating;
mod sdk;
pub mod support;
mod window;
