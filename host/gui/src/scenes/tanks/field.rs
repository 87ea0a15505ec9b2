//! The mapping from the field's coordinates to the screen.

use agon_games::tanks::protocol::{Point, Settings};
use egui::{Painter, Pos2, Rect, Ui, Vec2, vec2};

use crate::theme::places::{self, Terrain};
use crate::theme::{self, Palette};

pub struct Field {
    /// Clipped to the field.
    pub painter: Painter,
    pub palette: &'static Palette,
    pub terrain: &'static Terrain,
    pub rect: Rect,
    /// Screen points in one unit of the field.
    pub scale: f32,
    pub settings: Settings,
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
            painter: ui.painter_at(rect),
            palette: theme::of(ui),
            terrain: places::terrain(ui),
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
}
