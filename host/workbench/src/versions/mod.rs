//! The latest versions that the workbench has loaded, and how a user names one.

mod kept;
mod naming;
mod old_folder;

pub use agon_tournament::store::KeptVersion;
pub(crate) use kept::{VersionShelf, plugin};
pub use kept::{history, load};
pub use naming::entrant;
