//! The sequential test.
//!
//! Each seed gives A a share of 1, ½ or 0. To test that A's true share is `m`, imagine betting a
//! fixed part of a purse on every seed at odds that are fair for `m`. If `m` is true, the purse
//! ever grows 40-fold with a chance of at most 1 in 40 (Ville's inequality), however often one
//! looks. One purse backs A and another B, which makes 5% in all. The interval is every `m` that
//! neither purse has refuted.

use agon_base::text;

/// Where a comparison gives up, unless it is told otherwise.
pub const USUAL_MOST_SEEDS: u32 = 5000;

/// Each purse is split evenly between these stakes. Small ones suit a slight edge, large ones a rout.
const STAKES: [f64; 5] = [0.08, 0.14, 0.25, 0.5, 0.9];
const REFUTED_AT: f64 = 40.0;

/// The test gives up once it has ruled out an edge of this size for either agent.
const SMALLEST_EDGE: f64 = 0.05;

/// A 55:45 edge needs different play on a tenth of all seeds, and 0.9³⁰ is under 5%.
const IDENTICAL_AFTER: u32 = 30;

/// How the seeds so far have gone for A.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub ahead: u32,
    pub level: u32,
    pub behind: u32,
    /// Those of the level seeds on which every choice was the same.
    pub identical: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Better,
    Worse,
    TooClose,
    Identical,
}

impl Evidence {
    pub fn add(&mut self, standing: std::cmp::Ordering) {
        match standing {
            std::cmp::Ordering::Greater => self.ahead += 1,
            std::cmp::Ordering::Equal => self.level += 1,
            std::cmp::Ordering::Less => self.behind += 1,
        }
    }

    pub fn seeds(&self) -> u32 {
        self.ahead + self.level + self.behind
    }

    /// A's share of the seeds, with a level one as half.
    pub fn share(&self) -> f64 {
        match self.seeds() {
            0 => 0.5,
            seeds => (f64::from(self.ahead) + f64::from(self.level) / 2.0) / f64::from(seeds),
        }
    }

    /// `None` means that more seeds are needed.
    pub fn verdict(&self) -> Option<Verdict> {
        let mirrored = self.mirrored();
        let no_edge = 0.5 - SMALLEST_EDGE;
        if self.identical == self.seeds() {
            (self.identical >= IDENTICAL_AFTER).then_some(Verdict::Identical)
        } else if self.is_above(0.5) {
            Some(Verdict::Better)
        } else if mirrored.is_above(0.5) {
            Some(Verdict::Worse)
        } else {
            (self.is_above(no_edge) && mirrored.is_above(no_edge)).then_some(Verdict::TooClose)
        }
    }

    /// Holds A's true share with 95% confidence, whenever the test is stopped.
    pub fn interval(&self) -> [f64; 2] {
        [self.lower_bound(), 1.0 - self.mirrored().lower_bound()]
    }

    /// "75.0% of 40 seeds (95% interval 52.1% to 91.0%)".
    pub fn describe(&self) -> String {
        let [low, high] = self.interval().map(|share| share * 1000.0);
        format!(
            "{:.1}% of {} (95% interval {:.1}% to {:.1}%)",
            self.share() * 100.0,
            text::count(self.seeds().into(), "seed"),
            low.floor() / 10.0,
            high.ceil() / 10.0
        )
    }

    fn mirrored(&self) -> Self {
        Self { ahead: self.behind, behind: self.ahead, ..*self }
    }

    fn lower_bound(&self) -> f64 {
        let (mut low, mut high) = (0.0, self.share());
        while high - low > 1e-6 {
            let middle = f64::midpoint(low, high);
            *(if self.is_above(middle) { &mut low } else { &mut high }) = middle;
        }
        low
    }

    /// Whether backing A has refuted a share of `m`, and with it every lower one.
    fn is_above(&self, m: f64) -> bool {
        let purse = |stake: f64| {
            let growth = |count, share: f64| f64::from(count) * (stake * (share / m - 1.0)).ln_1p();
            (growth(self.ahead, 1.0) + growth(self.level, 0.5) + growth(self.behind, 0.0)).exp()
        };
        self.share() > m
            && STAKES.into_iter().map(purse).sum::<f64>() >= REFUTED_AT * STAKES.len() as f64
    }
}
