//! The top of the dilemma's scene: two prisoners, the pile between them, and the coins in flight.

use std::sync::LazyLock;

use agon_games::dilemma::Dilemma;
use agon_games::dilemma::protocol::Play;
use egui::emath::easing;
use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::plays::{color_of, paint_play};
use crate::scenes::pixel_art::{Figure, SIZE, Spot};
use crate::scenes::verdict::{self, Verdict};
use crate::scenes::{View, brush};
use crate::theme::places::{self, Room};
use crate::theme::{self, pixels};
use crate::widgets;

const MOST_COINS: f64 = 6.0;
/// The part of a turn by which the coins have landed.
pub const LANDED: f32 = 0.75;
const PLATE_HEIGHT: f32 = 28.0;
const BADGE_ROOM: f32 = 32.0;

static POSES: LazyLock<[Figure; 4]> = LazyLock::new(|| {
    ["Waits", "Gives", "Takes", "Cheers"]
        .map(|name| Figure::read(include_str!("sprites.txt"), name))
});

pub fn paint(ui: &Ui, rect: Rect, view: &View<Dilemma>) {
    let painter = ui.painter_at(rect);
    let tallest = (rect.height() - PLATE_HEIGHT - BADGE_ROOM - 12.0) / SIZE as f32;
    let pixel = (tallest * 0.95).min(rect.width() / 80.0).floor().clamp(3.0, 10.0);
    let ground = rect.bottom() - PLATE_HEIGHT - 8.0;
    paint_cell(&painter, places::prison(ui), rect, ground - 4.0 * pixel, pixel);

    let table = pos2(rect.center().x, ground - 5.0 * pixel);
    paint_table(&painter, table, pixel);
    let coin = (pixel * 2.0).max(7.0);
    for (x, y, height) in [(0.0, -0.5, 6), (-1.8, -0.25, 4), (1.8, -0.2, 3), (-0.1, 0.0, 2)] {
        for level in 0..height {
            paint_coin(&painter, table + vec2(x, y - level as f32 * 0.4) * coin, coin);
        }
    }
    let verdict = Verdict::of(view);
    for (seat, share) in [0.17, 0.83].into_iter().enumerate() {
        let spot = Spot { feet: pos2(egui::lerp(rect.x_range(), share), ground), pixel };
        let has_won = verdict.as_ref().is_some_and(|verdict| verdict.winner == Some(seat));
        paint_prisoner(ui, view, seat, spot, has_won);
        paint_plate(ui, view, seat, spot.feet, rect.width() * 0.32);
        paint_gain(&painter, view, seat, (table, spot), coin);
        if verdict.is_none() {
            paint_badge(ui, view, seat, spot.rect().center_top() - vec2(0.0, 15.0));
        }
    }

    let games = view.now.settings().games;
    let place = match view.now.last_round() {
        Some(last) => format!("Game {} of {games} · round {}", last.game, last.round),
        None => format!("Game 1 of {games}"),
    };
    let under_table = pos2(rect.center().x, ground + PLATE_HEIGHT / 2.0 + 2.0);
    let (font, ink) = (theme::strong(theme::SMALL), theme::of(ui).text);
    widgets::cut_text(
        &painter,
        (under_table, Align2::CENTER_CENTER),
        rect.width() * 0.34,
        &place,
        font,
        ink,
    );
    brush::frame(ui, rect);
    verdict::paint(ui, rect.shrink(8.0), view);
}

