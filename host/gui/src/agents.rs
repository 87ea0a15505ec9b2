//! The Agents tab: the plugin folders, each file's status, and every agent, with a search.

use std::collections::HashMap;

use agon_base::text;
use agon_engine::Agent;
use agon_engine::roster::{PluginFile, Roster};
use agon_referee::{GameSpec, Rules};
use egui::{Label, RichText, ScrollArea, Ui};

use crate::dialog::Dialog;
use crate::model::setup::MatchSetup;
use crate::open_file::open_file;
use crate::shell::{HelpTopic, Request, Shell};
use crate::{scenes, theme, widgets};

const NAME_WIDTH: f32 = 200.0;
/// A wider page has the bundled agents in a column of their own.
const WIDEST_COLUMN: f32 = 1500.0;
const COLUMN_GAP: f32 = 28.0;
const USUAL_FILE_HEIGHT: f32 = 78.0;

#[derive(Default)]
pub struct AgentsTab {
    search: String,
}

/// The words of a search, in lower case. An agent must have them all.
struct Search(Vec<String>);

impl Search {
    fn finds(&self, texts: &[&str]) -> bool {
        self.0.is_empty() || {
            let all = texts.join(" ").to_lowercase();
            self.0.iter().all(|word| all.contains(word))
        }
    }

    fn finds_agent(&self, shell: &Shell, agent: &Agent) -> bool {
        let declared = &agent.declared;
        let title =
            shell.engine.catalog().latest(declared.game).map_or("", |rules| rules.info.title);
        let (author, description) = (&declared.author, &declared.description);
        self.finds(&[
            &agent.id,
            &agent.source,
            author,
            description,
            declared.game,
            title,
            declared.role,
        ])
    }
}

impl AgentsTab {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::page(ui).show(ui, |ui| {
            let Some(roster) = shell.roster() else {
                let reason = shell
                    .watcher
                    .error()
                    .unwrap_or_else(|| "Looking through the plugin folders.".to_owned());
                return widgets::empty_state(ui, "No agents yet", &reason);
            };
            self.heading_ui(ui, shell);
            let search = Search(self.search.split_whitespace().map(str::to_lowercase).collect());
            if !search.0.is_empty() {
                scrolling(ui, "found", |ui| found_ui(ui, shell, &roster, &search));
            } else if ui.available_width() > WIDEST_COLUMN {
                let spacing = ui.spacing().item_spacing;
                ui.spacing_mut().item_spacing.x = COLUMN_GAP;
                ui.columns_const(|[left, right]| {
                    (left.spacing_mut().item_spacing, right.spacing_mut().item_spacing) =
                        (spacing, spacing);
                    scrolling(left, "own", |ui| own_ui(ui, shell, &roster));
                    scrolling(right, "bundled", |ui| _ = bundled_ui(ui, shell, &roster, &search));
                });
            } else {
                scrolling(ui, "all", |ui| {
                    own_ui(ui, shell, &roster);
                    bundled_ui(ui, shell, &roster, &search);
                });
            }
        });
    }

    fn heading_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let title_ui = |ui: &mut Ui| {
            ui.heading("Agents");
            ui.add_space(12.0);
            let (hint, width) =
                ("Search by name, file, author or game", ui.available_width().min(320.0));
            let field = widgets::text_field(ui, "Search the agents", &mut self.search, hint, width);
            if ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::F)) {
                field.request_focus();
            }
        };
        widgets::split_row(ui, title_ui, |ui| {
            if widgets::primary_button(ui, "Add an agent…", 140.0).clicked() {
                Dialog::open("Add an agent").ask(shell, open_file);
            }
        });
    }
}

/// Each of the user's files, with those of its agents that are wanted.
pub fn by_file(
    roster: &Roster,
    is_wanted: impl Fn(&Agent) -> bool,
) -> Vec<(&PluginFile, Vec<&Agent>)> {
    let mut agents = HashMap::<&str, Vec<&Agent>>::new();
    for agent in roster.agents.iter().filter(|agent| is_wanted(agent)) {
        agents.entry(&agent.source).or_default().push(agent);
    }
    roster.files.iter().map(|file| (file, agents.remove(&*file.name).unwrap_or_default())).collect()
}

