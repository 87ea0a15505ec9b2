//! Builds the plugins that the tests load. Each function returns a library's bytes.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use super::cross::CrossBuild;
use super::repository;

const C_FLAGS: &[&str] = &["-shared", "-fPIC", "-ffp-contract=off", "-Wall", "-Wextra", "-Werror"];

/// Compiles a C or C++ file of the repository with strict warnings.
pub fn c_plugin(source: &str, flags: &[&str]) -> Vec<u8> {
    let program = if source.ends_with(".cpp") { "c++" } else { "cc" };
    if let Some(cross) = CrossBuild::new() {
        return cross.compile(program, source, &[C_FLAGS, flags].concat());
    }
    let folder = tempfile::tempdir().expect("a scratch folder");
    let library = folder.path().join("plugin.so");
    let mut compiler = Command::new(program);
    compiler.args(C_FLAGS).arg("-I").arg(repository("plugin-api/include"));
    succeed(compiler.arg(repository(source)).args(flags).arg("-o").arg(&library));
    std::fs::read(library).expect("the compiler wrote it")
}

/// `tests/plugins/c/rogue.c` with these definitions, such as `"MISDEED=spins FROM=1"`.
pub fn rogue(definitions: &str) -> Vec<u8> {
    let flags: Vec<String> = definitions.split_whitespace().map(|it| format!("-D{it}")).collect();
    c_plugin("tests/plugins/c/rogue.c", &flags.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The agents of `tests/plugins/rust`.
pub fn rust_agents() -> &'static [u8] {
    static LIBRARY: LazyLock<Vec<u8>> = LazyLock::new(|| {
        cargo_build(
            &repository(""),
            &["--profile=plugin", "--package=agon-test-agents"],
            &format!("plugin/{DLL_PREFIX}agon_test_agents{DLL_SUFFIX}"),
        )
    });
    &LIBRARY
}

/// Builds a cargo project beside the bundled agents, so that the SDK is compiled once, and reads
/// `product` from the target folder.
pub fn cargo_build(project: &Path, arguments: &[&str], product: &str) -> Vec<u8> {
    if let Some(cross) = CrossBuild::new().filter(|_| project == repository("")) {
        return cross.cargo(arguments, product);
    }
    let target = Path::new(agon_bundled::TARGET_FOLDER);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(project).args([
        "build",
        "--offline",
        "--target",
        agon_bundled::TARGET_TRIPLE,
    ]);
    succeed(
        cargo.args(arguments).arg("--target-dir").arg(target).env("CARGO_BUILD_BUILD_DIR", target),
    );
    std::fs::read(target.join(agon_bundled::TARGET_TRIPLE).join(product)).expect("cargo wrote it")
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().expect("the compiler starts");
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout.into_owned()
}
