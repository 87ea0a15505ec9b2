//! How a play is shown, and the table of what each pair of plays pays.

use agon_games::dilemma::Dilemma;
use agon_games::dilemma::protocol::Play;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::scenes::{View, brush};
use crate::theme::{self, Palette};
use crate::widgets;

const PLAYS: [(Play, &str); 2] = [(Play::Give, "gives"), (Play::Take, "takes")];
const HEADING_WIDTH: f32 = 48.0;
const HEADING_HEIGHT: f32 = 17.0;

/// Seat 1 chooses the row and seat 2 the column. The round on show is lit.
pub fn paint_payoffs(ui: &Ui, rect: Rect, view: &View<Dilemma>) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let room = brush::panel(ui, rect, "PAYOFFS");
    let grid = Rect::from_min_max(room.min + vec2(HEADING_WIDTH, HEADING_HEIGHT), room.max);
    let size = vec2(grid.width() / 2.0, (grid.height() / 2.0).min(58.0));
    let (payoffs, small) = (view.now.settings().payoffs, theme::strong(theme::SMALL - 0.5));
    let mut told = Vec::new();
    for (row, (mine, verb)) in PLAYS.into_iter().enumerate() {
        let middle = size * (row as f32 + 0.5);
        let (side, top) =
            (pos2(room.left(), grid.top() + middle.y), pos2(grid.left() + middle.x, room.top()));
        painter.text(
            side,
            Align2::LEFT_CENTER,
            format!("1 {verb}"),
            small.clone(),
            palette.seat(0),
        );
        painter.text(top, Align2::CENTER_TOP, format!("2 {verb}"), small.clone(), palette.seat(1));
        for (column, (theirs, other_verb)) in PLAYS.into_iter().enumerate() {
            let corner = grid.min + size * vec2(column as f32, row as f32);
            let cell = Rect::from_min_size(corner, size).shrink(1.5);
            if view.now.last_round().is_some_and(|last| last.plays == [mine, theirs]) {
                let fill = palette.raised.lerp_to_gamma(palette.accent, 0.18);
                painter.rect(cell, 5, fill, (2.0, palette.accent), StrokeKind::Inside);
            } else {
                painter.rect_filled(cell, 5, palette.raised);
            }
            let gains =
                [payoffs.pay(mine, theirs), payoffs.pay(theirs, mine)].map(|gain| gain.to_string());
            paint_gains(ui, cell, &gains);
            told.push(format!("{verb} and {other_verb}, {} and {}", gains[0], gains[1]));
        }
    }
    widgets::describe(ui, rect, "payoffs", &format!("Payoffs: {}", told.join("; ")));
}

/// Side by side, or one above the other if they are long.
fn paint_gains(ui: &Ui, cell: Rect, gains: &[String; 2]) {
    let letters = gains[0].len().max(gains[1].len()) as f32;
    let beside = (cell.width() * 0.72 / letters).min(cell.height() * 0.6).min(theme::TITLE - 2.0);
    let (halves, size) = if beside >= 10.0 {
        (cell.shrink2(vec2(cell.width() * 0.08, 0.0)).split_left_right_at_fraction(0.5), beside)
    } else {
        (cell.split_top_bottom_at_fraction(0.5), (cell.height() * 0.42).clamp(8.0, theme::SMALL))
    };
    for (seat, half) in [halves.0, halves.1].into_iter().enumerate() {
        let (place, font) = ((half.center(), Align2::CENTER_CENTER), theme::strong(size.round()));
        widgets::cut_text(
            ui.painter(),
            place,
            cell.width(),
            &gains[seat],
            font,
            theme::of(ui).seat(seat),
        );
    }
}

pub fn color_of(palette: &Palette, play: Play) -> Color32 {
    if play == Play::Give { palette.good } else { palette.bad }
}

/// A give is round and a take is a diamond, so that they differ in more than colour.
pub fn paint_play(painter: &Painter, center: Pos2, radius: f32, play: Play, color: Color32) {
    if play == Play::Give {
        painter.circle_filled(center, radius * 0.85, color);
    } else {
        let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
        painter.add(Shape::convex_polygon(
            corners.map(|corner| center + corner * radius).to_vec(),
            color,
            Stroke::NONE,
        ));
    }
}
