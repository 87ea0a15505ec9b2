//! `agon tune`.

mod plots;

use std::process::ExitCode;

use agon_base::text;
use agon_games::Seed;
use agon_workbench::tune::{
    Candidate, MOST_BUDGET, MOST_STEPS, Tuning, TuningPlan, TuningRun, TuningState, TuningVerdict,
    USUAL_BUDGET, USUAL_CONFIRMING_SEEDS,
};
use agon_workbench::{Panel, versions};
use anyhow::ensure;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::opposition::Opposition;
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args)]
#[command(
    after_help = "One or two parameters are swept and plotted, and more are searched. With no \
    opponent named, it plays the course's, or else up to four bundled agents.\n\
    After Ctrl-C, the same command goes on where it stopped."
)]
pub struct Args {
    game: String,
    /// NAME, FILE:NAME, a kept version such as NAME.v3, or a file's path; @key=value fixes a parameter
    agent: String,
    /// Tune this parameter: KEY, KEY=LOW..HIGH or KEY=A,B,C; repeatable [default: all with a range]
    #[arg(long = "param", value_name = "KEY[=RANGE]")]
    parameters: Vec<String>,
    #[command(flatten)]
    opposition: Opposition,
    /// About how many matches choose the winner. Confirming it takes more
    #[arg(long, value_name = "MATCHES", default_value_t = USUAL_BUDGET,
          value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_BUDGET)))]
    budget: u32,
    /// Values of each parameter in a sweep's grid [default: 11 for one, 7 each for two]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=i64::from(MOST_STEPS)))]
    steps: Option<u32>,
    /// Search even one or two parameters, instead of sweeping them
    #[arg(long, conflicts_with = "steps")]
    search: bool,
    /// Give up confirming the winner after this many seeds
    #[arg(long, value_name = "N", default_value_t = USUAL_CONFIRMING_SEEDS,
          value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_seeds: u32,
    /// [default: that of the same tuning's last run, or 128 random bits]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Forget what the same tuning has played before
    #[arg(long)]
    start_over: bool,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let engine = global.engine()?;
    let rules = &args.opposition.course.game(&engine, &args.game)?;
    let practice = args.opposition.practice(&engine, rules)?;
    let agent = versions::entrant(&engine, &practice.roster, rules.info.name, &args.agent)?;
    let opponents = args.opposition.opponents(&engine, &practice, rules, &agent)?;
    let (settings, seats) = (practice.settings(rules)?, args.opposition.seats(&practice));
    let panel = Panel::or_usual(&practice.roster, settings, &agent, opponents, seats)?;
    let plan = TuningPlan {
        parameters: args.parameters.clone(),
        always_search: args.search,
        budget: args.budget,
        steps: args.steps,
        most_confirming_seeds: args.max_seeds,
    };
    let mut tuning = Tuning::new(agent, panel, plan)?;
    (tuning.seed, tuning.start_over) = (args.seed, args.start_over);

    let spinner = ProgressBar::new_spinner();
    let mut show = |state: &TuningState| {
        spinner.set_message(format!("{}. Ctrl-C stops, and keeps them.", state.activity()));
    };
    let run = tuning.run(&engine, &interrupt_flag()?, &mut show);
    spinner.finish_and_clear();
    let TuningRun { state, recalled_matches } = run?;
    if recalled_matches > 0 {
        let matches = text::count(recalled_matches, "match");
        output::message(&format!("Took {matches} from an earlier run; --start-over plays anew."));
    }
    if global.json {
        output::json(&state_json(&args.game, &state))?;
    } else {
        output::result(&state_text(&args.agent, &state))?;
    }
    let flag = if args.start_over { ", without --start-over," } else { "" };
    ensure!(state.verdict.is_some(), "interrupted; the same command{flag} goes on from here");
    Ok(ExitCode::SUCCESS)
}

fn state_json(game: &str, state: &TuningState) -> Value {
    let (confirmation, evidence) = (&state.confirmation, state.confirmation.evidence);
    let confirmation = (evidence.seeds() > 0).then(|| {
        json!({
            "seeds": evidence.seeds(),
            "ahead": evidence.ahead,
            "level": evidence.level,
            "behind": evidence.behind,
            "share": evidence.share(),
            "interval": evidence.interval(),
            "score": confirmation.winner.mean_score(),
            "default_score": confirmation.defaults.mean_score(),
        })
    });
    json!({
        "game": game,
        "agent": state.agent,
        "opponents": state.opponents,
        "seed": state.seed,
        "method": state.method,
        "parameters": state.dimensions,
        "finished": state.verdict.is_some(),
        "verdict": state.verdict,
        "better": state.verdict == Some(TuningVerdict::Better),
        "sentence": state.sentence(),
        "winner": state.winner,
        "winner_agent": state.winner_name(),
        "confirmation": confirmation,
        "defaults": candidate_json(&state.defaults),
        "candidates": state.curve().into_iter().map(candidate_json).collect::<Value>(),
        "matches": state.matches,
        "faults": state.faults,
    })
}

fn candidate_json(candidate: &Candidate) -> Value {
    json!({
        "values": candidate.values,
        "score": candidate.mean_score(),
        "interval": candidate.interval(),
        "seeds": candidate.seeds,
        "faults": candidate.faults,
    })
}

fn state_text(typed_agent: &str, state: &TuningState) -> String {
    let mut paragraphs = vec![plots::plot(state)];
    if let Some(winner) = state.winner.as_ref().filter(|_| !state.changes().0.is_empty()) {
        let rows = state.dimensions.iter().map(|dimension| {
            let (key, default) = (dimension.key.clone(), text::one_line(&dimension.default, 40));
            vec![key, dimension.range.to_string(), default, winner.0[&dimension.key].clone()]
        });
        paragraphs.push(output::table(&["Parameter", "Range", ">Default", ">Winner"], rows));
    }
    let mut verdict = vec![state.sentence()];
    verdict.extend(state.advice());
    if state.verdict == Some(TuningVerdict::Better) {
        let name = text::shell_word(&state.winner_named_after(typed_agent));
        verdict.push(format!("Or name it so in any command: {name}"));
    }
    paragraphs.push(verdict.join("\n"));
    paragraphs.extend(state.fault_warning());
    paragraphs.push(format!("{}\nSeed {}", state.summary(), state.seed));
    let paragraphs: Vec<_> = paragraphs.iter().map(|paragraph| paragraph.trim_end()).collect();
    paragraphs.join("\n\n").trim_start_matches('\n').to_owned()
}