/// What stands in place of an empty list of the user's agents.
pub fn invitation_ui(ui: &mut Ui, shell: &Shell, game: Option<&'static str>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        widgets::weak(
            ui,
            "You have none yet. Agon writes a small one that works, in the language that you \
             choose, and plays it again each time you save.",
        );
        ui.horizontal_wrapped(|ui| {
            if ui.button("New agent…").clicked() {
                shell.request(Request::NewAgent(game));
            }
            if widgets::small_link(ui, "Tutorial").on_hover_text("How to write an agent").clicked()
            {
                shell.request(Request::Help(HelpTopic::FirstAgent));
            }
        });
    });
}

fn found_ui(ui: &mut Ui, shell: &Shell, roster: &Roster, search: &Search) {
    let mut files = by_file(roster, |agent| search.finds_agent(shell, agent));
    files.retain(|(file, agents)| !agents.is_empty() || search.finds(&[&file.name]));
    if !files.is_empty() {
        widgets::section(ui, "Your files");
        files_ui(ui, shell, &files);
    }
    if !bundled_ui(ui, shell, roster, search) && files.is_empty() {
        widgets::empty_state(ui, "No agent has these words", "Try fewer, or write one yourself.");
        if ui.vertical_centered(|ui| ui.button("New agent…")).inner.clicked() {
            shell.request(Request::NewAgent(None));
        }
    }
}

fn files_ui(ui: &mut Ui, shell: &Shell, files: &[(&PluginFile, Vec<&Agent>)]) {
    widgets::long_list(ui, "files", files, USUAL_FILE_HEIGHT, |ui, (file, agents)| {
        card(ui, |ui| file_ui(ui, shell, file, agents));
    });
}

fn scrolling(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| ui.vertical(contents));
}

fn own_ui(ui: &mut Ui, shell: &Shell, roster: &Roster) {
    folders_ui(ui, shell);
    widgets::section(ui, "Your files");
    if roster.files.is_empty() {
        card(ui, |ui| {
            invitation_ui(ui, shell, None);
            ui.add_space(6.0);
            ui.label("Or copy a library, a Python file or a Java robot into the folder, or drop it on this window.");
            widgets::weak(
                ui,
                "It is listed within a second, and reloaded whenever you rebuild it.",
            );
        });
    }
    files_ui(ui, shell, &by_file(roster, |_| true));
}

/// Returns whether the search found any.
fn bundled_ui(ui: &mut Ui, shell: &Shell, roster: &Roster, search: &Search) -> bool {
    let mut has_any = false;
    for rules in shell.engine.catalog().games() {
        let mut bundled: Vec<&Agent> = roster.of_game(rules.info.name).collect();
        bundled.retain(|agent| agent.is_bundled() && search.finds_agent(shell, agent));
        if !bundled.is_empty() {
            has_any = true;
            widgets::section(ui, &format!("Bundled: {}", rules.info.title));
            card(ui, |ui| {
                for agent in bundled {
                    agent_ui(ui, shell, agent);
                }
            });
        }
    }
    has_any
}

/// How a file is doing, in a word or two, and the colour of that.
pub fn status(ui: &Ui, file: &PluginFile) -> (String, egui::Color32) {
    let palette = theme::of(ui);
    match (&file.problem, file.loaded_at) {
        _ if file.needs_consent => ("needs consent".to_owned(), palette.accent_text),
        (Some(_), None) => ("cannot load".to_owned(), palette.bad),
        (Some(_), Some(_)) => ("broken; last good plays".to_owned(), palette.bad),
        // It shows no count of its reloads, which would pass for the Workbench's version.
        (None, Some(at)) if file.version > 1 => {
            (format!("reloaded {}", widgets::ago(at.elapsed())), palette.good)
        }
        (None, _) => ("ready".to_owned(), palette.good),
    }
}

fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    widgets::card(ui).inner_margin(egui::Margin::symmetric(theme::MARGIN, 10)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

fn folders_ui(ui: &mut Ui, shell: &Shell) {
    widgets::section(ui, "Plugin folders");
    card(ui, |ui| {
        for folder in &shell.engine.options().plugin_folders {
            let path = folder.display().to_string();
            widgets::split_row(
                ui,
                |ui| drop(ui.add(Label::new(&path).truncate())),
                |ui| {
                    if ui.button("Show").clicked() {
                        shell.reveal(folder.clone());
                    }
                    if ui.button("Copy path").clicked() {
                        ui.ctx().copy_text(path.clone());
                    }
                },
            );
        }
        shell.watcher.error().iter().for_each(|error| widgets::problem(ui, error));
        widgets::weak(
            ui,
            "Subfolders count too. To watch other folders, start Agon with --plugins DIR.",
        );
    });
}

fn game_ui(ui: &mut Ui, shell: &Shell, rules: &Rules) {
    let summary = rules.package.as_ref().map(GameSpec::summary).unwrap_or_default();
    widgets::split_row(
        ui,
        |ui| {
            drop(ui.add(Label::new(format!("The game {}. {summary}", rules.info.title)).truncate()))
        },
        |ui| {
            if ui.button("Play").accessible_name(format!("Play {}", rules.info.title)).clicked() {
                let setup = MatchSetup::of_bundled(&scenes::opening(rules));
                shell.request(Request::SetUp(rules.info.name, setup));
            }
        },
    );
}

fn file_ui(ui: &mut Ui, shell: &Shell, file: &PluginFile, agents: &[&Agent]) {
    let (status, color) = status(ui, file);
    let name = Label::new(RichText::new(&file.name).font(theme::strong(theme::BODY))).truncate();
    widgets::split_row(
        ui,
        |ui| drop(ui.add(name)),
        |ui| {
            ui.label(RichText::new(status).size(theme::SMALL + 0.5).color(color));
            if let Some(agent) = agents.first() {
                let summary =
                    format!("{} · {}", text::count(agents.len() as u64, "agent"), &agent.hash[..8]);
                widgets::weak(ui, summary).on_hover_text(format!("Hash {}", agent.hash));
            }
        },
    );
    if let Some(game) = file.game.and_then(|name| shell.engine.catalog().latest(name).ok()) {
        game_ui(ui, shell, &game);
    }
    file.problem.iter().for_each(|problem| widgets::problem(ui, problem));
    file.notes.iter().for_each(|note| widgets::warning(ui, note));
    agents.iter().for_each(|agent| agent_ui(ui, shell, agent));
}

fn agent_ui(ui: &mut Ui, shell: &Shell, agent: &Agent) {
    let declared = &agent.declared;
    let mut about = vec![declared.description.clone()];
    about.extend(
        declared
            .settable_params()
            .iter()
            .map(|it| format!("{}={}", it.key, text::one_line(&it.default, 20))),
    );
    if shell.engine.catalog().latest(declared.game).is_ok_and(|rules| rules.info.roles.len() > 1) {
        about.insert(0, declared.role.to_owned());
    }
    if !agent.is_bundled() {
        about.insert(0, declared.game.to_owned());
        about.extend(
            Some(format!("by {}", declared.author)).filter(|_| !declared.author.is_empty()),
        );
    }
    about.retain(|part| !part.is_empty());
    let describe = |ui: &mut Ui| {
        widgets::column_label(ui, NAME_WIDTH, &agent.id);
        ui.add(Label::new(RichText::new(about.join(" · ")).weak()).truncate());
    };
    widgets::split_row(ui, describe, |ui| {
        if ui.link("Play").accessible_name(format!("Play {}", agent.id)).clicked() {
            shell.request(Request::Seat(declared.game, agent.qualified_name()));
        }
    });
}
