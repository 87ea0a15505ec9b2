//! A tank's score over all rounds.

/// The six parts of a score, and the places taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub survival: f64,
    pub last_survivor: f64,
    pub bullet_damage: f64,
    pub bullet_kill_bonus: f64,
    pub ram_damage: f64,
    pub ram_kill_bonus: f64,
    /// Firsts, seconds and thirds.
    pub places: [u32; 3],
    pub(super) record: Record,
}

/// What scores nothing, and yet explains a score.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Record {
    pub shots: u32,
    pub hits: u32,
    pub energy_fired: f64,
    /// From bullets.
    pub damage_taken: f64,
    pub wall_hits: u32,
    pub wall_damage: f64,
    /// Those that it lived through, and those of them in which it scanned a tank.
    pub turns: u32,
    pub turns_in_contact: u32,
    pub skipped_turns: u32,
}

impl Score {
    pub(super) fn sum(&self) -> f64 {
        self.survival
            + self.last_survivor
            + self.bullet_damage
            + self.bullet_kill_bonus
            + self.ram_damage
            + self.ram_kill_bonus
    }
}

/// A team's.
impl<'a> std::iter::Sum<&'a Score> for Score {
    fn sum<I: Iterator<Item = &'a Score>>(members: I) -> Self {
        let mut all = Self::default();
        for member in members {
            all.survival += member.survival;
            all.last_survivor += member.last_survivor;
            all.bullet_damage += member.bullet_damage;
            all.bullet_kill_bonus += member.bullet_kill_bonus;
            all.ram_damage += member.ram_damage;
            all.ram_kill_bonus += member.ram_kill_bonus;
            all.places = [0, 1, 2].map(|place| all.places[place] + member.places[place]);
            all.record.add(&member.record);
        }
        all
    }
}

impl Record {
    fn add(&mut self, other: &Self) {
        self.shots += other.shots;
        self.hits += other.hits;
        self.energy_fired += other.energy_fired;
        self.damage_taken += other.damage_taken;
        self.wall_hits += other.wall_hits;
        self.wall_damage += other.wall_damage;
        self.turns += other.turns;
        self.turns_in_contact += other.turns_in_contact;
        self.skipped_turns += other.skipped_turns;
    }
}
