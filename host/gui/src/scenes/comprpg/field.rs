//! The two teams on the field: active pairs facing each other, with their benches behind.

use std::f32::consts::PI;

use agon_games::comprpg::protocol::{Character, Fighter, Order, Side};
use egui::emath::easing;
use egui::{Align2, Color32, Painter, Rect, Shape, StrokeKind, Ui, pos2, vec2};

use super::moment::{IMPACT, Moment};
use super::sprite::{self, Spot};
use super::{console, words};
use crate::theme::{self, comprpg as colors};

const PLATE_HEIGHT: f32 = 30.0;

/// Where everyone stands. Seat 0 is on the left.
pub struct Field {
    rect: Rect,
    pixel: f32,
}

impl Field {
    pub fn new(rect: Rect) -> Self {
        let tallest = (rect.height() - 2.0 * PLATE_HEIGHT) / 2.0 / sprite::SIZE as f32;
        Self { rect, pixel: tallest.min(rect.width() / 112.0).floor().clamp(3.0, 9.0) }
    }

    pub fn horizon(&self) -> f32 {
        self.place(0, 0.0).rect().center().y
    }

    /// Where a character is at this moment, between its places before and after the action.
    pub fn spot(&self, moment: &Moment, seat: usize, who: Character) -> Spot {
        let is_walk = moment.deeds.last().is_none_or(|it| matches!(it.order, Order::Swap { .. }));
        let share =
            if is_walk { moment.progress } else { (2.0 * moment.aftermath() - 1.0).max(0.0) };
        let [from, to] = [&moment.from, &moment.to].map(|it| self.home(&it[seat], seat, who));
        from.toward(to, easing::cubic_in_out(share))
    }

    /// Whether a spot is an active place, as against the bench or the way there.
    pub fn is_active(&self, spot: Spot) -> bool {
        (spot.pixel - self.pixel).abs() < 0.01
    }

    /// An active place, from 0 at the back to 1 at the front.
    fn place(&self, seat: usize, nearness: f32) -> Spot {
        let row = self.pixel * (sprite::SIZE - 1) as f32 + PLATE_HEIGHT;
        let slack = ((self.rect.height() - 2.0 * row) * 0.15).max(0.0);
        let y = self.rect.bottom() - PLATE_HEIGHT - slack - (1.0 - nearness) * row;
        Spot { feet: pos2(self.x(seat, 0.345 - 0.065 * nearness), y), pixel: self.pixel }
    }

    fn home(&self, side: &Side, seat: usize, who: Character) -> Spot {
        if let Some(place) = side.active.iter().position(|&it| it == who) {
            return self.place(seat, if side.active.len() == 1 { 0.6 } else { place as f32 });
        }
        let place = side.bench().position(|it| it.character == who).unwrap_or(0);
        let nearness = place as f32 / (side.bench().count().max(2) - 1) as f32;
        let (back, front) = (self.place(seat, 0.0).feet.y, self.place(seat, 1.0).feet.y);
        let y = egui::lerp(back - self.pixel * 4.0..=front + PLATE_HEIGHT - 10.0, nearness);
        let inset = if side.bench().count() > 3 && place % 2 == 1 { 0.115 } else { 0.055 };
        Spot { feet: pos2(self.x(seat, inset), y), pixel: (self.pixel * 0.55).round() }
    }

    /// `inset` is a share of the width, from the seat's own edge.
    fn x(&self, seat: usize, inset: f32) -> f32 {
        egui::lerp(self.rect.x_range(), if seat == 0 { inset } else { 1.0 - inset })
    }

