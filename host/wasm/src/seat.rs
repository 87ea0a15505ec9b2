//! One instance of a module, which answers a worker's requests as a library's process would.

use std::time::Duration;

use agon_base::Cancel;
use agon_sandbox::{Allowance, Answerer, DOES_NOT_FIT, Failure, Policy, Reply, Request, Worker};
use wasmtime::{InstancePre, Result, Store};

use crate::interface::{ABI_VERSION, Exports};
use crate::runner::LoadedModule;
use crate::seat_state::{Ending, SeatState};
use crate::traps::{self, refusal};

/// It shares nothing with any other seat but its module's code. Dropping it frees its memory.
pub struct ModuleSeat {
    module: InstancePre<SeatState>,
    store: Store<SeatState>,
    /// `None` until it is loaded.
    exports: Option<Exports>,
    buffer: Buffer,
    posted: Posted,
    /// The bytes that go with the posted request.
    message: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Posted {
    Load,
    Describe,
    Create { index: u32 },
    Decide { asked: bool },
    Other,
}

/// The place in the instance's memory where it takes its messages.
#[derive(Default)]
struct Buffer {
    at: u32,
    capacity: usize,
}

impl ModuleSeat {
    /// Nothing of the module runs until it is asked to load.
    pub fn new(module: &LoadedModule, policy: &Policy, answerer: Answerer) -> Self {
        let mut store = Store::new(module.0.module().engine(), SeatState::new(policy, answerer));
        store.limiter(|state| &mut state.limiter);
        Self {
            module: module.0.clone(),
            store,
            exports: None,
            buffer: Buffer::default(),
            posted: Posted::Other,
            message: Vec::new(),
        }
    }

    fn call(&mut self, allowance: &Allowance) -> Result<(), Failure> {
        let state = self.store.data_mut();
        state.limiter.has_refused = false;
        let fuel = state.clock.start_call(allowance);
        let ran = self.store.set_fuel(fuel).and_then(|()| self.run_posted());
        let fuel_left = self.store.get_fuel().unwrap_or(0);

        let state = self.store.data_mut();
        state.clock.note_fuel_left(fuel_left);
        state.clock.check()?;
        // A panic's record says more than the trap that follows it.
        match state.output.failure.take() {
            Some(failure) => Err(failure),
            None => ran.map_err(|error| traps::explain(&error, state)),
        }
    }

    fn run_posted(&mut self) -> Result<()> {
        let store = &mut self.store;
        match (self.posted, &self.exports) {
            (Posted::Decide { asked }, Some(exports)) => {
                let len = self.buffer.fill(store, exports, &self.message)?;
                exports.decide.call(store, (asked.into(), len))
            }
            (Posted::Create { index }, Some(exports)) => {
                let len = self.buffer.fill(store, exports, &self.message)?;
                match exports.create.call(&mut *store, (index, len))? {
                    0 => Err(refuse(store, "its `create` function returned null".to_owned())),
                    _ => Ok(()),
                }
            }
            (Posted::Describe, Some(exports)) => exports.describe.call(store, ()),
            (Posted::Load, None) => self.load(),
            _ => Err(wasmtime::Error::msg("a request came out of turn")),
        }
    }

    fn load(&mut self) -> Result<()> {
        let store = &mut self.store;
        let pages = self.module.module().resources_required().max_initial_memory_size;
        if pages.unwrap_or(0) << 16 > store.data().limiter.most_bytes {
            return Err(refuse(store, DOES_NOT_FIT.to_owned()));
        }
        let instance = self.module.instantiate(&mut *store)?;
        let exports = self.exports.insert(Exports::of(instance, store)?);
        if let Some(initialize) = &exports.initialize {
            initialize.call(&mut *store, ())?;
        }
        match exports.abi_version.call(&mut *store, ())? {
            ABI_VERSION => Ok(()),
            other => Err(refuse(
                store,
                format!("it was built for module ABI {other}, and this Agon has ABI {ABI_VERSION}"),
            )),
        }
    }
}

fn refuse(store: &mut Store<SeatState>, cause: String) -> wasmtime::Error {
    store.data_mut().end(Ending::Failure(refusal(cause)))
}

impl Buffer {
    /// Copies a message in, and gives its length.
    #[inline]
    fn fill(
        &mut self,
        store: &mut Store<SeatState>,
        exports: &Exports,
        message: &[u8],
    ) -> Result<u32> {
        if self.at == 0 || message.len() > self.capacity {
            self.capacity = message.len().next_power_of_two();
            self.at = exports.buffer.call(&mut *store, self.capacity.try_into()?)?;
        }
        let (memory, state) = exports.memory.data_and_store_mut(store);
        if self.at == 0 {
            let failure = Failure::out_of_memory(state.limiter.most_bytes);
            return Err(state.end(Ending::Failure(failure)));
        }
        let place =
            memory.get_mut(self.at as usize..).and_then(|rest| rest.get_mut(..message.len()));
        place.ok_or_else(|| state.end(Ending::BadAddress))?.copy_from_slice(message);
        Ok(message.len() as u32)
    }
}

impl Worker for ModuleSeat {
    fn post(&mut self, request: Request) {
        let (posted, message) = match request {
            Request::Decide { asked, observation } => (Posted::Decide { asked }, observation),
            Request::Create { index, start } => (Posted::Create { index }, start),
            Request::Describe => (Posted::Describe, &[][..]),
            Request::Load { seed, .. } => {
                self.store.data_mut().seed = seed;
                (Posted::Load, &[][..])
            }
            _ => (Posted::Other, &[][..]),
        };
        self.posted = posted;
        message.clone_into(&mut self.message);
    }

    /// The call runs here, to its end or to the end of its fuel. To cancel it, end the process.
    fn wait(&mut self, allowance: &Allowance, _: &Cancel, mut reply: Reply) -> Result<(), Failure> {
        let result = self.call(allowance);
        self.store.data_mut().output.pass_on(&mut reply, result.is_ok());
        result
    }

    fn measured_time(&self) -> Duration {
        self.store.data().clock.call_time()
    }

    fn claimed_time(&self) -> Duration {
        self.measured_time()
    }

    fn reset_budget(&mut self) {
        self.store.data_mut().clock.reset_budget();
    }

    fn budget_used(&mut self) -> Option<Duration> {
        Some(self.store.data().clock.thinking_in_budget())
    }
}
