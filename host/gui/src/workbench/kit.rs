//! The form that makes a kit for a class.

use agon_base::{Result, text};
use agon_builtin::presets::Preset;
use agon_course::{Course, Kit, KitStarter, SourceOpponents, make_kit};
use egui::Ui;

use super::new_agent::StarterChoice;
use crate::dialog::Dialog;
use crate::shell::{Sheet, Shell, Stop, Task, name_of};
use crate::widgets;

const WIDTH: f32 = 520.0;
const FROM_FILE: &str = "From a file…";

#[derive(Default)]
pub struct KitForm {
    opening: Task<Result<Course>>,
    course: Option<Course>,
    starter: StarterChoice,
    /// `None` is the course's, or the game's first.
    role: Option<&'static str>,
    with_source: bool,
    updates: Task<KitStatus>,
    status: KitStatus,
    stop: Stop,
}

#[derive(Default)]
enum KitStatus {
    #[default]
    Idle,
    Making,
    /// With the zip's path.
    Made(String, Kit),
    Failed(String),
}

impl Sheet for KitForm {
    fn show(&mut self, ui: &Ui, shell: &Shell) -> bool {
        match self.opening.take() {
            Some(Ok(course)) => {
                (self.course, self.role, self.status) = (Some(course), None, KitStatus::Idle);
            }
            Some(Err(error)) => self.status = KitStatus::Failed(error.to_string()),
            None => {}
        }
        if let Some(status) = self.updates.take() {
            self.status = status;
        }
        widgets::modal(ui, "Make a kit", WIDTH, |ui| {
            let about = "A kit is the zip that you hand out: a starter project, the course's \
                         settings without its seed, and practice opponents without their source.";
            widgets::weak(ui, about);
            self.course_ui(ui, shell);
            self.starter_ui(ui, shell);
            ui.checkbox(
                &mut self.with_source,
                "Include opponents that are rule files, Python or Java",
            );
            widgets::weak(ui, "Those are not compiled, so students can read them.");
            widgets::scrolled(ui, |ui| self.status_ui(ui));
            ui.horizontal(|ui| {
                let is_ready = self.course.is_some() && !matches!(self.status, KitStatus::Making);
                let make =
                    ui.add_enabled_ui(is_ready, |ui| widgets::primary_button(ui, "Make…", 110.0));
                if make.inner.clicked() {
                    self.make(shell);
                }
                if ui.button("Close").clicked() {
                    ui.close();
                }
            });
        })
    }
}

impl KitForm {
    fn course_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::section(ui, "Course");
        let presets = Preset::ALL.iter().map(|preset| preset.name);
        let names: Vec<_> = [FROM_FILE].into_iter().chain(presets).collect();
        let chosen = self.course.as_ref().map(|course| name_of(&course.path));
        let chosen = chosen.as_deref().unwrap_or("Choose a tournament file or a preset");
        let picked = widgets::choice(ui, "Course", ui.available_width(), chosen, &names);
        let opening = self.opening.clone();
        match picked.map(|index| names[index]) {
            None => {}
            Some(FROM_FILE) => {
                Dialog::open("Open a tournament file").ask(shell, move |shell, path| {
                    opening.put(shell, Course::read(&shell.engine, &path));
                    Ok(())
                });
            }
            Some(name) => {
                let config = Preset::find(name).and_then(|preset| preset.config());
                opening.put(shell, config.map(|config| Course { path: name.into(), config }));
            }
        }
    }

    fn starter_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some(Course { config, .. }) = &self.course else { return };
        let Ok(rules) = shell.engine.catalog().latest(&config.game) else { return };
        let (info, roles) = (&rules.info, rules.info.roles);
        let role = self.role.or(config.role.as_deref()).unwrap_or(info.role_of(0));
        if roles.len() > 1 {
            widgets::section(ui, "Role");
            let picked = widgets::choice(ui, "Role", ui.available_width(), role, roles);
            self.role = picked.map(|index| roles[index]).or(self.role);
        }
        self.starter.show(ui, info, role);
    }

    fn status_ui(&self, ui: &mut Ui) {
        match &self.status {
            KitStatus::Idle => {}
            KitStatus::Making => {
                ui.spinner();
            }
            KitStatus::Made(zip, kit) => {
                ui.label(format!("Made {zip}. {}", kit.summary()));
                for note in &kit.notes {
                    widgets::warning(ui, note);
                }
            }
            KitStatus::Failed(why) => widgets::problem(ui, why),
        }
    }

    fn make(&self, shell: &Shell) {
        let Some(course) = self.course.clone() else { return };
        let role = self.role.map(str::to_owned);
        let StarterChoice { template, language } = self.starter;
        let starter = KitStarter::Template { language, template, role };
        let sources =
            if self.with_source { SourceOpponents::Include } else { SourceOpponents::LeaveOut };
        let (updates, cancel) = (self.updates.clone(), self.stop.flag());
        let name = format!("{}-kit.zip", course.config.game);
        Dialog::save("Save the kit", &name).ask(shell, move |shell, zip| {
            updates.put(shell, KitStatus::Making);
            let status = match make_kit(&shell.engine, &course, &starter, sources, &zip, &cancel) {
                Ok(kit) => KitStatus::Made(text::of_path(&zip), kit),
                Err(error) => KitStatus::Failed(error.to_string()),
            };
            updates.put(shell, status);
            Ok(())
        });
    }
}
