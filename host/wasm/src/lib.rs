//! Compiles and runs WebAssembly agents. This crate knows no game, and no operating system.
