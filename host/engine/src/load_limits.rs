//! What a plugin may use while it is asked for its agents.

use std::time::Duration;

use agon_referee::Limits;
use serde::{Deserialize, Serialize};

/// Stands in for "no limit", since a file that hangs may have nothing to do with the match.
const LONGEST_UNLIMITED: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LoadLimits {
    pub memory_bytes: u64,
    pub time: Duration,
}

impl Default for LoadLimits {
    fn default() -> Self {
        Self { memory_bytes: 256 << 20, time: Duration::from_secs(5) }
    }
}

impl LoadLimits {
    /// Takes settings as they were typed, for any game. A bad value is refused where they are checked.
    pub fn raise_to<'a>(&mut self, settings: impl IntoIterator<Item = (&'a str, &'a str)>) {
        for (key, typed) in settings {
            let field = Limits::load_fields().into_iter().find(|field| field.key == key);
            let value = field.and_then(|field| field.normalize(typed).ok()?.parse::<f64>().ok());
            match value {
                Some(mib) if key == Limits::MEMORY_KEY => {
                    self.memory_bytes = self.memory_bytes.max((mib as u64) << 20);
                }
                Some(0.0) => self.time = self.time.max(LONGEST_UNLIMITED),
                Some(seconds) => self.time = self.time.max(Duration::from_secs_f64(seconds)),
                None => {}
            }
        }
    }

    pub fn is_within(self, other: Self) -> bool {
        self.memory_bytes <= other.memory_bytes && self.time <= other.time
    }
}
