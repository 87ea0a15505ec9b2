//! The Agents tab: the plugin folders, each file's status, and every agent.

use agon_base::text;
use agon_engine::Agent;
use agon_engine::roster::{PluginFile, Roster};
use egui::{Label, RichText, ScrollArea, Ui};

use crate::dialog::Dialog;
use crate::open_file::open_file;
use crate::shell::{Request, Shell};
use crate::{theme, widgets};

const NAME_WIDTH: f32 = 200.0;
/// A wider page has the bundled agents in a column of their own.
const WIDEST_COLUMN: f32 = 1500.0;
const COLUMN_GAP: f32 = 28.0;

pub fn show(ui: &mut Ui, shell: &Shell) {
    widgets::page(ui).show(ui, |ui| {
        let Some(roster) = shell.roster() else {
            let reason = shell
                .watcher
                .error()
                .unwrap_or_else(|| "Looking through the plugin folders.".to_owned());
            return widgets::empty_state(ui, "No agents yet", &reason);
        };
        if ui.available_width() > WIDEST_COLUMN {
            let spacing = ui.spacing().item_spacing;
            ui.spacing_mut().item_spacing.x = COLUMN_GAP;
            ui.columns_const(|[left, right]| {
                (left.spacing_mut().item_spacing, right.spacing_mut().item_spacing) =
                    (spacing, spacing);
                scrolling(left, "own", |ui| own_ui(ui, shell, &roster));
                scrolling(right, "bundled", |ui| bundled_ui(ui, shell, &roster));
            });
        } else {
            scrolling(ui, "all", |ui| {
                own_ui(ui, shell, &roster);
                bundled_ui(ui, shell, &roster);
            });
        }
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
            ui.label("Copy a library, a Python file or a Java robot into the folder, or drop it on this window.");
            widgets::weak(
                ui,
                "It is listed within a second, and reloaded whenever you rebuild it.",
            );
        });
    }
    for file in &roster.files {
        card(ui, |ui| file_ui(ui, shell, roster, file));
    }
}

fn bundled_ui(ui: &mut Ui, shell: &Shell, roster: &Roster) {
    for rules in shell.engine.catalog().games() {
        widgets::section(ui, &format!("Bundled: {}", rules.info.title));
        let bundled = roster.of_game(rules.info.name).filter(|agent| agent.is_bundled());
        card(ui, |ui| bundled.for_each(|agent| agent_ui(ui, shell, agent)));
    }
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
    widgets::split_row(
        ui,
        |ui| drop(ui.heading("Agents")),
        |ui| {
            if widgets::primary_button(ui, "Add an agent…", 140.0).clicked() {
                Dialog::open("Add an agent").ask(shell, open_file);
            }
        },
    );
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

fn file_ui(ui: &mut Ui, shell: &Shell, roster: &Roster, file: &PluginFile) {
    let (status, color) = status(ui, file);
    let agents: Vec<&Agent> =
        roster.agents.iter().filter(|agent| agent.source == file.name).collect();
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
    file.problem.iter().for_each(|problem| widgets::problem(ui, problem));
    file.notes.iter().for_each(|note| widgets::warning(ui, note));
    agents.into_iter().for_each(|agent| agent_ui(ui, shell, agent));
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
