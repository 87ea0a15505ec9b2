//! Picks what enters for one student, by the course's rules and the organiser's corrections.

use std::path::Path;
use std::sync::Arc;

use agon_base::{Result, Target, text};
use agon_engine::Entrant;
use agon_league::{Config, Late, Student};

use crate::admit::{Candidate, Failure, Tried};
use crate::litter::stem;
use crate::parts::Part;

/// What the organiser has changed about one student.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Correction {
    pub is_left_out: bool,
    pub name: Option<String>,
    pub late: Option<bool>,
    /// The [title](Candidate::title) of each agent to enter, the latest choice last.
    pub picks: Vec<String>,
}

/// One student, and what enters for them.
#[derive(Clone, Debug)]
pub struct Entry {
    pub student: Student,
    /// `None` for one who handed nothing in.
    pub tried: Option<Arc<Tried>>,
    /// Places among the candidates: at most one for each role.
    picked: Vec<usize>,
}

impl Entry {
    pub(crate) fn absent(student: Student) -> Self {
        let not_entered = Some("nothing was handed in".to_owned());
        Self { student: Student { not_entered, ..student }, tried: None, picked: Vec::new() }
    }

    /// With no `config`, it is for the game of the submission's first agent.
    pub(crate) fn of(
        tried: &Arc<Tried>,
        mut student: Student,
        config: Option<&Config>,
        correction: &Correction,
    ) -> Self {
        let first_game = tried.candidates.first().map_or("", |first| first.agent.declared.game);
        let config = config.cloned().unwrap_or_else(|| Config::new(first_game));
        let chooser = Chooser::new(tried, &config);
        let picked = chooser.pick(&correction.picks);
        student.notes.extend(chooser.notes(&picked, &correction.picks));
        student.not_entered = if correction.is_left_out {
            Some("the organiser left it out".to_owned())
        } else if student.late && config.late == Late::Exclude {
            Some("it was late, and late work does not enter".to_owned())
        } else {
            picked.is_empty().then(|| chooser.why_nothing_enters())
        };
        Self { student, tried: Some(tried.clone()), picked }
    }

    /// Every agent of theirs that can play, in any game.
    pub fn candidates(&self) -> &[Candidate] {
        self.tried.as_ref().map_or(&[], |tried| &tried.candidates)
    }

    /// What enters, or would if they were not left out.
    pub fn picked(&self) -> impl Iterator<Item = &Candidate> {
        self.picked.iter().map(|&place| &self.candidates()[place])
    }

    pub fn entering(&self) -> impl Iterator<Item = &Candidate> {
        self.picked().filter(|_| self.student.not_entered.is_none())
    }

    /// The student, and each of their entrants with its file. An entrant has its student's name,
    /// and also their id where `is_taken` says that the name is somebody else's.
    pub fn enrol(
        &self,
        has_roles: bool,
        is_taken: &dyn Fn(&str) -> bool,
    ) -> Result<(Student, Vec<(String, Entrant)>)> {
        let mut student = self.student.clone();
        let mut entrants = Vec::new();
        for candidate in self.entering() {
            let role = candidate.agent.declared.role;
            let ending = if has_roles { format!(" ({role})") } else { String::new() };
            let Student { name, id, .. } = &self.student;
            let with_id = (!id.is_empty() && id != name).then(|| format!("{name} ({id})"));
            let numbered = (1..).map(|number| format!("{name} ({number})"));
            let names = [name.clone()].into_iter().chain(with_id).chain(numbered);
            let label = names.map(|name| name + &ending).find(|label| !is_taken(label));

            let mut entrant = candidate.agent.enter([])?;
            entrant.seat.label = label.unwrap_or_default();
            student.entrants.push(entrant.seat.label.clone());
            let file = self.tried.as_ref().map(|tried| tried.file_of(candidate));
            entrants.push((file.unwrap_or_default(), entrant));
        }
        Ok((student, entrants))
    }
}

struct Chooser<'a> {
    tried: &'a Tried,
    config: &'a Config,
    /// Whether the submission has the folder that the course asks for.
    has_folder: bool,
}

impl<'a> Chooser<'a> {
    fn new(tried: &'a Tried, config: &'a Config) -> Self {
        let mut parts = tried.work.pieces.iter().map(|piece| &piece.part);
        let has_folder = parts.any(|part| !part.is_spare && is_in_folder(part, config));
        Self { tried, config, has_folder }
    }

    fn part(&self, piece: usize) -> &Part {
        &self.tried.work.pieces[piece].part
    }

    fn is_meant(&self, piece: usize) -> bool {
        let part = self.part(piece);
        !part.is_spare && (!self.has_folder || is_in_folder(part, self.config))
    }

    /// A module that is only there to be imported has not failed.
    fn failures(&self) -> impl Iterator<Item = &Failure> {
        let failures = self.tried.failures.iter();
        failures.filter(|failure| self.is_meant(failure.piece) && !failure.has_no_agent)
    }

    /// Whether it was handed in ready built, and not as the course builds.
    fn is_for_another_target(&self, candidate: &Candidate) -> bool {
        let built_as = Target::of_runtime(&candidate.agent.runtime);
        self.part(candidate.piece).is_library() && built_as != Some(self.config.target)
    }

