//! An egui with no window, whose frames become pictures.

use std::sync::{Arc, LazyLock};

use egui::{
    Context, FallbackRequest, FontInsert, FontProvider, Pos2, RawInput, Rect, Theme, Ui, vec2,
};
use egui_system_font_provider::SystemFontProvider;

use super::picture::Picture;
use super::raster::rasterise;
use crate::theme;

pub struct Headless {
    context: Context,
    /// In pixels.
    size: [usize; 2],
    pixels_per_point: f32,
}

impl Headless {
    pub fn new(size: [usize; 2], pixels_per_point: f32, is_light: bool) -> Self {
        let context = Context::default();
        theme::install(&context);
        context.add_font_provider(Arc::new(SystemFontsOnDemand));
        context.set_theme(if is_light { Theme::Light } else { Theme::Dark });
        Self { context, size, pixels_per_point }
    }

    /// `seconds` is the frame's time, by which egui moves its animations.
    pub fn picture(&self, seconds: f64, mut contents: impl FnMut(&mut Ui)) -> Picture {
        let points = vec2(self.size[0] as f32, self.size[1] as f32) / self.pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            time: Some(seconds),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(self.pixels_per_point);
        let mut background = egui::Color32::BLACK;
        let mut output = self.context.run_ui(input, |ui| {
            background = theme::of(ui).stage;
            contents(ui);
        });
        output.textures_delta.clear();
        rasterise(&self.context, output.shapes, self.size, background)
    }
}

/// Listing the system's fonts is slow, so it waits for a letter that Agon's own fonts lack.
struct SystemFontsOnDemand;

impl FontProvider for SystemFontsOnDemand {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        static FONTS: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
        FONTS.font_for(request)
    }
}
