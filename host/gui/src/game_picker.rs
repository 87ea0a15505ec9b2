//! The list from which a game is chosen, and the dialog that adds one of OpenSpiel's to it.

use std::sync::Arc;

use agon_base::Result;
use agon_referee::Rules;
use egui::{ScrollArea, Ui};

use crate::shell::{Shell, Task};
use crate::widgets;

const MORE: &str = "From OpenSpiel…";
const WIDTH: f32 = 420.0;
const LIST_HEIGHT: f32 = 300.0;

/// It lives in egui's memory while the dialog is open, so that any form can have a picker.
#[derive(Clone, Default)]
struct Installed {
    listing: Task<Result<Vec<String>>>,
    names: Option<Arc<Vec<String>>>,
    search: String,
    loading: Task<Result<Arc<Rules>>>,
    error: Option<String>,
}

/// Gives a game that has just been picked.
pub fn show(ui: &mut Ui, shell: &Shell, width: f32, current: &Rules) -> Option<Arc<Rules>> {
    let games = shell.engine.catalog().games();
    let titles: Vec<_> = games.iter().map(|rules| rules.info.title).chain([MORE]).collect();
    let id = ui.make_persistent_id("installed games");
    let mut dialog: Option<Installed> = ui.data_mut(|data| data.remove_temp(id));
    let mut picked = None;
    match widgets::choice(ui, "Game", width, current.info.title, &titles) {
        Some(index) if index < games.len() => picked = Some(games[index].clone()),
        Some(_) => {
            let listing = shell.compute(|shell| shell.engine.installed_games());
            dialog = Some(Installed { listing, ..Installed::default() });
        }
        None => {}
    }
    if let Some(mut dialog) = dialog {
        picked = dialog.take_in();
        if picked.is_none()
            && widgets::modal(ui, "OpenSpiel's games", WIDTH, |ui| dialog.show(ui, shell))
        {
            ui.data_mut(|data| data.insert_temp(id, dialog));
        }
    }
    picked
}

impl Installed {
    fn take_in(&mut self) -> Option<Arc<Rules>> {
        match self.listing.take() {
            Some(Ok(names)) => self.names = Some(Arc::new(names)),
            Some(Err(why)) => self.error = Some(why.to_string()),
            None => {}
        }
        self.loading.take()?.inspect_err(|why| self.error = Some(why.to_string())).ok()
    }

    fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::weak(ui, "OpenSpiel is a library of about a hundred games for Python.");
        self.error.iter().for_each(|error| widgets::problem(ui, error));
        match self.names.clone() {
            Some(names) => self.names_ui(ui, shell, &names),
            None if self.error.is_none() => drop(ui.label("Asking Python…")),
            None => {}
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    }

    fn names_ui(&mut self, ui: &mut Ui, shell: &Shell, names: &[String]) {
        widgets::text_field(ui, "Search the games", &mut self.search, "Search", f32::INFINITY);
        let wanted = self.search.trim().to_lowercase();
        let list = ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
        list.auto_shrink(false).show(ui, |ui| {
            for name in names {
                let words = name.rsplit(':').next().unwrap_or(name).replace('_', " ");
                if words.contains(&wanted) && ui.selectable_label(false, words).clicked() {
                    let name = name.clone();
                    self.loading = shell.compute(move |shell| shell.engine.find_game_named(&name));
                }
            }
        });
    }
}
