//! `agon enter`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_class::{Building, LateEntry};
use anyhow::{Context, Result};

use super::marks;
use crate::context::{Global, interrupt_flag};

#[derive(clap::Args)]
pub struct Args {
    /// A finished round robin or gauntlet
    id: i64,
    /// One student's file, folder or archive
    submission: PathBuf,
    /// Put it in the place of that student's earlier entry
    #[arg(long)]
    replace: bool,
    /// Whose it is [default: what the submission's name says]
    #[arg(long, value_name = "NAME|ID")]
    student: Option<String>,
    /// Leave everyone else's marks and prizes as they were
    #[arg(long)]
    keep_marks: bool,
    /// Whether the course's policy on late work applies [default: if the site marked it late]
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true,
          default_missing_value = "yes", value_parser = clap::builder::BoolishValueParser::new(),
          hide_possible_values = true)]
    late: Option<bool>,
    /// Why; it is kept with the change
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Compile it even where builds cannot be confined
    #[arg(long, short)]
    yes: bool,
}

pub fn run(global: &Global, args: Args) -> Result<ExitCode> {
    let (engine, stop, id) = (global.engine()?, interrupt_flag()?, args.id);
    let building = Building { may_run_unconfined: args.yes, ..Building::default() };
    let entry = LateEntry {
        submission: args.submission,
        student: args.student,
        replaces: args.replace,
        is_late: args.late,
        keeps_marks: args.keep_marks,
        reason: args.reason.unwrap_or_default(),
    };
    let amended = entry.enter(&engine, id, &building, &stop);
    let amended = amended.with_context(|| format!("tournament {id} was not changed"))?;
    marks::finish(global, &engine, id, amended, &stop)
}
