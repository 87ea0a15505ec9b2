//! The plugin's side of the table: safe traits in, `extern "C"` functions out.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub use abi_stable::library::LibHeader;
use abi_stable::library::{CheckTypeLayout, RootModuleResult};
use abi_stable::prefix_type::PrefixTypeTrait;

use super::{Emit, Instance, Library, announce_panic};
use crate::record::{Question, kind};
use crate::table::{Host, Plugin, PluginRef};

/// The value to export under [`RUST_ENTRY`](crate::table::RUST_ENTRY).
pub const fn header<L: Library>() -> LibHeader {
    // SAFETY: `module` returns a `PluginRef`, the type that is named here.
    unsafe { LibHeader::from_constructor::<PluginRef>(module::<L>, CheckTypeLayout::Yes) }
}

extern "C" fn module<L: Library>() -> RootModuleResult {
    abi_stable::library::__call_root_module_loader(|| {
        let table = Plugin { describe: describe::<L>, create: create::<L>, decide };
        table.leak_into_prefix()
    })
}

unsafe extern "C" fn describe<L: Library>(host: *const Host) {
    // SAFETY: the table's contract makes `host` valid for this call.
    unsafe { guarded(host, L::describe) };
}

unsafe extern "C" fn create<L: Library>(
    host: *const Host,
    index: u32,
    start: *const u8,
    len: usize,
) -> *mut () {
    // SAFETY: the table's contract makes `host` and the `len` bytes valid for this call.
    let instance = unsafe {
        let start = std::slice::from_raw_parts(start, len);
        guarded(host, |emit| L::create(index, start, emit))
    };
    instance.flatten().map_or(std::ptr::null_mut(), |agent| Box::into_raw(Box::new(agent)).cast())
}

unsafe extern "C" fn decide(
    host: *const Host,
    agent: *mut (),
    asked: bool,
    observation: *const u8,
    len: usize,
) {
    // SAFETY: `agent` came from `create`, calls never overlap, and the table's contract makes
    // `host` and the `len` bytes valid for this call.
    unsafe {
        let agent = &mut *agent.cast::<Box<dyn Instance>>();
        let observation = std::slice::from_raw_parts(observation, len);
        guarded(host, |emit| agent.decide(asked, observation, emit));
    }
}

thread_local! {
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
    /// That of the call which is under way, or null.
    static HOST: Cell<*const Host> = const { Cell::new(std::ptr::null()) };
}

pub(super) fn emit_question(question: &Question) {
    let record = std::ptr::from_ref(question).cast();
    // SAFETY: `guarded` sets the host only for as long as it is valid. `ask` made the question,
    // whose pointers outlive this call.
    unsafe {
        if let Some(host) = HOST.get().as_ref() {
            (host.emit)(host.context, kind::QUESTION, record, size_of::<Question>());
        }
    }
}

/// Runs an author's code, and reports a panic as a record since it must not cross the table.
///
/// # Safety
/// `host` must be valid until this returns.
unsafe fn guarded<T>(host: *const Host, work: impl FnOnce(Emit) -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| panic::set_hook(Box::new(|info| LAST_PANIC.set(announce_panic(info)))));

    // SAFETY: the caller vouches for `host`, which copies the bytes before it returns.
    let mut emit = |kind, data: &[u8]| unsafe {
        ((*host).emit)((*host).context, kind, data.as_ptr(), data.len());
    };
    HOST.set(host);
    let result = panic::catch_unwind(AssertUnwindSafe(|| work(&mut emit)));
    HOST.set(std::ptr::null());
    // The plugin has its own copy of `std`, so only it can flush an unfinished line.
    std::io::Write::flush(&mut std::io::stdout()).ok();
    if result.is_err() {
        emit(kind::PANIC, LAST_PANIC.take().as_bytes());
    }
    result.ok()
}
