//! The top of the dilemma's scene: two players, the pile between them, and the coins in flight.

use agon_games::dilemma::Dilemma;
use agon_games::dilemma::protocol::Play;
use egui::emath::easing;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::scenes::View;
use crate::theme::{self, Palette};
use crate::widgets;

const MOST_COINS: f64 = 6.0;
/// The part of a turn by which the coins have landed.
const LANDED: f32 = 0.75;

pub fn paint(ui: &Ui, rect: Rect, view: &View<Dilemma>) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let heading = match view.now.last_round() {
        Some(last) => {
            format!("Game {} of {} · round {}", last.game, view.now.settings().games, last.round)
        }
        None => format!("Game 1 of {}", view.now.settings().games),
    };
    painter.text(
        rect.left_top(),
        Align2::LEFT_TOP,
        heading,
        theme::font(theme::BODY - 1.0),
        palette.weak,
    );

    let radius = ((rect.height() - 118.0) * 0.3).clamp(20.0, 88.0).min(rect.width() * 0.085);
    let level = rect.center().y + 2.0;
    let players = [0.2, 0.8].map(|share| pos2(rect.left() + rect.width() * share, level));
    let pile = pos2(rect.center().x, level + radius * 0.55);
    let coin = (radius * 0.27).max(8.0);
    paint_pile(ui, pile, coin);
    for (seat, center) in players.into_iter().enumerate() {
        paint_player(ui, view, seat, center, radius, rect.width() * 0.36);
        let Some(last) = view.now.last_round() else { continue };
        let toward_pile = (pile.x - center.x).signum();
        let landing = center + vec2(toward_pile * (radius + coin + 14.0), radius * 0.55);
        let coins = last.gains[seat].clamp(0.0, MOST_COINS).ceil() as usize;
        for index in 0..coins {
            let delay = 0.25 * index as f32 / coins as f32;
            let flight =
                easing::cubic_in_out(((view.blend - delay) / (LANDED - 0.25)).clamp(0.0, 1.0));
            let (from, to) =
                (pile - vec2(0.0, coin * 3.2), landing - vec2(0.0, index as f32 * coin * 0.45));
            let arc = 4.0 * flight * (1.0 - flight) * radius * 0.9;
            paint_coin(painter, from.lerp(to, flight) - vec2(0.0, arc), coin);
        }
        if view.blend >= LANDED {
            let above = landing - vec2(0.0, (coins as f32 * 0.45 + 0.5) * coin + 2.0);
            let gain = format!("{:+}", last.gains[seat]);
            painter.text(
                above,
                Align2::CENTER_BOTTOM,
                gain,
                theme::strong(theme::LARGE),
                palette.accent_text,
            );
        }
    }
}

fn paint_player(ui: &Ui, view: &View<Dilemma>, seat: usize, center: Pos2, radius: f32, width: f32) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let failed = view.now.has_failed(seat);
    let color = if failed { palette.weak } else { palette.seat(seat) };
    let last = view.now.last_round();
    painter.circle_filled(center, radius + 6.0, color.gamma_multiply(0.18));
    painter.circle_filled(center, radius, color);
    paint_face(
        ui,
        center,
        radius,
        if seat == 0 { 1.0 } else { -1.0 },
        last.filter(|_| !failed).map(|it| it.plays[seat]),
    );

    let below = center + vec2(0.0, radius + 13.0);
    let name = widgets::cut_text(
        painter,
        (below, Align2::CENTER_TOP),
        width,
        view.label(seat),
        theme::strong(theme::BODY + 1.0),
        palette.text,
    );
    let counted = if view.blend >= LANDED { view.now } else { view.before };
    let (total, ink) = match failed {
        true => ("failed; scores nothing".to_owned(), palette.bad),
        false => {
            (format!("{} in all", (counted.totals()[seat] * 100.0).round() / 100.0), palette.weak)
        }
    };
    painter.text(
        name.center_bottom() + vec2(0.0, 2.0),
        Align2::CENTER_TOP,
        total,
        theme::font(theme::BODY - 1.0),
        ink,
    );

    let Some(last) = last else { return };
    let (play, tint) = (last.plays[seat], color_of(palette, last.plays[seat]));
    let verb = if play == Play::Give { "Gives" } else { "Takes" };
    let words = if last.flipped[seat] { format!("{verb}, by noise") } else { verb.to_owned() };
    let words = painter.layout_no_wrap(words, theme::strong(theme::BODY - 1.0), tint);
    let badge = Rect::from_center_size(
        center - vec2(0.0, radius + 25.0),
        vec2(words.size().x + 40.0, 24.0),
    );
    painter.rect(badge, 12, tint.gamma_multiply(0.14), (1.0, tint), StrokeKind::Inside);
    paint_play(painter, badge.left_center() + vec2(15.0, 0.0), 5.5, play, tint);
    painter.galley(pos2(badge.left() + 27.0, badge.center().y - words.size().y / 2.0), words, tint);
}

/// It smiles as it gives, and frowns as it takes.
fn paint_face(ui: &Ui, center: Pos2, radius: f32, facing: f32, play: Option<Play>) {
    let (painter, ink) = (ui.painter(), theme::of(ui).on_color);
    let at = |x: f32, y: f32| center + vec2(x + 0.12 * facing, y) * radius;
    let stroke = (radius * 0.075, ink);
    for side in [-1.0, 1.0] {
        painter.circle_filled(at(0.3 * side, -0.16), radius * 0.09, ink);
        if play == Some(Play::Take) {
            painter.line_segment([at(0.46 * side, -0.46), at(0.14 * side, -0.32)], stroke);
        }
    }
    let curve = play.map_or(0.0, |play| if play == Play::Give { 0.2 } else { -0.1 });
    let mouth =
        (-6..=6).map(|step| step as f32 / 6.0).map(|x| at(0.34 * x, 0.36 + curve * (0.5 - x * x)));
    painter.line(mouth.collect(), stroke);
}

fn paint_pile(ui: &Ui, base: Pos2, coin: f32) {
    let shadow = Shape::ellipse_filled(
        base + vec2(0.0, coin * 0.4),
        vec2(coin * 3.6, coin * 1.1),
        theme::of(ui).raised,
    );
    ui.painter().add(shadow);
    for (x, y, height) in [(0.0, -0.4, 8), (-1.75, 0.0, 5), (1.75, 0.05, 4), (-0.1, 0.6, 2)] {
        for level in 0..height {
            paint_coin(ui.painter(), base + vec2(x, y - level as f32 * 0.4) * coin, coin);
        }
    }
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
