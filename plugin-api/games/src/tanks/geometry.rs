//! Where boxes, segments and radar sweeps meet. Angles are radians, and a box is its centre.

use std::f64::consts::TAU;

use super::protocol::{HALF_SIZE, Point, RADAR_RANGE, wrap, wrap_signed};

pub fn absolute(radians: f64) -> f64 {
    wrap(radians, TAU)
}

pub fn relative(radians: f64) -> f64 {
    wrap_signed(radians, TAU)
}

/// Boxes that merely touch do not overlap.
pub fn boxes_overlap(a: Point, b: Point) -> bool {
    let along = |a: f64, b: f64| a + HALF_SIZE > b - HALF_SIZE && a - HALF_SIZE < b + HALF_SIZE;
    along(a.x, b.x) && along(a.y, b.y)
}

/// Edges included.
pub fn segment_meets_box(from: Point, to: Point, center: Point) -> bool {
    segment_meets_square(from, to, center, HALF_SIZE)
}

fn segment_meets_square(from: Point, to: Point, center: Point, half_side: f64) -> bool {
    let (mut first, mut last) = (0.0f64, 1.0f64);
    for (from, to, center) in [(from.x, to.x, center.x), (from.y, to.y, center.y)] {
        let (low, high) = (center - half_side, center + half_side);
        if from.max(to) < low || from.min(to) > high {
            return false;
        }
        if from != to {
            let (a, b) = ((low - from) / (to - from), (high - from) / (to - from));
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
    }
    first <= last
}

/// Ends included. Parallel segments never cross, and nor does one of no length.
pub fn segments_cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let (first, second, gap) = (offset(a, b), offset(c, d), offset(a, c));
    let area = cross(first, second);
    [cross(gap, second), cross(gap, first)].iter().all(|part| (0.0..=1.0).contains(&(part / area)))
}

fn offset(from: Point, to: Point) -> Point {
    Point::new(to.x - from.x, to.y - from.y)
}

fn cross(a: Point, b: Point) -> f64 {
    a.x * b.y - a.y * b.x
}

/// The pie slice that a radar covers in a turn, the short way round.
pub struct Sweep {
    center: Point,
    /// The far ends of its two edges, in clockwise order.
    ends: [Point; 2],
}

impl Sweep {
    pub fn new(center: Point, from: f64, to: f64) -> Self {
        let headings = if relative(to - from) < 0.0 { [to, from] } else { [from, to] };
        Self { center, ends: headings.map(|heading| center.step_radians(heading, RADAR_RANGE)) }
    }

    pub fn meets_box(&self, hull: Point) -> bool {
        // An edge that just touches a corner counts, whichever way its sine was rounded.
        let half_side = HALF_SIZE + 1e-10;
        if self.ends.iter().any(|&end| segment_meets_square(self.center, end, hull, half_side)) {
            return true;
        }
        // No edge cuts the box, so whatever of it is in range is wholly in the slice or wholly out.
        let nearest = Point::new(
            self.center.x.clamp(hull.x - HALF_SIZE, hull.x + HALF_SIZE),
            self.center.y.clamp(hull.y - HALF_SIZE, hull.y + HALF_SIZE),
        );
        let [left, right] = self.ends.map(|end| offset(self.center, end));
        let toward = offset(self.center, nearest);
        let is_ahead = left.x * toward.x + left.y * toward.y > 0.0;
        is_ahead
            && cross(left, toward) < 0.0
            && cross(toward, right) < 0.0
            && self.center.distance_to(nearest) <= RADAR_RANGE
    }
}
