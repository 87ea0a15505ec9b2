//! `agon match`, and how a match's result is printed.

use std::path::PathBuf;
use std::process::ExitCode;

use agon_base::text;
use agon_builtin::catalog;
use agon_engine::{random_seed, replay_file};
use agon_games::Seed;
use agon_referee::{Isolation, Patience, Recording, Replay, ResultCard};
use serde_json::{Value, json};

use super::card;
use super::course::CourseFlag;
use crate::context::{Global, interrupt_flag, key_value};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    game: String,
    /// One for each seat: NAME, FILE:NAME or a file's path, with any parameters as NAME@key=value
    #[arg(required = true, value_name = "AGENT")]
    agents: Vec<String>,
    /// [default: 128 random bits]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Change a setting or a limit; `agon list GAME` shows them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_value)]
    settings: Vec<(String, String)>,
    /// `match` plays in one process: faster, with no debug output, and only for your own agents
    #[arg(long, value_parser = [Isolation::SEAT, Isolation::MATCH])]
    isolation: Option<String>,
    /// Play on from a saved game, as `--set load=SAVE` does
    #[arg(long, value_name = "SAVE")]
    load: Option<String>,
    /// Save the match, with the agents' debug output
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Also print what the agents logged
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    course: CourseFlag,
}

pub fn run(global: &Global, args: &Args) -> anyhow::Result<ExitCode> {
    let mut typed = args.settings.clone();
    typed.extend(args.isolation.clone().map(|name| (Isolation::KEY.to_owned(), name)));
    typed.extend(args.load.clone().map(|path| ("load".to_owned(), path)));
    let rules = catalog().latest(&args.game)?;
    let engine = global.engine()?;
    let practice = args.course.practice(&engine, rules.info.name, &typed)?;
    let (roster, settings) = (&practice.roster, practice.settings(rules)?);
    let entrants = args.agents.iter().map(|agent| roster.entrant(&args.game, agent));
    let entrants = practice.fill_seats(rules, entrants.collect::<Result<_, _>>()?)?;
    let prepared = roster.prepare(&settings, args.seed.unwrap_or_else(random_seed), entrants)?;

    let by_seat = Isolation::name_in(&settings.values) == Isolation::SEAT;
    let recording = if args.log || args.replay.is_some() && by_seat {
        Recording::Debug
    } else {
        Recording::Actions
    };
    let replay = prepared.play(&engine, recording, &interrupt_flag()?)?;
    // The result is printed even if the file cannot be written, since it holds the seed.
    let saved = args.replay.iter().try_for_each(|path| replay_file::save(path, &replay));
    let played = PlayedMatch::new(&replay)?;
    if global.json {
        output::json(&played.json(args.log))?;
    } else {
        output::result(&played.text(args.log)?)?;
    }
    saved?;
    Ok(ExitCode::SUCCESS)
}

/// A finished match, as every command prints one.
pub struct PlayedMatch<'a> {
    pub replay: &'a Replay,
    /// `None` if the replay's actions do not give its result.
    pub card: Option<ResultCard>,
}

impl<'a> PlayedMatch<'a> {
    /// For a match that Agon has just played.
    pub fn new(replay: &'a Replay) -> anyhow::Result<Self> {
        let card = ResultCard::of(catalog().rules_of(&replay.spec)?, replay, &Patience::endless())?;
        Ok(Self { replay, card: Some(card) })
    }

    pub fn json(&self, with_log: bool) -> Value {
        let (replay, card) = (self.replay, self.card.as_ref());
        let Replay { spec, outcome, .. } = replay;
        let seats =
            spec.seats.iter().zip(&outcome.seats).enumerate().map(|(index, (seat, result))| {
                let mut document = json!(card.map(|card| card.facts_of(index)).unwrap_or_default());
                document["agent"] = json!(seat.label);
                document["score"] = json!(result.score);
                document["rank"] = json!(result.rank);
                document["warnings"] = json!(result.warnings);
                document["fault"] = json!(result.fault);
                if with_log {
                    document["log"] = replay
                        .log_of(index)
                        .map(|(turn, line)| json!({"turn": turn, "text": line}))
                        .collect();
                }
                document
            });
        json!({
            "game": spec.game,
            "seed": spec.seed,
            "turns": outcome.turns,
            "digest": outcome.digest,
            "isolation": Isolation::name_in(&spec.settings),
            "limits": card.map(ResultCard::limit_facts),
            "seats": seats.collect::<Value>(),
        })
    }

    pub fn text(&self, with_log: bool) -> anyhow::Result<String> {
        let replay = self.replay;
        let Replay { spec, outcome, .. } = replay;
        let info = &catalog().rules_of(spec)?.info;
        let seats = || spec.seats.iter().zip(&outcome.seats).enumerate();
        let mut text = String::new();
        for (index, (seat, _)) in seats().filter(|_| with_log) {
            let lines = replay.log_of(index).map(|(turn, line)| format!("{turn:>6}  {line}\n"));
            text += &format!(
                "Log of {} (seat {})\n{}\n",
                seat.label,
                index + 1,
                lines.collect::<String>()
            );
        }

        let turns = text::count(outcome.turns.into(), info.turn_name);
        let isolation = Isolation::name_in(&spec.settings);
        text +=
            &format!("{}, {turns}, seed {}, isolated by {isolation}\n\n", info.title, spec.seed);
        let rows = seats().map(|(index, (seat, result))| {
            let fault =
                result.fault.as_ref().map(|fault| fault.kind.to_string()).unwrap_or_default();
            vec![
                (index + 1).to_string(),
                seat.label.clone(),
                text::score(result.score),
                result.rank.to_string(),
                fault,
            ]
        });
        text += &output::table(&[">Seat", "Agent", ">Score", ">Rank", ""], rows);
        text.push('\n');
        text.extend(self.card.iter().map(|result_card| card::text(result_card, spec)));
        for (index, (seat, result)) in seats() {
            text.extend(result.fault.iter().map(|fault| format!("Fault: {}\n", fault.message)));
            text.extend(result.warnings.iter().map(|warning| {
                format!(
                    "Warning: {} (seat {}), {}\n",
                    seat.label,
                    index + 1,
                    warning.describe(info.turn_name)
                )
            }));
        }
        Ok(text + &format!("Digest {}", outcome.digest))
    }
}
