//! The side that runs a plugin's code. Nothing here may run in the host.

mod answer;
pub(crate) mod guest;
mod in_process;
mod loader;
mod misdeeds;
pub(crate) mod questions;
pub(crate) mod service;
mod session;

pub(crate) use answer::Answer;
pub use guest::{Guest, WholeMatch};
pub use in_process::{InProcess, Records};
pub use loader::DOES_NOT_FIT;
pub use questions::{Answered, Answerer, answer_questions_with, ask_host};
pub(crate) use session::{Duty, Session};

pub(crate) use crate::os::{crash_handler, stdio};
