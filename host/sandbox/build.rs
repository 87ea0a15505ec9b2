//! Compiles the small library that the zygote loads ahead of the C++ runtime.

use std::env;
use std::path::PathBuf;

const SOURCE: &str = "src/linux/child/random_device.c";

fn main() {
    println!("cargo::rerun-if-changed={SOURCE}");
    if !env::var("TARGET").is_ok_and(|name| name.ends_with("linux-gnu")) {
        return;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let mut compiler = cc::Build::new().debug(false).get_compiler().to_command();
    compiler.args(["-shared", "-fPIC", SOURCE, "-o"]).arg(folder.join("random_device.so"));
    assert!(compiler.status().is_ok_and(|status| status.success()), "{compiler:?} failed");
}
