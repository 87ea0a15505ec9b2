//! Teams: several agents, in any languages, that enter a match as one.
//!
//! A team is an agent whose package holds its members' packages. So whatever keeps, compares or
//! schedules agents does the same for teams, and only a [`Match`](crate::Match) seats the members.

mod assembly;
mod file;
mod finder;
mod names;
mod package;

pub(crate) use assembly::bundled;
pub use assembly::{JOINER, assemble_among};
pub use file::TeamFile;
pub(crate) use file::name_of;
pub use finder::{Finder, FoundAgent, load_file};
pub use package::TEAM;
pub(crate) use package::{FORMAT, PackedMember, PackedTeam};
