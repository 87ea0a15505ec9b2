//! Properties of sight and movement, on seeded random maps.

use super::*;
use crate::pyramid::protocol::HERO_SPEED;
use crate::{Random, Seed};

const SIDE: i32 = 12;

fn rubble(random: &mut Random) -> Map {
    let walls: Vec<bool> = (0..SIDE * SIDE).map(|_| random.chance(0.2)).collect();
    Map::from_fn(SIDE, SIDE, |cell| walls[(cell.y * SIDE + cell.x) as usize])
}

/// Half of all coordinates are whole or half numbers, where lines meet corners exactly.
fn any_point(random: &mut Random) -> Point {
    let [x, y] = [(); 2].map(|()| {
        let value = random.between(0.0, SIDE.into());
        if random.chance(0.5) { (value * 2.0).round() / 2.0 } else { value }
    });
    Point::new(x, y)
}

/// The distance to the nearest wall, worked out the slow way.
fn clearance(map: &Map, point: Point) -> f64 {
    let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| point.cell().offset(x, y)));
    let gaps = around.filter(|&cell| map.is_wall(cell)).map(|cell| {
        let offset = point - cell.center();
        Point::new((offset.x.abs() - 0.5).max(0.0), (offset.y.abs() - 0.5).max(0.0)).length()
    });
    gaps.fold(1.0, f64::min)
}

#[test]
fn sight_is_symmetric() {
    let mut random = Seed(1).for_rules();
    let mut clear = 0;
    for _ in 0..100 {
        let map = rubble(&mut random);
        for _ in 0..500 {
            let (one, other) = (any_point(&mut random), any_point(&mut random));
            assert_eq!(map.has_sight(one, other), map.has_sight(other, one), "{one:?} {other:?}");
            clear += u32::from(map.has_sight(one, other));
        }
    }
    assert!((2000..48_000).contains(&clear), "both answers must be common: {clear}");
}

#[test]
fn sight_agrees_with_walking_the_line_in_small_steps() {
    let mut random = Seed(2).for_rules();
    for _ in 0..1500 {
        let (map, one, other) =
            (rubble(&mut random), any_point(&mut random), any_point(&mut random));
        let steps = (0..=400).map(|step| one + (other - one) * (f64::from(step) / 400.0));
        let nearest = steps.map(|point| clearance(&map, point)).fold(1.0, f64::min);
        let agrees = if map.has_sight(one, other) { nearest > 0.0 } else { nearest < 0.025 };
        assert!(agrees, "{one:?} {other:?}: {nearest}");
    }
}

#[test]
fn neither_sight_nor_a_route_slips_between_diagonal_walls() {
    let mut random = Seed(3).for_rules();
    for slope in [1, -1] {
        let offset = |cell: Cell| cell.y - if slope > 0 { cell.x } else { SIDE - 1 - cell.x };
        let map = Map::from_fn(SIDE, SIDE, |cell| offset(cell) == 0);
        for _ in 0..20_000 {
            let one = any_point(&mut random);
            let joint = f64::from(random.range(1..=SIDE - 1));
            let joint = Point::new(joint, if slope > 0 { joint } else { f64::from(SIDE) - joint });
            let beyond = joint + (joint - one) * random.between(0.01, 1.0);
            assert!(!map.has_sight(one, beyond), "{one:?} {beyond:?}");
        }
        let routes = map.routes_to(Cell::new(5, 0));
        assert!(map.cells().all(|cell| routes.reaches(cell) == (offset(cell) < 0)));
    }
}

#[test]
fn no_body_enters_or_crosses_a_wall() {
    let mut random = Seed(4).for_rules();
    for _ in 0..150 {
        let map = rubble(&mut random);
        let floor: Vec<Cell> = map.cells().filter(|&cell| !map.is_wall(cell)).collect();
        let mut at = random.pick(&floor).unwrap().center();
        for _ in 0..30 {
            let target = any_point(&mut random);
            for _ in 0..30 {
                let to = map.slide(at, at.towards(target) * HERO_SPEED);
                assert!(clearance(&map, to) > BODY_RADIUS - 1e-9, "{at:?} {to:?}");
                assert!(map.has_sight(at, to) && at.distance_to(to) < 1.05 * HERO_SPEED);
                at = to;
            }
        }
    }
}

#[test]
fn a_body_slides_along_a_wall() {
    let map = Map::from_fn(9, 1, |_| false);
    let to = map.slide(Point::new(2.0, BODY_RADIUS), Point::new(0.125, -0.05));
    assert_eq!(to, Point::new(2.125, BODY_RADIUS));
}

#[test]
fn a_route_is_shortest_unless_a_toll_makes_a_detour_cheaper() {
    let map = Map::from_fn(5, 3, |cell| cell.y == 1 && (1..4).contains(&cell.x));
    let (from, goal) = (Cell::new(0, 0), Cell::new(4, 0));
    assert_eq!(map.routes_to(goal).cost(from), 4.0);
    let routes = map.routes_avoiding(goal, &[0.0, 0.0, 5.0]);
    assert_eq!((routes.cost(from), routes.path(from).next()), (8.0, Some(Cell::new(0, 1))));
}
