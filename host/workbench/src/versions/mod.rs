//! The versions that the workbench has loaded, with their source, scores and notes: how a user
//! names one, sees how two differ, and goes back to one.

mod agent_history;
mod difference;
mod kept;
mod naming;
mod old_folder;
mod restore;
mod scoring;
mod source;

pub use agent_history::{History, LONGEST_NOTE, Revision};
pub use agon_tournament::store::{Draft, KeptVersion, VersionScore};
pub use difference::{FileChange, FileDifference};
pub(crate) use kept::{VersionShelf, plugin};
pub use kept::{history, load};
pub use naming::entrant;
pub use restore::Restored;
pub use scoring::record_scores;
pub(crate) use source::Snapshot;
pub use source::Source;
