//! The learner's models of its opponent, and its belief in each.

use agon_sdk::dilemma::{Payoffs, Play};

use crate::chance::*;
use crate::classic::{History, Strategy};
use crate::reactive::*;
use crate::stateful::*;

/// The chance that even the right model mispredicts, so that one surprise does not rule it out.
const SURPRISE: f64 = 0.002;
/// No belief falls below this, so a changed opponent is noticed.
const LEAST_BELIEF: f64 = 1e-12;

pub trait Model {
    fn name(&self) -> &'static str;
    fn give_chance(&mut self, history: &History, payoffs: &Payoffs) -> f64;
    fn start_game(&mut self);
    fn learn(&mut self, _history: &History, _played: Play) {}
    fn fork(&self) -> Box<dyn Model>;
}

impl<S: Strategy> Model for S {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn give_chance(&mut self, history: &History, payoffs: &Payoffs) -> f64 {
        Strategy::give_chance(self, history, payoffs)
    }

    fn start_game(&mut self) {
        *self = S::default();
    }

    fn fork(&self) -> Box<dyn Model> {
        Box::new(self.clone())
    }
}

/// Counts how often the opponent gives after each kind of round, for one that fits no classic.
#[derive(Clone)]
struct Habits([[f64; 2]; 5]);

impl Habits {
    /// Gives and takes assumed at first: a stranger more or less copies.
    const PRIOR: Self = Self([[1.5, 0.5], [1.8, 0.2], [0.3, 1.7], [1.5, 0.5], [0.5, 1.5]]);

    fn counts(&mut self, history: &History) -> &mut [f64; 2] {
        &mut self.0[history.last.map_or(0, |it| 1 + 2 * it.mine as usize + it.theirs as usize)]
    }
}

impl Model for Habits {
    fn name(&self) -> &'static str {
        "something new"
    }

    fn give_chance(&mut self, history: &History, _: &Payoffs) -> f64 {
        let [gives, takes] = *self.counts(history);
        gives / (gives + takes)
    }

    fn start_game(&mut self) {}

    fn learn(&mut self, history: &History, played: Play) {
        self.counts(history)[played as usize] += 1.0;
    }

    fn fork(&self) -> Box<dyn Model> {
        Box::new(self.clone())
    }
}

pub struct Candidate {
    pub model: Box<dyn Model>,
    pub belief: f64,
    /// The model's chance of giving in the round being played.
    pub prediction: f64,
}

impl Candidate {
    pub fn start_game(&mut self) {
        self.model.start_game();
    }

    pub fn predict(&mut self, history: &History, payoffs: &Payoffs) {
        self.prediction = self.model.give_chance(history, payoffs);
    }

    pub fn update(&mut self, history: &History, played: Play, noise: f64) {
        let meant = if played == Play::Give { self.prediction } else { 1.0 - self.prediction };
        let flip = noise.clamp(SURPRISE, 1.0 - SURPRISE);
        self.belief *= meant * (1.0 - flip) + (1.0 - meant) * flip;
        self.model.learn(history, played);
    }
}

pub fn all() -> Vec<Candidate> {
    macro_rules! fresh {
        ($($strategy:ty),+) => { [$(Box::new(<$strategy>::default()) as Box<dyn Model>),+] };
    }
    let classics = fresh!(
        Cooperator,
        Defector,
        Alternator,
        TitForTat,
        SuspiciousTitForTat,
        TitFor2Tats,
        TwoTitsForTat,
        Bully,
        Grudger,
        WinStayLoseShift,
        Prober,
        HardProber,
        SoftGoByMajority,
        HardGoByMajority,
        Handshake,
        SoftGrudger,
        Gradual,
        OmegaTft,
        ContriteTitForTat,
        CoinFlip,
        Joss,
        GenerousTitForTat,
        ZdExtort2,
        ZdGtft2,
        AwesomeBot
    );
    let models = classics.into_iter().chain([Habits::PRIOR.fork()]);
    let mut all: Vec<_> =
        models.map(|model| Candidate { model, belief: 1.0, prediction: 0.5 }).collect();
    normalize(&mut all);
    all
}

pub fn normalize(candidates: &mut [Candidate]) {
    let total: f64 = candidates.iter().map(|candidate| candidate.belief).sum();
    for candidate in candidates {
        candidate.belief = (candidate.belief / total).max(LEAST_BELIEF);
    }
}
