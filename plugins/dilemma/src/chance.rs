//! Strategies whose chance of giving depends on the previous round only.

use agon_sdk::dilemma::Payoffs;

use crate::classic::{History, Strategy};

/// The chance of giving in round 1, then after give-give, give-take, take-give and take-take, with
/// the strategy's own play first.
type Chances = (f64, [f64; 4]);

macro_rules! memory_one {
    ($type:ident, $name:literal, $rule:literal, $chances:expr) => {
        #[derive(Clone, Default)]
        pub struct $type;

        impl Strategy for $type {
            const NAME: &str = $name;
            const RULE: &str = $rule;

            fn give_chance(&mut self, history: &History, payoffs: &Payoffs) -> f64 {
                let chances: fn(&Payoffs) -> Chances = $chances;
                let (first, after) = chances(payoffs);
                history.last.map_or(first, |it| after[2 * it.mine as usize + it.theirs as usize])
            }
        }
    };
}

memory_one!(CoinFlip, "random", "Flips a coin", |_| (0.5, [0.5; 4]));

memory_one!(Joss, "joss", "Copies, but takes one time in ten", |_| (1.0, [0.9, 0.0, 0.9, 0.0]));

memory_one!(AwesomeBot, "awesome-bot", "Copies nine times in ten, or else flips a coin", |_| {
    (0.95, [0.95, 0.05, 0.95, 0.05])
});

memory_one!(GenerousTitForTat, "generous-tit-for-tat", "Copies, but often forgives", |payoffs| {
    let &Payoffs { reward, sucker, temptation, punishment } = payoffs;
    let safe_from_cheats = 1.0 - (temptation - reward) / (reward - sucker);
    let forgive =
        probability(safe_from_cheats.min((reward - punishment) / (temptation - punishment)));
    (1.0, [1.0, forgive, 1.0, forgive])
});

memory_one!(
    ZdExtort2,
    "zd-extort-2",
    "Forces twice the opponent's gain over both taking",
    |payoffs| { zero_determinant(payoffs, payoffs.punishment, 1.0 / 9.0) }
);

memory_one!(ZdGtft2, "zd-gtft-2", "Bears twice the opponent's loss below both giving", |payoffs| {
    zero_determinant(payoffs, payoffs.reward, 1.0 / 4.0)
});

/// Forces (their mean - baseline) = slope × (own mean - baseline) in the long run.
fn zero_determinant(payoffs: &Payoffs, baseline: f64, scale: f64) -> Chances {
    const SLOPE: f64 = 0.5;
    let &Payoffs { reward, sucker, temptation, punishment } = payoffs;
    let shifts = [
        (1.0 - SLOPE) * (reward - baseline),
        SLOPE * (baseline - sucker) + temptation - baseline,
        baseline - sucker + SLOPE * (temptation - baseline),
        (1.0 - SLOPE) * (baseline - punishment),
    ];
    // Any scale keeps the relation, so large payoffs get one that keeps the chances within 0 to 1.
    let scale = scale.min(1.0 / shifts.into_iter().fold(0.0, f64::max));
    let [both_give, i_give, i_take, both_take] = shifts.map(|shift| scale * shift);
    (1.0, [1.0 - both_give, 1.0 - i_give, i_take, both_take].map(probability))
}

/// Payoffs that are no dilemma can put a formula out of range.
fn probability(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

#[cfg(test)]
mod tests {
    use agon_sdk::testing::Trial;

    use super::*;
    use crate::{Classic, Defector};

    fn long_game(payoffs: &str) -> Trial {
        Trial::new().set("payoffs", payoffs).set("games", 1).set("rounds", 40_000)
    }

    #[test]
    fn extortion_holds_under_other_payoffs() {
        for (payoffs, punishment) in [("3,0,5,1", 1.0), ("30,0,50,10", 10.0)] {
            let trial = long_game(payoffs).seat::<Classic<ZdExtort2>>().seat::<Classic<CoinFlip>>();
            let scores = trial.play().scores;
            let ratio = (scores[0] - punishment) / (scores[1] - punishment);
            assert!((ratio - 2.0).abs() < 0.1, "{payoffs}: {ratio}");
        }
    }

    #[test]
    fn generosity_follows_the_payoffs() {
        let trial = long_game("3,0,5,1").seat::<Classic<GenerousTitForTat>>();
        let score = trial.seat::<Classic<Defector>>().play().scores[0];
        // It forgives one time in three, and earns 1 in each other round.
        assert!((score - 2.0 / 3.0).abs() < 0.01, "{score}");
    }
}
