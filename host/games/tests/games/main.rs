//! The built-in games' tests, and the referee's on those games, in one binary.

mod comprpg;
mod conformance;
mod faults;
mod protocols;
mod recording;
mod stand_in;
