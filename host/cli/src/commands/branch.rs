//! `agon branch`.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_builtin::catalog;
use agon_engine::replay_file;
use agon_engine::roster::Roster;
use agon_referee::{Patience, Recording, first_difference};
use agon_workbench::branch::branch;
use agon_workbench::versions;

use super::course::CourseFlag;
use super::play::PlayedMatch;
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A replay
    file: PathBuf,
    /// The last turn to keep; 0 plays the whole match afresh
    #[arg(long, value_name = "N")]
    turn: u32,
    /// Give a seat, counted from 1, to another agent, version or library; repeatable
    #[arg(long = "seat", value_name = "N=AGENT", value_parser = seat_and_agent)]
    seats: Vec<(usize, String)>,
    /// Save the branched match, with the agents' debug output
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Also print what the agents logged
    #[arg(long)]
    log: bool,
    /// Give up if reaching the turn takes longer than this
    #[arg(long, value_name = "N", default_value_t = Patience::USUAL_SECONDS)]
    seconds: u64,
}

fn seat_and_agent(text: &str) -> Result<(usize, String), &'static str> {
    let parts = text.split_once('=').and_then(|(number, agent)| {
        Some((number.trim().parse::<usize>().ok()?.checked_sub(1)?, agent.to_owned()))
    });
    parts.ok_or("expected a seat from 1 and an agent, as in 2=my-bot")
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let original = replay_file::open(catalog(), &args.file)?;
    let (rules, engine) = (catalog().rules_of(&original.spec)?, global.engine()?);
    let info = &rules.info;
    engine.allow_loading_under(original.spec.settings.iter());
    CourseFlag::default().game(&engine, info.name)?;
    let roster = Roster::scan(&engine)?;
    let mut newcomers = Vec::new();
    for (seat, typed) in &args.seats {
        newcomers.push((*seat, versions::entrant(&engine, &roster, info.name, typed)?));
    }
    let interrupted = interrupt_flag()?;
    let patience = Patience::new(args.seconds, &interrupted);
    let branch = branch(&engine, &roster, &original, args.turn, &newcomers, &patience)?;
    branch.stand_ins.iter().for_each(|note| output::message(&format!("note: {note}")));

    let replay = branch.prepared.play(&engine, Recording::Debug, &interrupted)?;
    let saved = args.replay.iter().try_for_each(|path| replay_file::save(path, &replay));
    let differs_from = first_difference(&original, &replay).map(|difference| difference.turn);
    let played = PlayedMatch::new(&replay)?;
    if global.json {
        let mut document = played.json(args.log);
        document["branched_at"] = args.turn.into();
        document["first_difference"] = differs_from.into();
        output::json(&document)?;
    } else {
        let course = match differs_from {
            Some(turn) => format!("It parts from the original in {} {turn}.", info.turn_name),
            None => "It goes exactly as the original did.".to_owned(),
        };
        output::result(&format!("{}\n{course}", played.text(args.log)?))?;
    }
    saved?;
    Ok(ExitCode::SUCCESS)
}
