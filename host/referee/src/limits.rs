//! What a seat may use. Limits are settings, but the rules never see them.

use std::time::Duration;

use agon_games::{Field, GameInfo, Values};

const DAY: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time for one decision. `None` is no limit, here and below.
    pub decision: Option<Duration>,
    /// CPU time for the whole match, loading aside.
    pub budget: Option<Duration>,
    pub load: Option<Duration>,
    pub memory_bytes: u64,
    pub reply_bytes: usize,
    pub log_bytes: usize,
    pub isolation: Isolation,
}

/// What shares a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// Each seat has its own.
    Seat,
    /// The referee and all seats share one. That protects the machine, but not the agents from
    /// each other.
    Match,
}

impl Isolation {
    /// The setting's key, and its two values.
    pub const KEY: &str = "isolation";
    pub const SEAT: &str = "seat";
    pub const MATCH: &str = "match";

    /// Its name in these settings.
    pub fn name_in(settings: &Values) -> &'static str {
        if settings.0.get(Self::KEY).is_some_and(|it| it == Self::MATCH) {
            Self::MATCH
        } else {
            Self::SEAT
        }
    }
}

impl Limits {
    pub const MEMORY_KEY: &str = "memory-mib";

    /// The two limits that decide whether a plugin loads, which are alike in every game.
    pub fn load_fields() -> [Field; 2] {
        let help = "CPU time to load and build an agent; 0 is no limit";
        [
            Field::number("load-seconds", 5.0, 0.0..=DAY, help),
            Field::integer(Self::MEMORY_KEY, 256, 16..=65_536, "Memory for a seat"),
        ]
    }

    pub(crate) fn fields(game: &GameInfo) -> Vec<Field> {
        let [load, memory] = Self::load_fields();
        let seconds = |key, default, help| Field::number(key, default, 0.0..=DAY, help);
        vec![
            seconds(
                "decision-seconds",
                game.decision_seconds,
                "CPU time for one decision; 0 is no limit",
            ),
            seconds(
                "match-seconds",
                game.match_seconds,
                "CPU time for a seat's whole match; 0 is no limit",
            ),
            load,
            memory,
            Field::integer("reply-kib", 64, 1..=1024, "Size of one reply"),
            Field::integer("log-kib", 1024, 1..=8192, "Log kept for a seat in a match"),
            Field::choice(
                Isolation::KEY,
                &[Isolation::SEAT, Isolation::MATCH],
                "A process for each seat, or one for the match: faster, for your own agents only",
            ),
        ]
    }

    /// `settings` must have been resolved against the game's fields.
    pub fn of(settings: &Values) -> Self {
        let time = |key| Some(Duration::from_secs_f64(settings.get(key))).filter(|t| !t.is_zero());
        Self {
            decision: time("decision-seconds"),
            budget: time("match-seconds"),
            load: time("load-seconds"),
            memory_bytes: settings.get::<u64>(Self::MEMORY_KEY) << 20,
            reply_bytes: settings.get::<usize>("reply-kib") << 10,
            log_bytes: settings.get::<usize>("log-kib") << 10,
            isolation: if Isolation::name_in(settings) == Isolation::MATCH {
                Isolation::Match
            } else {
                Isolation::Seat
            },
        }
    }
}
