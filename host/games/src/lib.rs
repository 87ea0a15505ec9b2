//! The games that come with Agon: their list, their tournament presets, and each one's own tools.

pub mod comprpg;
mod list;
pub mod messages;
pub mod presets;
pub mod tanks;

pub use list::catalog;
