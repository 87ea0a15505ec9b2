//! The Arena's left panel: game, seats, the Play button and the agents to choose from.

use std::ops::Range;
use std::sync::Arc;

use agon_base::text;
use agon_engine::Agent;
use agon_engine::roster::{PluginFile, Roster};
use agon_games::Seed;
use agon_referee::Rules;
use egui::{Align, Layout, Panel, Popup, ScrollArea, Ui, UiBuilder, vec2};

use super::editors::Editor;
use super::replay_setup::ReplayNote;
use crate::dialog::Dialog;
use crate::model::preferences::Preferences;
use crate::model::setup::{MatchSetup, SeatChoice, save_team};
use crate::open_file::open_file;
use crate::shell::{Request, Shell};
use crate::widgets::{self, Icon};
use crate::{agents, game_picker, scenes, theme};

const PERSON: &str = "You";
const TEAMMATE_INDENT: f32 = 14.0;

/// The game that the Arena is on, and its setup.
pub fn chosen<'a>(
    shell: &Shell,
    preferences: &'a mut Preferences,
) -> (Arc<Rules>, &'a mut MatchSetup) {
    let rules = shell.engine.catalog().latest_or_first(&preferences.game);
    let setup = preferences.setups.entry(rules.info.name.to_owned());
    let setup = setup.or_insert_with(|| MatchSetup::of_bundled(&scenes::opening(&rules)));
    (rules, setup)
}

pub struct Sidebar<'a> {
    /// The dialog that is open, which the sidebar's buttons set.
    pub editor: &'a mut Option<Editor>,
    pub seed_on_show: Option<Seed>,
    /// Set if the set-up is a replay's.
    pub note: Option<&'a mut ReplayNote>,
}

/// Where a row stands in the list of seats.
struct RowPlace {
    /// Among the set-up's choices.
    index: usize,
    /// Of the match. A ready-made team takes several.
    seats: Range<usize>,
    /// Its side's place, by which a team shares one colour.
    color: usize,
    is_follower: bool,
    is_removable: bool,
    takes_teammate: bool,
}

enum RowEdit {
    Remove,
    AddTeammate(SeatChoice),
}

