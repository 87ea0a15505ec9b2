//! `agon replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_base::{Cancel, Error};
use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_referee::{Patience, Replay, ResultCard, TextWanted, transcribe};

use super::course::CourseFlag;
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
    let card = match ResultCard::of(&*catalog().rules_of(&replay.spec)?, &replay, &patience) {
        Ok(card) => Some(card),
        Err(why) if args.verify => return Err(Error::file(&args.file, why).into()),
        Err(why) => {
            output::message(&format!("warning: there is no result card: {why}"));
            None
        }
    };
    let is_of_package = args.verify && replay.spec.package.is_some();
    let by_game = !is_of_package || verify_by_game(global, args, &replay, &patience)?;
    let played = PlayedMatch { replay: &replay, card };
    if global.json {
        let mut document = played.json(args.log);
        document["verified"] = args.verify.into();
        if is_of_package {
            document["verified_by"] = if by_game { "game" } else { "record" }.into();
        }
        output::json(&document)?;
    } else {
        let verdict = match (args.verify, by_game) {
            (false, _) => "",
            (true, true) => "\nVerified: the actions give this result.",
            (true, false) => "\nVerified only against its own record, without the game's rules.",
        };
        output::result(&(played.text(args.log)? + verdict))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Plays a packaged game's moves through its rules. Returns false if those are not here.
fn verify_by_game(
    global: &Global,
    args: &Args,
    replay: &Replay,
    patience: &Patience,
) -> anyhow::Result<bool> {
    let engine = global.engine()?;
    if let Err(why) = CourseFlag::default().game(&engine, &replay.spec.game) {
        tracing::info!("the replay's game is not found: {why}");
    }
    let rules = engine.catalog().rules_of(&replay.spec)?;
    if let Err(why) = rules.code() {
        output::message(&format!("warning: its moves cannot be played again: {why}"));
        return Ok(false);
    }
    transcribe(&rules, replay, TextWanted::No, patience)
        .map_err(|why| Error::file(&args.file, why))?;
    Ok(true)
}
