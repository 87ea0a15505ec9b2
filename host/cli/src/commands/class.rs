//! Takes a class in at a terminal, for `agon tournament` and `agon build`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use agon_base::{Cancel, Target, text};
use agon_class::{
    Admission, Building, Class, DEFAULT_BUILD_SECONDS, Download, Gradebook, Progress, Unpacked,
    Work,
};
use agon_engine::Engine;
use agon_league::{Config, Site};
use agon_tournament::Tournament;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::context::interrupt_flag;
use crate::output;

#[derive(Clone, clap::Args)]
pub struct DownloadArgs {
    /// moodle, canvas, blackboard, gradescope or plain [default: what its names suggest]
    #[arg(long, value_name = "SITE", value_parser = site_named)]
    pub layout: Option<Site>,
    /// What source is built as: native or wasm [default: the course's, or native]
    #[arg(long)]
    pub target: Option<Target>,
    /// The time limit for compiling each submission
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUILD_SECONDS,
          value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// Do not ask about a doubtful layout, or before building where builds cannot be confined
    #[arg(long, short)]
    yes: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "A class")]
pub struct ClassArgs {
    /// Enter the students in a course site's download, or in a folder, building what needs it
    #[arg(long, value_name = "ZIP|DIR")]
    pub class: Option<PathBuf>,
    /// The site's gradebook file, or any list of students: it gives full names, and the absent
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    #[command(flatten)]
    pub download: DownloadArgs,
}

fn site_named(name: &str) -> Result<Site, String> {
    let found = Site::ALL.into_iter().find(|site| site.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| text::unknown("layout", name, Site::ALL.map(Site::name)))
}

impl DownloadArgs {
    /// Says what the download was taken for, asks about whatever needs it, and builds.
    pub fn build(
        &self,
        engine: &Engine,
        path: &Path,
        download: &Download,
        target: Target,
    ) -> Result<Vec<Arc<Work>>> {
        output::message(&format!("{} is {}.", path.display(), download.summary()));
        for doubt in &download.doubts {
            output::message(&format!("But {doubt}."));
        }
        ensure!(
            download.doubts.is_empty() || self.agrees("Go on?")?,
            "nothing was entered; answer `y`, or pass --yes or --layout"
        );
        let submissions = &download.submissions;
        let unpacked = Unpacked::of(engine, submissions, &Cancel::never(), &mut show_progress()?)?;
        unpacked.check_can_be_run(engine, target)?;
        let consent = unpacked.consent_needed(engine);
        if let Some(warning) = &consent {
            output::message(warning);
            ensure!(self.agrees("Compile them?")?, "nothing was built; answer `y`, or pass --yes");
        }
        let time_limit = Duration::from_secs(self.seconds);
        let building = Building { target, time_limit, may_run_unconfined: consent.is_some() };
        Ok(unpacked.build(engine, &building, &interrupt_flag()?, &mut show_progress()?)?)
    }

    fn agrees(&self, question: &str) -> Result<bool> {
        Ok(self.yes || output::agrees(question)?)
    }
}

impl ClassArgs {
    /// The class's tournament, or why its configuration makes none. `None` means that the plugin
    /// folders were to be the class, and have nobody in them.
    pub fn tournament(
        &self,
        engine: &Engine,
        config: &Config,
    ) -> Result<Option<agon_base::Result<Tournament>>> {
        // Before the builds, so that a mistake in it costs no time.
        let roster = self.roster.as_deref().map(Gradebook::read).transpose()?;
        let works = match &self.class {
            Some(path) => {
                let download = Download::open(path, self.download.layout)?;
                self.download.build(engine, path, &download, config.target)?
            }
            None => {
                let download = Download::of_folders(&engine.options().plugin_folders)?;
                Unpacked::of(engine, &download.submissions, &Cancel::never(), &mut drop)?
                    .without_building()
            }
        };
        let stop = interrupt_flag()?;
        let admission = Admission::of(engine, &works, Some(config), &stop, &mut show_progress()?)?;
        let admission = admission.with_house(engine, config, &stop)?;
        if !config.agents.is_empty() {
            return Ok(Some(Tournament::new(engine.catalog(), &admission.into_roster(), config)));
        }
        let class = Class::new(&admission, config, roster.as_ref(), &BTreeMap::new());
        report(&class);
        if self.class.is_none() && !admission.has_agent_for(&config.game) {
            return Ok(None);
        }
        Ok(Some(class.tournament(engine, &admission, config)))
    }
}

fn report(class: &Class) {
    for student in class.entries.iter().map(|entry| &entry.student) {
        if let Some(reason) = &student.not_entered {
            output::message(&format!("Left out {}: {reason}", student.name));
        }
        for note in student.notes.iter().filter(|_| student.not_entered.is_none()) {
            output::message(&format!("{}: {note}", student.name));
        }
    }
    for warning in &class.warnings {
        output::message(&format!("warning: {warning}"));
    }
    if !class.entries.is_empty() {
        output::message(&format!("{}.", class.summary()));
    }
}

/// Its bar is cleared when it is dropped.
pub fn show_progress() -> Result<impl FnMut(Progress)> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}")?;
    let bar = ProgressBar::new(0).with_style(style);
    Ok(move |progress| match progress {
        Progress::Note(note) => bar.suspend(|| output::message(&note)),
        Progress::Counted { doing, done, total } => {
            bar.set_message(doing);
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    })
}
