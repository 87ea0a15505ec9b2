//! A student in a class's tournament, whether or not anything of theirs plays.

use serde::{Deserialize, Serialize};

/// Each has one row of marks. All the text here is fit to print, and none of it to use as a path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    /// From the roster, or else from the download. Two students may have one name.
    pub name: String,
    /// What the site's gradebook knows them by. It is empty where only their name is known.
    pub id: String,
    /// What classmates see. It is distinct, and follows from neither the name nor the id.
    pub alias: String,
    pub late: bool,
    pub site: Site,
    /// Their file or folder in the download, which is where Moodle takes their feedback back.
    /// It is empty for one who handed nothing in.
    pub submission: String,
    /// The labels of their entrants: at most one for each role.
    pub entrants: Vec<String>,
    /// Why they have no entrant.
    pub not_entered: Option<String>,
    /// For their feedback, such as which of several agents was picked. None names a classmate.
    pub notes: Vec<String>,
    /// What the compilers said.
    pub build_log: String,
}

/// Where a submission was downloaded from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Moodle,
    Canvas,
    Blackboard,
    Gradescope,
    /// A file, folder or archive for each student.
    #[default]
    Plain,
}

impl Site {
    pub const ALL: [Self; 5] =
        [Self::Moodle, Self::Canvas, Self::Blackboard, Self::Gradescope, Self::Plain];

    pub fn name(self) -> &'static str {
        match self {
            Self::Moodle => "moodle",
            Self::Canvas => "canvas",
            Self::Blackboard => "blackboard",
            Self::Gradescope => "gradescope",
            Self::Plain => "plain",
        }
    }
}
