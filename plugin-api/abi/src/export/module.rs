//! The plugin's side of the boundary in a WebAssembly module. One instance of it is one seat.

use std::cell::{Cell, RefCell};
use std::io::Write;

use super::{Instance, Library, announce_panic};
use crate::record::{Question, kind};

#[link(wasm_import_module = "agon")]
unsafe extern "C" {
    #[link_name = "emit"]
    fn emit_to_host(kind: u32, data: *const u8, len: usize);
}

unsafe extern "C" {
    /// The linker makes it. Unless the module calls it, every export would run it afresh.
    fn __wasm_call_ctors();
}

thread_local! {
    static IS_CONSTRUCTED: Cell<bool> = const { Cell::new(false) };
    /// Where the host writes each message.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static AGENT: RefCell<Option<Box<dyn Instance>>> = const { RefCell::new(None) };
}

/// To be listed among the module's constructors.
pub extern "C" fn construct() {
    IS_CONSTRUCTED.set(true);
    // A panic cannot be caught here. It is reported at once, and a trap follows.
    std::panic::set_hook(Box::new(|info| {
        flush_output();
        emit(kind::PANIC, announce_panic(info).as_bytes());
    }));
}

/// Some versions of Rust give a library an `_initialize` that runs the constructors, and some do not.
/// One of our own would clash with theirs.
fn run_constructors_once() {
    if !IS_CONSTRUCTED.replace(true) {
        // SAFETY: they have not run, since `construct` is one of them.
        unsafe { __wasm_call_ctors() };
    }
}

pub fn buffer(len: usize) -> *mut u8 {
    run_constructors_once();
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

pub fn describe<L: Library>() {
    run_constructors_once();
    L::describe(&mut emit);
    flush_output();
}

pub fn create<L: Library>(index: u32, len: usize) -> bool {
    let agent = BUFFER.with_borrow(|buffer| L::create(index, &buffer[..len], &mut emit));
    flush_output();
    let is_created = agent.is_some();
    AGENT.set(agent);
    is_created
}

pub fn decide(asked: bool, len: usize) {
    AGENT.with_borrow_mut(|agent| {
        let agent = agent.as_mut().expect("the host creates an agent before it calls it");
        BUFFER.with_borrow(|buffer| agent.decide(asked, &buffer[..len], &mut emit));
    });
    flush_output();
}

fn emit(kind: u32, data: &[u8]) {
    // SAFETY: the host only reads these bytes, and copies them before it returns.
    unsafe { emit_to_host(kind, data.as_ptr(), data.len()) };
}

pub(super) fn emit_question(question: &Question) {
    let record = std::ptr::from_ref(question).cast();
    // SAFETY: `ask` made the question, whose pointers outlive this call.
    unsafe { emit_to_host(kind::QUESTION, record, size_of::<Question>()) };
}

/// An unfinished line belongs to this turn's log.
fn flush_output() {
    std::io::stdout().flush().ok();
}
