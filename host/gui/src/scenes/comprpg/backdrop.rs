//! The place of battle: a skyline of server towers over a circuit board.

use agon_games::{Random, Seed};
use egui::{Color32, Rect, StrokeKind, Ui, Vec2, pos2, vec2};

use super::console::gradient;
use crate::theme::{self, comprpg as colors};

pub fn paint(ui: &Ui, stage: Rect, horizon: f32) {
    let (painter, look) = (ui.painter(), colors::backdrop(ui));
    let (sky, ground) = stage.split_top_bottom_at_y(horizon);
    // One seed, so that the skyline is the same in every frame.
    let mut random = Seed(9).for_rules();
    gradient(painter, sky, look.sky);
    for _ in 0..50 {
        let at = sky.lerp_inside(vec2(random.unit() as f32, 0.7 * random.unit() as f32)).round();
        painter.rect_filled(Rect::from_min_size(at, Vec2::splat(2.0)), 0, look.speck);
    }
    let orb = pos2(sky.center().x, horizon - sky.height() * 0.3);
    painter.circle_filled(orb, sky.height() * 0.26, look.orb.gamma_multiply(0.15));
    painter.circle_filled(orb, sky.height() * 0.19, look.orb);
    paint_towers(ui, sky, 0.55, look.far_towers, None, &mut random.split());
    paint_towers(ui, sky, 0.36, look.near_towers, Some(look.lamp), &mut random);

    gradient(painter, ground, look.ground);
    let (painter, line) = (painter.with_clip_rect(ground), (1.0, look.grid.gamma_multiply(0.6)));
    for step in 0..9 {
        painter.hline(
            ground.x_range(),
            horizon + ground.height() * (step as f32 / 8.0).powi(2),
            line,
        );
    }
    for lane in -12..=12 {
        let x = |spread: f32| ground.center().x + lane as f32 * ground.width() * spread;
        painter.line_segment([pos2(x(0.045), horizon), pos2(x(0.2), ground.bottom())], line);
    }
    // A gradient has square corners, so the page's colour rounds them off.
    let page = (f32::from(theme::CARD_RADIUS), theme::of(ui).background);
    ui.painter().rect_stroke(stage, theme::CARD_RADIUS, page, StrokeKind::Outside);
}

fn paint_towers(
    ui: &Ui,
    sky: Rect,
    tallest: f32,
    wall: Color32,
    lamp: Option<Color32>,
    random: &mut Random,
) {
    let mut left = sky.left();
    while left < sky.right() {
        // They step down towards the middle, which frames the fighters.
        let outwardness = (left - sky.center().x).abs() / sky.width() * 2.0;
        let height =
            sky.height() * tallest * random.between(0.55, 1.0) as f32 * (0.3 + 0.7 * outwardness);
        let size = vec2(8.0 * random.range(3..=6) as f32, height.round());
        let tower = Rect::from_min_size(pos2(left, sky.bottom() - size.y), size);
        ui.painter().rect_filled(tower, 0, wall);
        let mut lights = random.split();
        for floor in 1..(size.y / 8.0) as i32 {
            for room in 1..(size.x / 8.0) as i32 {
                if let Some(lamp) = lamp.filter(|_| lights.chance(0.3)) {
                    let at = tower.min + vec2(room as f32, floor as f32) * 8.0;
                    ui.painter().rect_filled(Rect::from_center_size(at, vec2(4.0, 2.0)), 0, lamp);
                }
            }
        }
        left += size.x + 4.0 * random.range(0..=2) as f32;
    }
}
