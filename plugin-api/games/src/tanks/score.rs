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
