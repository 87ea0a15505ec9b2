//! Who has which mark, and which marks each change afterwards has moved.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use agon_base::text;
use serde::Serialize;

use crate::marks::Overrides;
use crate::scheme::marks;
use crate::{Award, Change, Part, Recipient, ResultsTable};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Mark {
    pub marks: u32,
    pub prize: bool,
    /// It names no classmate, unless the organiser's reason does.
    pub why: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HistoryEntry {
    /// In seconds since 1970.
    pub time: u64,
    pub what: String,
    pub reason: String,
    /// Empty until the matches that it needs are played.
    pub moved: Vec<MovedMark>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MovedMark {
    pub name: String,
    pub from: Award,
    pub to: Award,
}

impl fmt::Display for MovedMark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, from, to } = self;
        let mut parts = Vec::new();
        if from.marks != to.marks {
            parts.push(format!("from {} to {}", from.marks, marks(to.marks)));
        }
        if from.prize != to.prize {
            parts.push(if to.prize { "gains a prize" } else { "loses its prize" }.to_owned());
        }
        write!(f, "{name}: {}", parts.join(", and "))
    }
}

impl ResultsTable {
    /// The contenders by rank, and then those who have no entrant.
    pub fn recipients(&self) -> Vec<Recipient> {
        let spec = &self.spec;
        let entrants = self.standings.iter().map(|standing| standing.entrant);
        let contenders = entrants.filter(|&entrant| spec.entrants[entrant].part == Part::Contender);
        let absent = (0..spec.students.len()).filter(|&at| spec.students[at].entrants.is_empty());
        let files = spec.rejected.iter().filter(|_| spec.students.is_empty());
        let files = files.map(|rejected| Recipient::File(rejected.file.clone()));
        contenders
            .map(Recipient::Entrant)
            .chain(absent.map(Recipient::Student))
            .chain(files)
            .collect()
    }

    pub fn name_of<'a>(&'a self, recipient: &'a Recipient) -> &'a str {
        match recipient {
            Recipient::Entrant(entrant) => self.label(*entrant),
            Recipient::Student(student) => &self.spec.students[*student].name,
            Recipient::File(file) => file,
        }
    }

    pub fn mark_of(&self, recipient: &Recipient) -> Mark {
        if let Recipient::Entrant(entrant) = recipient {
            let standing = self.standings.iter().find(|standing| standing.entrant == *entrant);
            return standing.map_or_else(Mark::default, |standing| Mark {
                marks: standing.marks,
                prize: standing.prize,
                why: standing.why_marks.clone(),
            });
        }
        let by_hand = Overrides::of(&self.spec).by_hand.remove(recipient);
        let (marks, why) = by_hand.unwrap_or((0, "Nothing entered.".to_owned()));
        Mark { marks, prize: false, why }
    }

    pub fn is_marked_by_hand(&self, recipient: &Recipient) -> bool {
        Overrides::of(&self.spec).by_hand.contains_key(recipient)
    }

    /// Every mark and prize that comes to something, once the tournament is finished.
    pub fn awards(&self) -> Option<Vec<(Recipient, Award)>> {
        let with_award = |recipient: Recipient| {
            let Mark { marks, prize, .. } = self.mark_of(&recipient);
            (marks > 0 || prize).then_some((recipient, Award { marks, prize }))
        };
        self.is_complete().then(|| self.recipients().into_iter().filter_map(with_award).collect())
    }

    /// The changes made afterwards, oldest first.
    pub fn history(&self) -> Vec<HistoryEntry> {
        if self.spec.amendments.is_empty() {
            return Vec::new();
        }
        let now = self.awards();
        let mut after = now.as_ref();
        let mut history = Vec::new();
        for amendment in self.spec.amendments.iter().rev() {
            let both = amendment.before.as_ref().zip(after);
            history.push(HistoryEntry {
                time: amendment.time,
                what: self.describe(&amendment.change),
                reason: amendment.reason.clone(),
                moved: both.map_or_else(Vec::new, |(before, after)| self.moved(before, after)),
            });
            after = amendment.before.as_ref().or(after);
        }
        history.reverse();
        history
    }

    fn moved(&self, before: &[(Recipient, Award)], after: &[(Recipient, Award)]) -> Vec<MovedMark> {
        // By name, so that a student who has entered since is one person.
        let [before, after] = [before, after].map(|awards| -> BTreeMap<&str, Award> {
            awards.iter().map(|(recipient, award)| (self.name_of(recipient), *award)).collect()
        });
        let names: BTreeSet<&str> = before.keys().chain(after.keys()).copied().collect();
        let moved = names.into_iter().map(|name| MovedMark {
            name: name.to_owned(),
            from: before.get(name).copied().unwrap_or_default(),
            to: after.get(name).copied().unwrap_or_default(),
        });
        moved.filter(|moved| moved.from != moved.to).collect()
    }

    fn describe(&self, change: &Change) -> String {
        match change {
            Change::Entry { added, replaced, keeps_marks } => {
                let mut sentences = Vec::new();
                if !added.is_empty() {
                    sentences.push(format!("Entered {}.", self.names(added)));
                }
                if !replaced.is_empty() {
                    sentences.push(format!("Replaced the entry of {}.", self.names(replaced)));
                }
                if *keeps_marks {
                    sentences.push("The others keep their marks.".to_owned());
                }
                sentences.join(" ")
            }
            Change::Scheme(words) => format!("Changed the scheme. {}", words.join(" ")),
            Change::Mark { recipient, marks: Some(given) } => {
                format!("Gave {} {} by hand.", self.name_of(recipient), marks(*given))
            }
            Change::Mark { recipient, marks: None } => {
                format!("Took back the mark by hand of {}.", self.name_of(recipient))
            }
            Change::Disqualification(entrants) => format!("Disqualified {}.", self.names(entrants)),
            Change::Reinstatement(entrants) => format!("Reinstated {}.", self.names(entrants)),
            Change::MoreRuns(runs) => format!("Added {}.", text::count((*runs).into(), "run")),
        }
    }
}
