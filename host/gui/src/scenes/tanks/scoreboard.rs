//! Each side's points and energy so far, for a picture that is wider than the field.

use agon_base::text;
use agon_games::Game;
use agon_games::tanks::Tanks;
use egui::{Align2, Rect, Ui, vec2};

use crate::scenes::{View, brush};
use crate::{theme, widgets};

/// A row that is lower than this has no line for the energy.
const FULL_ROW: f32 = 46.0;
const LEAST_ROW: f32 = 19.0;

struct Row<'a> {
    side: usize,
    label: &'a str,
    points: f64,
    energy: f64,
    full_energy: f64,
}

pub fn paint(ui: &Ui, rect: Rect, view: &View<Tanks>) {
    let (palette, painter, tanks) = (theme::of(ui), ui.painter(), &view.now.shown().tanks);
    let sides = view.replay.spec.sides().into_iter().enumerate();
    let sides = sides.filter(|(_, side)| !tanks[side.seats.start].sentry);
    let mut rows: Vec<Row> = sides
        .map(|(index, side)| {
            let members = &tanks[side.seats.clone()];
            Row {
                side: index,
                label: side.label,
                points: side.seats.map(|seat| view.now.score(seat)).sum(),
                energy: members.iter().filter(|tank| tank.alive).map(|tank| tank.energy).sum(),
                full_energy: members.iter().map(|tank| tank.full_energy()).sum(),
            }
        })
        .collect();
    rows.sort_by(|a, b| b.points.total_cmp(&a.points));

    let room = brush::panel(ui, rect, "POINTS");
    let height = (room.height() / rows.len().max(1) as f32).clamp(LEAST_ROW, FULL_ROW + 4.0);
    let font =
        theme::strong(if height < FULL_ROW { theme::SMALL - 1.0 } else { theme::BODY - 1.0 });
    for (place, row) in rows.iter().enumerate().take((room.height() / height + 0.01) as usize) {
        let top = room.left_top() + vec2(0.0, place as f32 * height);
        let line = Rect::from_min_size(top, vec2(room.width(), (height - 5.0).min(18.0)));
        let ink = if row.energy > 0.0 { palette.text } else { palette.weak };
        let points = text::thousands(row.points.round() as u64);
        let points = painter.text(
            line.right_center(),
            Align2::RIGHT_CENTER,
            points,
            font.clone(),
            palette.accent_text,
        );
        let start = (line.left_center(), Align2::LEFT_CENTER);
        widgets::cut_text(
            painter,
            start,
            points.left() - line.left() - 6.0,
            row.label,
            font.clone(),
            ink,
        );
        let bar = Rect::from_min_size(
            line.left_bottom(),
            vec2(line.width(), if height < FULL_ROW { 3.0 } else { 6.0 }),
        );
        widgets::bar(painter, bar, 1.0, palette.border);
        widgets::bar(painter, bar, (row.energy / row.full_energy) as f32, palette.seat(row.side));
        if height >= FULL_ROW {
            let words = if row.energy > 0.0 {
                format!("{:.0} energy", row.energy.ceil())
            } else {
                "no energy".to_owned()
            };
            let (at, small) = (bar.left_bottom() + vec2(0.0, 2.0), theme::font(theme::SMALL - 1.0));
            painter.text(at, Align2::LEFT_TOP, words, small, palette.weak);
        }
    }
}
