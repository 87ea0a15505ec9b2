//! The tanks' result card.

use super::{Battle, Score};
use crate::card::{Figure, Placing};

impl Battle {
    /// Robocode's six, over all rounds so far. A sentry scores nothing.
    pub fn parts(&self, seat: usize) -> Vec<Figure> {
        let score = if self.tanks[seat].sentry { Score::default() } else { self.scores[seat] };
        score.parts()
    }

    /// How the round went, once it is over.
    pub(super) fn placings(&self) -> Vec<Placing> {
        let winner = self.winner();
        let placing = |seat: usize| {
            let tank = &self.tanks[seat];
            let (place, result) = match tank.place_at_death {
                _ if tank.sentry => (None, "sentry"),
                Some(place) => (Some(place), "destroyed"),
                None if !tank.alive => (Some(1), "destroyed"),
                None if winner == Some(tank.team.unwrap_or(seat)) => (Some(1), Placing::WON),
                None => (Some(1), "survived"),
            };
            Placing { score: self.total(seat) - tank.total_before, place, result }
        };
        (0..self.tanks.len()).map(placing).collect()
    }
}

impl Score {
    pub(super) fn parts(&self) -> Vec<Figure> {
        let (part, score) = (Figure::amount, self);
        vec![
            part("survival", score.survival, "50 for each tank that died while it lived"),
            part(
                "last_survivor",
                score.last_survivor,
                "10 for each other tank, in a round that it won",
            ),
            part("bullet_damage", score.bullet_damage, "1 for each point of damage by its bullets"),
            part(
                "bullet_kill_bonus",
                score.bullet_kill_bonus,
                "20% of its damage to a tank that it shot dead",
            ),
            part("ram_damage", score.ram_damage, "1.2 for each ram"),
            part(
                "ram_kill_bonus",
                score.ram_kill_bonus,
                "30% of its damage to a tank that it rammed dead",
            ),
        ]
    }

    pub(super) fn rates(&self) -> Vec<Figure> {
        let Score { places: [firsts, seconds, thirds], record, .. } = *self;
        vec![
            Figure::count("firsts", firsts, "Rounds in which no tank outlived it"),
            Figure::count("seconds", seconds, "Rounds in which one did"),
            Figure::count("thirds", thirds, "Rounds in which two did").rare(),
            Figure::count("shots", record.shots, "Bullets that it fired"),
            Figure::share(
                "hit_rate",
                record.hits,
                record.shots,
                "Shots that hit a tank other than a sentry or a teammate",
            ),
            Figure::amount("energy_fired", record.energy_fired, "Energy that its shots cost"),
            Figure::amount("damage_taken", record.damage_taken, "Energy that it lost to bullets"),
            Figure::count("wall_hits", record.wall_hits, "Times that a wall stopped it"),
            Figure::amount("wall_damage", record.wall_damage, "Energy that it lost to walls"),
            Figure::share(
                "radar_contact",
                record.turns_in_contact,
                record.turns,
                "Turns in which its radar saw a tank",
            ),
            Figure::count("skipped_turns", record.skipped_turns, "Decisions that came too late")
                .rare(),
        ]
    }
}