    pub fn paint(&self, ui: &Ui, moment: &Moment) {
        let sides = moment.sides().iter().enumerate();
        let everyone = sides.flat_map(|(seat, side)| side.team.iter().map(move |it| (seat, it)));
        let mut everyone: Vec<_> =
            everyone.map(|(seat, it)| (seat, it, self.spot(moment, seat, it.character))).collect();
        everyone.sort_by(|a, b| a.2.feet.y.total_cmp(&b.2.feet.y));

        for &(seat, fighter, spot) in &everyone {
            let shadow = vec2(7.0, 1.6) * spot.pixel;
            let ground = spot.feet - vec2(0.0, spot.pixel);
            ui.painter().add(Shape::ellipse_filled(ground, shadow, colors::SHADOW));
            if moment.is_known(seat, fighter.character) {
                paint_figure(ui.painter(), moment, seat, fighter, spot);
                let words = words::state(fighter);
                let tip = format!("{words}\n{}", words::moves(fighter.character));
                console::caption(ui, spot.rect(), &words).on_hover_text(tip);
            } else {
                paint_stranger(ui.painter(), spot);
            }
        }
        for (seat, fighter, spot) in everyone {
            if self.is_active(spot) {
                self.paint_plate(ui, moment, seat, fighter, spot);
            } else if moment.is_known(seat, fighter.character) && !fighter.is_defeated() {
                let bar = Rect::from_center_size(
                    spot.feet + vec2(0.0, 4.0),
                    vec2(13.0 * spot.pixel, 4.0),
                );
                let start = fighter.character.starting_health();
                console::gauge(
                    ui.painter(),
                    bar,
                    fighter.health as f32,
                    start,
                    health_color(fighter),
                );
            }
        }
    }

    fn paint_plate(&self, ui: &Ui, moment: &Moment, seat: usize, fighter: &Fighter, spot: Spot) {
        let (painter, who) = (ui.painter(), fighter.character);
        let size = vec2((self.rect.width() * 0.28).min(156.0), PLATE_HEIGHT);
        let plate = Align2::CENTER_TOP.anchor_size(spot.feet, size);
        painter.rect(plate, 5, colors::PLATE, (1.5, theme::of(ui).seat(seat)), StrokeKind::Inside);
        let (name, rest) = plate.shrink2(vec2(7.0, 2.5)).split_top_bottom_at_fraction(0.54);
        console::line(painter, name, Align2::LEFT_CENTER, who.name(), 11.5, colors::TEXT);

        let start = who.starting_health();
        let figures = format!("{}/{start}", fighter.health);
        let figures =
            console::line(painter, rest, Align2::RIGHT_CENTER, &figures, 10.5, colors::TEXT);
        let bar =
            Rect::from_x_y_ranges(rest.left()..=figures.left() - 5.0, rest.shrink(2.5).y_range());
        let [old, new] =
            [&moment.from, &moment.to].map(|it| it[seat].fighter(who).map_or(0, |it| it.health));
        let eased = egui::lerp(old as f32..=new as f32, easing::cubic_out(moment.aftermath()));
        console::gauge(painter, bar, eased, start, health_color(fighter));
        let x = |health: f32| egui::lerp(bar.x_range(), health / eased.max(start as f32));
        if eased > fighter.health as f32 {
            let lost = Rect::from_x_y_ranges(x(fighter.health as f32)..=x(eased), bar.y_range());
            painter.rect_filled(lost, 0, colors::TEXT);
        }
        if fighter.protection > 0 {
            let width = (bar.width() * fighter.protection as f32 / start as f32).min(bar.width());
            let strip = Rect::from_min_size(bar.left_bottom() - vec2(0.0, 2.0), vec2(width, 4.0));
            painter.rect(strip, 2, colors::PROTECTION, (1.0, colors::PLATE), StrokeKind::Outside);
        }
        paint_badges(painter, seat, fighter, spot);
    }
}

fn health_color(fighter: &Fighter) -> Color32 {
    match 4 * fighter.health / fighter.character.starting_health() {
        0 => colors::HARM,
        1 => colors::GOLD,
        _ => colors::HEALTH,
    }
}

