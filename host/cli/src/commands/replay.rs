//! `agon replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_base::{Cancel, Error};
use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_referee::{Patience, verify_within};

use super::play::{result_json, result_text};
use crate::context::{Global, open_window};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Play its actions through the rules with no window, and check the digest
    #[arg(long)]
    verify: bool,
    /// Print its result and what the agents logged, with no window
    #[arg(long)]
    log: bool,
    /// Give up if verifying takes longer than this
    #[arg(long, value_name = "N", default_value_t = Patience::USUAL_SECONDS)]
    seconds: u64,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let replay = replay_file::open(catalog(), &args.file)?;
    if !(args.verify || args.log || global.json) {
        return open_window(global, Some((replay, &args.file)));
    }
    if args.verify {
        let patience = Patience::new(args.seconds, &Cancel::never());
        verify_within(catalog().rules_of(&replay.spec)?, &replay, &patience)
            .map_err(|why| Error::file(&args.file, why))?;
    }
    if global.json {
        let mut document = result_json(&replay, args.log);
        document["verified"] = args.verify.into();
        output::json(&document)?;
    } else {
        let verdict = if args.verify { "\nVerified: the actions give this result." } else { "" };
        output::result(&(result_text(&replay, args.log)? + verdict))?;
    }
    Ok(ExitCode::SUCCESS)
}
