//! Saves any chart as a PNG, by painting what is on show again with no window.

use agon_base::text_file;
use egui::emath::TSTransform;
use egui::epaint::ClippedShape;
use egui::{Align2, Context, Id, Rect, Role, Sense, Shape, Ui, Vec2, WidgetInfo};

use super::headless::Headless;
use super::picture::Picture;
use crate::dialog::Dialog;
use crate::shell::{Request, Shell};
use crate::theme;
use crate::widgets::Icon;

/// The room that the button takes, at the top right of a chart.
pub const BUTTON_SIZE: f32 = 20.0;
const MARGIN: f32 = 14.0;
/// Twice the screen's detail is enough for print.
const PIXELS_PER_POINT: f32 = 2.0;

/// What a chart painted.
#[derive(Clone)]
struct Chart {
    name: String,
    rect: Rect,
    shapes: Vec<ClippedShape>,
    is_light: bool,
}

fn slot() -> Id {
    Id::unique("chart to save")
}

/// Offers to save what has been painted in `rect`. Call it once the chart is painted.
pub fn save_button_ui(ui: &Ui, rect: Rect, name: &str) {
    let place = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(BUTTON_SIZE), rect);
    let button = ui.interact(place, ui.scope_id().with(("save chart", name)), Sense::click());
    let label = format!("Save the {name} as a picture");
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    if button.clicked() {
        let rect = rect.intersect(ui.clip_rect());
        let shapes = ui.ctx().graphics(|layers| {
            let painted = layers.get(ui.layer_id()).into_iter().flat_map(|list| list.all_entries());
            let is_inside = |clipped: &&ClippedShape| {
                clipped.shape.visual_bounding_rect().intersect(clipped.clip_rect).intersects(rect)
            };
            painted.filter(is_inside).cloned().collect()
        });
        let chart =
            Chart { name: name.to_owned(), rect, shapes, is_light: !ui.visuals().dark_mode };
        ui.data_mut(|data| data.insert_temp(slot(), Some(chart)));
    }
    let (palette, is_lit) = (theme::of(ui), button.hovered() || button.has_focus());
    if is_lit {
        ui.painter().rect_filled(place, theme::RADIUS, palette.hovered);
    }
    Icon::SaveChart.paint(
        ui.painter(),
        place.center(),
        if is_lit { palette.text } else { palette.weak },
    );
    button.on_hover_text(label);
}

/// Asks where to save a chart whose button was pressed in this frame, if one was.
pub fn save_requested(context: &Context, shell: &Shell) {
    let chart = context.data_mut(|data| data.remove_temp::<Option<Chart>>(slot()));
    let Some(chart) = chart.flatten() else { return };
    let file_name = format!("{}.png", chart.name.replace("'s", "").replace(' ', "-"));
    Dialog::save("Save the chart", &file_name).ask(shell, move |shell, path| {
        text_file::write(&path, &chart.picture().png()?)?;
        shell.request(Request::Notice(format!("Saved {}", path.display())));
        Ok(())
    });
}

impl Chart {
    fn picture(&self) -> Picture {
        let size =
            (self.rect.size().max(Vec2::ZERO) + Vec2::splat(2.0 * MARGIN)) * PIXELS_PER_POINT;
        let headless =
            Headless::new([size.x as usize, size.y as usize], PIXELS_PER_POINT, self.is_light);
        let shift = Vec2::splat(MARGIN) - self.rect.min.round().to_vec2();
        let picture = headless.picture(0.0, |ui| {
            ui.painter().rect_filled(ui.max_rect(), 0, theme::of(ui).panel);
            for clipped in &self.shapes {
                let clip = clipped.clip_rect.intersect(self.rect.expand(1.0)).translate(shift);
                let mut shape = clipped.shape.clone();
                lay_out_again(ui, &mut shape);
                shape.transform(TSTransform::from_translation(shift));
                ui.painter().with_clip_rect(clip).add(shape);
            }
        });
        picture.trimmed((MARGIN * PIXELS_PER_POINT) as usize)
    }
}

/// The window's letters are in the window's atlas, and have only its detail.
fn lay_out_again(ui: &Ui, shape: &mut Shape) {
    match shape {
        Shape::Text(text) => {
            let mut job = (*text.galley.job).clone();
            // Widths are rounded to other pixels here, which must not cut or wrap what fitted.
            job.wrap.max_width += 1.0;
            text.galley = ui.painter().layout_job(job);
        }
        Shape::Vec(shapes) => {
            for shape in shapes {
                lay_out_again(ui, shape);
            }
        }
        _ => {}
    }
}
