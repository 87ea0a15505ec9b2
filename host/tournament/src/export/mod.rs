//! A tournament's results as files. Only a feedback folder is named after anyone.

mod anonymous;
mod cards;
mod columns;
mod data;
mod feedback;
mod figures;
mod files;
mod films;
mod folder;
mod marks;
mod markup;
mod people;
mod public_names;
mod report;
mod svg;

pub use columns::{Column, ColumnKind, standing_columns};
pub use data::{match_json, standings_json, text_cell};
pub use files::{ExportOptions, Exported, export, without_replay};
pub use films::FilmMaker;
pub use people::{MarkRow, mark_rows};
pub use public_names::PublicNames;
