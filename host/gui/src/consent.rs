//! Asks once whether the user's own agents may run on a system that cannot confine them.

use agon_engine::CONSENT_WARNING;
use egui::Ui;

use crate::shell::{Request, Sheet, Shell};
use crate::widgets;

const WIDTH: f32 = 540.0;
const AFTERWARDS: &str = "Agon remembers your answer, and the status line takes it back. It does \
                          not cover a class's submissions.";

struct Question;

pub fn ask(shell: &Shell) {
    shell.request(Request::Sheet(Box::new(Question)));
}

/// A link for the status line, which gives consent or takes it back.
pub fn link_ui(ui: &mut Ui, shell: &Shell) {
    let Some(roster) = shell.roster().filter(|_| shell.engine.asks_for_consent()) else { return };
    if !roster.has_consent {
        if widgets::small_link(ui, "Allow your own agents…").clicked() {
            ask(shell);
        }
    } else if widgets::small_link(ui, "Withdraw consent").clicked() {
        shell.spawn(|shell| shell.engine.withdraw_consent().inspect(|()| shell.watcher.wake()));
    }
}

impl Sheet for Question {
    fn show(&mut self, ui: &Ui, shell: &Shell) -> bool {
        widgets::modal(ui, "Run your own agents unconfined?", WIDTH, |ui| {
            ui.label(CONSENT_WARNING);
            widgets::weak(ui, AFTERWARDS);
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                if widgets::primary_button(ui, "Run them unconfined", 190.0).clicked() {
                    shell.spawn(|shell| {
                        shell.engine.give_consent().inspect(|()| shell.watcher.wake())
                    });
                    ui.close();
                }
                if ui.button("Not now").clicked() {
                    ui.close();
                }
            });
        })
    }
}
