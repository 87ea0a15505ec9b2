//! The dice, their exact chances and their effects. The referee and the planning API share these.

use std::cmp::Ordering;

use super::protocol::{Action, Id, MAX_BASE, MAX_HEALTH, MAX_INTELLIGENCE, Outcome, State, Stats};

pub(super) const CHECK_SIDES: i32 = 20;
pub(super) const CHECK_TARGET: i32 = 11;

/// One side's roll in a battle: 1 to `sides`, plus `bonus`.
#[derive(Clone, Copy)]
pub(super) struct Die {
    pub sides: i32,
    pub bonus: i32,
}

/// The attacker's die and the defender's.
pub(super) fn battle_dice(players: &[Stats], attacker: Id, defender: Id) -> [Die; 2] {
    [attacker, defender].map(|id| {
        let stats = players[usize::from(id)];
        let base = if id == attacker { 0 } else { stats.base };
        Die { sides: 10 + stats.strength, bonus: stats.intelligence / 3 + base }
    })
}

/// `lead` is the attacker's roll minus the defender's.
pub(super) fn battle_outcome(lead: i32, against_self: bool) -> Outcome {
    let damage = (lead.abs() + 1) / 2;
    match lead.cmp(&0) {
        Ordering::Equal => Outcome::Draw,
        Ordering::Greater if !against_self => Outcome::Won(damage),
        _ => Outcome::Lost(damage),
    }
}

pub(super) fn is_valid(players: &[Stats], action: Action) -> bool {
    match action {
        Action::Attack(id) => players.get(usize::from(id)).is_some_and(Stats::is_alive),
        Action::Rest | Action::Train | Action::Build => true,
    }
}

pub(super) fn apply(players: &mut [Stats], by: Id, action: Action, outcome: Outcome) {
    let actor = &mut players[usize::from(by)];
    match (action, outcome) {
        (Action::Rest, Outcome::Passed) => {
            actor.health = MAX_HEALTH.min(actor.health + 1 + actor.base / 2);
        }
        (Action::Train, Outcome::Passed) => actor.strength += 1,
        (Action::Build, Outcome::Passed) => actor.base = MAX_BASE.min(actor.base + 1),
        (Action::Attack(id), Outcome::Won(damage)) => {
            actor.strength += 1;
            let defender = &mut players[usize::from(id)];
            defender.health = (defender.health - damage).max(0);
        }
        (Action::Attack(_), Outcome::Lost(damage)) => {
            actor.intelligence = MAX_INTELLIGENCE.min(actor.intelligence + 1);
            actor.health = (actor.health - damage).max(0);
        }
        _ => {}
    }
}

impl Stats {
    /// The chance of passing a check: d20 + intelligence ≥ 11.
    pub fn check_chance(&self) -> f64 {
        let passing = CHECK_SIDES + 1 - CHECK_TARGET + self.intelligence;
        f64::from(passing.min(CHECK_SIDES)) / f64::from(CHECK_SIDES)
    }
}

impl State {
    /// Every way that my action can turn out, each once, with its exact chance. An invalid action
    /// has none.
    pub fn outcomes(&self, action: Action) -> Vec<(Outcome, f64)> {
        if !is_valid(&self.players, action) {
            return Vec::new();
        }
        let Action::Attack(defender) = action else {
            let chance = self.mine().check_chance();
            let both = [(Outcome::Passed, chance), (Outcome::Failed, 1.0 - chance)];
            return both.into_iter().filter(|(_, chance)| *chance > 0.0).collect();
        };

        let [mine, theirs] = battle_dice(&self.players, self.me, defender);
        let against_self = defender == self.me;
        let mut outcomes: Vec<(Outcome, f64)> = Vec::new();
        // Equal dice are symmetric, so a self-attack counts each positive gap twice.
        for gap in if against_self { 0 } else { 1 - theirs.sides }..mine.sides {
            let pairs = mine.sides.min(theirs.sides + gap) - gap.max(0);
            let pairs = if against_self && gap > 0 { 2 * pairs } else { pairs };
            let chance = f64::from(pairs) / f64::from(mine.sides * theirs.sides);
            let outcome = battle_outcome(gap + mine.bonus - theirs.bonus, against_self);
            match outcomes.last_mut() {
                Some((last, sum)) if *last == outcome => *sum += chance,
                _ => outcomes.push((outcome, chance)),
            }
        }
        outcomes
    }

    /// Changes the stats as the referee would, if my valid action turned out this way.
    pub fn apply(&mut self, action: Action, outcome: Outcome) {
        apply(&mut self.players, self.me, action, outcome);
    }
}
