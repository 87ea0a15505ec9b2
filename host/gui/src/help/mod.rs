//! Help, with no network: the rules of the game on show, the keys, and the whole manual.

mod game_page;
mod manual;
mod markdown;
mod page;

use agon_base::Error;
use egui::{Key, Modifiers, Panel, ScrollArea, Ui, vec2};

use crate::shell::{HelpTopic, Shell};
use crate::{theme, widgets};
use manual::Target;
use page::Page;

const KEYS: &str = "docs/keys.md";
const FIRST_AGENT: &str = "docs/tutorial.md";

#[derive(Clone, PartialEq)]
enum Place {
    File(String),
    /// A game that has no page.
    Game(&'static str),
}

pub struct Help {
    /// The game that was on show when it was opened.
    game: &'static str,
    place: Place,
    page: Page,
    /// The earlier places, each with how far it was scrolled.
    history: Vec<(Place, f32)>,
    search: String,
}

impl Place {
    fn of_game(game: &'static str) -> Self {
        game_page::path_of(game).map_or(Self::Game(game), Self::File)
    }

    fn open(&self, shell: &Shell) -> Page {
        Page::new(match self {
            Self::File(path) => markdown::read(path),
            Self::Game(game) => {
                let rules = shell.engine.catalog().latest(game);
                rules.map(|rules| game_page::describe(&rules)).unwrap_or_default()
            }
        })
    }
}

impl Help {
    pub fn open(shell: &Shell, game: &'static str, topic: HelpTopic) -> Self {
        let place = match topic {
            HelpTopic::Rules => Place::of_game(game),
            HelpTopic::Presenting => Place::File(KEYS.to_owned()),
            HelpTopic::FirstAgent => Place::File(FIRST_AGENT.to_owned()),
        };
        let mut page = place.open(shell);
        if let HelpTopic::Presenting = topic {
            page.go_to_anchor("presenting");
        }
        Self { game, page, place, history: Vec::new(), search: String::new() }
    }

    /// Fills the room that is left. Returns false once it is closed.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let mut is_open = !ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        let mut goes_back = ui.input_mut(|input| {
            input.consume_key(Modifiers::ALT, Key::ArrowLeft)
                || input.pointer.button_clicked(egui::PointerButton::Extra1)
        });
        let panel = Panel::left("help").exact_size(theme::SIDEBAR_WIDTH).resizable(false);
        panel.show_separator_line(false).frame(widgets::sidebar(ui)).show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                let back = ui.add_enabled(!self.history.is_empty(), egui::Button::new("Back"));
                goes_back |= back.on_hover_text("Alt and Left").clicked();
                is_open &= !ui.button("Close help").on_hover_text("Escape or F1").clicked();
            });
            self.contents_ui(ui, shell);
        });
        match widgets::page(ui).show(ui, |ui| self.page.show(ui, shell)).inner {
            Some(Target::Page(path, anchor)) => {
                self.go_to(shell, Place::File(path));
                self.page.go_to_anchor(&anchor);
            }
            Some(Target::Web(address)) => shell.spawn(move |_| {
                let failure = |_| Error::Host(format!("no browser could open {address}"));
                open::that_detached(&address).map_err(failure)
            }),
            Some(Target::Source(_)) | None => {}
        }
        if goes_back && let Some((place, offset)) = self.history.pop() {
            (self.page, self.place) = (place.open(shell), place);
            self.page.offset = offset;
            ui.ctx().request_repaint();
        }
        is_open
    }

    fn go_to(&mut self, shell: &Shell, place: Place) {
        let offset = std::mem::replace(&mut self.page, place.open(shell)).offset;
        self.history.push((std::mem::replace(&mut self.place, place), offset));
        (shell.wake)();
    }

    fn contents_ui(&mut self, ui: &mut Ui, shell: &Shell) {
        let name = "Search the manual";
        widgets::text_field(ui, name, &mut self.search, name, f32::INFINITY);
        let search = self.search.trim().to_lowercase();
        let sections = if search.is_empty() { self.contents(shell) } else { found_by(&search) };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (heading, entries) in sections {
                widgets::section(ui, heading);
                ui.add_space(3.0);
                for (title, place) in entries {
                    let row = widgets::row(ui, theme::ROW_HEIGHT, &title, place == self.place);
                    let (inside, color) = (row.rect.shrink2(vec2(8.0, 0.0)), theme::of(ui).text);
                    widgets::row_text(ui, inside, (&title, color), ("", color));
                    if row.on_hover_text(&title).clicked() {
                        self.go_to(shell, place);
                        if !search.is_empty() {
                            self.page.go_to_words(&search);
                        }
                    }
                }
            }
        });
    }

    fn contents(&self, shell: &Shell) -> Vec<Section> {
        let file = |title: &str, path: &str| (title.to_owned(), Place::File(path.to_owned()));
        let first = vec![
            ("This game's rules".to_owned(), Place::of_game(self.game)),
            file("Keys", KEYS),
            file("Write your first agent", FIRST_AGENT),
            file("Contents", manual::FRONT_PAGE),
        ];
        let games = shell.engine.catalog().games().into_iter();
        let games: Vec<_> = games
            .map(|rules| (rules.info.title.to_owned(), Place::of_game(rules.info.name)))
            .collect();
        let mut pages: Vec<_> =
            manual::PAGES.iter().map(|page| file(page.title, &page.path)).collect();
        pages.retain(|(_, place)| first.iter().chain(&games).all(|(_, listed)| listed != place));
        vec![("Help", first), ("Games", games), ("The manual", pages)]
    }
}

/// A heading of the sidebar, and each title under it.
type Section = (&'static str, Vec<(String, Place)>);

/// The pages that have these words, those that have them most often first.
fn found_by(lowercase: &str) -> Vec<Section> {
    let mut pages: Vec<_> = manual::PAGES
        .iter()
        .map(|page| (page.lowercase.matches(lowercase).count(), page))
        .collect();
    pages.retain(|(count, _)| *count > 0);
    pages.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    let entries =
        pages.iter().map(|(_, page)| (page.title.to_owned(), Place::File(page.path.clone())));
    vec![(if pages.is_empty() { "No page has these words" } else { "Found in" }, entries.collect())]
}
