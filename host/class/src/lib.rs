//! A class, from a course site's download to the students that enter.
//!
//! ```text
//! Download → Unpacked → Work (built) → Admission (tried) → Class (picked) → Tournament
//! ```

mod admit;
mod archive;
mod build;
mod class;
mod download;
mod entry;
mod gradebook;
mod hand_back;
mod item;
mod late_entry;
mod litter;
mod parts;
mod submission;
mod work;

pub use admit::{Admission, Candidate, Tried};
pub use build::{Built, EARLIER_BUILDS, deliver};
pub use class::{Class, enter_one};
pub use download::Download;
pub use entry::{Correction, Entry};
pub use gradebook::{Gradebook, Person};
pub use hand_back::{ExportRequest, export};
pub use late_entry::LateEntry;
pub use submission::Submission;
pub use work::{BUILD_WARNING, Building, DEFAULT_BUILD_SECONDS, Progress, Unpacked, Work};
