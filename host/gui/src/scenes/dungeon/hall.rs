//! The place: a stone hall with a gate, torches and banners, and where everyone stands in it.

use egui::{Color32, CornerRadius, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};

use crate::scenes::brush;
use crate::scenes::pixel_art::{SIZE, Spot};
use crate::theme::places::{self, Room};
use crate::theme::{self, pixels};

/// A player's figure and base together are this many of their pixels wide.
const CAMP_WIDTH: f32 = 26.0;
const WIDEST_PLATE: f32 = 168.0;

/// Where one player is.
#[derive(Clone, Copy)]
pub struct Place {
    pub figure: Spot,
    pub base: Spot,
    pub plate: Rect,
    pub faces_left: bool,
}

pub struct Hall {
    pub rect: Rect,
    /// By seat: down the left side, and then down the right.
    pub places: Vec<Place>,
    /// The clear floor in the middle, where the dice fall.
    pub ring: Rect,
    horizon: f32,
}

impl Hall {
    pub fn new(rect: Rect, players: usize) -> Self {
        let (columns, rows) =
            (if players > 4 { 2.0 } else { 1.0 }, if players > 2 { 2.0 } else { 1.0 });
        let gap = (rect.width() * if players > 4 { 0.2 } else { 0.28 }).clamp(80.0, 220.0);
        let width = (rect.width() - gap - 8.0) / 2.0 / columns;
        let plate =
            vec2((width - 6.0).min(WIDEST_PLATE), if rect.height() < 260.0 { 42.0 } else { 48.0 });
        let tallest = (rect.height() * 0.9 / rows - plate.y - 6.0) / SIZE as f32;
        let pixel = tallest.min(width / CAMP_WIDTH).floor().clamp(2.0, 8.0);
        let height = pixel * SIZE as f32 + plate.y + 4.0;
        // Spare height goes between the rows and in front of them, and the rest to the wall.
        let spare = (rect.height() - rows * height - 6.0).max(0.0);
        let front = rect.bottom() - 6.0 - plate.y - spare * 0.08;
        let back = front - (rows - 1.0) * (height + spare * 0.16);

        let on_left = players.div_ceil(2);
        let place = |seat: usize| {
            let faces_left = seat >= on_left;
            let (index, count) =
                if faces_left { (seat - on_left, players - on_left) } else { (seat, on_left) };
            // Columns count from the middle of the hall, and depth from the back.
            let (column, depth) = match (count, index) {
                (1, _) => (0.0, 0.5),
                (2, _) => (0.0, index as f32),
                (3, _) => ((index % 2) as f32, index as f32 / 2.0),
                _ => ([0.0, 1.0, 1.0, 0.0][index], (index / 2) as f32),
            };
            let outward = if faces_left { 1.0 } else { -1.0 };
            let x = rect.center().x + outward * (gap / 2.0 + width * (column + 0.5));
            let spot = Spot { feet: pos2(x, egui::lerp(back..=front, depth)).round(), pixel };
            Place {
                figure: spot.shifted(-4.0 * outward, 0.0),
                base: spot.shifted(5.0 * outward, -2.0),
                plate: Rect::from_min_size((spot.feet - vec2(plate.x / 2.0, 0.0)).round(), plate),
                faces_left,
            }
        };
        let horizon = (back - pixel * 9.0).round();
        let middle = pos2(rect.center().x, egui::lerp(horizon..=rect.bottom(), 0.5));
        let ring =
            Rect::from_center_size(middle, vec2(gap, (gap * 0.8).min(rect.bottom() - horizon)));
        Self { rect, places: (0..players).map(place).collect(), ring, horizon }
    }

