//! The plugin's side of the boundary. The same two traits make a native library or a module.

#[cfg(target_family = "wasm")]
pub mod module;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(not(target_family = "wasm"))]
pub use native::{LibHeader, header};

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
