//! `runner`, which takes the shortest way, and `explorer`, which takes the safest.

use agon_sdk::pyramid::{
    Cell, HERO_SPEED, Hero, HeroView, Point, Routes, Settings, TICKS_PER_SECOND,
};
use agon_sdk::{About, Agent, Color, Context, Setup};

use crate::quest::Quest;

const TICKS_BETWEEN_PLANS: u32 = 6;

/// A mummy is a danger to the cells within this distance.
const DANGER_RANGE: f64 = 9.0;
/// The toll on a mummy's own cell, in cells of detour. It falls to 0 at the edge of the range.
const DANGER: f64 = 14.0;
/// The share of the toll that is left on a cell that the mummy cannot see.
const COVER: f64 = 0.3;

/// Keeps to the way, planned anew every few ticks.
fn follow(
    kept: &mut Option<Quest>,
    seen: &HeroView,
    context: &mut Context,
    plan: impl FnOnce(&Quest) -> Routes,
) -> Point {
    let quest = Quest::update(kept, seen);
    if quest.way.is_none() || seen.progress.tick.is_multiple_of(TICKS_BETWEEN_PLANS) {
        quest.way = Some(plan(quest));
    }
    let Some(way) = &quest.way else { return Point::ZERO };
    if context.is_recording() {
        let (here, goal) = (seen.position.cell(), way.goal());
        let is_ankh = quest.ankhs.contains(&goal);
        let what = if is_ankh { "ankh at " } else { "" };
        context.watch("heading for", format_args!("{what}{}, {}", goal.x, goal.y));
        context.watch("cost of the way", format_args!("{:.1}", way.cost(here)));
        context.draw(Color::GREEN).circle(goal.center().into(), 0.8);
    }
    way.steer(seen.position)
}

pub struct Runner(Option<Quest>);

impl Agent for Runner {
    type Role = Hero;

    fn about() -> About {
        About::new("runner").author("Agon").description("Takes the shortest way, whatever is on it")
    }

    fn new(_: &Setup<Hero>, _: &mut Context) -> Self {
        Self(None)
    }

    fn act(&mut self, seen: &HeroView, context: &mut Context) -> Point {
        follow(&mut self.0, seen, context, |quest| {
            quest.map.routes_to(quest.destination(&quest.map.routes_to(seen.position.cell())))
        })
    }
}

pub struct Explorer {
    settings: Settings,
    quest: Option<Quest>,
}

impl Agent for Explorer {
    type Role = Hero;

    fn about() -> About {
        let rule = "Keeps away from mummies and out of their sight, and fetches ankhs when it pays";
        About::new("explorer").author("Agon").description(rule)
    }

    fn new(setup: &Setup<Hero>, _: &mut Context) -> Self {
        Self { settings: setup.settings, quest: None }
    }

    fn act(&mut self, seen: &HeroView, context: &mut Context) -> Point {
        follow(&mut self.quest, seen, context, |quest| safest_way(quest, seen, &self.settings))
    }
}

/// The way to the destination, or to an ankh if that saves more danger than the detour costs.
fn safest_way(quest: &Quest, seen: &HeroView, settings: &Settings) -> Routes {
    let (map, here) = (&quest.map, seen.position.cell());
    let tolls = danger(quest, seen, settings);
    let from_hero = map.routes_avoiding(here, &tolls);
    let direct = map.routes_avoiding(quest.destination(&from_hero), &tolls);
    if quest.ankhs.is_empty() {
        return direct;
    }

    let ankh_reach = f64::from(settings.ankh_seconds * TICKS_PER_SECOND) * HERO_SPEED;
    let shortest = map.routes_to(direct.goal());
    let cost_via = |ankh: Cell| {
        let is_covered = |cell: &Cell| shortest.cost(ankh) - shortest.cost(*cell) <= ankh_reach;
        let runs_out = shortest.path(ankh).take_while(is_covered).last().unwrap_or(ankh);
        from_hero.cost(ankh) + shortest.cost(ankh) - shortest.cost(runs_out) + direct.cost(runs_out)
    };
    let costs = quest.ankhs.iter().map(|&ankh| (ankh, cost_via(ankh)));
    match costs.min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((ankh, cost)) if cost < direct.cost(here) => map.routes_avoiding(ankh, &tolls),
        _ => direct,
    }
}

/// A toll for each cell. There is none where the hero can be before the running ankh ends.
fn danger(quest: &Quest, seen: &HeroView, settings: &Settings) -> Vec<f64> {
    // Waiting for a safe way out is no use once the time is up.
    let time_used = f64::from(seen.progress.tick) / f64::from(settings.seconds * TICKS_PER_SECOND);
    let caution = (1.0 - 1.5 * time_used).max(0.0);
    // Walls make a walk longer than the straight line.
    let safe_within = 0.75 * f64::from(seen.progress.ankh_ticks) * HERO_SPEED;
    let mut tolls = vec![0.0; quest.map.area()];
    let reach = DANGER_RANGE as i32;
    for mummy in quest.mummies() {
        let around = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
        for cell in around.map(|(x, y)| mummy.cell().offset(x, y)) {
            let nearness = 1.0 - mummy.distance_to(cell.center()) / DANGER_RANGE;
            let is_exposed =
                nearness > 0.0 && seen.position.distance_to(cell.center()) >= safe_within;
            if let Some(index) = quest.map.index(cell).filter(|_| is_exposed) {
                let share = if quest.map.has_sight(mummy, cell.center()) { 1.0 } else { COVER };
                tolls[index] += DANGER * caution * share * nearness * nearness;
            }
        }
    }
    tolls
}
