//! Generates the C headers and the messages for Python and Java from the Rust types, and fails if
//! the committed ones differ. To rewrite them:
//!
//! ```sh
//! AGON_BLESS=1 cargo test --workspace --test bindings
//! ```

mod c;
mod docs;
mod games;
mod java;
mod python;
mod schema;

use std::fs;
use std::path::Path;

use schema::plugin_api;

const STALE: &str = "is stale. Run `AGON_BLESS=1 cargo test --workspace --test bindings`";

fn committed(path: &Path, fresh: &str) -> String {
    let text = fs::read_to_string(path).unwrap_or_default();
    if text == fresh || std::env::var_os("AGON_BLESS").is_none() {
        return text;
    }
    fs::write(path, fresh).expect("the source is writable");
    fresh.to_owned()
}

/// Generated comments have lines of their own.
fn code(header: &str) -> Vec<&str> {
    header.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn the_c_headers_match_the_rust_types() {
    for (name, fresh) in c::headers(&games::records(), &games::all()) {
        let path = plugin_api().join(format!("include/agon/{name}.h"));
        assert!(code(&committed(&path, &fresh)) == code(&fresh), "{name}.h {STALE}");
    }
}

#[test]
fn the_python_package_matches_the_rust_types() {
    for (path, fresh) in python::modules(&games::records(), &games::all()) {
        assert!(committed(&path, &fresh) == fresh, "{} {STALE}", path.display());
    }
}

#[test]
fn the_java_messages_match_the_rust_types() {
    let path = plugin_api().join("java/agon/tanks/Messages.java");
    let fresh = java::messages();
    assert!(committed(&path, &fresh) == fresh, "Messages.java {STALE}");
}
