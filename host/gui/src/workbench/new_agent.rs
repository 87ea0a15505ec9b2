//! The form that makes a new agent's project.

use agon_base::{Error, Result};
use agon_toolchain::Project;
use agon_toolchain::scaffold::{self, Language};
use agon_workbench::open_project;
use egui::Ui;

use crate::dialog::typed_path;
use crate::shell::{Shell, Task};
use crate::widgets;

const WIDTH: f32 = 460.0;

pub struct NewAgent {
    /// Indices into the games, and into that game's roles.
    game: usize,
    role: usize,
    language: Language,
    folder: String,
    failure: Task<Error>,
    error: Option<String>,
}

impl Default for NewAgent {
    fn default() -> Self {
        let (game, role, language, failure, error) = Default::default();
        Self { game, role, language, folder: "~/my-bot".to_owned(), failure, error }
    }
}

impl NewAgent {
    /// Returns false once it is dismissed. The new project goes to `opening`.
    pub fn show(&mut self, ui: &Ui, shell: &Shell, opening: &Task<Result<Project>>) -> bool {
        self.error = self.failure.take().map(|error| error.to_string()).or(self.error.take());
        widgets::modal(ui, "New agent", WIDTH, |ui| {
            let titles: Vec<_> =
                shell.engine.catalog().games().iter().map(|rules| rules.info.title).collect();
            if let Some(game) = choice_ui(ui, "Game", &titles, self.game) {
                (self.game, self.role) = (game, 0);
            }
            let roles = shell.engine.catalog().games()[self.game].info.roles;
            if roles.len() > 1 {
                self.role = choice_ui(ui, "Role", roles, self.role).unwrap_or(self.role);
            }
            let languages = Language::ALL.map(Language::title);
            let picked = choice_ui(ui, "Language", &languages, self.language as usize);
            self.language = picked.map_or(self.language, |index| Language::ALL[index]);

            widgets::section(ui, "Folder");
            widgets::text_field(ui, "Folder", &mut self.folder, "A new folder", f32::INFINITY);
            let source = self.language.source_file();
            widgets::weak(
                ui,
                format!("The agent takes the folder's name. Its code is in {source}."),
            );
            self.error.iter().for_each(|error| widgets::problem(ui, error));
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                let create = ui.add_enabled_ui(!self.folder.trim().is_empty(), |ui| {
                    widgets::primary_button(ui, "Create", 110.0)
                });
                if create.inner.clicked() {
                    self.create(shell, opening.clone());
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        })
    }

    fn create(&self, shell: &Shell, opening: Task<Result<Project>>) {
        // The window's working folder means nothing to its user, so a bare name is under their home.
        let folder = std::env::home_dir().unwrap_or_default().join(typed_path(&self.folder));
        let rules = shell.engine.catalog().games()[self.game].clone();
        let (role, language, failure) =
            (rules.info.roles[self.role], self.language, self.failure.clone());
        shell.spawn(move |shell| {
            match scaffold::create(&folder, &rules.info, Some(role), language) {
                Ok(()) => opening.put(shell, open_project(&shell.engine, &folder)),
                Err(error) => failure.put(shell, error),
            }
            Ok(())
        });
    }
}

fn choice_ui(ui: &mut Ui, name: &str, options: &[&str], current: usize) -> Option<usize> {
    widgets::section(ui, name);
    widgets::choice(ui, name, ui.available_width(), options[current], options)
}
