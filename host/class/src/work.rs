//! A class's submissions, unpacked and compiled. Nothing here depends on the tournament.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use agon_base::{Cancel, Error, LoadError, Result, Target, os, pool, text, text_file};
use agon_engine::Engine;
use agon_league::Student;
use agon_toolchain::{BuildOptions, Compiled, Toolchain};
use tempfile::TempDir;

use crate::archive::whose_failure;
use crate::item::scratch_folder;
use crate::litter::{BUILD_RECORD, has_extension, stem};
use crate::parts::{Files, Kind, Part};
use crate::submission::Submission;

/// What a user must be told, and agree to, where builds cannot be confined.
pub const BUILD_WARNING: &str = "Compiling runs each submission's build scripts and macros \
    unconfined, outside the sandbox. They can do whatever you can: read your files, change other \
    submissions, use the network. Build only in an account or on a machine with nothing to lose.";
pub const DEFAULT_BUILD_SECONDS: u64 = BuildOptions::DEFAULT_SECONDS;

const MOST_BUILT: usize = 8;
const MOST_READY: usize = 32;
const MOST_LOG_CHARS: usize = 16 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Building {
    pub target: Target,
    /// For each thing that is compiled.
    pub time_limit: Duration,
    /// The user's consent, which counts only where builds cannot be confined.
    pub may_run_unconfined: bool,
}