/// Stone, two barred windows, and a lamp over the table.
fn paint_cell(painter: &Painter, room: &Room, rect: Rect, horizon: f32, pixel: f32) {
    let (wall, floor) = rect.split_top_bottom_at_y(horizon.round());
    brush::masonry(painter, wall, vec2(8.0, 4.0) * pixel.min(6.0), room.wall, room.mortar);
    brush::flagstones(painter, floor, room.floor, room.joint);
    brush::gradient(painter, wall.with_max_y(wall.center().y), [room.gloom, Color32::TRANSPARENT]);
    for share in [0.345, 0.655] {
        let center = wall.lerp_inside(vec2(share, 0.36)).round();
        let window = Rect::from_center_size(center, vec2(7.0, 8.0) * pixel);
        painter.rect_filled(window.expand(pixel * 0.7), 2, room.trim);
        brush::gradient(painter, window, room.beyond);
        if share < 0.5 {
            painter.circle_filled(window.lerp_inside(vec2(0.62, 0.32)), pixel * 1.5, pixels::WHITE);
        }
        for bar in [0.25, 0.5, 0.75] {
            painter.vline(
                egui::lerp(window.x_range(), bar),
                window.y_range(),
                (pixel * 0.5, room.iron),
            );
        }
    }

    let lamp = wall.lerp_inside(vec2(0.5, 0.24));
    let mut beam = Mesh::default();
    beam.colored_vertex(lamp - vec2(0.0, 2.0 * pixel), room.lamplight);
    for side in [-1.0, 1.0] {
        beam.colored_vertex(
            pos2(lamp.x + side * 17.0 * pixel, rect.bottom()),
            Color32::TRANSPARENT,
        );
    }
    beam.add_triangle(0, 1, 2);
    painter.add(beam);
    brush::glow(painter, lamp, vec2(9.0, 8.0) * pixel, room.lamplight);
    painter.vline(lamp.x, rect.top()..=lamp.y, (2.0, room.iron));
    painter.circle_filled(lamp, pixel * 1.1, theme::FLASH);
    let shade = [(-1.0, -2.4), (1.0, -2.4), (3.4, 0.0), (-3.4, 0.0)];
    let shade = shade.map(|(x, y)| lamp + vec2(x, y) * pixel).to_vec();
    painter.add(Shape::convex_polygon(shade, room.iron, Stroke::NONE));
}

fn paint_table(painter: &Painter, top: Pos2, pixel: f32) {
    painter.add(Shape::ellipse_filled(
        top + vec2(0.0, 4.4 * pixel),
        vec2(10.0, 1.0) * pixel,
        pixels::SHADOW,
    ));
    let planks = [(-8.0, 1.0, 1.5, 3.5, 1), (6.5, 1.0, 1.5, 3.5, 1), (-9.5, -1.0, 19.0, 2.4, 0)];
    for (x, y, width, height, shade) in planks {
        let plank = Rect::from_min_size(top + vec2(x, y) * pixel, vec2(width, height) * pixel);
        painter.rect(plank, 1, places::WOOD[shade], (1.5, pixels::OUTLINE), StrokeKind::Outside);
    }
}

fn paint_prisoner(ui: &Ui, view: &View<Dilemma>, seat: usize, spot: Spot, has_won: bool) {
    let has_failed = view.now.has_failed(seat);
    let pose = match view.now.last_round().map(|last| last.plays[seat]) {
        _ if has_won => 3,
        Some(Play::Give) if !has_failed => 1,
        Some(Play::Take) if !has_failed => 2,
        _ => 0,
    };
    let (own, stone) = (theme::of(ui).seat(seat), if has_failed { 0.8 } else { 0.0 });
    let lean = (std::f32::consts::PI * (view.blend / LANDED).min(1.0)).sin();
    let spot = spot.shifted(if seat == 0 { lean } else { -lean }, 0.0);
    spot.paint_shadow(ui.painter());
    let ink = |letter| pixels::ink(letter, own).lerp_to_gamma(pixels::STONE, stone);
    POSES[pose].paint(ui.painter(), spot, seat == 1, ink);
}

