//! Cheapest ways round the walls, from every cell to one goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::map::Map;
use super::point::{Cell, Point};

const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// [`Routes::steer`] cuts corners over this many cells, which is too few to undo a detour.
const LOOK_AHEAD: usize = 3;

/// The result of [`Map::routes_to`].
#[derive(Clone, Debug)]
pub struct Routes {
    map: Map,
    goal: Cell,
    costs: Vec<f64>,
    /// For each cell, the next one on its way.
    next: Vec<Option<Cell>>,
}

impl Map {
    /// The shortest ways to `goal`, by steps in eight directions that cut no corner.
    pub fn routes_to(&self, goal: Cell) -> Routes {
        self.routes_avoiding(goal, &[])
    }

    /// The same, where a step across the cell of [index](Map::index) `i` costs `1 + tolls[i]` times
    /// its length.
    pub fn routes_avoiding(&self, goal: Cell, tolls: &[f64]) -> Routes {
        let (mut costs, mut next) = (vec![f64::INFINITY; self.area()], vec![None; self.area()]);
        // Floats that are not negative sort as their bits do.
        let mut open = BinaryHeap::new();
        if let Some(index) = self.index(goal).filter(|_| !self.is_wall(goal)) {
            costs[index] = 0.0;
            open.push(Reverse((0, index as i32)));
        }
        while let Some(Reverse((bits, index))) = open.pop() {
            let cost = f64::from_bits(bits);
            if cost > costs[index as usize] {
                continue;
            }
            let cell = Cell::new(index % self.width(), index / self.width());
            let rate = 1.0 + tolls.get(index as usize).map_or(0.0, |toll| toll.max(0.0));
            let is_open = STEPS.map(|(right, down)| !self.is_wall(cell.offset(right, down)));
            for (step, (right, down)) in STEPS.into_iter().enumerate() {
                let is_straight = step < 4;
                let fits = is_straight || (is_open[step - 4] && is_open[(step - 3) % 4]);
                let neighbour = index + down * self.width() + right;
                let total = cost + if is_straight { rate } else { rate * SQRT_2 };
                if is_open[step] && fits && total < costs[neighbour as usize] {
                    (costs[neighbour as usize], next[neighbour as usize]) = (total, Some(cell));
                    open.push(Reverse((total.to_bits(), neighbour)));
                }
            }
        }
        Routes { map: self.clone(), goal, costs, next }
    }
}

impl Routes {
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The length of the way from a cell, tolls included. It is infinite if there is none.
    pub fn cost(&self, from: Cell) -> f64 {
        self.map.index(from).map_or(f64::INFINITY, |index| self.costs[index])
    }

    pub fn reaches(&self, from: Cell) -> bool {
        self.cost(from).is_finite()
    }

    /// The cells after `from`, up to and including the goal.
    pub fn path(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), |&cell| self.next[self.map.index(cell)?]).skip(1)
    }

    /// The steering that follows the way at full speed, or none if there is no way.
    pub fn steer(&self, from: Point) -> Point {
        let mut ahead = self.path(from.cell()).take(LOOK_AHEAD).map(Cell::center);
        match ahead.next() {
            Some(first) => {
                let further = ahead.take_while(|&point| self.map.has_room(from, point));
                from.towards(further.last().unwrap_or(first))
            }
            None if from.cell() == self.goal => from.towards(self.goal.center()),
            None => Point::ZERO,
        }
    }
}
