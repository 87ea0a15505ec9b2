//! Adds one submission to a finished league, or puts it in the place of an earlier one.

use std::path::{Path, PathBuf};

use agon_base::{Cancel, Error, Result, text};
use agon_engine::{Engine, Entrant};
use agon_league::{
    Change, Config, FieldEntry, Late, Part, Recipient, ResultsTable, Site, Student, TournamentSpec,
    validate,
};
use agon_tournament::store::{Store, now};

use crate::class::enter_one;
use crate::entry::Entry;
use crate::work::Building;

#[derive(Clone, Debug, Default)]
pub struct LateEntry {
    pub submission: PathBuf,
    /// Whose it is, by name or id, where the submission's own name does not say.
    pub student: Option<String>,
    pub replaces: bool,
    /// Whether the course's policy on late work applies. `None` goes by the submission's name.
    pub is_late: Option<bool>,
    /// Everyone else's marks and prizes stay as they were.
    pub keeps_marks: bool,
    pub reason: String,
}

/// The entrants that a submission brings, each with its file.
type Newcomers = Vec<(String, Entrant)>;

impl LateEntry {
    /// Builds and admits the submission, and stores the change. The table that comes back lacks
    /// the newcomer's matches, which resuming the tournament plays.
    pub fn enter(
        &self,
        engine: &Engine,
        id: i64,
        building: &Building,
        cancel: &Cancel,
    ) -> Result<ResultsTable> {
        let mut store = Store::of(engine)?;
        let table = store.table(id)?;
        let what = if self.replaces { "a replaced entry" } else { "a late entrant" };
        table.check_more_matches(what).map_err(Error::Invalid)?;

        let engine = &engine.with_only_game(&store.playable_rules(engine, id, &table.spec)?);
        let config = Config { late: Late::Enter, ..table.spec.config.clone() };
        let mut entry =
            enter_one(engine, &self.submission, Some(&config), building, cancel, &mut drop)?;
        if let Some(why) = &entry.student.not_entered {
            return Err(Error::file(&self.submission, why));
        }
        entry.student.late = self.is_late.unwrap_or(entry.student.late);
        if entry.student.late && table.spec.config.late == Late::Exclude {
            let why = "it is late, and this course excludes late work; say that it is on time";
            return Err(Error::file(&self.submission, why));
        }

        let mut spec = TournamentSpec::clone(&table.spec);
        let (earlier, newcomers) = if spec.students.is_empty() {
            self.as_agents(&table, &mut spec, &entry)?
        } else {
            self.as_student(&table, &mut spec, entry)?
        };
        let change = self.seat(&mut spec, &earlier, &newcomers)?;
        spec.amendments.push(table.amendment(change, &self.reason, now()));
        validate::check(&table.rules.info, &spec).map_err(Error::Invalid)?;
        let plugins: Vec<_> =
            newcomers.into_iter().filter_map(|(_, entrant)| entrant.plugin).collect();
        store.amend(id, &table, spec, &plugins)
    }

    /// Puts the student among those of a class. Gives their earlier entrants and their new ones.
    fn as_student(
        &self,
        table: &ResultsTable,
        spec: &mut TournamentSpec,
        mut entry: Entry,
    ) -> Result<(Vec<usize>, Newcomers)> {
        let place = self.find_student(&spec.students, &entry.student)?;
        let known = place.map(|place| spec.students[place].clone());
        let earlier: Vec<usize> = known.iter().flat_map(|known| spec.entrants_of(known)).collect();
        let new = &mut entry.student;
        match &known {
            Some(known) => {
                (new.name, new.alias) = (known.name.clone(), known.alias.clone());
                if !known.id.is_empty() {
                    new.id.clone_from(&known.id);
                }
                spec.rejected.retain(|rejected| rejected.file != known.submission);
            }
            None if self.replaces => {
                let typed = self.student.as_ref().unwrap_or(&new.name);
                let names = spec.students.iter().map(|student| student.name.as_str());
                let unknown = text::unknown("student", typed, names);
                return Err(Error::Invalid(format!("{unknown}. Say whose entry this replaces")));
            }
            None => {
                new.name =
                    self.student.as_ref().map_or(new.name.clone(), |name| text::one_line(name, 80))
            }
        }

        let is_taken = |label: &str| {
            (0..spec.entrants.len()).any(|at| table.label(at) == label && !earlier.contains(&at))
        };
        let (mut student, mut newcomers) =
            entry.enrol(table.rules.info.roles.len() > 1, &is_taken)?;
        keep_labels(spec, &earlier, &mut newcomers);
        let kept = earlier.iter().map(|&entrant| table.label(entrant).to_owned());
        student.entrants = kept.collect();
        for (_, Entrant { seat, .. }) in &newcomers {
            if !student.entrants.contains(&seat.label) {
                student.entrants.push(seat.label.clone());
            }
        }
        // The site takes feedback back under the name that it gave, and not that of an attachment.
        if let Some(known) = known.filter(|known| known.site != student.site) {
            student.site = known.site;
            if !known.submission.is_empty() {
                student.submission = known.submission;
            }
        }
        match place {
            Some(place) => spec.students[place] = student,
            None => spec.students.push(student),
        }
        Student::give_aliases(&mut spec.students, spec.seed);
        Ok((earlier, newcomers))
    }

