//! An author's tools: build on save, keep versions, see what an edit changed and whether it helped,
//! check an agent, branch a match, and reopen a fault.

pub mod branch;
pub mod changes;
pub mod check;
pub mod compare;
mod contest;
pub mod diagram;
pub mod doctor;
mod edit_report;
mod panel;
mod publish;
mod recent_files;
pub mod reopen;
pub mod scores;
pub mod trace;
pub mod tune;
pub mod versions;
mod watch;

pub use contest::{Contest, ContestPlan};
pub use edit_report::EditReport;
pub use panel::{DUEL, Panel, bundled_opponents, can_meet, usual_opponents};
pub use watch::{BuildEvent, LoadedAgent, build_and_load, open_project, watch};
