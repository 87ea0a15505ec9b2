//! Seats in the user's own Java virtual machine. A worker loads the JDK's library and boots one,
//! since a running machine cannot be forked. `plugin-api/java/agon/host` is the other half.

mod clock;
mod files;
mod jni;
mod machine;
mod natives;
mod piped;
mod worker;

pub(crate) use files::Kit;
pub use files::{JavaFiles, JavaTask, Jdk, is_plain_path};
pub(crate) use machine::{Machine, on_own_thread};
pub(crate) use piped::{PipedFiles, serve_piped};
pub(crate) use worker::JavaWorker;