    fn find_student(&self, students: &[Student], new: &Student) -> Result<Option<usize>> {
        let stem = |name: &str| Path::new(name).file_stem().map(|stem| stem.to_ascii_lowercase());
        let is_them = |known: &Student| match &self.student {
            Some(typed) => known.is(typed),
            // A number in a plain file's name may be part of the student's name, and no id.
            None if new.site == Site::Plain && known.is(&new.name) => true,
            None if !new.id.is_empty() && !known.id.is_empty() => known.id == new.id,
            None => known.is(&new.name) || stem(&known.submission) == stem(&new.submission),
        };
        let mut found = (0..students.len()).filter(|&place| is_them(&students[place]));
        match (found.next(), found.next()) {
            (Some(place), Some(_)) => Err(Error::Invalid(format!(
                "several students could be {}; say which, by id",
                students[place].name
            ))),
            (place, _) => Ok(place),
        }
    }

    /// In a tournament of agents rather than students, an entrant has its agent's name.
    fn as_agents(
        &self,
        table: &ResultsTable,
        spec: &mut TournamentSpec,
        entry: &Entry,
    ) -> Result<(Vec<usize>, Newcomers)> {
        let file = &entry.student.submission;
        let found = match &self.student {
            Some(typed) => table.find(typed).map_err(Error::Invalid)?,
            None => {
                let agents = entry.entering().filter(|_| self.replaces);
                let mut names =
                    [file].into_iter().chain(agents.map(|own| &own.agent.declared.name));
                names.find_map(|name| table.find(name).ok()).unwrap_or_default()
            }
        };
        if found.is_empty() && self.replaces {
            let why = "no entrant has its file's name or its agent's; say whose entry it replaces";
            return Err(Error::file(&self.submission, why));
        }
        let mut earlier = Vec::new();
        for recipient in found {
            match recipient {
                Recipient::Entrant(entrant) => earlier.push(entrant),
                Recipient::File(name) => spec.rejected.retain(|rejected| rejected.file != name),
                Recipient::Student(_) => {}
            }
        }
        let mut newcomers = Vec::new();
        for candidate in entry.entering() {
            let (mut entrant, name) = (candidate.agent.enter([])?, &candidate.agent.declared.name);
            let numbered = (2..).map(|number| format!("{file}:{name}#{number}"));
            let mut labels = [name.clone(), format!("{file}:{name}")].into_iter().chain(numbered);
            let is_free = |label: &String| spec.seats().all(|seat| seat.label != *label);
            entrant.seat.label = labels.find(is_free).unwrap_or_default();
            newcomers.push((file.clone(), entrant));
        }
        keep_labels(spec, &earlier, &mut newcomers);
        Ok((earlier, newcomers))
    }

    /// Each newcomer takes the place of the entrant with its label, or else joins the field.
    fn seat(
        &self,
        spec: &mut TournamentSpec,
        earlier: &[usize],
        newcomers: &Newcomers,
    ) -> Result<Change> {
        let (mut added, mut replaced) = (Vec::new(), Vec::new());
        for (file, entrant) in newcomers {
            let (seat, fingerprint) = (&entrant.seat, entrant.fingerprint());
            let new = FieldEntry {
                seat: seat.clone(),
                file: file.clone(),
                part: Part::Contender,
                fingerprint,
            };
            let same_label = |&&entrant: &&usize| spec.entrants[entrant].seat.label == seat.label;
            let Some(&place) = earlier.iter().find(same_label) else {
                added.push(spec.entrants.len());
                spec.entrants.push(new);
                continue;
            };
            let old = &mut spec.entrants[place];
            let refusal = if old.part != Part::Contender {
                "is the house's, and cannot be replaced"
            } else if !self.replaces {
                "has entered already; ask to replace that entry"
            } else if old.seat == new.seat {
                "has entered this very agent already"
            } else {
                *old = new;
                replaced.push(place);
                continue;
            };
            return Err(Error::Invalid(format!("{} {refusal}", seat.label)));
        }
        Ok(Change::Entry { added, replaced, keeps_marks: self.keeps_marks })
    }
}

/// A newcomer takes the label of the earlier entrant of its role, and so its place in the schedule.
fn keep_labels(spec: &TournamentSpec, earlier: &[usize], newcomers: &mut Newcomers) {
    for (_, Entrant { seat, .. }) in newcomers {
        let role = seat.agent.as_ref().map_or("", |agent| &agent.role);
        if let Some(&entrant) = earlier.iter().find(|&&entrant| spec.role_of(entrant) == role) {
            seat.label.clone_from(&spec.entrants[entrant].seat.label);
        }
    }
}
