//! `agon compare`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agon_base::{Cancel, text};
use agon_engine::random_seed;
use agon_games::Seed;
use agon_workbench::compare::{
    Comparison, ComparisonState, Loss, Record, USUAL_MOST_SEEDS, Verdict,
};
use agon_workbench::scores::told_apart;
use agon_workbench::versions;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::opposition::Opposition;
use crate::context::{Global, interrupt_flag};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    game: String,
    /// NAME, FILE:NAME, a kept version such as NAME.v3, or a library's path; then any @key=value
    a: String,
    /// The agent to measure it against, named in the same way
    b: String,
    #[command(flatten)]
    opposition: Opposition,
    /// Seat A and B at one table, with all the opponents
    #[arg(long, conflicts_with = "seats")]
    together: bool,
    /// [default: 128 random bits]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Save the replay of A's worst loss here [default: in `losses` under the home]
    #[arg(long, value_name = "FILE")]
    worst_loss: Option<PathBuf>,
    /// Give up after this many seeds
    #[arg(long, value_name = "N", default_value_t = USUAL_MOST_SEEDS,
          value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_seeds: u32,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let engine = global.engine()?;
    let rules = &args.opposition.course.game(&engine, &args.game)?;
    let practice = args.opposition.practice(&engine, rules)?;
    let (roster, settings) = (&*practice.roster, practice.settings(rules)?);
    let enter = |typed: &String| versions::entrant(&engine, roster, rules.info.name, typed);
    let agents = [enter(&args.a)?, enter(&args.b)?];
    let opponents = args.opposition.opponents(&engine, &practice, rules, &agents[0])?;
    let (seed, seats) = (args.seed.unwrap_or_else(random_seed), args.opposition.seats(&practice));
    let mut comparison = if args.together {
        Comparison::at_one_table(roster, settings, agents, opponents, seed)?
    } else {
        Comparison::new(roster, settings, agents, opponents, seats, seed)?
    };
    comparison.most_seeds = args.max_seeds;

    let spinner = ProgressBar::new_spinner();
    let mut show = |standing: &ComparisonState| {
        let [low, high] = standing.evidence.interval().map(|share| share * 100.0);
        let seeds = text::count(standing.evidence.seeds().into(), "seed");
        spinner.set_message(format!("{seeds}: {low:.0}% to {high:.0}%. Ctrl-C stops here."));
    };
    let standing = comparison.run(&engine, &interrupt_flag()?, &mut show);
    spinner.finish_and_clear();
    let standing = standing?;
    // Ctrl-C only ended the comparison. A second one ends this too.
    let save = |loss: &Loss| loss.save(&engine, args.worst_loss.as_deref(), &Cancel::never());
    let saved = standing.worst_loss().map(|loss| save(loss)).transpose();
    let replay = saved.as_ref().ok().and_then(Option::as_deref);
    if global.json {
        output::json(&standing_json(rules.info.name, seed, &standing, replay))?;
    } else {
        output::result(&standing_text(seed, &standing, replay))?;
    }
    match saved {
        Err(why) if args.worst_loss.is_some() => return Err(why.into()),
        Err(why) => output::message(&format!("warning: the worst loss is not saved: {why}")),
        Ok(_) => {}
    }
    Ok(ExitCode::SUCCESS)
}

fn standing_json(
    game: &str,
    seed: Seed,
    standing: &ComparisonState,
    replay: Option<&Path>,
) -> Value {
    let (evidence, means) = (standing.evidence, standing.mean_scores());
    let agents = [0, 1].map(|index| {
        let (name, score) = (&standing.names[index], means.map(|means| means[index]));
        json!({"agent": name, "score": score, "faults": standing.faults[index]})
    });
    let rows = standing.hardest_first().into_iter().map(|row| {
        json!({
            "opponent": row.opponent,
            "a": record_json(&row.records[0]),
            "b": record_json(&row.records[1]),
            "worst_loss": row.losses.first().map(|loss| loss_json(loss)),
        })
    });
    let worst_loss = standing.worst_loss().map(|loss| {
        let mut document = loss_json(loss);
        document["replay"] = json!(replay.map(text::of_path));
        document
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
        "by_opponent": rows.collect::<Value>(),
        "worst_loss": worst_loss,
    })
}

fn record_json(record: &Record) -> Value {
    let Some([score, opponent_score]) = record.mean_scores() else { return Value::Null };
    let Record { won, drawn, lost, .. } = record;
    json!({"won": won, "drawn": drawn, "lost": lost, "score": score, "opponent_score": opponent_score})
}

fn loss_json(loss: &Loss) -> Value {
    json!({
        "opponent": loss.opponent,
        "seat": loss.seat + 1,
        "seed": loss.prepared.spec.seed,
        "score": loss.scores[0],
        "opponent_score": loss.scores[1],
        "fault": loss.fault,
    })
}

/// A's record against each opponent, beside B's where B met them too.
fn opponents_table(standing: &ComparisonState) -> String {
    let [a, b] = standing.names.each_ref().map(|name| text::one_line(name, 24));
    let (against, b_lost) = (format!("{a} against"), format!(">{b} lost"));
    let b_score = format!(">{b} score");
    let mut headings = vec![&*against, ">Won", ">Drawn", ">Lost", ">Score", ">Theirs"];
    if !standing.opponents.is_empty() {
        headings.extend([&*b_lost, &*b_score]);
    }
    let rows = standing.hardest_first().into_iter().map(|row| {
        let [own, other] = &row.records;
        let mut cells = vec![row.opponent.clone()];
        cells.extend([own.won, own.drawn, own.lost].map(|count| count.to_string()));
        cells.extend(own.mean_scores().unwrap_or_default().map(text::score));
        if let Some([score, _]) = other.mean_scores() {
            cells.extend([other.lost.to_string(), text::score(score)]);
        }
        cells
    });
    output::table(&headings, rows)
}

fn standing_text(seed: Seed, standing: &ComparisonState, replay: Option<&Path>) -> String {
    let mut text = standing.sentence();
    let Some(means) = standing.mean_scores().map(told_apart) else { return text };
    let rows = (0..2).map(|index| {
        let faults = standing.faults[index].to_string();
        vec![standing.names[index].clone(), means[index].clone(), faults]
    });
    text += &format!("\n\n{}\n", output::table(&["Agent", ">Mean score", ">Faults"], rows));
    text += &format!("{}\n", opponents_table(standing));
    text += &match standing.worst_loss() {
        Some(loss) => format!("Worst loss of {}: {}.\n", standing.names[0], loss.describe()),
        None => format!("{} lost no match.\n", standing.names[0]),
    };
    if let Some(path) = replay {
        text += &format!("To watch it: agon replay {}\n", text::shell_word(&text::of_path(path)));
    }
    text.extend(standing.first_fault.iter().map(|fault| format!("First fault: {fault}\n")));
    text += &format!("{}\nSeed {seed}\n", standing.method());
    if standing.opponents.is_empty() && standing.verdict() == Verdict::Identical {
        text += "They may still differ against others: try --panel.";
    }
    text
}