impl Sidebar<'_> {
    /// Returns whether a match should start: on Play, and on any change of game or seats.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, preferences: &mut Preferences) -> bool {
        let footer =
            Panel::bottom("add an agent").frame(egui::Frame::new().inner_margin(vec2(0.0, 6.0)));
        footer.show_separator_line(false).show(ui, |ui| drop_zone_ui(ui, shell));
        let roster = shell.roster().unwrap_or_default();
        let scroll = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::section(ui, "Game");
            let on_show = self.note.as_ref().and_then(|note| note.missing_game.clone());
            let current = on_show.clone().unwrap_or_else(|| chosen(shell, preferences).0);
            let picked = game_picker::show(ui, shell, ui.available_width(), &current);
            if let Some(rules) = &picked {
                rules.info.name.clone_into(&mut preferences.game);
            } else if let (Some(note), Some(_)) = (&mut self.note, on_show) {
                note.show(ui, None);
                return false;
            }

            let (rules, setup) = chosen(shell, preferences);
            let rules = &rules;
            let seats_before = setup.seats.clone();
            self.seats_ui(ui, shell, rules, setup, &roster);
            self.seed_ui(ui, setup);
            let play = |ui: &mut Ui| widgets::primary_button(ui, "Play", ui.available_width());
            let missing = setup.first_missing(rules, &roster).filter(|_| self.note.is_some());
            let can_play = shell.engine.jail().is_ok() && missing.is_none();
            let pressed = ui.add_enabled_ui(can_play, play).inner.clicked();
            if let Some(note) = &mut self.note {
                note.show(ui, missing.filter(|_| shell.roster().is_some()));
            }
            if let Some(agent) = agents_ui(ui, shell, rules, &roster) {
                setup.seat(rules, agent);
            }
            pressed || picked.is_some() || setup.seats != seats_before
        });
        scroll.inner
    }

    fn seats_ui(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        rules: &Arc<Rules>,
        setup: &mut MatchSetup,
        roster: &Arc<Roster>,
    ) {
        widgets::section(ui, "Seats");
        let (sides, names) = (setup.sides(), setup.names(rules, roster));
        let (mut edit, mut number) = (None, 0);
        for (color, side) in sides.iter().enumerate() {
            let size: usize = names[side.clone()].iter().map(Vec::len).sum();
            for index in side.clone() {
                let place = RowPlace {
                    index,
                    seats: number..number + names[index].len(),
                    color,
                    is_follower: index > side.start,
                    is_removable: side.len() > 1 || sides.len() > *rules.info.seats.start(),
                    takes_teammate: index == side.start && size < rules.largest_team,
                };
                number = place.seats.end;
                let wanted = self.seat_ui(ui, rules, roster, &mut setup.seats[index], &place);
                edit = edit.or(wanted.map(|wanted| (wanted, index, side.end)));
            }
            let save = |ui: &mut Ui| {
                ui.add_space(TEAMMATE_INDENT + 8.0);
                let name = format!("Save the team of seat {}", number - size + 1);
                widgets::small_link(ui, "Save as a team").accessible_name(name).clicked()
            };
            if side.len() > 1 && ui.horizontal(save).inner {
                let (rules, roster, team) =
                    (rules.clone(), roster.clone(), setup.seats[side.clone()].to_vec());
                shell.spawn(move |shell| save_team(&shell.engine, &rules, &roster, &team));
            }
        }
        match edit {
            Some((RowEdit::Remove, index, _)) => setup.remove(index),
            Some((RowEdit::AddTeammate(choice), _, end)) => {
                setup.seats.insert(end, SeatChoice { joins: true, ..choice });
            }
            None => {}
        }
        if sides.len() < *rules.info.seats.end() {
            let add = widgets::small_link(ui, "Add a seat");
            setup.seats.extend(seat_menu_ui(&add, rules, roster, setup.seats.len()));
        }
    }

    fn seat_ui(
        &mut self,
        ui: &mut Ui,
        rules: &Rules,
        roster: &Roster,
        seat: &mut SeatChoice,
        place: &RowPlace,
    ) -> Option<RowEdit> {
        let (agent, index, number) = (seat.find(rules, roster), place.index, place.seats.start + 1);
        let name =
            agent.map(|agent| &*agent.id).or(seat.agent.as_deref()).unwrap_or(PERSON).to_owned();
        let row = widgets::row(ui, theme::CONTROL_HEIGHT, &format!("Seat {number}: {name}"), true);
        let indent = if place.is_follower { TEAMMATE_INDENT } else { 0.0 };
        let badge = row.rect.left_center() + vec2(17.0 + indent, 0.0);
        widgets::side_badge(ui, badge, place.seats.start, place.color);

        let inside = UiBuilder::new().id_salt(index).max_rect(row.rect.shrink(3.0));
        let mut buttons = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
        buttons.spacing_mut().item_spacing.x = 0.0;
        let mut button = |icon, what: &str| {
            widgets::icon_button(&mut buttons, icon, 24.0, &format!("{what} seat {number}"))
        };
        let mut edit = None;
        if place.is_removable && button(Icon::Close, "Remove").clicked() {
            edit = Some(RowEdit::Remove);
        }
        if place.takes_teammate {
            let add = button(Icon::Teammate, "Add a teammate to");
            edit = edit.or(seat_menu_ui(&add, rules, roster, index).map(RowEdit::AddTeammate));
        }
        if agent.is_some_and(|agent| !agent.declared.settable_params().is_empty())
            && button(Icon::Sliders, "Parameters of").clicked()
        {
            *self.editor = Some(Editor::Params(index, seat.params.clone()));
        }
        let palette = theme::of(ui);
        let remark = match agent {
            Some(team) if team.is_team() => format!("team of {}", team.members.len()),
            _ if rules.info.roles.len() > 1 => rules.info.role_of(index).to_owned(),
            _ => String::new(),
        };
        let free = row.rect.with_min_x(badge.x + 17.0).with_max_x(buttons.min_rect().left() - 6.0);
        let color = if seat.is_missing(rules, roster) { palette.bad } else { palette.text };
        widgets::row_text(ui, free, (&name, color), (&remark, palette.weak));

        if let Some(choice) = seat_menu_ui(&row.on_hover_text(name), rules, roster, index) {
            *seat = SeatChoice { joins: seat.joins, ..choice };
        }
        edit
    }

    fn seed_ui(&mut self, ui: &mut Ui, setup: &mut MatchSetup) {
        let seed = self.seed_on_show.map_or_else(|| setup.seed.clone(), |seed| seed.to_string());
        let kept = !setup.seed.trim().is_empty();
        let label =
            format!("Seed {}{}", text::one_line(&seed, 6), if kept { " (kept)" } else { "" });
        let seed_ui = |ui: &mut Ui| {
            widgets::weak(ui, label).on_hover_text(&seed);
        };
        widgets::split_row(ui, seed_ui, |ui| {
            let label = match setup.settings.0.len() {
                0 => "Settings…".to_owned(),
                changed => format!("Settings ({changed})…"),
            };
            if widgets::small_link(ui, &label).accessible_name("Settings").clicked() {
                *self.editor = Some(Editor::Settings(setup.clone()));
            }
        });
    }
}

/// The menu under `button` of who may take a seat.
fn seat_menu_ui(
    button: &egui::Response,
    rules: &Rules,
    roster: &Roster,
    seat: usize,
) -> Option<SeatChoice> {
    let mut choice = None;
    Popup::menu(button).width(theme::SIDEBAR_WIDTH - 32.0).show(|ui| {
        ui.set_width(theme::SIDEBAR_WIDTH - 48.0);
        ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if name_row(ui, PERSON, "Choose You", "play it yourself").clicked() {
                choice = Some(SeatChoice::default());
            }
            let mut agents: Vec<&Agent> = roster.of_game(rules.info.name).collect();
            agents.retain(|agent| agent.declared.role == rules.info.role_of(seat));
            widgets::long_list(ui, "choices", &agents, theme::ROW_HEIGHT, |ui, agent| {
                let origin = match (agent.is_bundled(), agent.is_team()) {
                    (true, false) => "",
                    (true, true) => "team",
                    (false, false) => "yours",
                    (false, true) => "your team",
                };
                if name_row(ui, &agent.id, &format!("Choose {}", agent.id), origin)
                    .on_hover_text(about(agent))
                    .clicked()
                {
                    choice = Some(SeatChoice::of(&agent.qualified_name()));
                }
            });
        });
    });
    choice
}

