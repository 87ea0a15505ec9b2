//! What an organiser may change afterwards, and the spec that each change leads to.

use agon_base::text;

use crate::{Amendment, Change, Part, Recipient, ResultsTable, Status, TournamentSpec, validate};

const MOST_REASON_CHARS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Revision {
    Disqualify(Vec<usize>),
    Reinstate(Vec<usize>),
    /// The text of a tournament file, or of a part of one.
    Scheme(String),
    /// `None` takes a mark by hand back.
    Mark(Recipient, Option<u32>),
    MoreRuns(u32),
}

impl ResultsTable {
    /// Those that an organiser means by an entrant's name, a file, or a student's name or id.
    pub fn find(&self, typed: &str) -> Result<Vec<Recipient>, String> {
        let spec = &self.spec;
        if let Some(entrant) = spec.ranked().find(|&entrant| self.label(entrant) == typed) {
            return Ok(vec![Recipient::Entrant(entrant)]);
        }
        let students: Vec<_> =
            (0..spec.students.len()).filter(|&at| spec.students[at].is(typed)).collect();
        let found: Vec<_> = match students[..] {
            [] => {
                let in_file = spec.ranked().filter(|&entrant| spec.entrants[entrant].file == typed);
                let file = Recipient::File(typed.to_owned());
                let rejected = self.recipients().into_iter().filter(|known| *known == file);
                in_file.map(Recipient::Entrant).chain(rejected).collect()
            }
            [only] if spec.students[only].entrants.is_empty() => vec![Recipient::Student(only)],
            [only] => spec.entrants_of(&spec.students[only]).map(Recipient::Entrant).collect(),
            _ => return Err(format!("several students are called {typed}; give the id of one")),
        };
        if found.is_empty() {
            let labels = spec.ranked().map(|entrant| self.label(entrant));
            let absent = spec.students.iter().filter(|student| student.entrants.is_empty());
            let names = labels.chain(absent.map(|student| student.name.as_str()));
            return Err(text::unknown("entrant", typed, names));
        }
        Ok(found)
    }

    /// Whether the organiser can let a disqualified entrant back in.
    pub fn can_reinstate(&self, entrant: usize) -> bool {
        self.caught.contains(&entrant)
            || (self.struck.contains(&entrant) && !self.out_by_faults.contains(&entrant))
    }

    pub fn is_disqualified(&self, entrant: usize) -> bool {
        let mut standings = self.standings.iter();
        standings
            .any(|standing| standing.entrant == entrant && standing.status == Status::Disqualified)
    }

    /// The spec with this change made and recorded. `time` is in seconds since 1970.
    pub fn revised(
        &self,
        revision: &Revision,
        reason: &str,
        time: u64,
    ) -> Result<TournamentSpec, String> {
        let mut spec = TournamentSpec::clone(&self.spec);
        let change = match revision {
            Revision::Disqualify(entrants) => self.disqualification(entrants)?,
            Revision::Reinstate(entrants) => self.reinstatement(entrants)?,
            _ if !self.is_complete() => return Err(UNFINISHED.to_owned()),
            Revision::Scheme(contents) => {
                spec.config.change_scheme(contents)?;
                validate::check_scheme(&spec.config)?;
                if spec.config == self.spec.config {
                    return Err("that is the scheme that it already has".to_owned());
                }
                Change::Scheme(spec.config.scheme_in_words())
            }
            Revision::Mark(recipient, marks) => self.mark_by_hand(recipient, *marks, reason)?,
            Revision::MoreRuns(runs) => {
                self.check_more_matches("more runs")?;
                if *runs == 0 {
                    return Err("add at least one run".to_owned());
                }
                spec.config.repeat = spec.config.repeat.saturating_add(*runs);
                validate::check(&self.rules.info, &spec)?;
                Change::MoreRuns(*runs)
            }
        };
        spec.amendments.push(self.amendment(change, reason, time));
        Ok(spec)
    }

    /// The record of a change to this table.
    pub fn amendment(&self, change: Change, reason: &str, time: u64) -> Amendment {
        let reason = text::one_line(reason, MOST_REASON_CHARS);
        Amendment { change, reason, time, before: self.awards() }
    }

    /// Whether matches can be added for `what`, such as "a late entrant".
    pub fn check_more_matches(&self, what: &str) -> Result<(), String> {
        let format = self.spec.config.format;
        if !format.is_league() {
            let kind = match format {
                crate::Format::Swiss => "a Swiss",
                crate::Format::Groups => "a tournament of groups",
                _ => "a knockout",
            };
            return Err(format!(
                "{kind} cannot take {what}, since each round's pairings came from the results \
                 before it; run it again, or give a mark by hand"
            ));
        }
        if self.spec.is_version_1() {
            return Err(format!(
                "it cannot take {what}, since it is from the first release, whose seeds depend \
                 on the size of the field; run it again, or give a mark by hand"
            ));
        }
        if self.is_complete() { Ok(()) } else { Err(UNFINISHED.to_owned()) }
    }

    fn disqualification(&self, entrants: &[usize]) -> Result<Change, String> {
        let mut still_in = entrants.to_vec();
        still_in.retain(|&entrant| !self.is_disqualified(entrant));
        if still_in.is_empty() {
            return Err(format!("{} is already disqualified", self.names(entrants)));
        }
        Ok(Change::Disqualification(still_in))
    }

    fn reinstatement(&self, entrants: &[usize]) -> Result<Change, String> {
        let mut allowed = entrants.to_vec();
        allowed.retain(|&entrant| self.can_reinstate(entrant));
        if !allowed.is_empty() {
            return Ok(Change::Reinstatement(allowed));
        }
        let mut own = self.standings.iter().filter(|standing| entrants.contains(&standing.entrant));
        Err(match own.find(|standing| standing.status == Status::Disqualified) {
            None => format!("{} is not disqualified", self.names(entrants)),
            Some(out) => format!(
                "{} was put out by the rules ({}) and played no more, so that cannot be undone; \
                 replace its entry, or give a mark by hand",
                self.label(out.entrant),
                out.note
            ),
        })
    }

    fn mark_by_hand(
        &self,
        recipient: &Recipient,
        marks: Option<u32>,
        reason: &str,
    ) -> Result<Change, String> {
        let name = self.name_of(recipient);
        if let Recipient::Entrant(entrant) = recipient
            && self.spec.entrants[*entrant].part != Part::Contender
        {
            return Err(format!("{name} is the house's, and has no marks"));
        }
        if marks.is_none() && !self.is_marked_by_hand(recipient) {
            return Err(format!("{name} has no mark by hand to take back"));
        }
        if marks.is_some() && reason.trim().is_empty() {
            return Err("a mark by hand needs a reason".to_owned());
        }
        Ok(Change::Mark { recipient: recipient.clone(), marks })
    }
}

const UNFINISHED: &str = "it is unfinished, so it has no marks yet; resume it first";
