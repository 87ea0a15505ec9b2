//! The plugin's side of the boundary. The same two traits make a native library or a module.

#[cfg(target_family = "wasm")]
pub mod module;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::cell::RefCell;

#[cfg(target_family = "wasm")]
use module::emit_question;
#[cfg(not(target_family = "wasm"))]
use native::emit_question;
#[cfg(not(target_family = "wasm"))]
pub use native::{LibHeader, header};

use crate::record::Question;

/// Receives records: a kind and its bytes.
pub type Emit<'a> = &'a mut dyn FnMut(u32, &[u8]);

/// The agents of one library.
pub trait Library {
    fn describe(emit: Emit);
    fn create(index: u32, start: &[u8], emit: Emit) -> Option<Box<dyn Instance>>;
}

/// One agent in one seat.
pub trait Instance {
    fn decide(&mut self, asked: bool, observation: &[u8], emit: Emit);
}

/// Asks the host a [`Question`] during a call, and shows `read` the reply. That is empty if nobody
/// answers.
pub fn ask<T>(request: &[u8], read: impl FnOnce(&[u8]) -> T) -> T {
    thread_local! {
        static REPLY: RefCell<Vec<u8>> = RefCell::new(vec![0; 64 << 10]);
    }
    REPLY.with_borrow_mut(|reply| {
        loop {
            let mut reply_len = 0;
            emit_question(&Question {
                request: request.as_ptr(),
                len: request.len(),
                reply: reply.as_mut_ptr(),
                room: reply.len(),
                reply_len: &raw mut reply_len,
            });
            match reply.get(..reply_len) {
                Some(whole) => return read(whole),
                None => reply.resize(2 * reply_len, 0),
            }
        }
    })
}

/// Prints a panic's message with its place, and returns them.
fn announce_panic(info: &std::panic::PanicHookInfo) -> String {
    let message = info.payload_as_str().unwrap_or("no message");
    let text = match info.location() {
        Some(place) => format!("{message} ({}:{})", place.file(), place.line()),
        None => message.to_owned(),
    };
    // In a library with `panic = "abort"` nothing is caught, and this line is all that the author gets.
    eprintln!("panic: {text}");
    text
}
