//! The form that makes the project of a new agent, or of a new game.

use std::sync::Arc;

use agon_base::{Error, Result, Target};
use agon_games::GameInfo;
use agon_referee::Rules;
use agon_toolchain::Project;
use agon_toolchain::scaffold::{GameStarter, Language, Starter, Template, templates_of};
use agon_workbench::open_project;
use egui::Ui;

use crate::dialog::typed_path;
use crate::shell::{Shell, Task};
use crate::{game_picker, widgets};

const WIDTH: f32 = 460.0;
const KINDS: [&str; 2] = ["An agent", "A game of your own"];
/// For each of those.
const USUAL_FOLDERS: [&str; 2] = ["~/my-bot", "~/my-game"];

pub struct NewAgent {
    makes_game: bool,
    /// `None` is the first game.
    game: Option<Arc<Rules>>,
    /// Its place among the game's roles.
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
            makes_game: false,
            game: None,
            role: 0,
            starter: StarterChoice::default(),
            target: Target::Native,
            folder: USUAL_FOLDERS[0].to_owned(),
            failure: Task::default(),
            error: None,
        }
    }
}

impl NewAgent {
    pub fn for_game(shell: &Shell, name: &str) -> Self {
        Self { game: shell.engine.catalog().latest(name).ok(), ..Self::default() }
    }

    /// Returns false once it is dismissed. The new project goes to `opening`.
    pub fn show(&mut self, ui: &Ui, shell: &Shell, opening: &Task<Result<Project>>) -> bool {
        self.error = self.failure.take().map(|error| error.to_string()).or(self.error.take());
        widgets::modal(ui, if self.makes_game { "New game" } else { "New agent" }, WIDTH, |ui| {
            self.kind_ui(ui);
            if self.makes_game {
                self.starter.language_ui(ui, &GameStarter::LANGUAGES);
            } else {
                self.agent_ui(ui, shell);
            }
            if self.starter.language.is_compiled() {
                let targets = Target::ALL.map(Target::title);
                let picked = choice_ui(ui, "Build as", &targets, self.target.title());
                self.target = picked.map_or(self.target, |index| Target::ALL[index]);
            }

            widgets::section(ui, "Folder");
            widgets::text_field(ui, "Folder", &mut self.folder, "A new folder", f32::INFINITY);
            let source = self.starter.language.source_file("NAME");
            let about = match self.makes_game {
                true => "The game takes the folder's name. It is Connect Four until you change it."
                    .to_owned(),
                false => format!("The agent takes the folder's name. Its code is in {source}."),
            };
            widgets::weak(ui, about);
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

    fn rules(&self, shell: &Shell) -> Arc<Rules> {
        self.game.clone().unwrap_or_else(|| shell.engine.catalog().built_in()[0].clone())
    }

    fn kind_ui(&mut self, ui: &mut Ui) {
        if let Some(kind) = choice_ui(ui, "Make", &KINDS, KINDS[usize::from(self.makes_game)]) {
            self.makes_game = kind == 1;
            if USUAL_FOLDERS.contains(&self.folder.as_str()) {
                USUAL_FOLDERS[kind].clone_into(&mut self.folder);
            }
        }
    }

    fn agent_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::section(ui, "Game");
        if let Some(game) = game_picker::show(ui, shell, ui.available_width(), &self.rules(shell)) {
            (self.game, self.role) = (Some(game), 0);
        }
        let info = &self.rules(shell).info;
        if info.roles.len() > 1 {
            let picked = choice_ui(ui, "Role", info.roles, info.roles[self.role]);
            self.role = picked.unwrap_or(self.role);
        }
        self.starter.show(ui, info, info.roles[self.role]);
    }

    fn create(&self, shell: &Shell, opening: Task<Result<Project>>) {
        // The window's working folder means nothing to its user, so a bare name is under their home.
        let folder = std::env::home_dir().unwrap_or_default().join(typed_path(&self.folder));
        let rules = self.rules(shell);
        let (role, failure) = (rules.info.roles[self.role], self.failure.clone());
        let StarterChoice { template, language } = self.starter;
        let (target, makes_game) = (self.target, self.makes_game);
        shell.spawn(move |shell| {
            let written = if makes_game {
                let is_taken = |name: &str| shell.engine.catalog().latest(name).is_ok();
                let target =
                    Some(target).filter(|&it| language.is_compiled() && it != Target::Native);
                GameStarter::plan(&folder, language, target, &is_taken)
                    .and_then(|game| game.write())
            } else {
                let starter = Starter::plan(&folder, &rules.info, Some(role), language, template);
                starter.and_then(|starter| starter.with_target(None, target)?.write())
            };
            match written {
                Ok(()) => opening.put(shell, open_project(&shell.engine, &folder)),
                Err(error) => failure.put(shell, error),
            }
            Ok(())
        });
    }
}

impl StarterChoice {
    /// Offers only what this role has, and gives up a choice that it lacks.
    pub fn show(&mut self, ui: &mut Ui, game: &GameInfo, role: &str) {
        let game = templates_of(game);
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
        self.language_ui(ui, &self.template.languages(game, role));
    }

    fn language_ui(&mut self, ui: &mut Ui, languages: &[Language]) {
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
