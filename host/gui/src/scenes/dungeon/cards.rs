//! A card for each player, with its four stats.

use agon_games::dungeon::protocol::{MAX_BASE, MAX_HEALTH, MAX_INTELLIGENCE};
use agon_games::dungeon::{Bout, Dungeon};
use egui::{Align2, Rect, StrokeKind, Ui, vec2};

use crate::scenes::View;
use crate::{theme, widgets};

/// Strength has no limit, so its bar is full at this or at the table's highest.
const USUAL_STRENGTH: i32 = 20;

/// A card for each seat, in two columns that leave the middle of the room to the table.
pub fn places(room: Rect, players: usize) -> Vec<Rect> {
    let rows = players.div_ceil(2);
    let height =
        (room.height() / rows.max(2) as f32 - 6.0).min((room.height() * 0.24).clamp(118.0, 160.0));
    let size = vec2((room.width() * 0.29).min((room.width() * 0.21).max(200.0)), height);
    let corners = Rect::from_min_max(room.min, room.max - size);
    let spot = |seat: usize| {
        // Seat 1 is top left, and the rest follow down the right side and up the left.
        let right = players / 2;
        let (x, row, rows) = match seat {
            0 => (0.0, 0, players - right),
            _ if seat <= right => (1.0, seat - 1, right),
            _ => (0.0, players - seat, players - right),
        };
        let spread = ((rows - 1) as f32 * (height + (room.height() * 0.25).max(70.0))
            / corners.height())
        .min(1.0);
        vec2(x, 0.5 + spread * (row as f32 / (rows - 1).max(1) as f32 - 0.5))
    };
    (0..players).map(|seat| Rect::from_min_size(corners.lerp_inside(spot(seat)), size)).collect()
}

pub fn paint(ui: &Ui, card: Rect, seat: usize, view: &View<Dungeon>, bout: &Bout) {
    let (palette, painter, stats) = (theme::of(ui), ui.painter(), bout.players()[seat]);
    let acting = view.awaited.or(view.now.last_turn().map(|turn| turn.seat));
    let edge = if acting == Some(seat) { (2.0, palette.seat(seat)) } else { (1.0, palette.border) };
    painter.rect(card, theme::CARD_RADIUS, palette.panel, edge, StrokeKind::Inside);

    let inner = card.shrink2(vec2(8.0, (card.height() * 0.07).min(8.0)));
    let title_height = (inner.height() * 0.27).max(19.0);
    let (title, body) = inner.split_top_bottom_at_y(inner.top() + title_height);
    let status = match bout.fell_in(seat) {
        Some(_) if view.now.has_failed(seat) => "failed".to_owned(),
        _ if bout.is_over() => format!("#{}", bout.place(seat)),
        Some(_) => "out".to_owned(),
        None => String::new(),
    };
    let ink = if stats.is_alive() { palette.text } else { palette.weak };
    let status_ink = if stats.is_alive() { palette.accent_text } else { palette.bad };
    widgets::seat_badge(ui, title.left_center() + vec2(8.5, 0.0), seat);
    let name = title.with_min_x(title.left() + 22.0);
    widgets::row_text(ui, name, (view.label(seat), ink), (&status, status_ink));

    let strongest = bout.players().iter().map(|it| it.strength).fold(USUAL_STRENGTH, i32::max);
    let rows = [
        (["HP", "Health"], stats.health, MAX_HEALTH, palette.good),
        (["STR", "Strength"], stats.strength, strongest, palette.seat(seat)),
        (["INT", "Intelligence"], stats.intelligence, MAX_INTELLIGENCE, palette.seat(seat)),
        (["Base", "Base"], stats.base, MAX_BASE, palette.seat(seat)),
    ];
    let told = rows.map(|([_, name], value, ..)| format!("{name} {value}")).join(", ");
    widgets::describe(ui, card, ("card", seat), &format!("{}: {told}", view.label(seat)));
    // A low card has its bars two abreast.
    let columns = if body.height() < 44.0 { 2 } else { 1 };
    let size =
        vec2((body.width() + 6.0) / columns as f32 - 6.0, body.height() * columns as f32 / 4.0);
    let is_wide = size.x > 160.0;
    let font = theme::font((size.y * 0.85).clamp(9.0, theme::SMALL));
    for (index, (names, value, most, color)) in rows.into_iter().enumerate() {
        let steps = vec2((index % columns) as f32, (index / columns) as f32);
        let row = Rect::from_min_size(body.min + steps * (size + vec2(6.0, 0.0)), size);
        let (name, gutter) = if is_wide { (names[1], 74.0) } else { (names[0], 32.0) };
        let (text, bar) = match columns {
            1 => (row, row.with_min_x(row.left() + gutter).with_max_x(row.right() - 21.0)),
            _ => row.split_top_bottom_at_y(row.bottom() - 3.0),
        };
        painter.text(text.left_center(), Align2::LEFT_CENTER, name, font.clone(), palette.weak);
        painter.text(text.right_center(), Align2::RIGHT_CENTER, value, font.clone(), ink);
        let bar = Rect::from_center_size(bar.center(), vec2(bar.width(), bar.height().min(6.0)));
        let color = if stats.is_alive() { color } else { palette.weak };
        let id = ui.scope_id().with((seat, index));
        widgets::stat_bar(ui, id, bar, value as f32 / most as f32, color);
    }
}
