//! Has cargo watch the folder that `src/help/manual.rs` embeds, so that a new page is noticed.

fn main() {
    println!("cargo::rerun-if-changed=../../docs");
}