    /// The places of the candidates for this game.
    fn of_game(&self) -> impl Iterator<Item = usize> {
        let candidates = &self.tried.candidates;
        (0..candidates.len())
            .filter(|&place| candidates[place].agent.declared.game == self.config.game)
    }

    fn pick(&self, picks: &[String]) -> Vec<usize> {
        let candidates = &self.tried.candidates;
        // A starter that came along does not stand in for the student's own broken work.
        let has_broken_work = self.failures().any(|failure| !self.part(failure.piece).is_starter);
        let is_eligible = |place: &usize| {
            let piece = candidates[*place].piece;
            self.is_meant(piece) && !(self.part(piece).is_starter && has_broken_work)
        };
        let mut order: Vec<usize> = self.of_game().filter(is_eligible).collect();
        order.sort_by_key(|&place| self.is_for_another_target(&candidates[place]));
        order.sort_by_key(|&place| !candidates[place].agent.is_team());
        match self.config.enter_agent.as_deref() {
            None | Some("first") => {}
            Some("last") => order.sort_by_key(|&place| (candidates[place].piece, !place)),
            Some(name) => {
                order.sort_by_key(|&place| !fits(name, &candidates[place].agent.declared.name))
            }
        }
        let by_title =
            |title: &String| self.of_game().find(|&place| candidates[place].title() == *title);
        let mut picked: Vec<usize> = Vec::new();
        for place in picks.iter().rev().filter_map(by_title).chain(order) {
            let role = candidates[place].agent.declared.role;
            if picked.iter().all(|&other| candidates[other].agent.declared.role != role) {
                picked.push(place);
            }
        }
        picked.sort_unstable();
        picked
    }

    fn notes(&self, picked: &[usize], picks: &[String]) -> Vec<String> {
        let mut notes = Vec::new();
        if picked.is_empty() {
            return notes;
        }
        if let Some(folder) = self.config.enter_folder.as_ref().filter(|_| !self.has_folder) {
            notes.push(format!("It has no folder `{}` with an agent.", text::one_line(folder, 80)));
        }
        for candidate in picked.iter().map(|&place| &self.tried.candidates[place]) {
            let own = &candidate.agent;
            let is_rival = |other: &&Candidate| {
                let is_copy =
                    other.agent.hash == own.hash && other.agent.declared.name == own.declared.name;
                let is_member = own.members.iter().any(|member| {
                    member.agent.hash == other.agent.hash
                        && member.agent.declared.name == other.agent.declared.name
                });
                other.agent.declared.role == own.declared.role && !is_copy && !is_member
            };
            let all = self.of_game().map(|place| &self.tried.candidates[place]);
            let rivals: Vec<_> = all.filter(is_rival).map(Candidate::title).collect();
            let title = candidate.title();
            if picks.contains(&title) {
                notes.push(format!("The organiser picked {title}."));
            } else if !rivals.is_empty() {
                let rivals = text::one_line(&rivals.join(", "), 300);
                notes.push(format!("It has several agents: {title} was picked, and not {rivals}."));
            }
            if self.config.target == Target::Wasm && self.is_for_another_target(candidate) {
                notes.push(format!(
                    "{} is a native library and not WebAssembly, so its time is not counted in fuel.",
                    candidate.origin
                ));
            }
            if self.part(candidate.piece).is_starter {
                notes.push(format!("{} is the starter, unchanged.", candidate.origin));
            }
        }
        let of_own_files = self.failures().filter(|failure| !self.part(failure.piece).is_module);
        for Failure { piece, reason, .. } in of_own_files.take(5) {
            notes.push(format!("Left out {}: {reason}", text::of_path(&self.part(*piece).origin)));
        }
        notes
    }

    fn why_nothing_enters(&self) -> String {
        let Tried { work, candidates, failures, .. } = self.tried;
        let other_game = candidates.iter().find(|candidate| self.is_meant(candidate.piece));
        let failure = self.failures().next().or(failures.first().filter(|_| other_game.is_none()));
        match (failure, other_game) {
            (Some(failure), _) if work.pieces.len() == 1 => failure.reason.clone(),
            (Some(Failure { piece, reason, .. }), _) => {
                format!("{}: {reason}", text::of_path(&self.part(*piece).origin))
            }
            (None, Some(other)) => format!(
                "it has no agent for {}, but one for {}",
                self.config.game, other.agent.declared.game
            ),
            (None, None) => work.emptiness.clone(),
        }
    }
}

fn is_in_folder(part: &Part, config: &Config) -> bool {
    let Some(wanted) = &config.enter_folder else { return false };
    let wanted: Vec<_> = wanted.split('/').filter(|name| !name.is_empty()).collect();
    let folders = part.origin.parent().unwrap_or(Path::new("")).to_string_lossy();
    let folders: Vec<_> = folders.split('/').collect();
    let is_it = |(pattern, name): (&&str, &&str)| fits(pattern, name) || fits(pattern, stem(name));
    folders.windows(wanted.len().max(1)).any(|run| wanted.iter().zip(run).all(is_it))
}

/// Only letters and digits are compared, in either case. A `*` stands for any text.
fn fits(pattern: &str, name: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let pieces: Vec<String> = pattern.split('*').map(plain).collect();
    let whole = regex_lite::Regex::new(&format!("^{}$", pieces.join(".*")));
    !name.is_empty() && whole.is_ok_and(|whole| whole.is_match(&plain(name)))
}
