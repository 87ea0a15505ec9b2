//! Tombs made from the seed: halls of scattered blocks, and mazes.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::map::Map;
use super::point::Cell;
use super::tomb::Tomb;
use crate::Random;

const WIDTH: i32 = 48;
const HEIGHT: i32 = 27;
const START: Cell = Cell::new(1, 1);
const FAR_CORNER: Cell = Cell::new(WIDTH - 2, HEIGHT - 2);

/// The far corner lies beyond this, so there is always a cell for a mummy to start on.
pub(super) const LONGEST_SENSE: f64 = 40.0;

const BLOCKS: usize = 42;

/// Every other mummy starts such a walk from the exit.
const GUARD_DISTANCE: RangeInclusive<f64> = 2.0..=6.0;
/// An ankh lies at least this walk from the exit, so that by default it runs out just short of it.
const ANKH_DISTANCE: f64 = 37.0;
/// The treasure lies at least this far from the start and from the exit.
const TREASURE_DISTANCE: f64 = 15.0;

/// Both are odd, so that one room is the centre.
const ROOMS: Cell = Cell::new(13, 7);
/// The share of a maze's spare walls that are opened, so that a mummy can be circled.
const LOOP_CHANCE: f64 = 0.2;

/// What to put in a tomb.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub is_maze: bool,
    pub mummies: usize,
    pub ankhs: usize,
    pub treasure: bool,
    pub sense: f64,
}

impl Plan {
    pub fn build(&self, dice: &mut Random) -> Tomb {
        let (map, exit) = if self.is_maze { maze(dice) } else { (halls(dice), FAR_CORNER) };
        let mut floor: Vec<Cell> = map.cells().filter(|&cell| !map.is_wall(cell)).collect();
        dice.shuffle(&mut floor);
        let apart = |one: Cell, other: Cell| one.center().distance_to(other.center());

        let to_exit = map.routes_to(exit);

        // Sorts are stable, so they put the preferred cells first and keep them in random order.
        let mut anywhere = floor.clone();
        anywhere.retain(|&cell| apart(cell, START) > self.sense);
        let mut posts = anywhere.clone();
        posts.sort_by_key(|&cell| !GUARD_DISTANCE.contains(&to_exit.cost(cell)));
        let pairs = posts.iter().zip(anywhere.iter().rev()).cycle();
        let mummies =
            pairs.flat_map(|(&guard, &roamer)| [guard, roamer]).take(self.mummies).collect();

        dice.shuffle(&mut floor);
        let is_remote = |cell: Cell| apart(cell, START).min(apart(cell, exit)) > TREASURE_DISTANCE;
        let treasure = floor.iter().copied().find(|&cell| self.treasure && is_remote(cell));
        floor.retain(|&cell| Some(cell) != treasure && cell != exit && apart(cell, START) > 6.0);
        floor.sort_by_key(|&cell| to_exit.cost(cell) < ANKH_DISTANCE);
        let ankhs = floor.into_iter().take(self.ankhs).collect();
        Tomb { map, hero: START, exit, treasure, mummies, ankhs }
    }
}

fn cells_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| Cell::new(x, y)))
}

fn halls(dice: &mut Random) -> Map {
    loop {
        let mut floor: BTreeSet<Cell> = cells_between(START, FAR_CORNER.offset(1, 1)).collect();
        for _ in 0..BLOCKS {
            let (long, short) = (dice.range(2..=6), dice.range(1..=2));
            let (width, height) = if dice.chance(0.5) { (long, short) } else { (short, long) };
            let at =
                Cell::new(dice.range(1..=WIDTH - 1 - width), dice.range(1..=HEIGHT - 1 - height));
            for cell in cells_between(at, at.offset(width, height)) {
                floor.remove(&cell);
            }
        }
        floor.extend(cells_between(START, START.offset(3, 3)));
        floor.extend(cells_between(FAR_CORNER.offset(-2, -2), FAR_CORNER.offset(1, 1)));

        let routes = Map::from_fn(WIDTH, HEIGHT, |cell| !floor.contains(&cell)).routes_to(START);
        if routes.reaches(FAR_CORNER) {
            // Sealed pockets are filled, so that whatever is placed can be reached.
            return Map::from_fn(WIDTH, HEIGHT, |cell| !routes.reaches(cell));
        }
    }
}

/// A depth-first maze of rooms two or three cells wide, and its centre.
fn maze(dice: &mut Random) -> (Map, Cell) {
    let corner =
        |room: Cell| Cell::new(room.x * (WIDTH - 1) / ROOMS.x, room.y * (HEIGHT - 1) / ROOMS.y);
    let mut floor = BTreeSet::new();
    let mut join = |one: Cell, other: Cell| {
        let (first, last) = (one.min(other), one.max(other));
        floor.extend(cells_between(corner(first).offset(1, 1), corner(last.offset(1, 1))));
    };

    let rooms: BTreeSet<Cell> = cells_between(Cell::new(0, 0), ROOMS).collect();
    let mut unvisited = rooms.clone();
    let mut trail = Vec::from_iter(unvisited.pop_first());
    while let Some(&room) = trail.last() {
        let around = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| room.offset(x, y));
        let choices: Vec<Cell> = around.into_iter().filter(|it| unvisited.contains(it)).collect();
        if let Some(&next) = dice.pick(&choices) {
            unvisited.remove(&next);
            join(room, next);
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    for &room in &rooms {
        for next in [room.offset(1, 0), room.offset(0, 1)] {
            if rooms.contains(&next) && dice.chance(LOOP_CHANCE) {
                join(room, next);
            }
        }
    }
    let map = Map::from_fn(WIDTH, HEIGHT, |cell| !floor.contains(&cell));
    (map, Cell::new(WIDTH / 2 - 1, HEIGHT / 2 - 1))
}
