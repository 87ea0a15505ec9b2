//! Reopen a fault. The window runs nothing unconfined, so it hands over the command that does.

use std::path::{Path, PathBuf};

use agon_referee::Replay;
use agon_workbench::reopen::{can_reopen, save_for_reopening};
use egui::{Label, RichText, Ui};

use crate::shell::{Shell, Task};
use crate::{theme, widgets};

#[derive(Default)]
pub struct Reopening {
    saving: Task<agon_base::Result<String>>,
    command: Option<agon_base::Result<String>>,
}

/// The seat to reopen: the inspected one if it has a fault, or else the first that has.
pub fn faulted_seat(replay: &Replay, inspected: usize) -> Option<usize> {
    let mut seats = [inspected].into_iter().chain(0..replay.spec.seats.len());
    seats.find(|&seat| replay.outcome.is_final() && replay.outcome.seats[seat].fault.is_some())
}

impl Reopening {
    pub fn link_ui(&mut self, ui: &mut Ui, shell: &Shell, replay: &Replay, seat: usize) {
        if can_reopen(replay, seat)
            && widgets::small_link(ui, &format!("Reopen the fault of seat {}…", seat + 1)).clicked()
        {
            let replay = replay.clone();
            self.saving = shell.compute(move |shell| {
                let library = library_of(shell, &replay, seat);
                let library = library.as_deref().unwrap_or(Path::new("LIBRARY"));
                save_for_reopening(&shell.engine, &replay, seat, library)
            });
        }
    }

    pub fn dialog_ui(&mut self, ui: &Ui) {
        self.command = self.saving.take().or(self.command.take());
        self.command.take_if(|command| {
            !widgets::modal(ui, "Reopen the fault", 620.0, |ui| match command {
                Ok(command) => command_ui(ui, command),
                Err(error) => widgets::problem(ui, &error.to_string()),
            })
        });
    }
}

/// Today's file for the seat's agent.
fn library_of(shell: &Shell, replay: &Replay, seat: usize) -> Option<PathBuf> {
    let (roster, played) = (shell.roster()?, replay.spec.seats[seat].agent.as_ref()?);
    let namesakes = roster.of_game(&replay.spec.game).filter(|it| it.declared.name == played.name);
    let agent = namesakes.min_by_key(|agent| agent.hash != played.plugin)?;
    roster.files.iter().find(|file| file.name == agent.source).map(|file| file.path.clone())
}

fn command_ui(ui: &mut Ui, command: &str) {
    ui.label("Run this in a terminal. It feeds the agent what it saw, and gdb stops at the fault.");
    let frame = widgets::card(ui).fill(theme::of(ui).background).inner_margin(10);
    frame.show(ui, |ui| {
        ui.add(Label::new(RichText::new(command).font(theme::mono())).wrap().selectable(true));
    });
    widgets::warning(ui, "The library runs unconfined, and can do whatever you can.");
    ui.horizontal(|ui| {
        if widgets::primary_button(ui, "Copy and close", 140.0).clicked() {
            ui.ctx().copy_text(command.to_owned());
            ui.close();
        }
        if ui.button("Close").clicked() {
            ui.close();
        }
    });
}
