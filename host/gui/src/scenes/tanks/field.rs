//! The ground, and the mapping from the field's coordinates to the screen.

use agon_games::tanks::protocol::{Point, Settings};
use egui::{Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::theme::{self, Palette};

pub struct Field {
    /// Clipped to the field.
    pub painter: Painter,
    pub palette: &'static Palette,
    pub rect: Rect,
    /// Screen points in one unit of the field.
    pub scale: f32,
    settings: Settings,
}

/// A screen vector of length 1 along a heading in radians.
pub fn along(heading: f64) -> Vec2 {
    Vec2::angled(heading as f32).rot90()
}

impl Field {
    /// The largest field that fits.
    pub fn new(ui: &Ui, room: Rect, settings: Settings) -> Self {
        let size = vec2(settings.width as f32, settings.height as f32);
        let scale = (room.size() / size).min_elem().max(0.01);
        let rect = Rect::from_center_size(room.center(), size * scale);
        Self {
            painter: ui.painter_at(rect.expand(1.0)),
            palette: theme::of(ui),
            rect,
            scale,
            settings,
        }
    }

    pub fn place(&self, at: Point) -> Pos2 {
        self.rect.left_bottom() + vec2(at.x as f32, -at.y as f32) * self.scale
    }

    pub fn point_at(&self, screen: Pos2) -> Point {
        let offset = (screen - self.rect.left_bottom()) / self.scale;
        Point::new(offset.x.into(), (-offset.y).into())
    }

    pub fn paint_ground(&self) {
        let Self { painter, palette, rect, .. } = self;
        let ground = palette.stage.lerp_to_gamma(palette.background, 0.6);
        if self.settings.sentries > 0 {
            painter.rect_filled(*rect, 3, ground.lerp_to_gamma(palette.bad, 0.09));
            let safe = rect.shrink(self.settings.border as f32 * self.scale);
            painter.rect(
                safe,
                0,
                ground,
                (1.0, palette.bad.gamma_multiply(0.4)),
                StrokeKind::Middle,
            );
        } else {
            painter.rect_filled(*rect, 3, ground);
        }

        let cell = self.scale * if self.scale > 0.3 { 50.0 } else { 250.0 };
        let line = Stroke::new(1.0, palette.border.gamma_multiply(0.45));
        let steps =
            |length: f32| (1..(length / cell - 0.01).ceil() as u16).map(|it| f32::from(it) * cell);
        steps(rect.width()).for_each(|x| _ = painter.vline(rect.left() + x, rect.y_range(), line));
        steps(rect.height())
            .for_each(|y| _ = painter.hline(rect.x_range(), rect.bottom() - y, line));
        painter.rect_stroke(*rect, 3, (1.5, palette.border), StrokeKind::Inside);
    }
}
