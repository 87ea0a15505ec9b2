//! Starting positions: those that were chosen, and random ones for the rest.

use super::geometry::boxes_overlap;
use super::protocol::{HALF_SIZE, Point, Settings};
use super::{ChosenStarts, Start};
use crate::Random;

const MOST_TRIES: usize = 1000;

/// How far from the walls a tank that is no sentry starts.
pub fn margin(settings: &Settings, sentries: &[bool]) -> f64 {
    2.0 * HALF_SIZE + if sentries.contains(&true) { settings.border } else { 0.0 }
}

/// A start for each seat. `sentries` says which are, and theirs are always random.
pub fn draw(
    settings: &Settings,
    chosen: &ChosenStarts,
    sentries: &[bool],
    dice: &mut Random,
) -> Vec<Start> {
    let (seats, margin) = (sentries.len(), margin(settings, sentries));
    let chosen_for = |seat: usize| chosen.of_seat(seat).filter(|_| !sentries[seat]);
    let mut taken: Vec<Point> = (0..seats).filter_map(chosen_for).map(|start| start.at).collect();
    let mut starts: Vec<Start> = Vec::with_capacity(seats);
    for (seat, &sentry) in sentries.iter().enumerate() {
        let (at, heading) = match chosen_for(seat) {
            Some(start) => (start.at, start.heading),
            None => (free_place(settings, sentry, margin, &taken, dice), None),
        };
        taken.push(at);
        let heading = heading.unwrap_or_else(|| dice.between(0.0, 360.0));
        starts.push(Start { at, heading, sentry });
    }
    starts
}

fn free_place(
    settings: &Settings,
    sentry: bool,
    margin: f64,
    taken: &[Point],
    dice: &mut Random,
) -> Point {
    let mut at = Point::default();
    for _ in 0..MOST_TRIES {
        at = if sentry { in_border(settings, dice) } else { in_field(settings, margin, dice) };
        if !taken.iter().any(|&other| boxes_overlap(at, other)) {
            break;
        }
    }
    at
}

fn in_field(settings: &Settings, margin: f64, dice: &mut Random) -> Point {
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
