//! Builds source that nobody has vouched for, in the jail.
//!
//! `batch` leads. It reads each `source`, has the declared `crates` fetched, and gives each
//! submission to `compile`, in a `workshop` of its own. The `cache` keeps the SDK and the results.

mod batch;
mod cache;
mod compile;
mod compiled;
mod crates;
mod manifest;
mod options;
mod source;
mod workshop;

pub(crate) use batch::build_all;
pub use compiled::{BuiltPlugin, Compiled, Progress};
pub use options::BuildOptions;
pub use source::is_compiled_source;
