//! `agon consent`.

use std::process::ExitCode;

use agon_engine::{CONSENT_WARNING, Confinement};
use anyhow::{Result, ensure};
use serde_json::json;

use crate::context::Global;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Agree without being asked
    #[arg(long, short)]
    yes: bool,
    /// Take an earlier consent back
    #[arg(long, conflicts_with = "yes")]
    withdraw: bool,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let engine = global.engine()?;
    let outcome = if args.withdraw {
        engine.withdraw_consent()?;
        "No agent runs unconfined without --unconfined."
    } else if Confinement::BEST == Confinement::Confined {
        "This system has a sandbox for every kind of agent, so there is nothing to agree to."
    } else {
        output::message(CONSENT_WARNING);
        ensure!(
            args.yes || output::agrees("Run your own agents unconfined?")?,
            "nothing has changed; answer `y`, or pass --yes"
        );
        engine.give_consent()?;
        "Your own agents now run unconfined. To take that back: agon consent --withdraw"
    };
    if global.json {
        output::json(&json!({ "consent": engine.has_consent() }))?;
    } else {
        output::result(outcome)?;
    }
    Ok(ExitCode::SUCCESS)
}
