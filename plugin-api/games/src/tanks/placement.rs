//! Random starting positions.

use super::Start;
use super::geometry::boxes_overlap;
use super::protocol::{HALF_SIZE, Point, Settings};
use crate::Random;

const MOST_TRIES: usize = 1000;

/// How far from the walls a tank that is no sentry starts.
pub fn margin(settings: &Settings) -> f64 {
    2.0 * HALF_SIZE + if settings.sentries > 0 { settings.border } else { 0.0 }
}

/// A start for each seat. The sentries are the last.
pub fn draw(settings: &Settings, seats: usize, dice: &mut Random) -> Vec<Start> {
    let mut starts: Vec<Start> = Vec::with_capacity(seats);
    for seat in 0..seats {
        let sentry = seat + settings.sentries as usize >= seats;
        let mut at = Point::default();
        for _ in 0..MOST_TRIES {
            at = if sentry { in_border(settings, dice) } else { in_field(settings, dice) };
            if !starts.iter().any(|other| boxes_overlap(at, other.at)) {
                break;
            }
        }
        starts.push(Start { at, heading: dice.between(0.0, 360.0), sentry });
    }
    starts
}

fn in_field(settings: &Settings, dice: &mut Random) -> Point {
    let margin = margin(settings);
    let x = dice.between(margin, settings.width - margin);
    Point::new(x, dice.between(margin, settings.height - margin))
}

fn in_border(settings: &Settings, dice: &mut Random) -> Point {
    let Settings { width, height, border, .. } = *settings;
    let top_or_bottom = dice.chance(width / (width + height));
    let (length, breadth) = if top_or_bottom { (width, height) } else { (height, width) };
    let along = dice.between(HALF_SIZE, length - HALF_SIZE);
    let depth = dice.between(HALF_SIZE, border - HALF_SIZE);
    let across = if dice.chance(0.5) { depth } else { breadth - depth };
    if top_or_bottom { Point::new(along, across) } else { Point::new(across, along) }
}
