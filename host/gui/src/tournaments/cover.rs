//! What a tournament's page shows until its results are asked for, since it may be on a projector.

use agon_league::ResultsTable;
use agon_tournament::store::State;
use egui::Ui;

use crate::shell::{Request, Shell};
use crate::{theme, widgets};

const BUTTON_WIDTH: f32 = 200.0;

/// Returns whether the user wants the results. `is_never_wanted` does away with every cover.
pub fn show(
    ui: &mut Ui,
    shell: &Shell,
    (id, table, state): (i64, &ResultsTable, State),
    is_never_wanted: &mut bool,
) -> bool {
    // The number of matches is left out, since it tells how close the ties were.
    let facts = format!("{} · {} · {state}", table.rules.info.title, table.spec.describe());
    widgets::empty_state(ui, &table.spec.name, &facts);
    let buttons = ui.vertical_centered(|ui| {
        ui.add_space(12.0);
        if state == State::Running {
            let share = table.results.len() as f32 / table.planned.max(1) as f32;
            widgets::progress_bar(ui, BUTTON_WIDTH, share, "Progress");
            ui.add_space(6.0);
        }
        if widgets::primary_button(ui, "Present…", BUTTON_WIDTH).clicked() {
            shell.request(Request::Present(id));
        }
        widgets::weak(ui, "Reveals it to a hall, a step at a time.");
        // Well apart, since a slip here cannot be taken back.
        ui.add_space(28.0);
        let size = [BUTTON_WIDTH, theme::CONTROL_HEIGHT];
        let once = ui.add_sized(size, egui::Button::new("Show the results")).clicked();
        let always = widgets::small_link(ui, "Always show results at once").clicked();
        *is_never_wanted |= always;
        once || always
    });
    buttons.inner
}
