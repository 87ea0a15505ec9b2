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
