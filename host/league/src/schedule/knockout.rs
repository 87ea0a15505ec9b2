//! Single and double elimination.

use super::state::Schedule;
use crate::Side;

/// A place in a tie, with the stage and card that its side won to get there.
type Slot = (Side, Option<(usize, usize)>);

/// The seed in each slot of the first round, so that the best meet last and the byes go to them.
pub(super) fn bracket_order(entrants: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < entrants {
        let last = 2 * order.len() - 1;
        order = order.iter().flat_map(|&seed| [seed, last - seed]).collect();
    }
    order
}

/// `field` has the top seed first.
fn first_round(field: &[Side]) -> Vec<Slot> {
    let slot = |seed: usize| (field.get(seed).copied().unwrap_or(Side::Bye), None);
    bracket_order(field.len()).into_iter().map(slot).collect()
}

fn round_title(slots: usize) -> String {
    match slots {
        2 => "Final".to_owned(),
        4 => "Semi-finals".to_owned(),
        8 => "Quarter-finals".to_owned(),
        _ => format!("Round of {slots}"),
    }
}

impl Schedule<'_> {
    pub(super) fn single_elimination(&mut self, field: &[Side]) {
        let mut slots = first_round(field);
        while slots.len() > 1 {
            slots = self.eliminate(&slots, round_title(slots.len()), false);
        }
        self.crown(slots[0].0);
    }

    pub(super) fn double_elimination(&mut self, field: &[Side]) {
        let mut upper = first_round(field);
        let (mut lower, mut lower_rounds) = (Vec::new(), 0);
        let mut lower_round = |schedule: &mut Self, slots: &[Slot]| {
            lower_rounds += 1;
            schedule.eliminate(slots, format!("Losers' round {lower_rounds}"), true)
        };
        while upper.len() > 1 {
            let title = format!("Winners' {}", round_title(upper.len()).to_lowercase());
            let mut dropped;
            (upper, dropped) = self.play_round(&upper, title, false);
            if lower.is_empty() {
                lower = dropped;
            } else {
                // Crossing the order over puts off rematches.
                match upper.len().ilog2() % 2 {
                    0 => dropped.rotate_left(upper.len() / 2),
                    _ => dropped.reverse(),
                }
                let slots: Vec<_> = lower.iter().zip(dropped).flat_map(|(&a, b)| [a, b]).collect();
                lower = lower_round(self, &slots);
            }
            if lower.len() > 1 {
                lower = lower_round(self, &lower);
            }
        }

        let (won, lost) = self.play_round(&[upper[0], lower[0]], "Grand final".to_owned(), false);
        let (winner, loser) = (won[0], lost[0]);
        if winner.0 == Side::Unknown {
            let legs = self.spec.config.legs() as usize;
            self.draw.later += legs * super::series::matches_in_a_leg(self.spec);
        } else if winner.0 == upper[0].0 {
            self.leave(loser.0, self.draw.stages.len() - 1, 1);
            self.crown(winner.0);
        } else {
            // The unbeaten finalist has now lost once, like everyone who got a second chance.
            let slots = [(loser.0, winner.1), winner];
            let champion = self.eliminate(&slots, "Deciding final".to_owned(), false);
            self.crown(champion[0].0);
        }
    }

    /// Plays neighbours against each other, and gives the winners and the losers.
    fn play_round(&mut self, slots: &[Slot], title: String, lower: bool) -> (Vec<Slot>, Vec<Slot>) {
        let (pairs, _) = slots.as_chunks::<2>();
        let sides: Vec<_> = pairs.iter().map(|pair| pair.map(|(side, _)| side)).collect();
        let ties = self.play_ties(&sides, true);
        let cards = ties.iter().zip(pairs).map(|(tie, pair)| tie.card(pair.map(|(_, from)| from)));
        let stage = self.add_stage(title, lower, cards.collect());
        let results = ties.iter().map(|tie| tie.result()).enumerate();
        results.map(|(card, [won, lost])| ((won, Some((stage, card))), (lost, None))).unzip()
    }

    fn eliminate(&mut self, slots: &[Slot], title: String, lower: bool) -> Vec<Slot> {
        let (winners, losers) = self.play_round(slots, title, lower);
        let stage = self.draw.stages.len() - 1;
        losers.into_iter().for_each(|(side, _)| self.leave(side, stage, 1));
        winners
    }

    fn crown(&mut self, champion: Side) {
        self.leave(champion, self.draw.stages.len().saturating_sub(1), 0);
    }
}
