//! State diagrams: checking what an agent sent, laying it out, and writing it to a file.

mod dot;
mod figures;
mod flaws;
mod format;
mod graph;
mod layers;
mod layout;
mod lettering;
mod png;
mod svg;

pub use flaws::flaws;
pub use format::DiagramFormat;
pub use graph::Graph;
pub use layout::{Arrow, LABEL_SIZE, Layout, NAME_SIZE, STATE_CORNER};

#[cfg(test)]
mod tests;
