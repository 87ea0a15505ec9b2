//! The four tools in the window: a sheet for a save file, a history, or a turn of a replay.

mod teams;

use std::path::{Path, PathBuf};

use agon_base::text;
use agon_builtin::comprpg::stats::{HEADINGS, Stats, history_of};
use agon_builtin::comprpg::{Document, bars, show, validate};
use agon_games::Game;
use agon_games::comprpg::protocol::Order;
use agon_games::comprpg::text::Written;
use agon_games::comprpg::{Battle, CompRpg, LOAD_SETTING};
use egui::{Align, Layout, RichText, ScrollArea, Ui};

use crate::dialog::save_as;
use crate::model::setup::{MatchSetup, SeatChoice};
use crate::scenes::{Opened, View};
use crate::shell::{Request, Sheet, Shell, name_of};
use crate::{theme, widgets};

const WIDTH: f32 = 760.0;
const PAGE_HEIGHT: f32 = 356.0;
const LINE_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Teams,
    History,
    Statistics,
    Validate,
}

struct Table {
    title: &'static str,
    names: [String; 2],
    stats: Stats,
}

struct ToolSheet {
    title: String,
    /// A history has none.
    battle: Option<Battle>,
    /// The save file to play on from.
    path: Option<PathBuf>,
    history: Vec<String>,
    tables: Vec<Table>,
    page: Page,
    /// The list to validate, and whose it is.
    actions: String,
    player: usize,
    /// The qualified name of the agent to play on against.
    opponent: String,
}

/// `None` for a file that is neither a save nor a history.
pub fn open(path: &Path) -> Opened {
    Document::is_meant(path).then(|| {
        let document = Document::open(path)?;
        let mut sheet = ToolSheet::new(name_of(path), document.stats());
        match document {
            Document::Save(saved) => {
                sheet.path = std::path::absolute(path).ok();
                sheet.take_battle(saved.battle);
            }
            Document::History(turns) => sheet.history = show::written_lines(&turns).collect(),
            Document::Replay(_) => {}
        }
        Ok(Box::new(sheet) as Box<dyn Sheet>)
    })
}

/// Opens the tools on the turn on show.
pub fn open_turn(view: &View<CompRpg>, shell: &Shell) {
    let (battle, replay) = (view.now.battle().clone(), view.replay.clone());
    let names = [0, 1].map(|seat| text::one_line(view.label(seat), 20));
    let (first, game) = (view.now.player_of(0), view.now.game_of_games().0);
    let title =
        format!("Game {game}: {} as player 0, {} as player 1", names[first], names[1 - first]);
    shell.spawn(move |shell| {
        let mut sheet = ToolSheet::new(title, Stats::of(&history_of(&battle)));
        sheet.take_battle(battle);
        sheet.tables[0].title = "This game so far";
        let stats = Document::of_replay(&replay)?.stats();
        sheet.tables.push(Table { title: "The whole match", names, stats });
        shell.request(Request::Sheet(Box::new(sheet)));
        Ok(())
    });
}

impl Sheet for ToolSheet {
    fn show(&mut self, ui: &Ui, shell: &Shell) -> bool {
        widgets::modal(ui, &self.title.clone(), WIDTH, |ui| {
            self.tabs_ui(ui);
            ui.allocate_ui(egui::vec2(WIDTH, PAGE_HEIGHT), |ui| {
                ui.set_min_height(PAGE_HEIGHT);
                match (self.page, &self.battle) {
                    (Page::Teams, Some(battle)) => teams::show(ui, battle),
                    (Page::Validate, Some(battle)) => {
                        validate_ui(ui, battle, &mut self.player, &mut self.actions)
                    }
                    (Page::History, _) => history_ui(ui, &self.history),
                    _ => self.tables.iter().for_each(|table| table_ui(ui, shell, table)),
                }
            });
            ui.separator();
            let close_ui = |ui: &mut Ui| {
                if ui.button("Close").clicked() {
                    ui.close();
                }
            };
            widgets::split_row(ui, |ui| self.play_on_ui(ui, shell), close_ui);
        })
    }
}

impl ToolSheet {
    fn new(title: String, stats: Stats) -> Self {
        let names = [0, 1].map(|player| format!("Player {player}"));
        Self {
            title,
            battle: None,
            path: None,
            history: Vec::new(),
            tables: vec![Table { title: "This game", names, stats }],
            page: Page::Statistics,
            actions: String::new(),
            player: 0,
            opponent: "bundled:tactician".to_owned(),
        }
    }

    fn take_battle(&mut self, battle: Battle) {
        self.history = show::history_lines(&battle).collect();
        (self.page, self.player) = (Page::Teams, battle.mover());
        // A legal list to start from shows the form of the tuples.
        let lists = battle.draft(self.player).legal_lists();
        let fullest: &[Order] = lists
            .iter()
            .find(|it| it.len() == battle.sides[self.player].active.len())
            .map_or(&[], |it| it);
        let tuples: Vec<_> = fullest.iter().map(|order| Written::from(order).to_string()).collect();
        self.actions = format!("[{}]", tuples.join(",\n "));
        self.battle = Some(battle);
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        let pages = [
            (Page::Teams, "Teams"),
            (Page::Statistics, "Statistics"),
            (Page::History, "History"),
            (Page::Validate, "Validate"),
        ];
        ui.horizontal(|ui| {
            for (page, label) in pages {
                let is_offered =
                    self.battle.is_some() || matches!(page, Page::Statistics | Page::History);
                if is_offered
                    && widgets::tab(ui, label, self.page == page, theme::CONTROL_HEIGHT).clicked()
                {
                    self.page = page;
                }
            }
        });
    }

