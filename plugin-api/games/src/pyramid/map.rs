//! The walls, and what they do to sight and movement.

use serde::{Deserialize, Serialize};

use super::point::{Cell, Point};
use super::protocol::BODY_RADIUS;

/// A line this close to a wall touches it, so that rounding opens no gap between two corners.
const GRAZE: f64 = 1e-9;

/// The grid, or the part of it that somebody knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    width: i32,
    height: i32,
    /// Bit `i % 8` of byte `i / 8` is set if the cell `i = y * width + x` is a known wall.
    walls: Vec<u8>,
    /// The same for the cells that are not known. It is empty if all are.
    hidden: Vec<u8>,
}

impl Map {
    pub fn from_fn(width: i32, height: i32, is_wall: impl Fn(Cell) -> bool) -> Self {
        let mut map = Self { width, height, walls: Vec::new(), hidden: Vec::new() };
        let mut walls = vec![0; map.area().div_ceil(8)];
        for (index, _) in map.cells().enumerate().filter(|&(_, cell)| is_wall(cell)) {
            walls[index / 8] |= 1 << (index % 8);
        }
        map.walls = walls;
        map
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// How many cells there are.
    pub fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..width * self.height).map(move |index| Cell::new(index % width, index / width))
    }

    /// A cell's position in [`cells`](Self::cells), if it is on the map.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = cell.x >= 0 && cell.x < self.width && cell.y >= 0 && cell.y < self.height;
        is_inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    /// Everything off the map is wall. A hidden cell is not, so plans hope for the best.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.index(cell).is_none_or(|index| is_set(&self.walls, index))
    }

    /// Whether darkness hides the cell.
    pub fn is_hidden(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| is_set(&self.hidden, index))
    }

    /// Adds what another view of the same map shows.
    pub fn learn(&mut self, view: &Self) {
        self.walls.iter_mut().zip(&view.walls).for_each(|(mine, theirs)| *mine |= theirs);
        self.hidden.truncate(view.hidden.len());
        self.hidden.iter_mut().zip(&view.hidden).for_each(|(mine, theirs)| *mine &= theirs);
    }

    /// Whether the line between two points touches no wall, not even at a corner.
    pub fn has_sight(&self, one: Point, other: Point) -> bool {
        // Either order of the ends gives the same arithmetic, so sight is exactly symmetric.
        let in_order = (one.x, one.y) <= (other.x, other.y);
        let (left, right) = if in_order { (one, other) } else { (other, one) };
        let y_at = |x: f64| left.y + (right.y - left.y) * ((x - left.x) / (right.x - left.x));
        spanned(left.x, right.x).all(|column| {
            let (start, end) = (f64::from(column), f64::from(column) + 1.0);
            let [first, last] = if left.x == right.x {
                [left.y, right.y]
            } else {
                [start, end].map(|x| y_at(x.max(left.x).min(right.x)))
            };
            spanned(first.min(last), first.max(last)).all(|y| !self.is_wall(Cell::new(column, y)))
        })
    }

    /// Whether a body can go straight from one point to another, at most brushing a corner.
    pub fn has_room(&self, from: Point, to: Point) -> bool {
        let ahead = from.towards(to) * (0.9 * BODY_RADIUS);
        let side = Point::new(-ahead.y, ahead.x);
        self.has_sight(from + side, to + side) && self.has_sight(from - side, to - side)
    }

    /// Where a body ends up after one tick's step, sliding along walls and round corners. The step
    /// must be shorter than [`BODY_RADIUS`], which keeps the centre out of every wall.
    pub fn slide(&self, from: Point, step: Point) -> Point {
        let mut to = from + step;
        let cell = to.cell();
        // A body is narrower than a cell, so it reaches only the nearer neighbours.
        let side = |offset: f64| if offset < 0.0 { -1 } else { 1 };
        let (right, down) = (side(to.x - cell.center().x), side(to.y - cell.center().y));
        let corner = cell.center() + Point::new(right.into(), down.into()) * 0.5;
        let beside = self.is_wall(cell.offset(right, 0));
        let over = self.is_wall(cell.offset(0, down));
        if beside && (corner.x - to.x).abs() < BODY_RADIUS {
            to.x = corner.x - f64::from(right) * BODY_RADIUS;
        }
        if over && (corner.y - to.y).abs() < BODY_RADIUS {
            to.y = corner.y - f64::from(down) * BODY_RADIUS;
        }
        let juts_out = !beside && !over && self.is_wall(cell.offset(right, down));
        if juts_out && corner.distance_to(to) < BODY_RADIUS {
            to = corner + corner.towards(to) * BODY_RADIUS;
        }
        to
    }

    /// The part that shows from `eye` by a light that reaches `range`.
    pub(super) fn lit_from(&self, eye: Point, range: f64) -> Self {
        let bytes = self.walls.len();
        let mut lit = Self { walls: vec![0; bytes], hidden: vec![u8::MAX; bytes], ..*self };
        let shows = |point: Point| eye.distance_to(point) <= range && self.has_sight(eye, point);
        for (index, cell) in self.cells().enumerate() {
            let to_eye = eye - cell.center();
            if to_eye.x.abs().max(to_eye.y.abs()) > range + 1.0 {
                continue;
            }
            let is_wall = is_set(&self.walls, index);
            let is_lit = if is_wall {
                // A wall shows by a face or the corner that is turned to the eye.
                let [x, y] = [to_eye.x, to_eye.y].map(|offset| 0.501_f64.copysign(offset));
                let outside = [Point::new(x, 0.0), Point::new(0.0, y), Point::new(x, y)];
                outside.into_iter().any(|offset| shows(cell.center() + offset))
            } else {
                shows(cell.center())
            };
            lit.hidden[index / 8] &= !(u8::from(is_lit) << (index % 8));
            lit.walls[index / 8] |= u8::from(is_lit && is_wall) << (index % 8);
        }
        lit
    }
}

fn is_set(bits: &[u8], index: usize) -> bool {
    bits.get(index / 8).is_some_and(|byte| byte & (1 << (index % 8)) != 0)
}

/// The columns or rows that an interval touches.
fn spanned(low: f64, high: f64) -> impl Iterator<Item = i32> {
    (low - GRAZE).floor() as i32..=(high + GRAZE).floor() as i32
}

#[cfg(test)]
mod tests;
