//! The checks themselves, tried on small made-up trees.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::{circles, crates};

fn tree(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().expect("a temporary folder");
    for (name, text) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().expect("a file is in a folder"))
            .expect("the folder is made");
        fs::write(file, text).expect("the file is written");
    }
    folder
}

fn circles_in(files: &[(&str, &str)]) -> Vec<String> {
    circles::find(tree(files).path(), Path::new("lib.rs"))
}

/// The number of circles when `a` uses `b`, and `b` also holds `code`.
fn circles_with(code: &str) -> usize {
    circles_in(&[
        ("lib.rs", "mod a; mod b; pub use a::A as Renamed; mod all { pub use crate::a::*; }"),
        (
            "a.rs",
            "pub struct A(crate::b::B); pub enum Kind { One } pub fn make() {} fn hidden() {}",
        ),
        ("b.rs", &format!("pub struct B; {code}")),
    ])
    .len()
}

#[test]
fn a_circle_is_named_with_the_file_and_line_of_each_import() {
    let found = circles_in(&[
        ("lib.rs", "mod a; mod b; mod c;"),
        ("a.rs", "use crate::b::B;\npub struct A;"),
        ("b.rs", "pub struct B;\nuse super::c::{C};"),
        ("c.rs", "pub struct C;\n\nfn f() { crate::a::A::new(); }"),
    ]);
    let expected = "A circle of 3 files:
  a.rs:1 uses crate::b::B from b.rs
  b.rs:2 uses super::c::C from c.rs
  c.rs:3 uses crate::a::A::new from a.rs";
    assert_eq!(found, [expected]);
}

#[test]
fn every_way_to_name_an_item_is_an_import() {
    for code in [
        "use crate::Renamed;",
        "use crate::all::A;",
        "use crate::a::{self as other}; fn f(_: other::A) {}",
        "use crate::a::*; fn f() { make() }",
        "use crate::a::Kind::*;",
        "fn f() { use super::a::A; }",
        "fn f() { println!(\"{}\", [0..crate::a::make()]); }",
        "#[arg(value_parser = crate::a::make)] struct C;",
        "mod inner { impl super::super::a::A {} }",
        "pub use crate::a::A; fn f(_: Vec<A>) {}",
        "#[cfg(not(test))] use crate::a::A;",
    ] {
        assert_eq!(circles_with(code), 1, "{code}");
    }
}

#[test]
fn tests_re_exports_and_namesakes_are_not_imports() {
    for code in [
        "",
        "pub use crate::a::A;",
        "#[cfg(test)] mod tests { use crate::a::A; }",
        "#[cfg(all(unix, test))] use crate::a::A;",
        "impl B { #[cfg(test)] fn f(_: crate::a::A) {} }",
        "use crate::a::*; fn f(make: u8) -> u8 { make }",
        "use crate::a::*; struct A; fn f(_: A) { hidden(); dbg!(B.make()); }",
        "use other_crate::a::A;",
    ] {
        assert_eq!(circles_with(code), 0, "{code}");
    }
}

#[test]
fn a_child_may_use_its_parent_only_if_the_parent_does_not_use_it() {
    let with_parent = |parent| {
        circles_in(&[
            ("lib.rs", "mod a;"),
            ("a.rs", parent),
            ("a/child.rs", "pub struct Child(super::Parent);"),
        ])
        .len()
    };
    assert_eq!(with_parent("mod child; pub use child::Child; struct Parent;"), 0);
    assert_eq!(with_parent("mod child; struct Parent(child::Child);"), 1);
}

#[test]
fn the_files_of_every_platform_are_read() {
    let found = circles_in(&[
        (
            "lib.rs",
            r#"#[cfg_attr(unix, path = "unix/mod.rs")] mod os; #[path = "other.rs"] mod a;"#,
        ),
        ("other.rs", "pub struct A(crate::os::Os);"),
        ("os.rs", "pub struct Os(crate::a::A);"),
        ("unix/mod.rs", "mod inner; pub use inner::Os;"),
        ("unix/inner.rs", "pub struct Os(crate::a::A);"),
    ]);
    assert_eq!(found.len(), 2, "{found:?}");
}

/// The problems of a workspace in which the crate in `folder` has this manifest.
fn problems_with(folder: &str, manifest: &str) -> Vec<String> {
    let repository = tree(&[
        ("Cargo.toml", "[workspace.dependencies]\nleague = { path = 'host/league' }\nserde = '1'"),
        ("host/league/Cargo.toml", ""),
        ("host/bundled/Cargo.toml", ""),
        ("host/sandbox/Cargo.toml", ""),
        ("plugin-api/abi/Cargo.toml", ""),
        (&format!("{folder}/Cargo.toml"), manifest),
    ]);
    let problems = crates::against_the_order(repository.path());
    problems.iter().map(|problem| problem.replace('\\', "/")).collect()
}

#[test]
fn dependencies_along_the_order_pass() {
    for (folder, manifest) in [
        ("host/gui", "[dependencies]\nleague.workspace = true\nserde.workspace = true"),
        (
            "host/cli",
            "[dependencies]\nbundled.path = '../bundled'\nabi.path = '../../plugin-api/abi'",
        ),
        ("host/engine", "[dev-dependencies]\nleague.workspace = true"),
    ] {
        assert_eq!(problems_with(folder, manifest), [""; 0], "{folder}");
    }
}

#[test]
fn dependencies_against_the_order_are_found() {
    for (folder, manifest, used) in [
        ("host/engine", "[dependencies]\nleague.workspace = true", "league"),
        ("host/toolchain", "[build-dependencies]\nleague.workspace = true", "league"),
        ("host/referee", "[target.'cfg(unix)'.dependencies]\nother.path = '../sandbox'", "sandbox"),
        ("host/engine", "[dependencies]\nbundled.path = '../bundled'", "bundled"),
        ("plugin-api/sdk", "[dependencies]\nleague.workspace = true", "league"),
    ] {
        assert_eq!(
            problems_with(folder, manifest),
            [format!("{folder} may not depend on host/{used}")]
        );
    }
}

#[test]
fn a_host_crate_needs_a_place_in_the_order() {
    assert_eq!(
        problems_with("host/extra", ""),
        ["host/extra has no place in ORDER, in tests/layout/crates.rs"]
    );
}