    fn play_on_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some(battle) = &self.battle else { return };
        if ui.button("Save bars as PNG").clicked() {
            let battle = battle.clone();
            save_as(shell, "Save the bars", "bars.png", move || Ok(bars::png(&battle)));
        }
        let (Some(path), Some(roster), None) = (&self.path, shell.roster(), battle.ending()) else {
            return;
        };
        let game = CompRpg::info().name;
        ui.add_space(12.0);
        // The person is most likely the one who saved, and people save on their own move.
        for player in 0..2 {
            let label = format!("Play as player {player}");
            let button = match player == battle.mover() {
                true => widgets::primary_button(ui, &label, 136.0),
                false => ui.button(label),
            };
            if button.clicked() {
                let mut setup = MatchSetup {
                    seats: vec![SeatChoice::of(&self.opponent); 2],
                    ..MatchSetup::default()
                };
                setup.seats[player] = SeatChoice::default();
                setup.settings.set(LOAD_SETTING, path.display());
                shell.request(Request::PlayOnce(game, setup));
                ui.close();
            }
        }
        widgets::weak(ui, "against");
        let agents: Vec<_> = roster.of_game(game).collect();
        let names: Vec<_> = agents.iter().map(|agent| agent.id.as_str()).collect();
        let current = roster.find(game, &self.opponent).map_or("", |agent| &agent.id);
        if let Some(picked) = widgets::choice(ui, "Opponent", 120.0, current, &names) {
            self.opponent = agents[picked].qualified_name();
        }
    }
}

fn history_ui(ui: &mut Ui, lines: &[String]) {
    if lines.is_empty() {
        return widgets::empty_state(ui, "No turns yet", "Nobody has moved in this game.");
    }
    ui.spacing_mut().interact_size.y = LINE_HEIGHT;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        LINE_HEIGHT,
        lines.len(),
        |ui, rows| {
            for line in &lines[rows] {
                ui.horizontal(|ui| ui.add(egui::Label::new(text::one_line(line, 400)).truncate()));
            }
        },
    );
}

fn table_ui(ui: &mut Ui, shell: &Shell, table: &Table) {
    ui.push_id(table.title, |ui| {
        widgets::split_row(
            ui,
            |ui| drop(ui.label(RichText::new(table.title).font(theme::strong(theme::BODY)))),
            |ui| {
                if ui.button("Save as CSV").clicked() {
                    let csv = table.stats.csv();
                    save_as(shell, "Save the statistics", "statistics.csv", move || {
                        Ok(csv.into_bytes())
                    });
                }
            },
        );
        let headings = HEADINGS
            .map(|heading| RichText::new(heading.replace(' ', "\n")).size(theme::SMALL).weak());
        figures_ui(ui, "", headings);
        for (name, tally) in table.names.iter().zip(&table.stats.players) {
            ui.separator();
            figures_ui(ui, name, tally.figures().map(|figure| RichText::new(figure.to_string())));
        }
        ui.add_space(14.0);
    });
}

fn figures_ui(ui: &mut Ui, name: &str, cells: [RichText; HEADINGS.len()]) {
    ui.columns_const(|[first, rest @ ..]: &mut [Ui; HEADINGS.len() + 1]| {
        first.add(egui::Label::new(name).truncate());
        for (column, cell) in rest.iter_mut().zip(cells) {
            column.with_layout(Layout::top_down(Align::Max), |ui| ui.label(cell));
        }
    });
}

fn validate_ui(ui: &mut Ui, battle: &Battle, player: &mut usize, actions: &mut String) {
    if let Some(obstacle) = validate::obstacle(battle) {
        return widgets::empty_state(ui, "No list is valid", &format!("Here {obstacle}."));
    }
    ui.horizontal(|ui| {
        ui.label("Type or paste a list of actions for");
        let players = ["player 0", "player 1"];
        *player =
            widgets::choice(ui, "Player", 100.0, players[*player], &players).unwrap_or(*player);
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let edit =
            egui::TextEdit::multiline(actions).code_editor().lock_focus(false).desired_rows(6);
        ui.add(edit.desired_width(f32::INFINITY).margin(8)).accessible_name("Actions");
        match validate::problems(battle, *player, actions) {
            Ok(problems) if problems.is_empty() => {
                ui.colored_label(theme::of(ui).good, format!("Valid for player {player}."));
            }
            Ok(problems) => problems.iter().for_each(|it| widgets::problem(ui, &it.to_string())),
            Err(flaw) => widgets::problem(ui, &flaw.to_string()),
        }
    });
}
