//! The card that a scene is drawn on.

use egui::{DragPanButtons, Pos2, Rect, Role, Sense, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo};

use crate::scenes::{AnyScene, View};
use crate::theme;

/// Scenes are laid out for at least this much room, so in less one is drawn smaller.
const SMALLEST: Vec2 = Vec2::new(440.0, 340.0);

/// Fills the room that is left, and returns a person's action.
pub fn show(ui: &mut Ui, scene: &mut dyn AnyScene, view: &View) -> Option<Vec<u8>> {
    let room = ui.available_size().max(Vec2::splat(1.0));
    let scale = (room / SMALLEST).min_elem().max(0.1);
    if scale >= 1.0 {
        return card_ui(ui, scene, view);
    }
    let mut whole = Rect::from_min_size(Pos2::ZERO, (room / scale).max(SMALLEST));
    let shrunk = egui::Scene::new().zoom_range(scale..=scale).max_inner_size(whole.size());
    let shrunk = shrunk.drag_pan_buttons(DragPanButtons::empty()).sense(Sense::hover());
    shrunk.show(ui, &mut whole, |ui| card_ui(ui, scene, view)).inner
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
