//! What a module must export, and those exports in an instance.

use wasmtime::{ExternType, Instance, Memory, Module, Result, Store, TypedFunc, format_err};

use crate::seat_state::{MOST_TABLE_ENTRIES, SeatState};

pub(crate) const ABI_VERSION: u32 = 1;
const MOST_TABLES: u32 = 4;

/// Each function's name, and how many `i32`s it takes and gives.
const FUNCTIONS: [(&str, usize, usize); 5] = [
    ("agon_abi_version", 0, 1),
    ("agon_buffer", 1, 1),
    ("agon_describe", 0, 0),
    ("agon_create", 2, 1),
    ("agon_decide", 2, 0),
];
/// Runs the module's constructors, where it has such a function.
const INITIALIZE: &str = "_initialize";

/// Why a module cannot be an agent, whatever its code does.
pub(crate) fn check(module: &Module) -> Result<(), String> {
    if FUNCTIONS.iter().all(|(name, ..)| module.get_export(name).is_none()) {
        return Err("it has no Agon entry point; add `agon_sdk::export!(..)` in Rust, or \
                    `AGON_EXPORT(..)` in C"
            .to_owned());
    }
    let initialize = module.get_export(INITIALIZE).map(|_| (INITIALIZE, 0, 0));
    for (name, takes, gives) in FUNCTIONS.into_iter().chain(initialize) {
        let Some(ExternType::Func(function)) = module.get_export(name) else {
            return Err(format!("it does not export the function `{name}`"));
        };
        let fits = (function.params().len(), function.results().len()) == (takes, gives)
            && function.params().chain(function.results()).all(|value| value.is_i32());
        if !fits {
            return Err(format!("its `{name}` does not have the type of Agon's module ABI"));
        }
    }
    if !matches!(module.get_export("memory"), Some(ExternType::Memory(_))) {
        return Err("it does not export its `memory`".to_owned());
    }
    let needs = module.resources_required();
    if needs.num_tables > MOST_TABLES
        || needs.max_initial_table_size > Some(MOST_TABLE_ENTRIES as u64)
    {
        return Err(format!(
            "it is over the limit of {MOST_TABLES} tables, with {MOST_TABLE_ENTRIES} entries in each"
        ));
    }
    Ok(())
}

pub(crate) struct Exports {
    pub memory: Memory,
    pub initialize: Option<TypedFunc<(), ()>>,
    pub abi_version: TypedFunc<(), u32>,
    pub buffer: TypedFunc<u32, u32>,
    pub describe: TypedFunc<(), ()>,
    pub create: TypedFunc<(u32, u32), u32>,
    pub decide: TypedFunc<(u32, u32), ()>,
}

impl Exports {
    /// The instance's module must have passed [`check`].
    pub fn of(instance: Instance, store: &mut Store<SeatState>) -> Result<Self> {
        let memory = instance.get_memory(&mut *store, "memory");
        let initialize = instance.get_func(&mut *store, INITIALIZE);
        Ok(Self {
            memory: memory.ok_or_else(|| format_err!("it has no memory"))?,
            initialize: initialize.map(|function| function.typed(&*store)).transpose()?,
            abi_version: instance.get_typed_func(&mut *store, "agon_abi_version")?,
            buffer: instance.get_typed_func(&mut *store, "agon_buffer")?,
            describe: instance.get_typed_func(&mut *store, "agon_describe")?,
            create: instance.get_typed_func(&mut *store, "agon_create")?,
            decide: instance.get_typed_func(&mut *store, "agon_decide")?,
        })
    }
}
