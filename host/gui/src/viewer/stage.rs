//! The card that a scene is drawn on.

use egui::{Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo};

use crate::scenes::{AnyScene, View, magnifier};
use crate::{sound, theme};

/// Fills the room that is left, and returns a person's action.
pub fn show(ui: &mut Ui, scene: &mut dyn AnyScene, view: &View) -> Option<Vec<u8>> {
    sound::follow(ui, view.position(), |passed| scene.sounds(view, passed));
    let scale = magnifier::scale_to_fill(ui.available_size(), 0.0).max(0.1);
    if scale == 1.0 {
        return card_ui(ui, scene, view);
    }
    magnifier::show(ui, scale, |ui| card_ui(ui, scene, view))
}

fn card_ui(ui: &mut Ui, scene: &mut dyn AnyScene, view: &View) -> Option<Vec<u8>> {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    if view.person.is_none() {
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, view.now.narrate()));
    }
    let palette = theme::of(ui);
    let edge = (1.0, palette.border);
    ui.painter().rect(rect, theme::CARD_RADIUS, palette.stage, edge, StrokeKind::Inside);
    let mut stage = ui.new_child(UiBuilder::new().id_salt("stage").max_rect(rect.shrink(1.0)));
    stage.shrink_clip_rect(rect.shrink(1.0));
    scene.show(&mut stage, view)
}
