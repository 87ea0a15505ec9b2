//! The side that runs a plugin's code. Nothing here may run in the host.

pub(crate) mod guest;
mod in_process;
mod loader;
mod misdeeds;
mod questions;
pub(crate) mod service;
mod session;

pub use guest::{Guest, WholeMatch};
pub use in_process::{InProcess, Records};
pub use loader::DOES_NOT_FIT;
pub use questions::{Answerer, answer_questions_with};
pub(crate) use session::{Answer, Duty, Session};

pub(crate) use crate::os::{crash_handler, stdio};
