//! Side panels that fold away when zooming leaves too little room for what is between them.

use egui::{Frame, Panel, Ui};

use super::icons::{Icon, icon_button};
use crate::theme;

const RAIL_WIDTH: f32 = 26.0;

#[derive(Clone, Copy)]
pub enum FoldingPanel {
    Setup,
    Inspector,
}

impl FoldingPanel {
    /// Returns whether to show the panel. Where it folds, this adds a rail with its button.
    pub fn is_open(self, ui: &mut Ui) -> bool {
        // The widths, in points, below which the scene would have about half the window.
        let (name, rail, folds_below) = match self {
            Self::Setup => ("the set-up", Panel::left("set-up rail"), 800.0),
            Self::Inspector => ("the inspector", Panel::right("inspector rail"), 1180.0),
        };
        if ui.ctx().zoom_factor() <= 1.0 || ui.ctx().content_rect().width() >= folds_below {
            return true;
        }
        let id = egui::Id::unique(("unfolded", name));
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let rail = rail.exact_size(RAIL_WIDTH).resizable(false).show_separator_line(false);
        rail.frame(Frame::new().fill(theme::of(ui).panel)).show(ui, |ui| {
            ui.add_space(8.0);
            let label = format!("{} {name}", if is_open { "Hide" } else { "Show" });
            let points_right = matches!(self, Self::Setup) != is_open;
            let icon = if points_right { Icon::ChevronRight } else { Icon::ChevronLeft };
            is_open ^= icon_button(ui, icon, RAIL_WIDTH, &label).clicked();
        });
        ui.data_mut(|data| data.insert_temp(id, is_open));
        is_open
    }
}
