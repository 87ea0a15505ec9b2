//! A list that lays out only the items in view, whatever their heights.

use egui::Ui;

/// A list up to this long is laid out whole, so that the Tab key and screen readers reach all of it.
const SHORT_LIST: usize = 64;

/// Shows `items` down a scrolled `ui`. One that has never been in view is taken to be `usual_height`.
pub fn long_list<T>(
    ui: &mut Ui,
    name: &str,
    items: &[T],
    usual_height: f32,
    mut item_ui: impl FnMut(&mut Ui, &T),
) {
    if items.len() <= SHORT_LIST {
        for item in items {
            item_ui(ui, item);
        }
        return;
    }
    let (id, view) = (ui.scope_id().with(name), ui.clip_rect().y_range());
    let mut heights: Vec<f32> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    heights.resize(items.len(), usual_height + ui.spacing().item_spacing.y);
    let mut passed = 0.0;
    for (index, (item, height)) in items.iter().zip(&mut heights).enumerate() {
        let top = ui.cursor().top() + passed;
        if top + *height < view.min || top > view.max {
            passed += *height;
            continue;
        }
        ui.add_space(std::mem::take(&mut passed));
        // Its widgets keep their ids however many items come before it.
        ui.scope_builder(egui::UiBuilder::new().scope_id(id.with(index)), |ui| item_ui(ui, item));
        *height = ui.cursor().top() - top;
    }
    ui.add_space(passed);
    ui.data_mut(|data| data.insert_temp(id, heights));
}
