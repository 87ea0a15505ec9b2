//! All that the host keeps for one instance, and the checked ways into that instance's memory.

use std::ops::Range;

use agon_sandbox::{Answerer, Failure, Policy};
use wasmtime::{Caller, Error, Extern, Memory, ResourceLimiter, Result, Trap};

use crate::clock::{Clock, price};
use crate::output::Output;

/// A table holds the functions whose address is taken. A large program has a few thousand.
pub(crate) const MOST_TABLE_ENTRIES: usize = 100_000;

pub(crate) struct SeatState {
    pub output: Output,
    pub clock: Clock,
    pub limiter: Limiter,
    pub seed: [u8; 32],
    pub random_calls: u64,
    pub answerer: Answerer,
    /// Why the host has ended the call that is under way.
    pub ending: Option<Ending>,
    memory: Option<Memory>,
}

pub(crate) enum Ending {
    Exit(i32),
    BadAddress,
    Failure(Failure),
}

impl SeatState {
    pub fn new(policy: &Policy, answerer: Answerer) -> Self {
        Self {
            output: Output::new(policy),
            clock: Clock::default(),
            limiter: Limiter { most_bytes: policy.memory_bytes, has_refused: false },
            seed: [0; 32],
            random_calls: 0,
            answerer,
            ending: None,
            memory: None,
        }
    }

    /// The error that unwinds the instance.
    pub fn end(&mut self, ending: Ending) -> Error {
        self.ending = Some(ending);
        Error::msg("the host ended the call")
    }
}

/// What a host call works with.
pub(crate) struct HostCall<'a> {
    pub memory: &'a mut [u8],
    pub state: &'a mut SeatState,
    /// What the call costs, in fuel.
    pub price: u64,
}

impl HostCall<'_> {
    /// Runs `work` with the clock up to date, and charges for it.
    #[inline]
    pub fn run<T>(
        caller: &mut Caller<SeatState>,
        work: impl FnOnce(&mut HostCall) -> Result<T>,
    ) -> Result<T> {
        let fuel = caller.get_fuel()?;
        let memory = match caller.data().memory {
            Some(memory) => memory,
            None => {
                let memory = caller.get_export("memory").and_then(Extern::into_memory);
                *caller.data_mut().memory.insert(memory.ok_or(Trap::MemoryOutOfBounds)?)
            }
        };
        let (memory, state) = memory.data_and_store_mut(&mut *caller);
        state.clock.note_fuel_left(fuel);
        let mut call = HostCall { memory, state, price: price::CALL };
        let result = work(&mut call)?;
        let left = fuel.saturating_sub(call.price);
        caller.set_fuel(left)?;
        if left == 0 { Err(Trap::OutOfFuel.into()) } else { Ok(result) }
    }

    /// The place of `len` bytes in the memory. Bytes outside it are the agent's crash.
    #[inline]
    pub fn range(&mut self, at: u32, len: u32) -> Result<Range<usize>> {
        let end = u64::from(at) + u64::from(len);
        if end > self.memory.len() as u64 {
            return Err(self.state.end(Ending::BadAddress));
        }
        Ok(at as usize..end as usize)
    }

    pub fn read<const LEN: usize>(&mut self, at: u32) -> Result<[u8; LEN]> {
        let range = self.range(at, LEN as u32)?;
        Ok(self.memory[range].try_into()?)
    }

    pub fn write(&mut self, at: u32, bytes: &[u8]) -> Result<()> {
        let range = self.range(at, bytes.len().try_into().unwrap_or(u32::MAX))?;
        self.memory[range].copy_from_slice(bytes);
        Ok(())
    }
}

/// Holds an instance to its memory.
pub(crate) struct Limiter {
    pub most_bytes: u64,
    /// Whether it has refused anything in the call that is under way.
    pub has_refused: bool,
}

impl Limiter {
    fn decide(&mut self, desired: usize, most: u64, declared_most: Option<usize>) -> bool {
        let is_allowed =
            desired as u64 <= most && declared_most.is_none_or(|declared| desired <= declared);
        self.has_refused |= !is_allowed;
        is_allowed
    }
}

impl ResourceLimiter for Limiter {
    fn memory_growing(&mut self, _: usize, desired: usize, most: Option<usize>) -> Result<bool> {
        let addressable = 1 << 32;
        Ok(self.decide(desired, self.most_bytes.min(addressable), most))
    }

    /// The growth was within every limit, so it is the machine that is short. The agent must not
    /// play on as if it had been refused.
    fn memory_grow_failed(&mut self, error: Error) -> Result<()> {
        Err(error)
    }

    fn table_growing(&mut self, _: usize, desired: usize, most: Option<usize>) -> Result<bool> {
        Ok(self.decide(desired, MOST_TABLE_ENTRIES as u64, most))
    }
}
