//! Generates the C headers in `plugin-api/include/agon` from the Rust types, and fails if the
//! committed ones differ in more than comments. To rewrite them:
//!
//! ```sh
//! AGON_BLESS=1 cargo test --workspace --test c_headers
//! ```

mod docs;
mod game;
mod games;
mod types;

use std::fs;
use std::path::{Path, PathBuf};

use agon_abi::record;
use agon_sdk::Color;

use game::GameHeader;
use types::Header;

const COLORS: [(&str, Color); 7] = [
    ("WHITE", Color::WHITE),
    ("GRAY", Color::GRAY),
    ("RED", Color::RED),
    ("YELLOW", Color::YELLOW),
    ("GREEN", Color::GREEN),
    ("CYAN", Color::CYAN),
    ("BLUE", Color::BLUE),
];

/// The plugin boundary's own messages, on which `agon.h` builds the context's calls.
fn records() -> Header {
    let mut header = Header::new("agon", "abi/src/record.rs");
    header.trace::<record::ParamKind>().trace::<record::Shape>();
    header.trace::<record::Start>().trace::<record::AgentInfo>();
    header.trace::<record::Watch>().trace::<record::Drawing>();
    header.trace::<record::Diagram>().trace::<record::CurrentState>();
    header.trace::<record::RuleBook>().trace::<record::RulePass>();
    header.declare_traced();
    for (name, Color([red, green, blue, opacity])) in COLORS {
        header.api +=
            &format!("#define AGON_{name} agon_rgba({red}, {green}, {blue}, {opacity})\n");
    }
    header
}

fn plugin_api() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Generated comments have lines of their own.
fn code(header: &str) -> Vec<&str> {
    header.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn the_c_headers_match_the_rust_types() {
    let records = records();
    let games = games::all(&records).into_iter().map(GameHeader::finish);
    let about = "The messages between a plugin and the host, other than a game's own.";
    let own = ("records", records.render("records", about, "wire.h", ""));
    for (name, fresh) in games.chain([own]) {
        let path = plugin_api().join(format!("include/agon/{name}.h"));
        if std::env::var_os("AGON_BLESS").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        assert!(
            code(&fs::read_to_string(&path).unwrap_or_default()) == code(&fresh),
            "{name}.h is stale. Run `AGON_BLESS=1 cargo test --workspace --test c_headers`",
        );
    }
}
