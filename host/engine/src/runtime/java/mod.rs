//! Robocode's robots, on the user's own JDK and `robocode.jar`.

mod class_file;
mod code;
mod jar;
mod jdk;
mod outline;
mod own_classes;
mod robocode;
mod runtime;
mod source_file;
mod tree;

pub use own_classes::JavaSources;
pub use runtime::Java;