impl Default for Building {
    fn default() -> Self {
        Self {
            target: Target::Native,
            time_limit: Duration::from_secs(DEFAULT_BUILD_SECONDS),
            may_run_unconfined: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A sentence about something that has no count, such as waiting for another copy of Agon.
    Note(String),
    Counted {
        doing: &'static str,
        done: usize,
        total: usize,
    },
}

/// One student's files. They are deleted when this is dropped.
#[derive(Debug)]
pub struct Work {
    pub student: Student,
    folder_name: String,
    /// The most wanted first.
    pub(crate) pieces: Vec<Piece>,
    /// Why there are no pieces.
    pub(crate) emptiness: String,
    /// Where the submission is unpacked.
    pub(crate) root: PathBuf,
    scratch: TempDir,
}

/// A part of a submission, and what became of it.
#[derive(Debug)]
pub(crate) struct Piece {
    pub part: Part,
    /// Its plugins, or the compiler's errors.
    pub plugins: Result<Vec<PathBuf>, String>,
}

impl Piece {
    pub fn is_source(&self) -> bool {
        matches!(self.part.kind, Kind::Source(_))
    }
}

/// A class that is yet to be compiled.
#[derive(Debug)]
pub struct Unpacked(Vec<Work>);

impl Unpacked {
    /// A failure of the machine is an error, and is recorded against nobody.
    pub fn of(
        engine: &Engine,
        submissions: &[Submission],
        cancel: &Cancel,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Self> {
        let unpack = |index: usize, stop: &Cancel| Work::unpack(engine, &submissions[index], stop);
        let mut works = Vec::new();
        pool::in_order(engine.jobs(), submissions.len(), cancel, unpack, |work| {
            works.push(work);
            let (done, total) = (works.len(), submissions.len());
            on_progress(Progress::Counted { doing: "Unpacking", done, total });
            ControlFlow::Continue(())
        })?;
        Ok(Self(works))
    }

    /// What the user must agree to first, if there is source and its builds cannot be confined.
    pub fn consent_needed(&self, engine: &Engine) -> Option<String> {
        self.0.iter().flat_map(|work| &work.pieces).find(|piece| piece.is_source())?;
        Some(format!("{}\n{BUILD_WARNING}", BuildOptions::of(engine).needs_consent()?))
    }

    /// Fails if there is source, and what it would be built as could not then be run.
    pub fn check_can_be_run(&self, engine: &Engine, target: Target) -> Result<()> {
        let has_source = |work: &&Work| work.pieces.iter().any(Piece::is_source);
        match self.0.iter().find(has_source).filter(|_| target == Target::Native) {
            Some(work) => {
                let allowed = engine.for_class().check_any_may_run();
                allowed.map_err(|why| why.at(work.student.submission.as_ref()))
            }
            None => Ok(()),
        }
    }

    pub fn build(
        mut self,
        engine: &Engine,
        building: &Building,
        cancel: &Cancel,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Arc<Work>>> {
        self.check_can_be_run(engine, building.target)?;
        let mut places = Vec::new();
        let mut folders = Vec::new();
        for (student, work) in self.0.iter().enumerate() {
            for (number, piece) in work.pieces.iter().enumerate() {
                let Kind::Source(files) = &piece.part.kind else { continue };
                let folder = work.scratch.path().join(format!("source-{number}"));
                lay_out(&work.root, files, &folder).map_err(Error::host)?;
                places.push((student, number));
                folders.push(folder);
            }
        }
        if !folders.is_empty() {
            let all = compile(engine, &folders, building, cancel, on_progress)?;
            for ((student, number), compiled) in places.into_iter().zip(all) {
                self.0[student].take_in(number, &compiled)?;
            }
        }
        Ok(self.0.into_iter().map(Arc::new).collect())
    }

    /// Only what is ready to play, as in the plugin folders.
    pub fn without_building(mut self) -> Vec<Arc<Work>> {
        for work in self.0.iter_mut().filter(|work| work.pieces.iter().any(Piece::is_source)) {
            work.emptiness = "it is source; name its folder as the class, or build it first".into();
            work.pieces.retain(|piece| !piece.is_source());
            for piece in &mut work.pieces {
                piece.part.is_spare = false;
            }
        }
        self.0.into_iter().map(Arc::new).collect()
    }
}

fn compile(
    engine: &Engine,
    folders: &[PathBuf],
    building: &Building,
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Vec<Compiled>> {
    let options = BuildOptions {
        target: building.target,
        time_limit: building.time_limit,
        may_run_unconfined: building.may_run_unconfined,
        ..BuildOptions::of(engine)
    };
    let count = |done| Progress::Counted { doing: "Building", done, total: folders.len() };
    let mut done = 0;
    on_progress(count(done));
    Toolchain::new(cancel).build_all(folders, &options, &mut |step| {
        if let Some(notice) = step.notice() {
            return on_progress(Progress::Note(notice.to_owned()));
        }
        done += 1;
        on_progress(count(done));
    })
}

fn lay_out(root: &Path, files: &[(PathBuf, PathBuf)], folder: &Path) -> std::io::Result<()> {
    for (place, file) in files {
        let (original, copy) = (root.join(file), folder.join(place));
        if !original.is_symlink() {
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            fs::hard_link(&original, &copy).or_else(|_| fs::copy(&original, &copy).map(drop))?;
        }
    }
    Ok(())
}

impl Work {
    /// What tells it from every other in its download.
    pub fn key(&self) -> &str {
        &self.folder_name
    }

    fn unpack(engine: &Engine, submission: &Submission, cancel: &Cancel) -> Result<Self> {
        let name = Path::new(&submission.student.submission);
        let scratch = scratch_folder().map_err(|why| why.at(name))?;
        // A `rule.txt` takes its agent's name from its folder.
        let root =
            scratch.path().join("files").join(os::harmless_name(stem(&submission.folder_name)));
        let mut work = Self {
            student: submission.student.clone(),
            folder_name: submission.folder_name.clone(),
            pieces: Vec::new(),
            emptiness: String::new(),
            root,
            scratch,
        };
        match work.find_pieces(engine, submission, cancel) {
            Ok(()) => {}
            Err(LoadError::Rejected(why)) => work.emptiness = why,
            Err(failure) => return Err(failure.at(name)),
        }
        Ok(work)
    }

    fn find_pieces(
        &mut self,
        engine: &Engine,
        submission: &Submission,
        cancel: &Cancel,
    ) -> Result<(), LoadError> {
        fs::create_dir_all(&self.root).map_err(whose_failure)?;
        let unopened = submission.copy_to(&self.root, engine.runtimes(), cancel)?;
        let files = Files::list(engine, &self.root)?;
        let mut parts = files.parts(engine)?;
        if parts.is_empty() {
            let first = unopened.into_iter().next();
            return Err(LoadError::Rejected(first.unwrap_or_else(|| self.why_empty(&files.all))));
        }
        self.student.notes.extend(unopened.iter().map(|why| format!("Left out {why}.")));

        // The sort keeps source before ready files, and the top of the submission before the rest.
        parts.sort_by_key(|part| {
            let preferred =
                submission.preferred.iter().position(|path| part.origin.starts_with(path));
            let side = is_on_the_side(&part.origin);
            let preferred = preferred.unwrap_or(usize::MAX);
            (part.is_spare, part.is_starter, side, part.is_module, preferred, part.is_library())
        });
        let (all, mut built, mut ready) = (parts.len(), 0, 0);
        for part in parts {
            let (count, most, plugins) = match &part.kind {
                Kind::Source(_) => (&mut built, MOST_BUILT, Vec::new()),
                Kind::Ready { file, .. } => (&mut ready, MOST_READY, vec![self.root.join(file)]),
            };
            *count += 1;
            if *count <= most {
                self.pieces.push(Piece { part, plugins: Ok(plugins) });
            }
        }
        if self.pieces.len() < all {
            let tried = self.pieces.len();
            self.student
                .notes
                .push(format!("Only {tried} of its {all} possible agents were tried."));
        }
        Ok(())
    }

    fn why_empty(&self, files: &[PathBuf]) -> String {
        if let Ok(errors) = text_file::read(&self.root.join(BUILD_RECORD))
            && !errors.is_empty()
        {
            return format!("it did not build: {}", gist(&errors));
        }
        let names: Vec<String> = files.iter().map(|file| text::of_path(file)).collect();
        let having = |extensions| names.iter().find(|name| has_extension(name, extensions));
        if let Some(archive) = having("7z rar gz xz bz2 zst") {
            return format!(
                "{archive} is an archive other than a zip or a tar file; unpack it first"
            );
        }
        if having("rs").is_some() {
            return "its Rust source exports no agent".to_owned();
        }
        let only = match &names[..] {
            [] => String::new(),
            [only] => format!(", only {only}"),
            [first, rest @ ..] => format!(", only {first} and {} more", rest.len()),
        };
        format!("it holds no library, rule file or source{only}")
    }

    /// The cache may replace its files, so they are copied.
    fn take_in(&mut self, number: usize, compiled: &Compiled) -> Result<()> {
        let piece = &mut self.pieces[number];
        let log = text::printable(compiled.log().trim_end());
        let student = &mut self.student;
        if !log.is_empty() && student.build_log.len() < MOST_LOG_CHARS {
            let log: String = log.chars().take(MOST_LOG_CHARS).collect();
            student.build_log +=
                &format!("Building {}:\n{log}\n", text::of_path(&piece.part.origin));
        }
        if compiled.errors.is_some() {
            piece.plugins = Err(log);
            return Ok(());
        }
        if let Some(refusal) = compiled.refusals.first() {
            student.notes.push(text::one_line(refusal, 300));
        }
        let folder = self.scratch.path().join(format!("built-{number}"));
        fs::create_dir_all(&folder).map_err(Error::host)?;
        let mut plugins = Vec::new();
        for plugin in &compiled.plugins {
            let copy = folder.join(&plugin.name);
            fs::copy(&plugin.file, &copy).map_err(|why| Error::host(Error::file(&copy, why)))?;
            plugins.push(copy);
        }
        piece.plugins = Ok(plugins);
        Ok(())
    }
}

/// Whether a path's own words say that it is not the real thing.
fn is_on_the_side(origin: &Path) -> bool {
    let path = origin.to_string_lossy().to_lowercase();
    let signs = "test tests old backup bak copy example examples opponents sparring demo run";
    path.split(|c: char| !c.is_alphabetic()).any(|word| signs.split(' ').any(|sign| sign == word))
}

/// The line of a compiler's output that says most.
pub(crate) fn gist(errors: &str) -> String {
    // The linker gives the cause first, and uses the word "error" only to say that it failed.
    let signs = ["error", "undefined reference", "multiple definition"];
    let says_why = |line: &&str| signs.iter().any(|sign| line.contains(sign));
    text::one_line(errors.lines().find(says_why).unwrap_or(errors), 300)
}
