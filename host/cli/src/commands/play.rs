//! `agon match`, and how a match's result is printed.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agon_base::{Cancel, text};
use agon_builtin::catalog;
use agon_builtin::tanks::BattleFile;
use agon_engine::{random_seed, replay_file};
use agon_games::Seed;
use agon_games::package::frame::Frame;
use agon_referee::{Isolation, Patience, Recording, Replay, ResultCard, SeatOutcome};
use serde_json::{Value, json};

use super::card;
use super::course::CourseFlag;
use crate::context::{Global, interrupt_flag, key_value};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A game's name or file, or a .battle file of Robocode's, which also gives settings and agents
    game: String,
    /// One for each seat: NAME, FILE:NAME or a file's path, with any parameters as NAME@key=value.
    /// A+B+C is a team
    #[arg(value_name = "AGENT")]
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
    let mut words: Vec<&str> =
        [&args.game].into_iter().chain(&args.agents).map(String::as_str).collect();
    let battle = words.iter().take(2).position(|word| BattleFile::is_named_like_one(word.as_ref()));
    let battle =
        battle.map(|place| BattleFile::read(Path::new(words.remove(place)))).transpose()?;
    let game = if BattleFile::is_named_like_one(args.game.as_ref()) {
        BattleFile::game()
    } else {
        words.remove(0)
    };
    let engine = global.engine()?;
    let rules = &args.course.game(&engine, game)?;
    let game = rules.info.name;
    anyhow::ensure!(
        battle.is_none() || game == BattleFile::game(),
        "a .battle file is for {}, not {game}",
        BattleFile::game()
    );
    if battle.is_none() && words.is_empty() {
        let missing = "the following required arguments were not provided:\n  <AGENT>...\n\nUsage: agon match <GAME> <AGENT>...\n";
        clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, missing).exit();
    }

    let mut practice = args.course.practice(&engine, rules.info.name, &typed)?;
    let mut entrants = Vec::new();
    if let Some(battle) = battle {
        let seated = battle.seat(&engine, &practice.roster, &Cancel::never())?;
        seated.notes.iter().for_each(|note| output::message(&format!("{note}.")));
        // The file's settings go over a course's, and under those that are typed.
        practice.changes.extend(seated.settings.0.into_iter().chain(typed));
        for found in seated.agents {
            entrants.push(found.agent.enter([])?);
        }
    }
    let (roster, settings) = (&practice.roster, practice.settings(rules)?);
    for agent in words {
        entrants.push(roster.entrant(game, agent)?);
    }
    let entrants = practice.fill_seats(rules, entrants)?;
    let prepared = roster.prepare(&settings, args.seed.unwrap_or_else(random_seed), entrants)?;

    let by_seat =
        Isolation::name_in(&settings.values) == Isolation::SEAT || rules.package.is_some();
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
        let card =
            ResultCard::of(&*catalog().rules_of(&replay.spec)?, replay, &Patience::endless())?;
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
                if let Some(team) = spec.teams.iter().position(|team| team.seats().contains(&index))
                {
                    document["team"] = json!(team);
                }
                if with_log {
                    document["log"] = replay
                        .log_of(index)
                        .map(|(turn, line)| json!({"turn": turn, "text": line}))
                        .collect();
                }
                document
            });
        let mut document = json!({
            "game": spec.game,
            "seed": spec.seed,
            "turns": outcome.turns,
            "digest": outcome.digest,
            "isolation": Isolation::name_in(&spec.settings),
            "limits": card.map(ResultCard::limit_facts),
            "seats": seats.collect::<Value>(),
        });
        if replay.transcript.has_text() {
            document["moves"] = self.moves_json();
            document["position"] = json!(self.last_position());
        }
        if !spec.teams.is_empty() {
            document["teams"] = self.teams_json();
        }
        document
    }

    fn moves_json(&self) -> Value {
        let moves_of = |turn: u32| {
            let played = self.replay.transcript.moment(turn).unwrap_or_default().played.into_iter();
            played.map(move |(seat, words)| json!({"turn": turn, "seat": u64::from(seat) + 1, "move": words}))
        };
        (1..=self.replay.outcome.turns).flat_map(moves_of).collect()
    }

    /// How a game that draws nothing but text has ended.
    fn last_position(&self) -> Option<String> {
        let (_, json) =
            self.replay.transcript.moment(self.replay.outcome.turns)?.frames.into_iter().next()?;
        Some(serde_json::from_str::<Frame>(&json).ok()?.text).filter(|text| !text.is_empty())
    }

    fn teams_json(&self) -> Value {
        let Replay { spec, outcome, .. } = self.replay;
        let teams = spec.sides().into_iter().enumerate().filter(|(_, side)| side.is_team);
        let team_json = teams.map(|(place, side)| {
            let facts = self.card.as_ref().map(|card| card.by_side().facts_of(place));
            let (mut document, result) =
                (json!(facts.unwrap_or_default()), outcome.of_side(spec, &side));
            document["name"] = json!(side.label);
            document["seats"] = side.seats.map(|seat| seat + 1).collect();
            document["score"] = json!(result.score);
            document["rank"] = json!(result.rank);
            document["fault"] = json!(result.fault);
            document
        });
        team_json.collect()
    }

    /// One for each seat, and one above a team's members.
    fn score_rows(&self) -> Vec<Vec<String>> {
        let Replay { spec, outcome, .. } = self.replay;
        let row = |seats: String, name: String, rank: String, result: &SeatOutcome| {
            let fault = result.fault.as_ref().map(|fault| fault.kind.to_string());
            vec![seats, name, text::score(result.score), rank, fault.unwrap_or_default()]
        };
        let mut rows = Vec::new();
        for side in spec.sides() {
            let result = outcome.of_side(spec, &side);
            rows.push(row(
                side.seat_numbers(),
                side.label.to_owned(),
                result.rank.to_string(),
                &result,
            ));
            for seat in side.seats.filter(|_| side.is_team) {
                let name = format!("  {}", spec.seats[seat].label);
                rows.push(row((seat + 1).to_string(), name, String::new(), &outcome.seats[seat]));
            }
        }
        rows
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
        text += &output::table(&[">Seat", "Agent", ">Score", ">Rank", ""], self.score_rows());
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
