//! A course site's download, or a plain folder, sorted into one submission for each student.

mod gradescope;
mod open;
mod plain;
mod record;
mod sites;
#[cfg(test)]
mod tests;

pub use open::Download;
pub(crate) use record::{BuiltStudent, write_record};
