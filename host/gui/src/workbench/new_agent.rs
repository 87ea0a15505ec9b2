//! The form that makes a new agent's project.

use agon_base::{Error, Result, Target};
use agon_toolchain::Project;
use agon_toolchain::scaffold::{Language, Starter, Template};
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
    starter: StarterChoice,
    target: Target,
    folder: String,
    failure: Task<Error>,
    error: Option<String>,
}

/// A template and a language that has it.
#[derive(Clone, Copy, Default)]
pub struct StarterChoice {
    pub template: Template,
    pub language: Language,
}

impl Default for NewAgent {
    fn default() -> Self {
        Self {
            game: 0,
            role: 0,
            starter: StarterChoice::default(),
            target: Target::Native,
            folder: "~/my-bot".to_owned(),
            failure: Task::default(),
            error: None,
        }
    }
}

impl NewAgent {
    pub fn for_game(shell: &Shell, name: &str) -> Self {
        let game = shell.engine.catalog().games().iter().position(|rules| rules.info.name == name);
        Self { game: game.unwrap_or_default(), ..Self::default() }
    }

    /// Returns false once it is dismissed. The new project goes to `opening`.
    pub fn show(&mut self, ui: &Ui, shell: &Shell, opening: &Task<Result<Project>>) -> bool {
        self.error = self.failure.take().map(|error| error.to_string()).or(self.error.take());
        widgets::modal(ui, "New agent", WIDTH, |ui| {
            let games = shell.engine.catalog().games();
            let titles: Vec<_> = games.iter().map(|rules| rules.info.title).collect();
            if let Some(game) = choice_ui(ui, "Game", &titles, titles[self.game]) {
                (self.game, self.role) = (game, 0);
            }
            let info = &games[self.game].info;
            if info.roles.len() > 1 {
                let picked = choice_ui(ui, "Role", info.roles, info.roles[self.role]);
                self.role = picked.unwrap_or(self.role);
            }
            self.starter.show(ui, info.name, info.roles[self.role]);
            if self.starter.language.is_compiled() {
                let targets = Target::ALL.map(Target::title);
                let picked = choice_ui(ui, "Build as", &targets, self.target.title());
                self.target = picked.map_or(self.target, |index| Target::ALL[index]);
            }

            widgets::section(ui, "Folder");
            widgets::text_field(ui, "Folder", &mut self.folder, "A new folder", f32::INFINITY);
            let source = self.starter.language.source_file("NAME");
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
        let (role, failure) = (rules.info.roles[self.role], self.failure.clone());
        let StarterChoice { template, language } = self.starter;
        let target = self.target;
        shell.spawn(move |shell| {
            let starter = Starter::plan(&folder, &rules.info, Some(role), language, template);
            match starter.and_then(|starter| starter.with_target(None, target)?.write()) {
                Ok(()) => opening.put(shell, open_project(&shell.engine, &folder)),
                Err(error) => failure.put(shell, error),
            }
            Ok(())
        });
    }
}

impl StarterChoice {
    /// Offers only what this role has, and gives up a choice that it lacks.
    pub fn show(&mut self, ui: &mut Ui, game: &str, role: &str) {
        let templates = Template::offered(game, role);
        if !templates.contains(&self.template) {
            self.template = Template::default();
        }
        if templates.len() > 1 {
            let titles: Vec<_> = templates.iter().map(|template| template.title()).collect();
            let picked = choice_ui(ui, "Template", &titles, self.template.title());
            self.template = picked.map_or(self.template, |index| templates[index]);
            widgets::weak(ui, self.template.description());
        }
        let languages = self.template.languages(game, role);
        if !languages.contains(&self.language) {
            self.language = Language::default();
        }
        let titles: Vec<_> = languages.iter().map(|language| language.title()).collect();
        let picked = choice_ui(ui, "Language", &titles, self.language.title());
        self.language = picked.map_or(self.language, |index| languages[index]);
    }
}

fn choice_ui(ui: &mut Ui, name: &str, options: &[&str], current: &str) -> Option<usize> {
    widgets::section(ui, name);
    widgets::choice(ui, name, ui.available_width(), current, options)
}
