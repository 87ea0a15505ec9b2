//! Bars: plain, for progress, and for a stat that eases to its value.

use egui::{Color32, Id, Painter, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::theme;

const EASE_SECONDS: f32 = 0.15;
/// The chunk just lost trails behind the value for this long.
const TRAIL_SECONDS: f32 = 0.8;

/// Fills `share` of a rounded bar, from the left.
pub fn bar(painter: &Painter, rect: Rect, share: f32, color: Color32) {
    if share > 0.0 {
        let width = (rect.width() * share.min(1.0)).max(rect.height().min(4.0));
        painter.rect_filled(rect.with_max_x(rect.left() + width), rect.height() / 2.0, color);
    }
}

pub fn stat_bar(ui: &Ui, id: Id, rect: Rect, share: f32, color: Color32) {
    let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
    let eased = ui.ctx().animate_value_with_time(id.with("value"), share, EASE_SECONDS);
    let trail = ui.ctx().animate_value_with_time(id.with("trail"), share, TRAIL_SECONDS);
    let palette = theme::of(ui);
    bar(ui.painter(), rect, 1.0, palette.border);
    if trail > eased {
        bar(ui.painter(), rect, trail, palette.bad);
    }
    bar(ui.painter(), rect, eased, color);
}

pub fn progress_bar(ui: &mut Ui, width: f32, share: f32, name: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 7.0), Sense::hover());
    response.widget_info(|| WidgetInfo {
        value: Some(f64::from(share)),
        ..WidgetInfo::labeled(Role::ProgressIndicator, true, name)
    });
    let palette = theme::of(ui);
    bar(ui.painter(), rect, 1.0, palette.border);
    bar(ui.painter(), rect, share, palette.accent);
}
