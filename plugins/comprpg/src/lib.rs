//! The bundled agents of CompRPG.

mod aggressor;
mod guardian;
mod random;
mod setup;
mod tactician;

agon_sdk::export!(tactician::Tactician, aggressor::Aggressor, guardian::Guardian, random::Random);

#[cfg(test)]
mod tests;
