//! Robocode's `.team` files, which name a team's members.

use std::path::Path;

use agon_base::text;
use serde::{Deserialize, Serialize};

use crate::Properties;

const MEMBERS_KEY: &str = "team.members";
/// Far more than any game allows. It bounds the search for them.
const MOST_MEMBERS: usize = 64;

/// A team whose members are yet to be found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamFile {
    pub name: String,
    pub author: String,
    pub description: String,
    /// Each is a name, and then any `@key=value`. The leader is first.
    pub members: Vec<String>,
}

impl TeamFile {
    pub const EXTENSION: &str = "team";

    pub fn is_named_like_one(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Self::EXTENSION))
    }

    /// The team is named after its file.
    pub fn parse(file: &Path, text: &str) -> Result<Self, String> {
        let properties = Properties::parse(text, MEMBERS_KEY)?;
        let listed = properties.get(MEMBERS_KEY);
        let listed =
            listed.ok_or(format!("it needs a line such as `{MEMBERS_KEY}=leader,droid`"))?;
        let members = listed.list();
        if !(1..=MOST_MEMBERS).contains(&members.len()) {
            let count = text::count(members.len() as u64, "member");
            return Err(format!("line {}: `{MEMBERS_KEY}` names {count}", listed.line));
        }
        let words = |key, most| {
            properties.get(key).map(|found| text::one_line(&found.value, most)).unwrap_or_default()
        };
        Ok(Self {
            name: name_of(file),
            author: words("team.author.name", 80),
            description: words("team.description", 300),
            members,
        })
    }

    /// The text of a file with these members.
    pub fn text_for(members: &[String]) -> Result<String, String> {
        if let Some(member) = members.iter().find(|member| member.contains([',', '\n', '\r'])) {
            let member = text::one_line(member, 80);
            return Err(format!(
                "a team file cannot hold the comma or the line break in `{member}`"
            ));
        }
        Ok(format!("{MEMBERS_KEY}={}\n", members.join(",").replace('\\', "\\\\")))
    }
}

/// It leaves out what has a meaning where an agent is typed.
pub(crate) fn name_of(file: &Path) -> String {
    let stem = text::of_path(file.file_stem().unwrap_or_default().as_ref());
    text::one_line(&stem, 64).replace([' ', '@', ':', '+', '#'], "-")
}