/// The name, and the coins so far.
fn paint_plate(ui: &Ui, view: &View<Dilemma>, seat: usize, top: Pos2, width: f32) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let plate =
        Align2::CENTER_TOP.anchor_size(top + vec2(0.0, 2.0), vec2(width.min(220.0), PLATE_HEIGHT));
    painter.rect(
        plate,
        theme::RADIUS,
        palette.panel,
        (1.5, palette.seat(seat)),
        StrokeKind::Inside,
    );
    widgets::seat_badge(ui, plate.left_center() + vec2(14.0, 0.0), seat);
    let counted = if view.blend >= LANDED { view.now } else { view.before };
    let (total, ink) = if view.now.has_failed(seat) {
        ("failed".to_owned(), palette.bad)
    } else {
        (((counted.totals()[seat] * 100.0).round() / 100.0).to_string(), palette.accent_text)
    };
    let (end, font) = (plate.right_center() - vec2(8.0, 0.0), theme::strong(theme::BODY - 1.0));
    let total = painter.text(end, Align2::RIGHT_CENTER, total, font.clone(), ink);
    paint_coin(painter, total.left_center() - vec2(9.0, 0.5), 6.0);
    let start = (plate.left_center() + vec2(27.0, 0.0), Align2::LEFT_CENTER);
    widgets::cut_text(
        painter,
        start,
        total.left() - start.0.x - 18.0,
        view.label(seat),
        font,
        palette.text,
    );
}

/// The round's coins, on their way from the pile to a prisoner's feet.
fn paint_gain(
    painter: &Painter,
    view: &View<Dilemma>,
    seat: usize,
    (table, spot): (Pos2, Spot),
    coin: f32,
) {
    let Some(last) = view.now.last_round() else { return };
    let landing = spot.shifted(if seat == 0 { 12.0 } else { -12.0 }, -1.8).feet;
    let coins = last.gains[seat].clamp(0.0, MOST_COINS).ceil() as usize;
    for index in 0..coins {
        let delay = 0.25 * index as f32 / coins as f32;
        let flight = easing::cubic_in_out(((view.blend - delay) / (LANDED - 0.25)).clamp(0.0, 1.0));
        let (from, to) =
            (table - vec2(0.0, coin * 2.6), landing - vec2(0.0, index as f32 * coin * 0.45));
        let arc = 4.0 * flight * (1.0 - flight) * spot.pixel * 6.0;
        paint_coin(painter, from.lerp(to, flight) - vec2(0.0, arc), coin);
    }
    if view.blend >= LANDED {
        let size = (10.0 + 2.0 * spot.pixel).round();
        let above = landing - vec2(0.0, (coins as f32 * 0.45 + 0.3) * coin + size * 0.6);
        let color = if last.gains[seat] > 0.0 { pixels::GOLD } else { pixels::WHITE };
        brush::shout(painter, above, &format!("{:+}", last.gains[seat]), size, color);
    }
}

fn paint_badge(ui: &Ui, view: &View<Dilemma>, seat: usize, center: Pos2) {
    let Some(last) = view.now.last_round().filter(|_| !view.now.has_failed(seat)) else { return };
    let (palette, painter, play) = (theme::of(ui), ui.painter(), last.plays[seat]);
    let (tint, verb) =
        (color_of(palette, play), if play == Play::Give { "Gives" } else { "Takes" });
    let words = if last.flipped[seat] { format!("{verb}, by noise") } else { verb.to_owned() };
    let words = painter.layout_no_wrap(words, theme::strong(theme::BODY - 1.0), tint);
    let badge = Rect::from_center_size(center, vec2(words.size().x + 38.0, 24.0));
    painter.rect(badge, 12, palette.panel, (1.5, tint), StrokeKind::Inside);
    paint_play(painter, badge.left_center() + vec2(15.0, 0.0), 5.5, play, tint);
    painter.galley(pos2(badge.left() + 26.0, badge.center().y - words.size().y / 2.0), words, tint);
}

fn paint_coin(painter: &Painter, center: Pos2, radius: f32) {
    let size = vec2(radius, radius * 0.48);
    painter.add(Shape::ellipse_filled(center + vec2(0.0, radius * 0.24), size, theme::COIN_EDGE));
    painter.add(Shape::ellipse_filled(center, size, theme::COIN));
    painter.add(Shape::ellipse_stroke(
        center,
        size * 0.62,
        (1.0, theme::COIN_EDGE.gamma_multiply(0.6)),
    ));
}
