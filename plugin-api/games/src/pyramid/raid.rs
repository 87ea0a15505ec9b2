//! One game of a match: the bodies, the pickups, and what each side perceives.

use super::protocol::{
    BODY_RADIUS, Cell, Ending, GuardiansView, HERO_SPEED, HeroView, LONGEST_STATE_NAME,
    MUMMY_SPEED, Map, Order, Point, Progress, REACH, Senses, Settings, TICKS_PER_SECOND,
};
use super::rules::HERO;
use super::tomb::Tomb;
use crate::Events;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Raid {
    pub settings: Settings,
    pub progress: Progress,
    pub map: Map,
    /// What the hero sees now, and all that it has seen.
    pub lit: Map,
    pub explored: Map,
    pub hero: Point,
    pub health: u32,
    /// Whether the last tick hurt the hero.
    pub is_hurt: bool,
    pub mummies: Vec<Mummy>,
    /// Those not yet taken.
    pub ankhs: Vec<Cell>,
    pub treasure: Option<Cell>,
    /// It works only once no treasure is left.
    pub exit: Cell,
    /// How many times the mummies have begun to hurt the hero.
    pub(super) catches: u32,
    pub(super) ankhs_taken: u32,
}

#[derive(Clone, Debug)]
pub struct Mummy {
    pub position: Point,
    /// What its seat last reported. The name is empty before that.
    pub state: String,
    pub color: [u8; 4],
}

impl Raid {
    pub(super) fn new(game: u32, tomb: Tomb, settings: Settings) -> Self {
        let mummy =
            |cell: &Cell| Mummy { position: cell.center(), state: String::new(), color: [255; 4] };
        let hero = tomb.hero.center();
        let lit =
            settings.darkness.map_or(tomb.map.clone(), |range| tomb.map.lit_from(hero, range));
        Self {
            settings,
            progress: Progress { game, tick: 0, ankh_ticks: 0, ending: None },
            map: tomb.map,
            explored: lit.clone(),
            lit,
            hero,
            health: settings.health,
            is_hurt: false,
            mummies: tomb.mummies.iter().map(mummy).collect(),
            ankhs: tomb.ankhs,
            treasure: tomb.treasure,
            exit: tomb.exit,
            catches: 0,
            ankhs_taken: 0,
        }
    }

    pub fn ticks_left(&self) -> u32 {
        self.settings.seconds * TICKS_PER_SECOND - self.progress.tick
    }

    pub fn hero_sees(&self, point: Point) -> bool {
        self.settings.darkness.is_none_or(|range| {
            self.hero.distance_to(point) <= range && self.map.has_sight(self.hero, point)
        })
    }

    pub fn senses_of(&self, mummy: &Mummy) -> Senses {
        let position = mummy.position;
        let hero =
            Some(self.hero).filter(|&hero| position.distance_to(hero) <= self.settings.sense);
        Senses { position, hero, sees: hero.is_some_and(|it| self.map.has_sight(position, it)) }
    }

    pub(super) fn hero_view(&self) -> HeroView {
        let is_seen = |cell: &Cell| self.hero_sees(cell.center());
        let mummies = self.mummies.iter().map(|mummy| mummy.position);
        HeroView {
            progress: self.progress,
            position: self.hero,
            health: self.health,
            map: self.lit.clone(),
            mummies: mummies.filter(|&position| self.hero_sees(position)).collect(),
            ankhs: self.ankhs.iter().copied().filter(is_seen).collect(),
            needs_treasure: self.treasure.is_some(),
            treasure: self.treasure.filter(is_seen),
            exit: Some(self.exit).filter(|exit| self.treasure.is_none() && is_seen(exit)),
        }
    }

    pub(super) fn guardians_view(&self) -> GuardiansView {
        GuardiansView {
            progress: self.progress,
            map: self.map.clone(),
            exit: self.exit,
            mummies: self.mummies.iter().map(|mummy| self.senses_of(mummy)).collect(),
        }
    }

    pub(super) fn hero_score(&self) -> f64 {
        match self.progress.ending {
            Some(Ending::Escaped) => {
                0.5 + 0.5 * f64::from(self.health) / f64::from(self.settings.health)
            }
            _ => 0.0,
        }
    }

    /// Plays a tick. Every steering must be finite. A mummy with no order stands still.
    pub(super) fn tick(&mut self, steer: Point, orders: &[Order], events: &mut Events) {
        let are_frozen = self.progress.ankh_ticks > 0;
        self.progress.ankh_ticks -= u32::from(are_frozen);
        self.progress.tick += 1;

        self.hero = self.map.slide(self.hero, capped(steer) * HERO_SPEED);
        if let Some(range) = self.settings.darkness {
            self.lit = self.map.lit_from(self.hero, range);
            self.explored.learn(&self.lit);
        }
        for (mummy, order) in self.mummies.iter_mut().zip(orders) {
            let printable = order.state.chars().filter(|it| !it.is_control());
            mummy.state.clear();
            mummy.state.extend(printable.take(LONGEST_STATE_NAME));
            mummy.color = order.color;
            if !are_frozen {
                mummy.position = self.map.slide(mummy.position, capped(order.steer) * MUMMY_SPEED);
            }
        }

        self.pick_up(events);
        let escapes = self.treasure.is_none() && self.reaches(self.exit);
        let is_safe = escapes || are_frozen || self.progress.ankh_ticks > 0;
        self.take_damage(is_safe, events);

        let (ending, label) = match () {
            _ if escapes => (Ending::Escaped, "escaped"),
            _ if self.health == 0 => (Ending::Died, "died"),
            _ if self.ticks_left() == 0 => (Ending::OutOfTime, "out of time"),
            _ => return,
        };
        self.progress.ending = Some(ending);
        events.mark(Some(HERO), label);
    }

    fn reaches(&self, cell: Cell) -> bool {
        self.hero.distance_to(cell.center()) <= REACH
    }

    fn pick_up(&mut self, events: &mut Events) {
        if let Some(index) = self.ankhs.iter().position(|&ankh| self.reaches(ankh)) {
            self.ankhs.remove(index);
            self.ankhs_taken += 1;
            self.progress.ankh_ticks = self.settings.ankh_seconds * TICKS_PER_SECOND;
            events.mark(Some(HERO), "ankh");
        }
        if self.treasure.is_some_and(|treasure| self.reaches(treasure)) {
            self.treasure = None;
            events.mark(Some(HERO), "treasure");
        }
    }

    fn take_damage(&mut self, is_safe: bool, events: &mut Events) {
        let touches = |mummy: &&Mummy| mummy.position.distance_to(self.hero) < 2.0 * BODY_RADIUS;
        let touching = if is_safe { 0 } else { self.mummies.iter().filter(touches).count() as u32 };
        let damage = touching * self.settings.damage;
        if damage > 0 && !self.is_hurt {
            self.catches += 1;
            events.mark(Some(HERO), "caught");
        }
        self.is_hurt = damage > 0;
        self.health = self.health.saturating_sub(damage);
    }
}

/// At most full speed. Scaling by the larger part first keeps a huge steering from overflowing.
fn capped(steer: Point) -> Point {
    let steer = steer * (1.0 / steer.x.abs().max(steer.y.abs()).max(1.0));
    steer * (1.0 / steer.length().max(1.0))
}