fn name_row(ui: &mut Ui, name: &str, label: &str, remark: &str) -> egui::Response {
    let (row, palette) = (widgets::row(ui, theme::ROW_HEIGHT, label, false), theme::of(ui));
    widgets::row_text(
        ui,
        row.rect.shrink2(vec2(8.0, 0.0)),
        (name, palette.text),
        (remark, palette.weak),
    );
    row
}

fn about(agent: &Agent) -> String {
    format!("{}\n{}", agent.id, agent.declared.description).trim_end().to_owned()
}

/// Returns an agent that was clicked.
fn agents_ui<'a>(
    ui: &mut Ui,
    shell: &Shell,
    rules: &Rules,
    roster: &'a Roster,
) -> Option<&'a Agent> {
    let mut clicked = None;
    widgets::section(ui, "Your agents");
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut files = agents::by_file(roster, |agent| agent.declared.game == rules.info.name);
    files.retain(|(file, of_file)| file.version == 0 || !of_file.is_empty());
    widgets::long_list(ui, "own agents", &files, theme::ROW_HEIGHT, |ui, (file, of_file)| {
        clicked = clicked.or(file_ui(ui, shell, file, of_file));
    });
    if files.iter().all(|(_, of_file)| of_file.is_empty()) {
        agents::invitation_ui(ui, shell, Some(rules.info.name));
    }

    widgets::section(ui, "Bundled");
    for agent in roster.of_game(rules.info.name).filter(|agent| agent.is_bundled()) {
        let role = if rules.info.roles.len() > 1 { agent.declared.role } else { "" };
        let remark = if agent.is_team() { "team" } else { role };
        let row = name_row(ui, &agent.declared.name, &format!("Seat {}", agent.id), remark);
        if row.on_hover_text(about(agent)).clicked() {
            clicked = Some(agent);
        }
    }
    clicked
}

/// A row for each of a file's agents, or one for a file that has none. Returns one that was clicked.
fn file_ui<'a>(
    ui: &mut Ui,
    shell: &Shell,
    file: &PluginFile,
    of_file: &[&'a Agent],
) -> Option<&'a Agent> {
    let (palette, mut clicked) = (theme::of(ui), None);
    let (status, color) = agents::status(ui, file);
    let unloaded = (file.version == 0).then_some(None);
    for agent in of_file.iter().copied().map(Some).chain(unloaded) {
        let name = agent.map_or(&file.name, |agent| &agent.id);
        let label =
            if agent.is_some() { format!("Seat {name}") } else { format!("{name} cannot load") };
        let row = widgets::row(ui, theme::ROW_HEIGHT, &label, false);
        ui.painter().circle_filled(row.rect.left_center() + vec2(8.0, 0.0), 4.0, color);
        let rect = row.rect.with_min_x(row.rect.left() + 20.0).with_max_x(row.rect.right() - 6.0);
        let status_color = if file.problem.is_some() { color } else { palette.weak };
        widgets::row_text(ui, rect, (name, palette.text), (&status, status_color));
        match (row.on_hover_text(agent.map_or(name.clone(), about)).clicked(), agent) {
            (true, None) => shell.request(Request::ShowAgents),
            (true, Some(_)) => clicked = agent,
            (false, _) => {}
        }
    }
    // The banner says the rest.
    if let Some(problem) = file.problem.as_ref().filter(|_| !file.needs_consent) {
        reason_ui(ui, problem);
    }
    clicked
}

/// Why a file is refused, in line with its name above.
fn reason_ui(ui: &mut Ui, problem: &str) {
    let inset = egui::Frame::new().inner_margin(egui::Margin { left: 20, ..Default::default() });
    inset.show(ui, |ui| widgets::problem(ui, &text::one_line(problem, 160)));
}

fn drop_zone_ui(ui: &mut Ui, shell: &Shell) {
    let palette = theme::of(ui);
    let hovering = ui.input(|input| !input.raw.hovered_files.is_empty());
    let edge = if hovering { palette.accent } else { palette.border };
    egui::Frame::new().stroke((1.0, edge)).corner_radius(theme::CARD_RADIUS).inner_margin(8).show(
        ui,
        |ui| {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                widgets::weak(ui, "Drop an agent here,");
                if widgets::small_link(ui, "choose a file,").clicked() {
                    Dialog::open("Add an agent").ask(shell, open_file);
                }
                let folder = &shell.engine.options().plugin_folders[0];
                if widgets::small_link(ui, "or open the plugin folder")
                    .on_hover_text(folder.display().to_string())
                    .clicked()
                {
                    shell.reveal(folder.clone());
                }
            });
        },
    );
}
