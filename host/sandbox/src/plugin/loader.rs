//! Opens a library and finds its table. This runs the plugin's code, so only a worker may call it.

use std::error::Error;
use std::mem::MaybeUninit;
use std::path::Path;

use abi_stable::StableAbi;
use abi_stable::abi_stability::abi_checking::check_layout_compatibility;
use abi_stable::library::AbiHeaderRef;
use agon_abi::ABI_VERSION;
use agon_abi::table::{
    C_ENTRY, CEntry, CHeader, CPlugin, Create, Decide, Describe, PluginRef, RUST_ENTRY,
};
use libloading::Library;

/// The host knows this reason by its text. It is here since the ABI's tests compile this file alone.
pub const DOES_NOT_FIT: &str = "its code and static data do not fit in the memory limit";

/// Windows does not say which.
const MODULE_NOT_FOUND: u32 = 126;

/// A plugin's functions, from either entry point.
#[derive(Clone, Copy)]
pub(super) struct PluginFunctions {
    pub describe: Describe,
    pub create: Create,
    pub decide: Decide,
}

pub(super) fn load(path: &Path) -> Result<PluginFunctions, String> {
    // SAFETY: the library may do anything to this process, which exists to take that risk.
    let library = unsafe { Library::new(path) }.map_err(|error| explain(&error, path))?;
    let library: &Library = Box::leak(Box::new(library));
    // SAFETY: these symbols have these types in any plugin. If not, only this worker suffers.
    unsafe {
        if let Ok(header) = library.get::<AbiHeaderRef>(RUST_ENTRY.to_bytes_with_nul()) {
            rust_table(*header)
        } else if let Ok(entry) = library.get::<CEntry>(C_ENTRY.to_bytes_with_nul()) {
            c_table(entry())
        } else {
            Err("it has no Agon entry point; add `agon_sdk::export!(..)` in Rust, or \
                 `AGON_EXPORT(..)` in C"
                .to_owned())
        }
    }
}

fn explain(error: &libloading::Error, path: &Path) -> String {
    let path = &*path.to_string_lossy();
    let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
    let reason = reason.replace(&format!("{path}: "), "").replace(path, "the plugin");
    if let Some((needed, _)) = reason.split_once(": cannot open shared object file") {
        format!("it needs the library {needed}, which agents cannot load; link that statically")
    } else if cfg!(windows) && reason.ends_with(&format!("(os error {MODULE_NOT_FOUND})")) {
        "it needs another DLL, which cannot be found; link that statically, as with `-static`"
            .to_owned()
    } else if reason.contains("failed to map") || reason.contains("cannot map") {
        DOES_NOT_FIT.to_owned()
    } else {
        format!("the system's loader refused it: {reason}")
    }
}

fn other_abi(version: impl std::fmt::Display) -> String {
    format!("it was built for plugin ABI {version}, and this Agon has ABI {ABI_VERSION}")
}

fn rust_table(header: AbiHeaderRef) -> Result<PluginFunctions, String> {
    let header = header.upgrade().map_err(|_| "it was built with another version of abi_stable")?;
    let version = header.version_strings().version;
    if version.split('.').next() != Some(&ABI_VERSION.to_string()) {
        return Err(other_abi(version));
    }
    // The stock check refuses an older plugin with fewer fields, so either order is accepted.
    let ours = <PluginRef as StableAbi>::LAYOUT;
    let fits = header.layout().is_some_and(|theirs| {
        check_layout_compatibility(ours, theirs).is_ok()
            || check_layout_compatibility(theirs, ours).is_ok()
    });
    if !fits {
        return Err("its table does not have the layout of Agon's plugin ABI".to_owned());
    }
    // SAFETY: the layout was checked just above.
    let table = unsafe { header.unchecked_layout::<PluginRef>() };
    let table = table.map_err(|error| format!("its table could not be built: {error}"))?;
    Ok(PluginFunctions {
        describe: table.describe(),
        create: table.create(),
        decide: table.decide(),
    })
}

/// # Safety
/// `table` must be null or point to as many bytes as its header says.
unsafe fn c_table(table: *const CPlugin) -> Result<PluginFunctions, String> {
    let incomplete = || "its table is incomplete; use `AGON_EXPORT(..)`".to_owned();
    // SAFETY: every version of the table starts with the header.
    let header = unsafe { table.cast::<CHeader>().as_ref() }.ok_or_else(incomplete)?;
    if header.abi_version != ABI_VERSION {
        return Err(other_abi(header.abi_version));
    }
    // An older plugin's table is shorter than ours. The functions that it lacks stay `None`.
    let (mut ours, len) = (MaybeUninit::<CPlugin>::zeroed(), header.size as usize);
    // SAFETY: the header says that `len` bytes are there, and zero is valid for every field.
    let table = unsafe {
        table.cast::<u8>().copy_to(ours.as_mut_ptr().cast(), len.min(size_of::<CPlugin>()));
        ours.assume_init()
    };
    match table {
        CPlugin {
            describe: Some(describe), create: Some(create), decide: Some(decide), ..
        } => Ok(PluginFunctions { describe, create, decide }),
        _ => Err(incomplete()),
    }
}
