//! The referee's tests, in one binary.

mod conformance;
mod faults;
mod protocols;
mod recording;
mod stand_in;
