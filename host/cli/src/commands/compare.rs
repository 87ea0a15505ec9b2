//! `agon compare`.

use std::process::ExitCode;

use agon_base::text;
use agon_builtin::catalog;
use agon_engine::random_seed;
use agon_games::Seed;
use agon_workbench::compare::{Comparison, ComparisonState, USUAL_MOST_SEEDS, Verdict};
use agon_workbench::scores::told_apart;
use agon_workbench::{bundled_opponents, versions};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::course::CourseFlag;
use crate::context::{Global, interrupt_flag, key_value};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    game: String,
    /// NAME, FILE:NAME, a kept version such as NAME.v3, or a library's path; then any @key=value
    a: String,
    /// The agent to measure it against, named in the same way
    b: String,
    /// Both play this opponent instead of each other; repeatable
    #[arg(long, value_name = "AGENT")]
    against: Vec<String>,
    /// Both play every bundled agent instead of each other
    #[arg(long)]
    panel: bool,
    /// Agents in one match, where the game seats more than two [default: the course's, or 2]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    course: CourseFlag,
    /// [default: 128 random bits]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Change a setting or a limit; `agon list GAME` shows them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_value)]
    settings: Vec<(String, String)>,
    /// Give up after this many seeds
    #[arg(long, value_name = "N", default_value_t = USUAL_MOST_SEEDS,
          value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_seeds: u32,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let rules = catalog().latest(&args.game)?;
    let engine = global.engine()?;
    let practice = args.course.practice(&engine, rules.info.name, &args.settings)?;
    let (roster, settings) = (&*practice.roster, practice.settings(rules)?);
    let enter = |typed: &String| versions::entrant(&engine, roster, rules.info.name, typed);
    let agents = [enter(&args.a)?, enter(&args.b)?];
    let mut opponents = args.against.iter().map(enter).collect::<Result<Vec<_>, _>>()?;
    let role = agents[0].seat.agent.as_ref().map_or("", |agent| &agent.role);
    if args.panel {
        for opponent in bundled_opponents(roster, rules, role) {
            opponents.push(opponent.enter([])?);
        }
    } else if opponents.is_empty() {
        opponents = practice.entrants_against(rules, role)?;
    }
    let (seed, seats) =
        (args.seed.unwrap_or_else(random_seed), args.seats.unwrap_or(practice.seats));
    let mut comparison = Comparison::new(roster, settings, agents, opponents, seats, seed)?;
    comparison.most_seeds = args.max_seeds;

    let spinner = ProgressBar::new_spinner();
    let mut show = |standing: &ComparisonState| {
        let [low, high] = standing.evidence.interval().map(|share| share * 100.0);
        let seeds = text::count(standing.evidence.seeds().into(), "seed");
        spinner.set_message(format!("{seeds}: {low:.0}% to {high:.0}%. Ctrl-C stops here."));
    };
    let standing = comparison.run(&engine, &interrupt_flag()?, &mut show);
    spinner.finish_and_clear();
    match global.json {
        true => output::json(&standing_json(&args.game, seed, &standing?))?,
        false => output::result(&standing_text(seed, &standing?))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn standing_json(game: &str, seed: Seed, standing: &ComparisonState) -> Value {
    let (evidence, means) = (standing.evidence, standing.mean_scores());
    let agents = [0, 1].map(|index| {
        let (name, score) = (&standing.names[index], means.map(|means| means[index]));
        json!({"agent": name, "score": score, "faults": standing.faults[index]})
    });
    json!({
        "game": game,
        "seed": seed,
        "verdict": standing.verdict(),
        "settled": standing.is_settled(),
        "sentence": standing.sentence(),
        "share": evidence.share(),
        "interval": if standing.same_build { [0.5; 2] } else { evidence.interval() },
        "seeds": evidence.seeds(),
        "ahead": evidence.ahead,
        "level": evidence.level,
        "behind": evidence.behind,
        "matches": standing.matches,
        "agents": agents,
        "opponents": standing.opponents,
    })
}

fn standing_text(seed: Seed, standing: &ComparisonState) -> String {
    let mut text = standing.sentence();
    let Some(means) = standing.mean_scores().map(told_apart) else { return text };
    let rows = (0..2).map(|index| {
        let faults = standing.faults[index].to_string();
        vec![standing.names[index].clone(), means[index].clone(), faults]
    });
    text += &format!("\n\n{}\n", output::table(&["Agent", ">Mean score", ">Faults"], rows));
    text.extend(standing.first_fault.iter().map(|fault| format!("First fault: {fault}\n")));
    text += &format!("{}\nSeed {seed}\n", standing.method());
    if standing.opponents.is_empty() && standing.verdict() == Verdict::Identical {
        text += "They may still differ against others: try --panel.";
    }
    text
}
