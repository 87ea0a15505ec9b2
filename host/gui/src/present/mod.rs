//! Presents a tournament to a hall: on the whole screen, a step at a time, with no result told early.

mod paint;
mod programme;
mod screen;
mod setup;
mod show;
mod slide;
#[cfg(test)]
mod tests;

use agon_base::Result;
use egui::Ui;

use crate::shell::{Request, Shell, Task};
use crate::widgets;
use screen::Screen;
use setup::{Choices, Presented};
use show::Show;

const DIALOG_WIDTH: f32 = 520.0;

/// The latest presentation. It is kept after it is left, so that a slip of Escape loses nothing.
#[derive(Default)]
pub struct Presenter {
    id: i64,
    loading: Task<Result<Presented>>,
    /// Set while the dialog is open.
    presented: Option<Presented>,
    choices: Option<Choices>,
    /// Whether `show` can go on under these choices, which is too slow to work out in each frame.
    continuable: Option<(Choices, bool)>,
    show: Option<Show>,
    /// Set while `show` is on the screen.
    screen: Option<Screen>,
}

impl Presenter {
    /// Reads the tournament, and then opens the dialog.
    pub fn open(&mut self, shell: &Shell, id: i64) {
        if id != self.id {
            *self = Self { id, ..Self::default() };
        }
        self.loading = shell.compute(move |shell| Presented::load(shell, id));
    }

    /// The game that is being presented, if one is.
    pub fn game_on_screen(&self) -> Option<&'static str> {
        self.show.as_ref().filter(|_| self.screen.is_some()).map(Show::game)
    }

    /// Fills the window.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some((show, screen)) = self.show.as_mut().zip(self.screen.as_ref()) else { return };
        screen.fit(ui.ctx());
        if let Some(screen) = self.screen.take_if(|_| !show.show(ui, shell)) {
            screen.give_back(ui.ctx());
            ui.ctx().request_repaint();
        }
    }

    pub fn dialog_ui(&mut self, ui: &Ui, shell: &Shell) {
        match self.loading.take() {
            Some(Ok(presented)) => self.take_in(presented),
            Some(Err(error)) => shell.request(Request::Problem(error.to_string())),
            None => {}
        }
        let (Some(presented), Some(choices)) = (&self.presented, &mut self.choices) else { return };
        self.continuable.take_if(|(judged, _)| judged != choices);
        let (_, can_continue) = *self.continuable.get_or_insert_with(|| {
            let can_continue = |show: &Show| show.can_continue_as(&choices.programme(presented));
            (choices.clone(), self.show.as_ref().is_some_and(can_continue))
        });
        let (mut starts, mut continues) = (false, false);
        let is_open = widgets::modal(ui, "Present", DIALOG_WIDTH, |ui| {
            let area =
                egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 150.0);
            let is_allowed = area.show(ui, |ui| choices.show(ui, presented)).inner;
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                ui.add_enabled_ui(is_allowed, |ui| {
                    starts = widgets::primary_button(ui, "Start presenting", 160.0).clicked();
                    continues = can_continue && ui.button("Continue where I left").clicked();
                });
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        if starts || continues {
            let names = choices.names(presented).clone();
            let mut show = Show::new(self.id, choices.programme(presented), names);
            if let Some(earlier) = self.show.as_ref().filter(|_| continues) {
                show.continue_from(shell, earlier);
            }
            (self.show, self.screen) = (Some(show), Some(Screen::take(ui.ctx())));
            ui.ctx().request_repaint();
        }
        self.presented.take_if(|_| starts || continues || !is_open);
    }

    fn take_in(&mut self, presented: Presented) {
        let kept = self.choices.take().filter(|choices| choices.fit(&presented.table));
        self.choices = Some(kept.unwrap_or_else(|| Choices::usual(&presented.table)));
        (self.presented, self.continuable) = (Some(presented), None);
    }
}
