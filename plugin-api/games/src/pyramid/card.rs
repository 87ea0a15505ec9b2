//! The pyramid's result card.

use super::protocol::{Ending, TICKS_PER_SECOND};
use super::raid::Raid;
use crate::card::{Figure, Placing, SeatFigures};

/// What has happened in the games that have ended.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub escapes: u32,
    deaths: u32,
    time_outs: u32,
    /// The shares of its health with which the hero has escaped.
    health_kept: f64,
    ticks_to_escape: u32,
    damage: u32,
    catches: u32,
    ankhs: u32,
}

impl Tally {
    /// Counts a game that has ended, and says how it went.
    pub fn add_game(&mut self, raid: &Raid) -> Vec<Placing> {
        let (hero_place, [of_hero, of_guardians]) = match raid.progress.ending {
            Some(Ending::Escaped) => {
                self.escapes += 1;
                self.health_kept += f64::from(raid.health) / f64::from(raid.settings.health);
                self.ticks_to_escape += raid.progress.tick;
                (1, ["escaped", "lost"])
            }
            Some(Ending::Died) => {
                self.deaths += 1;
                (2, ["died", "won"])
            }
            Some(Ending::OutOfTime) | None => {
                self.time_outs += 1;
                (2, ["out of time", "won"])
            }
        };
        self.damage += raid.settings.health - raid.health;
        self.catches += raid.catches;
        self.ankhs += raid.ankhs_taken;
        let score = raid.hero_score();
        vec![
            Placing { score, place: Some(hero_place), result: of_hero },
            Placing { score: 1.0 - score, place: Some(3 - hero_place), result: of_guardians },
        ]
    }

    fn games(&self) -> u32 {
        self.escapes + self.deaths + self.time_outs
    }

    fn part(&self, key: &'static str, sum: f64, help: &'static str) -> Figure {
        Figure::amount(key, sum / f64::from(self.games().max(1)), help)
    }

    /// `score_after_fault` is the seat's score, if a fault has decided it.
    pub fn of_hero(&self, score_after_fault: Option<f64>) -> SeatFigures {
        let parts = vec![
            self.part("escape", 0.5 * f64::from(self.escapes), "Half a point for getting out"),
            self.part("health", 0.5 * self.health_kept, "Up to half for the health that it kept"),
        ];
        let games = self.games();
        let seconds = f64::from(self.ticks_to_escape) / f64::from(TICKS_PER_SECOND);
        let rates = vec![
            Figure::share("escaped", self.escapes, games, "Games in which the hero got out"),
            Figure::share("died", self.deaths, games, "Games in which the hero died"),
            Figure::share("out_of_time", self.time_outs, games, "Games in which time ran out"),
            Figure::mean("seconds_to_escape", seconds, self.escapes, "On average, when it did"),
            Figure::mean("ankhs_taken", self.ankhs, games, "In a game"),
            Figure::mean("damage_taken", self.damage, games, "In a game"),
        ];
        SeatFigures { parts: with_fault(parts, score_after_fault), rates }
    }

    pub fn of_guardians(&self, score_after_fault: Option<f64>) -> SeatFigures {
        let wounds = 0.5 * (f64::from(self.escapes) - self.health_kept);
        let parts = vec![
            self.part("kill", self.deaths.into(), "A point when the hero dies"),
            self.part("time_out", self.time_outs.into(), "A point when time runs out"),
            self.part("wounds", wounds, "Up to half for hurting a hero who escapes"),
        ];
        let (games, stops) = (self.games(), self.deaths + self.time_outs);
        let rates = vec![
            Figure::share("stopped_the_hero", stops, games, "Games with no escape"),
            Figure::mean(
                "catches",
                self.catches,
                games,
                "Times that they began to hurt it, in a game",
            ),
            Figure::mean("damage_dealt", self.damage, games, "In a game"),
        ];
        SeatFigures { parts: with_fault(parts, score_after_fault), rates }
    }
}

fn with_fault(mut parts: Vec<Figure>, score_after_fault: Option<f64>) -> Vec<Figure> {
    let earned: f64 = parts.iter().filter_map(|part| part.value).sum();
    let change = score_after_fault.map_or(0.0, |score| score - earned);
    let help = "What its own fault cost it, or the other's gave it";
    parts.push(Figure::amount("fault", change, help).rare());
    parts
}
