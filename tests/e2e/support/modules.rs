//! Builds WebAssembly modules for tests and benchmarks. Each function returns a module's bytes.
//!
//! It uses nothing else of the tests' support, so that a benchmark can include it.

use std::path::{Path, PathBuf};
use std::process::Command;

use agon_toolchain::wasm::{Clang, MissingToolchain, RUST_TARGET, require_rust_target};

/// Whether Rust can be built as WebAssembly here. A test skips its part if not. Under CI it fails.
pub fn has_rust_target() -> bool {
    is_there(require_rust_target(Path::new("/")))
}

/// Like [`has_rust_target`], for both C and C++.
pub fn has_clang() -> bool {
    is_there(Clang::for_c().and_then(|_| Clang::for_cpp()))
}

fn is_there<T>(found: Result<T, MissingToolchain>) -> bool {
    let Err(missing) = found else { return true };
    assert!(std::env::var_os("CI").is_none(), "{missing}");
    // Written directly, since the test harness would swallow `eprintln!`.
    let notice = format!("A test skips WebAssembly: {missing}\n");
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).ok();
    false
}

/// A package of the workspace, such as `agon-dilemma-agents`. It is built beside the bundled agents,
/// so that the SDK is compiled once.
pub fn rust_module(package: &str) -> Vec<u8> {
    let target = Path::new(agon_bundled::TARGET_FOLDER);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository("")).env("CARGO_BUILD_BUILD_DIR", target);
    cargo.args(["build", "--offline", "--profile=plugin", "--target", RUST_TARGET]);
    run(cargo.args(["--package", package, "--target-dir"]).arg(target));
    let module = format!("{}.wasm", package.replace('-', "_"));
    std::fs::read(target.join(RUST_TARGET).join("plugin").join(module)).expect("cargo wrote it")
}

/// Compiles a C or C++ file of the repository, or one at an absolute path, with strict warnings.
pub fn c_module(source: &str, flags: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let module = folder.path().join("plugin.wasm");
    let is_cpp = source.ends_with(".cpp");
    let found = if is_cpp { Clang::for_cpp() } else { Clang::for_c() };
    let mut clang = found.expect("`has_clang` was asked").linking();
    clang.args(is_cpp.then_some("-std=c++17"));
    clang.args(["-O2", "-Wall", "-Wextra", "-Werror", "-I"]).arg(repository("plugin-api/include"));
    run(clang.arg(repository(source)).args(flags).arg("-o").arg(&module));
    std::fs::read(module).expect("the compiler wrote it")
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[track_caller]
fn run(command: &mut Command) {
    let output = command.output().expect("the compiler starts");
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
}
