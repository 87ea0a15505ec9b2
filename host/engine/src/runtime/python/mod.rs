//! Python files, played in the user's own interpreter.

mod imports;
mod installation;
mod openspiel;
mod runtime;
mod sources;

pub use runtime::Python;
