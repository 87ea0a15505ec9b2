//! `agon replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_base::{Cancel, Error};
use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_referee::{Patience, ResultCard};

use super::play::PlayedMatch;
use crate::context::{Global, open_window};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Play its actions through the rules with no window, and check the digest
    #[arg(long)]
    verify: bool,
    /// Print its result card and what the agents logged, with no window
    #[arg(long)]
    log: bool,
    /// Give up if playing its actions takes longer than this
    #[arg(long, value_name = "N", default_value_t = Patience::USUAL_SECONDS)]
    seconds: u64,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let replay = replay_file::open(catalog(), &args.file)?;
    if !(args.verify || args.log || global.json) {
        return open_window(global, Some((replay, &args.file)));
    }
    // Working out the card verifies the replay.
    let patience = Patience::new(args.seconds, &Cancel::never());
    let card = match ResultCard::of(catalog().rules_of(&replay.spec)?, &replay, &patience) {
        Ok(card) => Some(card),
        Err(why) if args.verify => return Err(Error::file(&args.file, why).into()),
        Err(why) => {
            output::message(&format!("warning: there is no result card: {why}"));
            None
        }
    };
    let played = PlayedMatch { replay: &replay, card };
    if global.json {
        let mut document = played.json(args.log);
        document["verified"] = args.verify.into();
        output::json(&document)?;
    } else {
        let verdict = if args.verify { "\nVerified: the actions give this result." } else { "" };
        output::result(&(played.text(args.log)? + verdict))?;
    }
    Ok(ExitCode::SUCCESS)
}
