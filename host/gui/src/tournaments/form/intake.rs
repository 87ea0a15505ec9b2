//! Takes a class from its download to agents that can play, off the frame loop.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use agon_base::{Cancel, Result, Target};
use agon_class::{Admission, Building, DEFAULT_BUILD_SECONDS, Download, Progress, Unpacked, Work};
use agon_engine::Engine;
use agon_league::{Config, Site};
use egui::Ui;

use crate::shell::{Shell, Stop, Task};
use crate::widgets;

/// Dropping it stops whatever is under way.
pub struct Intake {
    /// Set once its names have been read.
    pub download: Option<Download>,
    /// What it was built as, once building has begun.
    pub target: Option<Target>,
    stage: Stage,
    progress: Task<Progress>,
    last_progress: Option<Progress>,
}

enum Stage {
    Unpacking(Job<(Download, Unpacked)>),
    /// For consent to build unconfined.
    Asking {
        unpacked: Unpacked,
        warning: String,
        seconds: String,
    },
    Building(Job<Vec<Arc<Work>>>),
    Built {
        works: Vec<Arc<Work>>,
        trial: Option<Box<Trial>>,
    },
    Failed(String),
}

/// The check of every agent, under one tournament's game, settings and house.
struct Trial {
    config: Config,
    job: Job<Admission>,
    outcome: Option<Result<Arc<Admission>, String>>,
}

struct Job<T> {
    result: Task<Result<T>>,
    _stop: Stop,
}

impl<T: Send + 'static> Job<T> {
    fn start(
        shell: &Shell,
        progress: &Task<Progress>,
        work: impl FnOnce(&Engine, &Cancel, &mut dyn FnMut(Progress)) -> Result<T> + Send + 'static,
    ) -> Self {
        let (stop, progress) = (Stop::default(), progress.clone());
        let cancel = stop.flag();
        let result = shell.compute(move |shell| {
            work(&shell.engine, &cancel, &mut |step| progress.put(shell, step))
        });
        Self { result, _stop: stop }
    }
}

impl Intake {
    pub fn of_download(shell: &Shell, path: PathBuf, layout: Option<Site>) -> Self {
        let progress = Task::default();
        let job = Job::start(shell, &progress, move |engine, cancel, report| {
            let download = Download::open(&path, layout)?;
            let unpacked = Unpacked::of(engine, &download.submissions, cancel, report)?;
            Ok((download, unpacked))
        });
        Self {
            download: None,
            target: None,
            stage: Stage::Unpacking(job),
            progress,
            last_progress: None,
        }
    }

    /// Nothing in the plugin folders is compiled.
    pub fn of_plugin_folders(shell: &Shell) -> Self {
        let progress = Task::default();
        let job = Job::start(shell, &progress, |engine, cancel, report| {
            let download = Download::of_folders(&engine.options().plugin_folders)?;
            Ok(Unpacked::of(engine, &download.submissions, cancel, report)?.without_building())
        });
        Self {
            download: None,
            target: None,
            stage: Stage::Building(job),
            progress,
            last_progress: None,
        }
    }

    /// Goes on to the next stage when one ends. `None` means that there is more to do.
    pub fn admission(
        &mut self,
        shell: &Shell,
        config: &Config,
    ) -> Option<Result<Arc<Admission>, String>> {
        self.last_progress = self.progress.take().or(self.last_progress.take());
        if let Err(error) = self.advance(shell, config.target) {
            self.stage = Stage::Failed(error.to_string());
        }
        let (works, trial) = match &mut self.stage {
            Stage::Built { works, trial } => (works, trial),
            Stage::Failed(why) => return Some(Err(why.clone())),
            _ => return None,
        };
        let needed = Config {
            settings: config.settings.clone(),
            house: config.house.clone(),
            panel: config.panel.clone(),
            ..Config::new(&config.game)
        };
        trial.take_if(|trial| trial.config != needed);
        let trial = trial.get_or_insert_with(|| {
            let (works, config) = (works.clone(), needed.clone());
            let job = Job::start(shell, &self.progress, move |engine, cancel, report| {
                Admission::of(engine, &works, Some(&config), cancel, report)?
                    .with_house(engine, &config, cancel)
            });
            Box::new(Trial { config: needed, job, outcome: None })
        });
        if let Some(outcome) = trial.job.result.take() {
            trial.outcome = Some(outcome.map(Arc::new).map_err(|why| why.to_string()));
        }
        trial.outcome.clone()
    }

    fn advance(&mut self, shell: &Shell, target: Target) -> Result<()> {
        if let Stage::Unpacking(job) = &self.stage
            && let Some((download, unpacked)) = job.result.take().transpose()?
        {
            (self.download, self.target) = (Some(download), Some(target));
            unpacked.check_can_be_run(&shell.engine, target)?;
            match unpacked.consent_needed(&shell.engine) {
                Some(warning) => {
                    let seconds = DEFAULT_BUILD_SECONDS.to_string();
                    self.stage = Stage::Asking { unpacked, warning, seconds };
                }
                None => self.build(shell, unpacked, Building::default()),
            }
        }
        if let Stage::Building(job) = &self.stage
            && let Some(works) = job.result.take().transpose()?
        {
            self.stage = Stage::Built { works, trial: None };
        }
        Ok(())
    }

    fn build(&mut self, shell: &Shell, unpacked: Unpacked, building: Building) {
        let building = Building { target: self.target.unwrap_or_default(), ..building };
        self.stage =
            Stage::Building(Job::start(shell, &self.progress, move |engine, cancel, report| {
                unpacked.build(engine, &building, cancel, report)
            }));
    }

    /// What is going on, or the question that it waits for.
    pub fn progress_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        if matches!(self.stage, Stage::Asking { .. }) {
            return self.question_ui(ui, shell);
        }
        match &self.last_progress {
            Some(Progress::Counted { doing, done, total }) => {
                let share = *done as f32 / (*total).max(1) as f32;
                widgets::progress_bar(ui, ui.available_width(), share, doing);
                widgets::weak(ui, format!("{doing}: {done} of {total}…"));
            }
            Some(Progress::Note(note)) => drop(widgets::weak(ui, note)),
            None => drop(widgets::weak(ui, "Reading…")),
        }
    }

    fn question_ui(&mut self, ui: &Ui, shell: &Shell) {
        let Stage::Asking { warning, seconds, .. } = &mut self.stage else { return };
        let mut agreed = None;
        let is_open = widgets::modal(ui, "Compile the submissions?", 520.0, |ui| {
            ui.label(&*warning);
            let label = "Seconds for each";
            let field = |ui: &mut Ui| drop(widgets::text_field(ui, label, seconds, "", 90.0));
            widgets::split_row(ui, |ui| drop(ui.label(label)), field);
            let limit = seconds.trim().parse().ok().filter(|&seconds: &u64| seconds > 0);
            ui.horizontal(|ui| {
                let compile =
                    |ui: &mut Ui| widgets::primary_button(ui, "Compile unconfined", 170.0);
                if ui.add_enabled_ui(limit.is_some(), compile).inner.clicked() {
                    agreed = limit.map(Duration::from_secs);
                }
                if ui.button("Cancel").clicked() || agreed.is_some() {
                    ui.close();
                }
            });
        });
        if is_open {
            return;
        }
        let asked =
            std::mem::replace(&mut self.stage, Stage::Failed("nothing was built".to_owned()));
        if let (Stage::Asking { unpacked, .. }, Some(time_limit)) = (asked, agreed) {
            let building = Building { time_limit, may_run_unconfined: true, ..Building::default() };
            self.build(shell, unpacked, building);
        }
    }
}
