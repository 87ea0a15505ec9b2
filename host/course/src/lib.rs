//! The students' side of a class. It joins an author's tools to the teacher's rules of entry.
//!
//! ```text
//! Course → kit → (a student's project, with Practice) → pack → check
//! ```

mod archive;
mod check;
mod course;
mod handout;
mod kit;
mod module;
mod pack;
mod practice;

pub use check::{Checked, check};
pub use course::Course;
pub use handout::{Handout, SourceOpponents};
pub use kit::{Kit, KitStarter, make_kit};
pub use module::{PackedModule, pack_module, usual_module_name};
pub use pack::{Packed, hand_in_of, pack, usual_zip_name};
pub use practice::Practice;