fn paint_figure(
    painter: &Painter,
    moment: &Moment,
    seat: usize,
    fighter: &Fighter,
    mut spot: Spot,
) {
    let (who, forward) = (fighter.character, if seat == 0 { 1.0 } else { -1.0 });
    let mut tint = if fighter.is_defeated() { sprite::PETRIFIED } else { sprite::UNTINTED };
    if let Some(deed) = moment.deeds.last() {
        let is_actor = seat == moment.mover && deed.order.actor() == who;
        let swing = (PI * (moment.progress / (2.0 * IMPACT)).min(1.0)).sin() * spot.pixel;
        match deed.order {
            Order::Attack { .. } if is_actor => spot.feet.x += forward * 7.0 * swing,
            Order::Defend { .. } | Order::Use { .. } if is_actor => spot.feet.y -= 2.0 * swing,
            _ => {}
        }
        let is_struck = if is_actor {
            deed.backfired
        } else {
            seat != moment.mover && deed.order.targets().contains(&who)
        };
        let shock = 1.0 - 2.0 * moment.aftermath();
        if is_struck && moment.progress >= IMPACT && shock > 0.0 {
            spot.feet.x -= forward * shock * (shock * 14.0).cos() * 2.0 * spot.pixel;
            tint = (colors::TEXT, shock);
        }
    }
    sprite::paint(painter, who, spot, seat == 1, tint);
    if fighter.protection > 0 {
        let (center, radius) = (spot.rect().center(), spot.pixel * 10.0);
        let [fill, rim] = [0.14, 0.75].map(|opacity| colors::PROTECTION.gamma_multiply(opacity));
        painter.circle(center, radius, fill, (1.5, rim));
    }
}

/// A hooded shape that says nothing of who it is.
fn paint_stranger(painter: &Painter, spot: Spot) {
    let body = Align2::CENTER_BOTTOM
        .anchor_size(spot.feet - vec2(0.0, spot.pixel), vec2(11.0, 15.0) * spot.pixel);
    let hood = (body.width() / 2.0) as u8;
    let corners = egui::CornerRadius { nw: hood, ne: hood, sw: 1, se: 1 };
    painter.rect(
        body,
        corners,
        colors::STONE,
        (spot.pixel * 0.7, colors::OUTLINE),
        StrokeKind::Outside,
    );
    console::line(painter, body, Align2::CENTER_CENTER, "?", 8.0 * spot.pixel, colors::TEXT);
}

/// A column of tags in front of the fighter: its protection, and each effect with the turns left.
fn paint_badges(painter: &Painter, seat: usize, fighter: &Fighter, spot: Spot) {
    let badges = [
        (fighter.protection > 0)
            .then(|| (format!("DEF {}", fighter.protection), colors::PROTECTION, 0)),
        fighter.boost.map(|it| (format!("ATK+{}", it.amount), colors::BOOST, it.turns)),
        fighter.guard.map(|it| (format!("DEF+{}", it.amount), colors::HEALTH, it.turns)),
    ];
    let (anchor, mut at) = match seat {
        0 => (Align2::LEFT_BOTTOM, spot.rect().right_bottom()),
        _ => (Align2::RIGHT_BOTTOM, spot.rect().left_bottom()),
    };
    for (text, color, turns) in badges.into_iter().flatten() {
        let tag = anchor
            .anchor_size(at - vec2(0.0, 3.0), vec2(if turns > 0 { 52.0 } else { 40.0 }, 14.0));
        painter.rect(tag, 3, color, (1.0, colors::OUTLINE), StrokeKind::Outside);
        let room = tag.with_max_x(tag.left() + 40.0);
        console::line(painter, room, Align2::CENTER_CENTER, &text, 10.0, colors::OUTLINE);
        if turns > 0 {
            let counter = tag.with_min_x(room.right());
            painter.rect_filled(counter, 2, colors::OUTLINE);
            let turns = turns.min(9).to_string();
            console::line(painter, counter, Align2::CENTER_CENTER, &turns, 10.0, color);
        }
        at.y -= 17.0;
    }
}
