//! Runs a plugin in a fresh, confined process. This crate knows no game.
//!
//! The host holds a [`Sandbox`] and a [`Worker`] for each process. Everything under `child` runs
//! in the zygote or a worker, and only there is a library ever opened. The one exception is
//! [`InProcess`], for a process that exists to be debugged.

#![expect(unsafe_code, reason = "processes, shared memory and signals; each block says why")]

mod channel;
mod child;
mod cores;
mod death;
mod image;
mod meter;
mod protocol;
mod refusal;
mod wait;
mod worker;
mod zygote;

pub use child::{Guest, InProcess, Records, WholeMatch, become_zygote_if_asked};
pub use cores::{allowed_cores, pin_thread};
pub use image::Image;
pub use meter::Allowance;
pub use protocol::{Quota, Request};
pub use worker::{Failure, FailureKind, Reply, Worker};
pub use zygote::{Confinement, Sandbox, Unavailable};
