//! Bolts, sparks and floating numbers.

use std::f32::consts::TAU;

use agon_games::comprpg::protocol::{BACKFIRE_DAMAGE, Benefit, Character, Deed, Order};
use egui::emath::easing;
use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};

use super::console;
use super::field::Field;
use super::moment::{IMPACT, Moment};
use super::sprite::Spot;
use crate::theme::comprpg as colors;

/// What an action did to one character.
struct Outcome {
    seat: usize,
    who: Character,
    text: String,
    color: Color32,
}

pub fn paint(painter: &Painter, field: &Field, moment: &Moment) {
    let mut floating: Vec<(usize, Character)> = Vec::new();
    for (index, deed) in moment.deeds.iter().enumerate() {
        let is_playing = index + 1 == moment.deeds.len();
        if is_playing && moment.progress < IMPACT {
            return paint_bolts(painter, field, moment, &deed.order);
        }
        let age = if is_playing { moment.aftermath() } else { 1.0 };
        for Outcome { seat, who, text, color } in outcomes(moment, deed) {
            let spot = field.spot(moment, seat, who);
            paint_sparks(painter, spot, age, color);
            // The numbers stay for the rest of the turn, so that a paused one can be read.
            let is_number = text.chars().count() <= 3;
            let size = if is_number { 10.0 + 2.8 * spot.pixel } else { 9.0 + 1.3 * spot.pixel };
            let earlier = floating.iter().filter(|it| **it == (seat, who)).count() as f32;
            let rise = spot.pixel * 5.5 * easing::back_out(age) - earlier * size;
            let aside = if seat == 0 { -10.0 } else { 10.0 } * spot.pixel;
            let aside = if field.is_active(spot) { aside } else { -aside };
            console::shout(painter, spot.rect().center() + vec2(aside, -rise), &text, size, color);
            floating.push((seat, who));
        }
    }
}

fn outcomes(moment: &Moment, deed: &Deed) -> Vec<Outcome> {
    let (order, other) = (&deed.order, 1 - moment.mover);
    let hits = order.targets().iter().zip(&deed.dealt).filter_map(|(&who, &dealt)| {
        let (text, color) = match dealt {
            0 if moment.to[other].fighter(who)?.is_defeated() => return None,
            0 => ("Blocked".to_owned(), colors::PROTECTION),
            _ => (format!("−{dealt}"), colors::HARM),
        };
        Some(Outcome { seat: other, who, text, color })
    });
    let own = match order {
        Order::Attack { .. } if deed.backfired => {
            Some((format!("Backfire −{BACKFIRE_DAMAGE}"), colors::BOOST))
        }
        Order::Defend { .. } => {
            order.defence().map(|it| (format!("+{} DEF", it.protection), colors::PROTECTION))
        }
        Order::Use { item, .. } => Some(match item.benefit() {
            Benefit::Health(amount) => (format!("+{amount}"), colors::HEALTH),
            Benefit::Electricity(amount) => (format!("+{amount} power"), colors::GOLD),
            Benefit::Boost(_) => ("Boost".to_owned(), colors::BOOST),
            Benefit::Guard(_) => ("Guard".to_owned(), colors::HEALTH),
        }),
        _ => None,
    };
    let own =
        own.map(|(text, color)| Outcome { seat: moment.mover, who: order.actor(), text, color });
    hits.chain(own).collect()
}

fn paint_bolts(painter: &Painter, field: &Field, moment: &Moment, order: &Order) {
    let from = field.spot(moment, moment.mover, order.actor());
    let color = colors::ink(order.actor(), b'c');
    for &target in order.targets() {
        let to = field.spot(moment, 1 - moment.mover, target).rect().center();
        for link in 0..7 {
            let flown = 1.5 * moment.progress / IMPACT - 0.5 - 0.045 * link as f32;
            if flown > 0.0 {
                let side = from.pixel * (2.6 - 0.3 * link as f32);
                let color = if link == 0 { colors::TEXT } else { color };
                square(painter, from.rect().center().lerp(to, flown), side, color);
            }
        }
    }
}

fn paint_sparks(painter: &Painter, spot: Spot, age: f32, color: Color32) {
    for spark in (0..12).filter(|_| age < 0.7) {
        let reach = spot.pixel * (9.0 + 4.0 * (spark % 2) as f32) * easing::cubic_out(age / 0.7);
        let at = spot.rect().center() + Vec2::angled(spark as f32 * TAU / 12.0) * reach;
        square(painter, at, spot.pixel * 2.0 * (1.0 - age / 0.7), color);
    }
}

fn square(painter: &Painter, center: Pos2, side: f32, color: Color32) {
    painter.rect_filled(Rect::from_center_size(center, Vec2::splat(side)), 0, color);
}
