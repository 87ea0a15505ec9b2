//! Each tank's name and energy, placed clear of the other tanks and labels.

use egui::{Align2, Rect, Vec2, vec2};

use super::field::Field;
use super::vehicle::{LEAST_SCALE, Vehicle};
use crate::{theme, widgets};

const WIDEST_NAME: f32 = 96.0;
const BAR_HEIGHT: f32 = 3.0;
const PADDING: f32 = 4.0;
/// From a tank's centre to its corners, in the field's units.
const TANK_REACH: f32 = 24.0;
/// Where a label may go, best first: below, above, beside, and then at the corners.
const SIDES: [(f32, f32); 8] = [
    (0.0, 1.0),
    (0.0, -1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (1.0, 1.0),
    (-1.0, 1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
];

pub fn paint<'a>(field: &Field, vehicles: &[Vehicle], name_of: impl Fn(usize) -> &'a str) {
    let Field { painter, palette, scale, .. } = field;
    let is_crowded = vehicles.len() > 8 || *scale < 0.55;
    let (size, widest) = if is_crowded {
        (theme::SMALL - 2.0, 0.6 * WIDEST_NAME)
    } else {
        (theme::SMALL, WIDEST_NAME)
    };
    // Room for three figures, so that a label keeps its size as the energy changes.
    let energy_width = 2.0 * size + PADDING;
    let tank_and_label = |vehicle: &Vehicle| {
        let name = name_of(vehicle.seat).to_owned();
        let name = painter.layout_no_wrap(name, theme::font(size), palette.text).size();
        let tank = Rect::from_center_size(
            field.place(vehicle.at),
            Vec2::splat(2.0 * TANK_REACH * scale.max(LEAST_SCALE)),
        );
        (
            tank,
            vec2(name.x.min(widest) + energy_width + 2.0 * PADDING, name.y + BAR_HEIGHT + PADDING),
        )
    };
    let (tanks, sizes): (Vec<_>, Vec<_>) = vehicles.iter().map(tank_and_label).unzip();

    for (vehicle, label) in vehicles.iter().zip(arrange(field.rect.shrink(3.0), &tanks, &sizes)) {
        painter.rect_filled(label, 4, palette.panel.gamma_multiply(0.82));
        let inside = label.shrink2(vec2(PADDING, 1.0));
        let bar = Rect::from_min_size(
            inside.left_bottom() - vec2(0.0, BAR_HEIGHT + 2.0),
            vec2(inside.width(), BAR_HEIGHT),
        );
        let share = vehicle.tank.energy / vehicle.tank.full_energy();
        widgets::bar(painter, bar, 1.0, palette.border);
        widgets::bar(painter, bar, share as f32, vehicle.livery.side);
        let start = (inside.left_top(), Align2::LEFT_TOP);
        widgets::cut_text(
            painter,
            start,
            widest + 1.0,
            name_of(vehicle.seat),
            theme::font(size),
            palette.text,
        );
        let energy = format!("{:.0}", vehicle.tank.energy.ceil());
        let ink = if share < 0.2 { palette.bad } else { palette.text };
        painter.text(inside.right_top(), Align2::RIGHT_TOP, energy, theme::strong(size), ink);
    }
}

/// Gives each label the first side of its tank that is free, or else the one that hides least.
fn arrange(walls: Rect, tanks: &[Rect], sizes: &[Vec2]) -> Vec<Rect> {
    let mut labels: Vec<Rect> = Vec::with_capacity(tanks.len());
    for (tank, &size) in tanks.iter().zip(sizes) {
        let reach = (tank.size() + size) / 2.0 + Vec2::splat(1.0);
        let places = SIDES.map(|side| {
            let center = tank.center() + reach * Vec2::from(side);
            let within_walls = center.min(walls.max - size / 2.0).max(walls.min + size / 2.0);
            Rect::from_center_size(within_walls, size)
        });
        let hidden = |place: &Rect| {
            let overlap = |other: &Rect| {
                let shared = place.intersect(*other).size().max(Vec2::ZERO);
                shared.x * shared.y
            };
            tanks.iter().chain(&labels).map(overlap).sum::<f32>()
        };
        let best = places.into_iter().min_by(|one, other| hidden(one).total_cmp(&hidden(other)));
        labels.extend(best);
    }
    labels
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn two_tanks_that_touch_from_any_side_have_labels_that_cover_nothing() {
        let walls = Rect::from_min_size(pos2(0.0, 0.0), vec2(800.0, 600.0));
        for first in [pos2(400.0, 300.0), pos2(400.0, 540.0), pos2(60.0, 300.0)] {
            for step in 0..24 {
                let second =
                    first + 40.0 * Vec2::angled(step as f32 * std::f32::consts::TAU / 24.0);
                let tanks = [first, second].map(|at| Rect::from_center_size(at, Vec2::splat(48.0)));
                let labels = arrange(walls, &tanks, &[vec2(90.0, 20.0); 2]);
                assert!(!labels[0].intersects(labels[1]), "{first} {second}");
                for label in labels {
                    assert!(walls.contains_rect(label), "{first} {second}");
                    assert!(!tanks.iter().any(|tank| tank.intersects(label)), "{first} {second}");
                }
            }
        }
    }
}
