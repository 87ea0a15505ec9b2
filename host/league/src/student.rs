//! A student in a class's tournament, whether or not anything of theirs plays.

use std::collections::BTreeSet;

use agon_games::Seed;
use serde::{Deserialize, Serialize};

const ALIAS_STARTS: &str = "Agile Ancient Arctic Brisk Cheerful Clever Cosmic Curious Daring Distant \
    Eager Electric Fearless Friendly Gentle Hidden Humble Jovial Lively Lunar Mellow Mighty Nimble \
    Polite Quiet Restless Serene Steady Stormy Tranquil Valiant Vivid";
const ALIAS_ENDS: &str = "Alpaca Antelope Badger Bison Caribou Cheetah Cormorant Dolphin Flamingo \
    Gazelle Gecko Giraffe Hedgehog Iguana Jaguar Kestrel Koala Lemur Lobster Manatee Meerkat Narwhal \
    Ocelot Octopus Ostrich Pangolin Pelican Penguin Puffin Toucan Walrus Wombat";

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

impl Student {
    /// Whether this is their id, name or submission, as a teacher would type it.
    pub fn is(&self, typed: &str) -> bool {
        let typed = typed.trim().to_lowercase();
        let own = [&self.id, &self.name, &self.submission];
        !typed.is_empty() && own.iter().any(|text| text.to_lowercase() == typed)
    }

    /// Draws an alias for each who has none.
    pub fn give_aliases(students: &mut [Self], seed: Seed) {
        let [starts, ends] =
            [ALIAS_STARTS, ALIAS_ENDS].map(|words| Vec::from_iter(words.split_whitespace()));
        let mut taken: BTreeSet<_> = students.iter().map(|student| student.alias.clone()).collect();
        // No match has a seed this far along.
        let source = seed.child(u64::MAX - 0xa11a5);
        let mut draws = 0;
        for student in students.iter_mut() {
            while student.alias.is_empty() {
                let drawn = source.child(draws).0 as usize;
                draws += 1;
                let (start, end) = (starts[drawn % starts.len()], ends[(drawn >> 16) % ends.len()]);
                let alias = match taken.len() / (starts.len() * ends.len() * 3 / 4) {
                    0 => format!("{start} {end}"),
                    round => format!("{start} {end} {}", round + 1),
                };
                if taken.insert(alias.clone()) {
                    student.alias = alias;
                }
            }
        }
    }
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
