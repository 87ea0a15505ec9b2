//! Unconfined workers, for any system: the binary is started again for each, and speaks over pipes.
//!
//! Requests go to its standard input, framed answers come from its standard output, and what the
//! plugin prints comes from its standard error. No portable call reads another process's CPU
//! clock, so the worker reports its own. An agent could falsify that, as it can do anything else.

mod child;
mod copies;
mod frame;
mod jail;
mod meter;
mod transport;
mod worker;

pub(crate) use child::{become_python_worker, become_worker_if_asked};
pub(crate) use jail::UnconfinedJail;
