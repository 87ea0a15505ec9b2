//! Takes the whole screen for a presentation, and gives it back as it was.

use egui::{Context, Vec2, ViewportCommand};

/// The window is zoomed until it is this wide or this high, so that type, scenes included, takes
/// the same share of any screen.
const SLIDE: Vec2 = Vec2::new(960.0, 540.0);

pub struct Screen {
    zoom_before: f32,
    was_full: bool,
}

impl Screen {
    pub fn take(context: &Context) -> Self {
        let was_full = context.input(|input| input.viewport().fullscreen).unwrap_or_default();
        context.send_viewport_cmd(ViewportCommand::Fullscreen(true));
        context.options_mut(|options| options.zoom_with_keyboard = false);
        Self { zoom_before: context.zoom_factor(), was_full }
    }

    /// Follows the window's size, which changes some frames after it is asked to.
    pub fn fit(&self, context: &Context) {
        let factor = (context.content_rect().size() / SLIDE).min_elem();
        if (factor - 1.0).abs() > 0.01 {
            context.set_zoom_factor((context.zoom_factor() * factor).clamp(0.5, 8.0));
        }
    }

    pub fn give_back(self, context: &Context) {
        context.send_viewport_cmd(ViewportCommand::Fullscreen(self.was_full));
        context.options_mut(|options| options.zoom_with_keyboard = true);
        context.set_zoom_factor(self.zoom_before);
    }
}
