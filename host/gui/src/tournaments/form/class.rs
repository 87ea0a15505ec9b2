//! The part of the form that holds a class: where it came from, its roster, and its students.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{Error, Result, text};
use agon_class::{Admission, Class, Correction, Gradebook};
use agon_engine::roster::Roster;
use agon_league::{Config, Site};
use egui::{RichText, Ui};

use super::intake::Intake;
use super::students::StudentTable;
use crate::dialog::Dialog;
use crate::shell::{Shell, Task, name_of};
use crate::{theme, widgets};

#[derive(Default)]
pub struct ClassPanel {
    choosing: Task<PathBuf>,
    /// With its file's name.
    reading_roster: Task<(String, Gradebook)>,
    roster: Option<(String, Gradebook)>,
    source: Option<(Source, Intake)>,
    are_doubts_settled: bool,
    corrections: BTreeMap<String, Correction>,
    /// It stays on show while the agents are tried again under other settings.
    enrolled: Option<Enrolled>,
    state: State,
    table: StudentTable,
}

enum Source {
    Download(PathBuf, Option<Site>),
    /// As they were when they gave this roster.
    PluginFolders(Arc<Roster>),
}

#[derive(Default)]
enum State {
    #[default]
    Busy,
    Ready,
    Failed(String),
}

#[derive(Clone)]
pub struct Enrolled {
    pub admission: Arc<Admission>,
    pub class: Arc<Class>,
    config: Config,
}

impl ClassPanel {
    pub fn open(&mut self, shell: &Shell, path: PathBuf, layout: Option<Site>) {
        let intake = Intake::of_download(shell, path.clone(), layout);
        let is_same = matches!(&self.source, Some((Source::Download(open, _), _)) if *open == path);
        // A roster may come before its download, but it is not another class's.
        let roster = self.roster.take().filter(|_| is_same || !self.has_download());
        let corrections =
            if is_same { std::mem::take(&mut self.corrections) } else { BTreeMap::new() };
        let (source, reading_roster) =
            (Source::Download(path, layout), self.reading_roster.clone());
        *self = Self {
            source: Some((source, intake)),
            roster,
            reading_roster,
            corrections,
            ..Self::default()
        };
    }

    pub fn open_roster(&self, shell: &Shell, path: PathBuf) {
        let reading = self.reading_roster.clone();
        shell.spawn(move |shell| read_roster(shell, &path, &reading));
    }

    pub fn has_download(&self) -> bool {
        matches!(self.source, Some((Source::Download(..), _)))
    }

    /// Whether there are students to show. Plugin folders with nobody in them are no class.
    pub fn is_in_use(&self) -> bool {
        let is_empty =
            |enrolled: &Enrolled| !enrolled.admission.has_agent_for(&enrolled.config.game);
        self.has_download()
            || (self.source.is_some() && !self.enrolled.as_ref().is_some_and(is_empty))
    }

    /// Follows the form. Returns the class's admission the first time that a download has one.
    pub fn update(
        &mut self,
        shell: &Shell,
        config: &Config,
        listed: &Arc<Roster>,
    ) -> Option<Arc<Admission>> {
        if let Some(path) = self.choosing.take() {
            self.open(shell, path, None);
        }
        if let Some((Source::Download(path, layout), intake)) = &self.source
            && intake.target.is_some_and(|built_as| built_as != config.target)
        {
            self.open(shell, path.clone(), *layout);
        }
        let new_roster = self.reading_roster.take();
        let has_new_roster = new_roster.is_some();
        self.roster = new_roster.or(self.roster.take());
        if !self.has_download() {
            self.follow_plugin_folders(shell, config, listed);
        }
        let (_, intake) = self.source.as_mut()?;
        let is_first = self.enrolled.is_none();
        self.state = match intake.admission(shell, config) {
            None => State::Busy,
            Some(Err(why)) => State::Failed(why),
            Some(Ok(admission)) => {
                let is_current = |known: &Enrolled| {
                    Arc::ptr_eq(&known.admission, &admission) && known.config == *config
                };
                if has_new_roster || !self.enrolled.as_ref().is_some_and(is_current) {
                    self.enrol(admission, config.clone());
                }
                State::Ready
            }
        };
        let enrolled = self.enrolled.as_ref().filter(|_| is_first && self.has_download());
        Some(enrolled?.admission.clone())
    }

    fn follow_plugin_folders(&mut self, shell: &Shell, config: &Config, listed: &Arc<Roster>) {
        let is_current = matches!(&self.source, Some((Source::PluginFolders(known), _)) if Arc::ptr_eq(known, listed));
        let has_own = listed.of_game(&config.game).any(|agent| !agent.is_bundled());
        if !(config.class && config.agents.is_empty() && has_own) {
            (self.source, self.enrolled) = (None, None);
        } else if !is_current {
            self.source =
                Some((Source::PluginFolders(listed.clone()), Intake::of_plugin_folders(shell)));
        }
    }

    fn enrol(&mut self, admission: Arc<Admission>, config: Config) {
        let roster = self.roster.as_ref().map(|(_, roster)| roster);
        let class = Arc::new(Class::new(&admission, &config, roster, &self.corrections));
        self.enrolled = Some(Enrolled { admission, class, config });
    }

