//! The agents on offer: the bundled ones, and those in the plugin folders.

mod games;
mod list;
mod scan;
mod search;
mod verdicts;
mod watch;

pub use list::{PluginFile, Roster};
pub use search::plugin_files;
pub use watch::Watcher;