    /// `time`, in turns, makes the torches flicker.
    pub fn paint(&self, ui: &Ui, time: f32) {
        let (painter, room) = (ui.painter_at(self.rect), places::dungeon(ui));
        let (wall, floor) = self.rect.split_top_bottom_at_y(self.horizon);
        let unit = (wall.height() / 40.0).clamp(1.5, 5.0).round();
        brush::masonry(&painter, wall, vec2(12.0, 6.0) * unit.max(2.0), room.wall, room.mortar);
        brush::flagstones(&painter, floor, room.floor, room.joint);
        brush::gradient(
            &painter,
            wall.with_max_y(wall.center().y),
            [room.gloom, Color32::TRANSPARENT],
        );
        brush::gradient(
            &painter,
            floor.with_max_y(floor.top() + 6.0 * unit),
            [room.gloom, Color32::TRANSPARENT],
        );

        let gate = Rect::from_min_max(
            wall.center_bottom() - vec2(11.0 * unit, (30.0 * unit).min(wall.height() - 3.0 * unit)),
            wall.center_bottom() + vec2(11.0 * unit, 0.0),
        );
        paint_gate(&painter, room, gate, unit);
        for (index, side) in [-1.0, 1.0].into_iter().enumerate() {
            let at = |share: f32| wall.center().x + side * wall.width() * share;
            paint_banner(&painter, pos2(at(0.43), wall.top()), unit, wall.height() * 0.42);
            let flicker = brush::scatter((time * 8.0) as i32, index as i32);
            let torch = pos2(at(0.0) + side * 21.0 * unit, gate.top() + 9.0 * unit);
            paint_torch(&painter, room, torch, unit, flicker);
        }

        let (center, radii) = (self.ring.center(), self.ring.size() * vec2(0.47, 0.42));
        painter.add(Shape::ellipse_filled(center, radii, places::RUG[1]));
        painter.add(Shape::ellipse_filled(center, radii * 0.86, places::RUG[0]));
        painter.add(Shape::ellipse_stroke(center, radii * 0.93, (1.5, theme::COIN_EDGE)));
    }
}

fn paint_gate(painter: &Painter, room: &Room, gate: Rect, unit: f32) {
    let arched = |rect: Rect| {
        let radius = (rect.width() / 2.0) as u8;
        CornerRadius { nw: radius, ne: radius, sw: 0, se: 0 }
    };
    let surround = gate.expand(2.5 * unit).with_max_y(gate.bottom());
    painter.rect_filled(surround, arched(surround), room.trim);
    painter.rect_filled(gate, arched(gate), room.beyond[0]);
    let radius = (gate.width() / 2.0).min(gate.height() / 2.0);
    brush::gradient(painter, gate.with_min_y(gate.top() + radius), room.beyond);
    let (bar, raised_to) = (Stroke::new(0.8 * unit, room.iron), gate.top() + gate.height() * 0.72);
    for step in -2..=2 {
        let across = step as f32 * gate.width() / 5.5;
        let drop = radius - (radius * radius - across * across).max(0.0).sqrt();
        painter.vline(gate.center().x + across, gate.top() + drop..=raised_to, bar);
    }
    for share in [0.38, 0.6] {
        painter.hline(gate.x_range(), egui::lerp(gate.y_range(), share), bar);
    }
}

fn paint_banner(painter: &Painter, top: Pos2, unit: f32, length: f32) {
    let at = |x: f32, y: f32| top + vec2(x * unit, y);
    let tip = length + 4.0 * unit;
    let cloth = vec![at(-5.0, 0.0), at(5.0, 0.0), at(5.0, length), at(0.0, tip), at(-5.0, length)];
    painter.add(Shape::convex_polygon(cloth, places::RUG[0], (1.5, theme::COIN_EDGE)));
    let middle = at(0.0, length * 0.62);
    let emblem = [vec2(0.0, -3.2), vec2(2.3, 0.0), vec2(0.0, 3.2), vec2(-2.3, 0.0)];
    let emblem = emblem.map(|corner| middle + corner * unit).to_vec();
    painter.add(Shape::convex_polygon(emblem, theme::COIN, Stroke::NONE));
}

fn paint_torch(painter: &Painter, room: &Room, flame: Pos2, unit: f32, flicker: f32) {
    brush::glow(painter, flame, Vec2::splat(22.0 * unit), room.lamplight);
    let block = |x: f32, y: f32, width: f32, height: f32, color| {
        let corner = flame + vec2(x, y) * unit;
        painter.rect_filled(Rect::from_min_size(corner, vec2(width, height) * unit), 0, color);
    };
    block(-0.5, 2.0, 1.0, 7.0, places::WOOD[1]);
    block(-1.5, 1.5, 3.0, 1.5, pixels::OUTLINE);
    block(-1.5, -2.0, 3.0, 3.5, theme::FLAME);
    block((flicker * 3.0).floor() - 1.5, -4.0, 1.0, 2.0, theme::FLAME);
    block(-0.5, -1.0 - flicker.round(), 1.0, 2.5 + flicker.round(), theme::FLASH);
}
