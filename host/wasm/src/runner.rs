//! Wasmtime, set up so that a module plays alike on every machine.

use std::hash::{DefaultHasher, Hash, Hasher};

use wasmtime::{Config, Engine, InstancePre, Module, WasmBacktraceDetails, WasmFeatures};

use crate::seat_state::SeatState;
use crate::{clock, imports, interface};

/// With all 32 bits of addresses reserved, a load or a store needs no check of its own.
const RESERVED_BYTES: u64 = 4 << 30;
const GUARD_BYTES: u64 = 32 << 20;
/// It is reserved, and only what the module grows into is ever used.
pub const ADDRESS_SPACE_OF_A_SEAT: u64 = RESERVED_BYTES + 2 * GUARD_BYTES;
/// For return addresses and spilled values. It is half of a worker's stack.
const CALL_STACK_BYTES: usize = 4 << 20;

/// Only a worker may make one.
pub struct ModuleRunner(Engine);

/// A module that is ready to be given seats.
pub struct LoadedModule(pub(crate) InstancePre<SeatState>);

impl ModuleRunner {
    /// Installs signal handlers, so it comes before a worker's system calls are filtered.
    pub fn new() -> Result<Self, String> {
        // Threads and relaxed SIMD would let two machines differ.
        let features = (WasmFeatures::WASM2 - WasmFeatures::GC_TYPES)
            | WasmFeatures::EXTENDED_CONST
            | WasmFeatures::TAIL_CALL;
        let mut config = Config::new();
        config
            .wasm_features(WasmFeatures::all(), false)
            .wasm_features(features, true)
            .consume_fuel(true)
            .operator_cost(clock::instruction_prices())
            .memory_reservation(RESERVED_BYTES)
            .memory_guard_size(GUARD_BYTES)
            .memory_may_move(false)
            // It needs a system call that workers lack, and costs other fuel than copying does.
            .memory_init_cow(false)
            .max_wasm_stack(CALL_STACK_BYTES)
            .async_stack_size(CALL_STACK_BYTES)
            .macos_use_mach_ports(false)
            .wasm_backtrace_max_frames(None)
            .wasm_backtrace_details(WasmBacktraceDetails::Disable)
            .generate_address_map(false)
            .debug_symbols(false);
        // Windows cannot do without it.
        config.native_unwind_info(cfg!(windows));
        let engine = Engine::new(&config).map_err(|why| format!("wasmtime cannot start: {why}"))?;
        Engine::tls_eager_initialize();
        Ok(Self(engine))
    }

    /// Runners with the same number can load each other's code. It depends on the processor.
    pub fn compatibility(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.precompile_compatibility_hash().hash(&mut hasher);
        hasher.finish()
    }

    /// Gives machine code, or why the module cannot be an agent. It runs none of the module.
    pub fn compile(&self, module: &[u8]) -> Result<Vec<u8>, String> {
        // Compiling would find the same flaw, but only once it had got that far.
        Module::validate(&self.0, module).map_err(|why| {
            format!("it is damaged, or uses a feature that Agon leaves out: {}", why.root_cause())
        })?;
        let not_compiled = |why: wasmtime::Error| format!("it cannot be compiled: {why:#}");
        let module = Module::from_binary(&self.0, module).map_err(not_compiled)?;
        interface::check(&module)?;
        link(&module)?;
        module.serialize().map_err(not_compiled)
    }

    /// `code` runs as it is, so it must be what [`compile`](Self::compile) gave, and never bytes
    /// that came with a module.
    #[expect(unsafe_code, reason = "machine code cannot be checked")]
    pub fn load(&self, code: &[u8]) -> Result<LoadedModule, String> {
        // SAFETY: the host sends only what a worker of its own has compiled, and this process is a
        // worker, which exists to take the remaining risk.
        let module = unsafe { Module::deserialize(&self.0, code) };
        link(&module.map_err(|why| format!("compiled code cannot be loaded: {why:#}"))?)
    }
}

fn link(module: &Module) -> Result<LoadedModule, String> {
    let linked = imports::linker_for(module)?.instantiate_pre(module);
    linked.map(LoadedModule).map_err(|why| format!("it does not fit Agon's module ABI: {why}"))
}
