//! A seat's time, which is the fuel that it has burnt and the sleep that it has asked for.
//!
//! Changing a figure here changes who runs out of time, and so needs a new [`VERSION`](crate::VERSION).

use std::time::Duration;

use agon_sandbox::{Allowance, Failure, Usage};
use wasmtime::OperatorCost;

/// Most instructions cost one unit, and a desktop processor gets through about this many.
const FUEL_IN_A_NANOSECOND: u64 = 6;
/// Decades' worth, with room to add to it.
const UNLIMITED_FUEL: u64 = 1 << 62;

/// What the host charges for its own work.
pub(crate) mod price {
    pub const CALL: u64 = 200;
    /// A call that is refused, and put into words.
    pub const REFUSAL: u64 = 3000;
    pub const BYTE_COPIED: u64 = 1;
    pub const RANDOM_CALL: u64 = 1000;
    pub const RANDOM_BYTE: u64 = 8;
    pub const QUESTION: u64 = 3000;
    /// For each byte of a question and of its answer.
    pub const QUESTION_BYTE: u64 = 60;

    pub fn of_time(time: std::time::Duration) -> u64 {
        super::nanoseconds(time).saturating_mul(super::FUEL_IN_A_NANOSECOND)
    }
}

/// Wasmtime's own prices, with more for the instructions that call into it.
pub(crate) fn instruction_prices() -> OperatorCost {
    OperatorCost {
        MemoryGrow: 255,
        TableGrow: 255,
        TableInit: 100,
        TableCopy: 100,
        TableFill: 100,
        ElemDrop: 100,
        RefFunc: 100,
        ..OperatorCost::new()
    }
}

/// Times are in nanoseconds.
#[derive(Default)]
pub(crate) struct Clock {
    allowance: Allowance,
    /// The fuel that the current call began with.
    granted: u64,
    burnt_before_call: u64,
    burnt_in_call: u64,
    slept: u64,
    slept_in_call: u64,
    budget_began: u64,
    thinking_before_budget: u64,
}

impl Clock {
    /// Gives the call's fuel. Burning all of it is just too much.
    pub fn start_call(&mut self, allowance: &Allowance) -> u64 {
        self.burnt_before_call += std::mem::take(&mut self.burnt_in_call);
        self.slept_in_call = 0;
        self.allowance = *allowance;
        let of_budget = self.now() - self.budget_began;
        let budget_left = allowance.budget.map(|all| nanoseconds(all).saturating_sub(of_budget));
        let most = allowance.call.map(nanoseconds).into_iter().chain(budget_left).min();
        let fuel = most.map(|most| most.saturating_add(1).saturating_mul(FUEL_IN_A_NANOSECOND));
        self.granted = fuel.map_or(UNLIMITED_FUEL, |fuel| fuel.min(UNLIMITED_FUEL));
        self.granted
    }

    /// Brings the clock up to date.
    pub fn note_fuel_left(&mut self, fuel: u64) {
        self.burnt_in_call = self.granted - fuel;
    }

    /// Sleeping takes no real time.
    pub fn sleep(&mut self, time: u64) {
        self.slept = self.slept.saturating_add(time);
        self.slept_in_call = self.slept_in_call.saturating_add(time);
    }

    pub fn reset_budget(&mut self) {
        self.budget_began = self.now();
        self.thinking_before_budget = self.thinking();
    }

    pub fn thinking_in_budget(&self) -> Duration {
        Duration::from_nanos(self.thinking() - self.thinking_before_budget)
    }

    /// Since the instance was made, without sleep.
    pub fn thinking(&self) -> u64 {
        (self.burnt_before_call + self.burnt_in_call) / FUEL_IN_A_NANOSECOND
    }

    pub fn now(&self) -> u64 {
        self.thinking().saturating_add(self.slept)
    }

    pub fn call_time(&self) -> Duration {
        Duration::from_nanos(self.burnt_in_call / FUEL_IN_A_NANOSECOND)
    }

    #[inline]
    pub fn check(&self) -> Result<(), Failure> {
        // The fuel was measured out to the nearest limit, so only sleep passes one with fuel left.
        if self.burnt_in_call < self.granted && self.slept_in_call == 0 {
            return Ok(());
        }
        self.allowance.check(&Usage {
            call_cpu: self.call_time(),
            call_asleep: Duration::from_nanos(self.slept_in_call),
            of_budget: Duration::from_nanos(self.now() - self.budget_began),
        })
    }
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use agon_sandbox::{FailureKind, Overrun};

    use super::*;

    #[test]
    fn only_the_last_nanosecond_of_fuel_is_too_much() {
        let [call, budget] = [700, 1000].map(|time| Some(Duration::from_nanos(time)));
        let mut clock = Clock::default();
        for overrun in [Overrun::Cpu, Overrun::Budget] {
            clock.start_call(&Allowance { call, budget });
            clock.note_fuel_left(FUEL_IN_A_NANOSECOND);
            assert_eq!(clock.check(), Ok(()));
            clock.note_fuel_left(0);
            assert_eq!(clock.check().unwrap_err().kind, FailureKind::Timeout(overrun));
        }
    }
}