    fn enrol_again(&mut self) {
        if let Some(Enrolled { admission, config, .. }) = self.enrolled.take() {
            self.enrol(admission, config);
        }
    }

    /// What may start. `None` while the class is being read.
    pub fn ready(&self) -> Result<Option<Enrolled>> {
        match &self.state {
            State::Busy => Ok(None),
            State::Failed(_) => Err(Error::Invalid("the class cannot enter yet".to_owned())),
            State::Ready if !self.doubts().is_empty() => {
                Err(Error::Invalid("say whether the students were found rightly".to_owned()))
            }
            State::Ready => Ok(self.enrolled.clone()),
        }
    }

    fn doubts(&self) -> &[String] {
        let download = self.source.as_ref().and_then(|(_, intake)| intake.download.as_ref());
        download.filter(|_| !self.are_doubts_settled).map_or(&[], |download| &download.doubts)
    }

    pub fn choose_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        ui.horizontal_wrapped(|ui| {
            let hint =
                "The zip from Moodle, Canvas, Blackboard or Gradescope. You can also drop it here.";
            if ui.button("Class from a zip…").on_hover_text(hint).clicked() {
                self.choosing =
                    Dialog::open("Choose the course site's download").choose_path(shell);
            }
            let hint = "A folder with a file, folder or archive for each student";
            if ui.button("Class from a folder…").on_hover_text(hint).clicked() {
                self.choosing =
                    Dialog::folder("Choose the folder of submissions").choose_path(shell);
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::section(ui, "Students");
        self.source_ui(ui, shell);
        self.roster_ui(ui, shell);
        for doubt in self.doubts() {
            widgets::warning(ui, &format!("Is this right? Agon is unsure because {doubt}."));
        }
        if !self.doubts().is_empty() && ui.button("Yes, these are the students").clicked() {
            self.are_doubts_settled = true;
        }
        match (&self.state, &mut self.source) {
            (State::Failed(why), _) => widgets::problem(ui, why),
            (State::Busy, Some((_, intake))) => intake.progress_ui(ui, shell),
            _ => {}
        }
        let Some(Enrolled { class, config, .. }) = &self.enrolled else { return };
        for warning in &class.warnings {
            widgets::warning(ui, warning);
        }
        if self.table.show(ui, class, &config.game, &mut self.corrections) {
            self.enrol_again();
            ui.ctx().request_repaint();
        }
    }

    fn source_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some((Source::Download(path, layout), intake)) = &self.source else {
            ui.label("The plugin folders are the class.");
            return self.choose_ui(ui, shell);
        };
        let (path, mut layout) = (path.clone(), *layout);
        let (mut is_closed, mut is_read_again) = (false, false);
        let name = |ui: &mut Ui| {
            let name = RichText::new(name_of(&path)).font(theme::strong(theme::BODY));
            let found =
                intake.download.as_ref().map(|download| format!("is {}", download.summary()));
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() * 0.4);
                ui.add(egui::Label::new(name).truncate()).on_hover_text(path.display().to_string());
            });
            ui.add(egui::Label::new(found.unwrap_or_default()).truncate());
        };
        widgets::split_row(ui, name, |ui| {
            is_closed = widgets::small_link(ui, "Close").clicked();
            is_read_again = widgets::small_link(ui, "Read again").clicked();
        });
        if layout.is_some() || !self.doubts().is_empty() {
            let site = layout.or(intake.download.as_ref().map(|download| download.site));
            let names = Site::ALL.map(Site::name);
            ui.horizontal(|ui| {
                ui.label("Read it as");
                if let Some(picked) =
                    widgets::choice(ui, "Layout", 140.0, site.map_or("", Site::name), &names)
                {
                    (layout, is_read_again) = (Some(Site::ALL[picked]), true);
                }
            });
        }
        if is_closed {
            *self = Self::default();
        } else if is_read_again {
            self.open(shell, path, layout);
        }
    }

    fn roster_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let mut is_removed = false;
        if let Some((name, roster)) = &self.roster {
            let about = format!(
                "The roster {name} lists {}.",
                text::count(roster.people.len() as u64, "student")
            );
            let about = |ui: &mut Ui| drop(ui.add(egui::Label::new(about).truncate()));
            widgets::split_row(ui, about, |ui| {
                is_removed = widgets::small_link(ui, "Remove").clicked()
            });
        } else {
            ui.horizontal(|ui| {
                if ui.button("Add a roster…").clicked() {
                    let reading = self.reading_roster.clone();
                    Dialog::open("Choose the gradebook, or a list of students")
                        .ask(shell, move |shell, path| read_roster(shell, &path, &reading));
                }
                widgets::weak(ui, "The site's gradebook file gives full names, and the absent.");
            });
        }
        if is_removed {
            self.roster = None;
            self.enrol_again();
        }
    }
}

fn read_roster(shell: &Shell, path: &Path, reading: &Task<(String, Gradebook)>) -> Result<()> {
    reading.put(shell, (name_of(path), Gradebook::read(path)?));
    Ok(())
}
