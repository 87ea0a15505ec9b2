//! What a hero remembers of one tomb, and where it should go next.

use agon_sdk::pyramid::{Cell, HeroView, Map, Point, Routes};

/// A mummy that has left the light is forgotten after this many ticks.
const MEMORY_TICKS: u32 = 60;

pub struct Quest {
    game: u32,
    pub map: Map,
    /// The cells seen since the goal last changed. The exit may appear in one seen before.
    searched: Map,
    needs_treasure: bool,
    /// The treasure or the exit, once seen.
    goal: Option<Cell>,
    pub ankhs: Vec<Cell>,
    /// Where mummies were last seen, and in which tick.
    mummies: Vec<(Point, u32)>,
    /// The way that the hero is following.
    pub way: Option<Routes>,
}

impl Quest {
    /// Takes in an observation, and starts afresh if it is of a new game.
    pub fn update<'a>(kept: &'a mut Option<Self>, seen: &HeroView) -> &'a mut Self {
        kept.take_if(|quest| quest.game != seen.progress.game);
        let quest = kept.get_or_insert_with(|| Self {
            game: seen.progress.game,
            map: seen.map.clone(),
            searched: seen.map.clone(),
            needs_treasure: seen.needs_treasure,
            goal: None,
            ankhs: Vec::new(),
            mummies: Vec::new(),
            way: None,
        });
        quest.learn(seen);
        quest
    }

    fn learn(&mut self, seen: &HeroView) {
        if self.needs_treasure != seen.needs_treasure {
            self.needs_treasure = seen.needs_treasure;
            (self.searched, self.goal, self.way) = (seen.map.clone(), None, None);
        }
        self.map.learn(&seen.map);
        self.searched.learn(&seen.map);
        self.goal = self.goal.or(seen.treasure).or(seen.exit);

        self.ankhs.retain(|&ankh| seen.map.is_hidden(ankh));
        self.ankhs.extend(&seen.ankhs);

        let now = seen.progress.tick;
        self.mummies.retain(|&(at, tick)| {
            let has_moved_on = seen.mummies.iter().any(|it| it.distance_to(at) < 1.0);
            !has_moved_on && now - tick < MEMORY_TICKS
        });
        self.mummies.extend(seen.mummies.iter().map(|&at| (at, now)));
    }

    pub fn mummies(&self) -> impl Iterator<Item = Point> {
        self.mummies.iter().map(|&(at, _)| at)
    }

    /// The goal if it has been seen, or else the best place to look for it.
    pub fn destination(&self, from_hero: &Routes) -> Cell {
        let is_worth_a_look =
            |&cell: &Cell| self.searched.is_hidden(cell) && from_hero.reaches(cell);
        // A maze has its exit in the centre, and halls have theirs beyond that, bottom right.
        let (width, height) = (self.map.width(), self.map.height());
        let usual = [Cell::new(width / 2 - 1, height / 2 - 1), Cell::new(width - 2, height - 2)];
        let hunch = usual.into_iter().filter(|_| !self.needs_treasure).find(is_worth_a_look);
        let nearest = || {
            let by_cost = |a: &Cell, b: &Cell| from_hero.cost(*a).total_cmp(&from_hero.cost(*b));
            self.map.cells().filter(is_worth_a_look).min_by(by_cost)
        };
        // Keeping to a place until it is seen stops the hero from dithering between two.
        let chosen = self.way.as_ref().map(Routes::goal).filter(is_worth_a_look);
        self.goal.or(hunch).or(chosen).or_else(nearest).unwrap_or(from_hero.goal())
    }
}
