//! Scales any scene to its room, from a corner of the Workbench to a lecture hall's screen.

use egui::emath::TSTransform;
use egui::layers::ShapeIdx;
use egui::{LayerId, Pos2, Rect, Shape, Ui, UiBuilder, Vec2, vec2};

/// A scene is laid out for at least this much room, and in more than `ROOMY` it is magnified.
const SMALLEST: Vec2 = vec2(440.0, 340.0);
const ROOMY: Vec2 = vec2(840.0, 520.0);
/// Few scales mean few sizes of each letter in the font atlas.
const STEP: f32 = 0.125;

/// How much to scale a scene with a strip of height `below` under it, so that they fill `room`.
pub fn scale_to_fill(room: Vec2, below: f32) -> f32 {
    let times = |size: Vec2| (room / (size + vec2(0.0, below))).min_elem();
    let magnified = (times(ROOMY) / STEP).floor() * STEP;
    magnified.max(times(SMALLEST).min(1.0))
}

/// Fills the room that is left with `contents`, `scale` times as large as they are laid out.
pub fn show<R>(ui: &mut Ui, scale: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, room) = ui.allocate_space(ui.available_size());
    let layer = LayerId::new(ui.layer_id().order, ui.scope_id().with("magnified"));
    let to_screen = TSTransform::new(room.min.round().to_vec2(), scale);
    ui.ctx().set_sublayer(ui.layer_id(), layer);
    ui.ctx().set_transform_layer(layer, to_screen);
    let inside = Rect::from_min_size(Pos2::ZERO, (room.size() / scale).max(SMALLEST));
    let mut inner = ui.new_child(UiBuilder::new().layer_id(layer).max_rect(inside));
    inner.set_clip_rect(to_screen.inverse() * room.intersect(ui.clip_rect()));
    let result = contents(&mut inner);
    if scale > 1.0 {
        sharpen_text(&inner, scale);
    }
    result
}

/// A layer's transform would stretch small letters. So each text is laid out at the size that it
/// will have on the screen, and shrunk by as much as the layer enlarges it.
fn sharpen_text(ui: &Ui, scale: f32) {
    let mut texts = Vec::new();
    ui.ctx().graphics_mut(|layers| {
        for (index, clipped) in layers.entry(ui.layer_id()).all_entries().enumerate() {
            if let Shape::Text(text) = &clipped.shape {
                texts.push((ShapeIdx(index), text.clone()));
            }
        }
    });
    for (_, text) in &mut texts {
        let mut job = (*text.galley.job).clone();
        // Widths do not scale exactly, which must not cut or wrap what fitted.
        job.wrap.max_width = (job.wrap.max_width + 1.0) * scale;
        job.first_row_min_height *= scale;
        for section in &mut job.sections {
            section.leading_space *= scale;
            section.format.font_id.size *= scale;
            section.format.line_height = section.format.line_height.map(|height| height * scale);
        }
        let corner = text.pos;
        text.galley = ui.painter().layout_job(job);
        text.transform(TSTransform::from_scaling(1.0 / scale));
        text.pos = corner;
    }
    ui.ctx().graphics_mut(|layers| {
        let list = layers.entry(ui.layer_id());
        for (index, text) in texts {
            list.mutate_shape(index, |clipped| clipped.shape = Shape::Text(text));
        }
    });
}
