//! A class as it will enter: one entry for each student, the absent included.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use agon_base::{Cancel, Error, Result, text};
use agon_engine::Engine;
use agon_league::{Config, Site, Student};
use agon_tournament::Tournament;

use crate::admit::Admission;
use crate::download::Download;
use crate::entry::{Correction, Entry};
use crate::gradebook::{Gradebook, Person};
use crate::work::{Building, Progress, Unpacked};

#[derive(Clone, Debug)]
pub struct Class {
    /// Those who handed in, in the download's order, and then the absent.
    pub entries: Vec<Entry>,
    /// What the organiser should look at, such as a student whom the roster does not have.
    pub warnings: Vec<String>,
}

impl Class {
    /// `corrections` go by each work's [key](crate::Work::key). This is quick, and reads nothing.
    pub fn new(
        admission: &Admission,
        config: &Config,
        roster: Option<&Gradebook>,
        corrections: &BTreeMap<String, Correction>,
    ) -> Self {
        let unchanged = Correction::default();
        let correction_of = |index: usize| {
            corrections.get(admission.students[index].work.key()).unwrap_or(&unchanged)
        };
        let mut students = Vec::new();
        for (index, tried) in admission.students.iter().enumerate() {
            let mut student = tried.work.student.clone();
            if let Some(name) = &correction_of(index).name {
                student.name = text::one_line(name, 200);
            }
            students.push(student);
        }
        let mut class = Self { entries: Vec::new(), warnings: Vec::new() };
        let absent = roster.map(|roster| class.follow(roster, &mut students)).unwrap_or_default();
        for (index, mut student) in students.into_iter().enumerate() {
            let correction = correction_of(index);
            // A name that was only the student's id has served to find them on the roster.
            if let Some(name) = correction.name.as_ref().filter(|name| **name != student.id) {
                student.name = text::one_line(name, 200);
            }
            student.late = correction.late.unwrap_or(student.late);
            class.entries.push(Entry::of(
                &admission.students[index],
                student,
                Some(config),
                correction,
            ));
        }
        class.entries.extend(absent.into_iter().map(Entry::absent));
        class
    }

    /// Takes names, ids and lateness from the roster. Returns those on it who handed nothing in.
    fn follow(&mut self, roster: &Gradebook, students: &mut [Student]) -> Vec<Student> {
        let people = roster.people_of(students);
        let mut strangers = Vec::new();
        for (student, person) in students.iter_mut().zip(&people) {
            match person {
                Some(person) => take_after(student, person),
                None => strangers.push(student.name.clone()),
            }
        }
        if !strangers.is_empty() {
            let count = text::count(strangers.len() as u64, "student");
            let names = text::one_line(&strangers.join("; "), 300);
            self.warnings
                .push(format!("{count} handed in who cannot be found on the roster: {names}"));
        }
        let present: BTreeSet<usize> = people.iter().flatten().map(|person| person.row).collect();
        let mut absent = Vec::new();
        for person in roster.people.iter().filter(|person| !present.contains(&person.row)) {
            let mut student = Student { site: roster.site, ..Student::default() };
            take_after(&mut student, person);
            absent.push(Student { late: false, ..student });
        }
        absent
    }

    pub fn entering(&self) -> usize {
        self.entries.iter().filter(|entry| entry.student.not_entered.is_none()).count()
    }

    /// "30 students: 27 entering, 2 left out, 1 absent".
    pub fn summary(&self) -> String {
        let (all, entering) = (self.entries.len(), self.entering());
        let absent = self.entries.iter().filter(|entry| entry.tried.is_none()).count();
        let others = [(all - entering - absent, "left out"), (absent, "absent")];
        let others = others.iter().filter(|(count, _)| *count > 0);
        let others: String = others.map(|(count, state)| format!(", {count} {state}")).collect();
        format!("{}: {entering} entering{others}", text::count(all as u64, "student"))
    }

    pub fn tournament(
        &self,
        engine: &Engine,
        admission: &Admission,
        config: &Config,
    ) -> Result<Tournament> {
        if self.entering() == 0 {
            return Err(Error::Invalid(format!(
                "the class has no agent for {} that can enter",
                config.game
            )));
        }
        let has_roles = engine.catalog().latest(&config.game)?.info.roles.len() > 1;
        let mut uses = BTreeMap::<&str, usize>::new();
        for entry in &self.entries {
            *uses.entry(&entry.student.name).or_default() += 1;
        }
        let mut labels: BTreeSet<String> =
            admission.roster.of_game(&config.game).map(|agent| agent.id.clone()).collect();
        let mut students = Vec::new();
        let mut contenders = Vec::new();
        for entry in &self.entries {
            // Neither of two namesakes has the bare name.
            let name = &entry.student.name;
            let is_bare = |label: &str| {
                let mut roles = entry.entering().map(|candidate| candidate.agent.declared.role);
                label == name || roles.any(|role| label == format!("{name} ({role})"))
            };
            let is_taken =
                |label: &str| labels.contains(label) || (uses[&**name] > 1 && is_bare(label));
            let (student, entrants) = entry.enrol(has_roles, &is_taken)?;
            labels.extend(student.entrants.iter().cloned());
            students.push(student);
            contenders.extend(entrants);
        }
        let config = Config { class: true, ..config.clone() };
        Tournament::of_class(engine.catalog(), &admission.roster, &config, students, contenders)
    }
}

fn take_after(student: &mut Student, person: &Person) {
    // A site's own id is what its gradebook goes by, whichever list the roster is.
    if let Some(id) =
        person.ids.first().filter(|_| student.site == Site::Plain || student.id.is_empty())
    {
        student.id.clone_from(id);
    }
    if !person.name.is_empty() {
        student.name.clone_from(&person.name);
    } else if student.name.is_empty() {
        student.name.clone_from(&student.id);
    }
    student.late |= person.late;
}

/// Turns one student's zip, folder or file into their entry, exactly as a whole class's are. With no
/// `config`, it is for any game, and for the target that `building` names.
pub fn enter_one(
    engine: &Engine,
    path: &Path,
    config: Option<&Config>,
    building: &Building,
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Entry> {
    let download = Download::of_one(path)?;
    let unpacked = Unpacked::of(engine, &download.submissions, cancel, on_progress)?;
    let target = config.map_or(building.target, |config| config.target);
    let works = unpacked.build(engine, &Building { target, ..*building }, cancel, on_progress)?;
    let admission = Admission::of(engine, &works, config, cancel, on_progress)?;
    let tried = &admission.students[0];
    Ok(Entry::of(tried, tried.work.student.clone(), config, &Correction::default()))
}
