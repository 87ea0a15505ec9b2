//! Gives the main thread on Windows the 8 MiB stack that it has elsewhere, and that agents are
//! promised.

use std::env;

const STACK_BYTES: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |variable, value| env::var(variable).is_ok_and(|own| own == value);
    if is("CARGO_CFG_TARGET_ENV", "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    } else if is("CARGO_CFG_TARGET_OS", "windows") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}");
        // Wine then maps the program for each worker, where it would read all of it.
        println!("cargo::rustc-link-arg-bins=-Wl,--file-alignment,4096");
    }
}
