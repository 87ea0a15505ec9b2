//! `agon inspect`: the window's inspector, for a terminal.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agon_abi::record::{Watch, kind};
use agon_base::{Cancel, Error, text, text_file};
use agon_builtin::catalog;
use agon_builtin::messages::{Answer, Exchange, Message, last_exchanges};
use agon_engine::replay_file;
use agon_referee::{Cursor, Patience, Replay, Rules};
use agon_workbench::diagram::{DiagramFormat, Graph};
use agon_workbench::trace::{MachineHistory, SeatTrace, decoded};
use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Value, json};

use crate::context::Global;
use crate::output;

const NO_DEBUG_OUTPUT: &str = "This replay holds no debug output. `agon match --replay FILE` keeps \
    it, and so does `agon rematch ID MATCH --replay FILE` for a tournament's match.";

#[derive(clap::Args)]
pub struct Args {
    /// A replay
    file: PathBuf,
    /// Whose play to look at, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    seat: u16,
    /// Print what the seat saw and answered in this turn, in place of its totals
    #[arg(long, value_name = "N", conflicts_with = "diagram")]
    turn: Option<u32>,
    /// Save its state diagram as FILE.svg, FILE.png or FILE.dot
    #[arg(long, value_name = "FILE")]
    diagram: Option<PathBuf>,
    /// Which state machine to draw [default: the first]
    #[arg(long, value_name = "NAME", requires = "diagram")]
    machine: Option<String>,
    /// Give up if reaching the turn takes longer than this
    #[arg(long, value_name = "N", default_value_t = Patience::USUAL_SECONDS)]
    seconds: u64,
}

/// One seat of a replay.
struct Inspected<'a> {
    rules: &'a Rules,
    replay: &'a Replay,
    seat: usize,
    trace: SeatTrace,
}

#[derive(Serialize)]
struct TurnDocument<'a> {
    seat: usize,
    agent: &'a str,
    calls: Vec<CallDocument<'a>>,
    states: Vec<Value>,
    watches: Vec<Watch>,
}

#[derive(Serialize)]
struct CallDocument<'a> {
    turn: u32,
    observation: &'a Message,
    answer: &'static str,
    action: Option<&'a Message>,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let replay = replay_file::open(catalog(), &args.file)?;
    let (seat, seats) = (usize::from(args.seat) - 1, replay.spec.seats.len());
    if seat >= seats {
        bail!("there is no seat {}; the match has {seats}", args.seat);
    }
    let rules = &catalog().rules_of(&replay.spec)?;
    let inspected = Inspected { rules, replay: &replay, seat, trace: SeatTrace::of(&replay, seat) };
    match (&args.diagram, args.turn) {
        (Some(path), _) => inspected.save_diagram(global, path, args.machine.as_deref())?,
        (None, Some(turn)) => inspected.print_turn(global, args, turn)?,
        (None, None) if global.json => output::json(&inspected.totals_json())?,
        (None, None) => output::result(&inspected.totals_text())?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Inspected<'_> {
    fn agent(&self) -> &str {
        &self.replay.spec.seats[self.seat].label
    }

    fn heading(&self) -> String {
        format!("{} (seat {})", text::one_line(self.agent(), 80), self.seat + 1)
    }

    fn save_diagram(&self, global: &Global, path: &Path, wanted: Option<&str>) -> Result<()> {
        let format = DiagramFormat::of_path(path)?;
        let machine = self.machine(wanted)?;
        let Some(record) = machine.diagram_at(self.replay, u32::MAX) else {
            bail!("{} sent no diagram of `{}`", self.heading(), machine.name);
        };
        let graph = Graph::read(record).map_err(Error::Invalid)?;
        text_file::write(path, &format.encode(&graph)?)?;
        if global.json {
            return output::json(&json!({"file": path.to_string_lossy(), "machine": machine.name}));
        }
        output::result(&format!("Saved the diagram of `{}` as {}", machine.name, path.display()))
    }

    fn machine(&self, wanted: Option<&str>) -> Result<&MachineHistory> {
        let machines = &self.trace.machines;
        let names = machines.iter().map(|machine| machine.name.as_str());
        match (names.clone().position(|name| wanted.is_none_or(|wanted| wanted == name)), wanted) {
            (Some(index), _) => Ok(&machines[index]),
            _ if self.replay.notes.is_empty() => bail!(NO_DEBUG_OUTPUT),
            (None, Some(wanted)) => bail!(text::unknown("state machine", wanted, names)),
            (None, None) => {
                bail!("{} has no state machine; `--seat` picks another", self.heading())
            }
        }
    }

    fn print_turn(&self, global: &Global, args: &Args, turn: u32) -> Result<()> {
        let Self { rules, replay, seat, .. } = *self;
        let (turn_name, outcome) = (rules.info.turn_name, &replay.outcome);
        let faults = outcome.seats.iter().filter_map(|seat| Some(seat.fault.as_ref()?.turn));
        let last_turn = faults.fold(outcome.turns, u32::max);
        if !(1..=last_turn).contains(&turn) {
            bail!("the match has no {turn_name} {turn}; they run from 1 to {last_turn}");
        }
        let patience = Patience::new(args.seconds, &Cancel::never());
        let exchanges =
            last_exchanges(rules, replay, Cursor::start(rules, replay)?, seat, turn, &patience)
                .map_err(|why| Error::file(&args.file, why))?;

        let called_in = exchanges.first().map_or(0, |exchange| exchange.turn);
        let notes = replay.notes_at(called_in).iter().filter(|note| usize::from(note.seat) == seat);
        let watches: Vec<Watch> = notes.flat_map(|note| decoded(note, kind::WATCH)).collect();
        let states = self.trace.machines.iter().filter_map(|machine| {
            Some((&machine.name, text::one_line(&machine.state_at(replay, turn)?.name, 64)))
        });
        if global.json {
            return output::json(&TurnDocument {
                seat: seat + 1,
                agent: self.agent(),
                calls: exchanges.iter().map(call_document).collect(),
                states: states
                    .map(|(name, state)| json!({"machine": name, "state": state}))
                    .collect(),
                watches,
            });
        }

        let mut parts: Vec<String> = exchanges.iter().map(|call| self.call_text(call)).collect();
        if exchanges.is_empty() || called_in < turn {
            parts.insert(0, format!("{} was not called in {turn_name} {turn}.\n", self.heading()));
        }
        parts.push(states.map(|(name, state)| format!("state of {name}: {state}\n")).collect());
        let watch_line = |watch: &Watch| {
            format!(
                "watch {}: {}\n",
                text::one_line(&watch.name, 200),
                text::one_line(&watch.value, 400)
            )
        };
        parts.push(watches.iter().map(watch_line).collect());
        parts.retain(|part| !part.is_empty());
        output::result(&parts.join("\n"))
    }

    fn call_text(&self, call: &Exchange) -> String {
        let answer = match call.answer.action() {
            Ok(action) => action.tree("answered").to_text(),
            Err(why_not) => format!("{why_not}\n"),
        };
        let (turn_name, observation) = (self.rules.info.turn_name, call.observation.tree("saw"));
        format!("{}, {turn_name} {}\n{}{answer}", self.heading(), call.turn, observation.to_text())
    }

    fn totals_json(&self) -> Value {
        let machines = self.trace.machines.iter().map(
            |machine| json!({"name": machine.name, "states": machine.time_in_states(self.replay)}),
        );
        let rules = self.trace.rules.counts().iter().map(|rule| {
            json!({"name": rule.name, "action": rule.action, "fired": rule.fired,
                   "passes": rule.passes, "usual_obstacle": rule.usual_obstacle()})
        });
        let watches = self.trace.numbers.iter().filter_map(|number| {
            let extent = number.series.extent()?;
            Some(json!({"name": number.name, "least": as_written(extent.least),
                        "mean": number.mean(), "most": as_written(extent.most)}))
        });
        json!({
            "seat": self.seat + 1,
            "agent": self.agent(),
            "machines": machines.collect::<Value>(),
            "rules": rules.collect::<Value>(),
            "watches": watches.collect::<Value>(),
        })
    }

    fn totals_text(&self) -> String {
        let mut tables: Vec<String> =
            self.trace.machines.iter().map(|machine| self.states_table(machine)).collect();
        if !self.trace.rules.counts().is_empty() {
            tables.push(self.rules_table());
        }
        if !self.trace.numbers.is_empty() {
            tables.push(self.watches_table());
        }
        if self.replay.notes.is_empty() {
            tables.push(format!("{NO_DEBUG_OUTPUT}\n"));
        } else if tables.is_empty() {
            tables.push("It showed no state machine, rules or numbers.\n".to_owned());
        }
        let hint = format!(
            "`--turn N` prints what it saw and answered in one {}.",
            self.rules.info.turn_name
        );
        format!("{}\n\n{}\n{hint}", self.heading(), tables.join("\n"))
    }

    fn states_table(&self, machine: &MachineHistory) -> String {
        let rows = machine.time_in_states(self.replay).into_iter().map(|state| {
            vec![
                "  ".repeat(state.depth) + &state.name,
                text::thousands(state.turns),
                percent(state.share),
                state.entries.map(text::thousands).unwrap_or_default(),
            ]
        });
        let (first, turns) =
            (format!("state of {}", machine.name), format!(">{}s", self.rules.info.turn_name));
        output::table(&[&first, &turns, ">share", ">entered"], rows)
    }

    fn rules_table(&self) -> String {
        let counts = self.trace.rules.counts();
        let rows = counts.iter().map(|rule| {
            vec![
                rule.name.clone(),
                rule.action.clone(),
                text::thousands(rule.fired),
                percent(rule.fired as f64 / rule.passes.max(1) as f64),
                rule.usual_obstacle().unwrap_or_default().to_owned(),
            ]
        });
        let table =
            output::table(&["rule", "action", ">fired", ">share", "otherwise, mostly"], rows);
        let idle = counts.iter().filter(|rule| rule.fired == 0).map(|rule| rule.name.as_str());
        match idle.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => format!("{table}Every rule fired.\n"),
            names => format!("{table}Never fired: {names}\n"),
        }
    }

    fn watches_table(&self) -> String {
        let rows = self.trace.numbers.iter().filter_map(|number| {
            let extent = number.series.extent()?;
            let figures = [extent.least.into(), number.mean(), extent.most.into()].map(text::score);
            Some([number.name.clone()].into_iter().chain(figures).collect())
        });
        output::table(&["watch value", ">least", ">mean", ">most"], rows)
    }
}

fn call_document(call: &Exchange) -> CallDocument<'_> {
    let answer = match call.answer {
        Answer::Action(_) => "action",
        Answer::NotAsked => "notice",
        Answer::Late => "late",
        Answer::Failed => "failed",
        Answer::Invalid => "invalid",
    };
    let action = call.answer.action().ok();
    CallDocument { turn: call.turn, observation: &call.observation, answer, action }
}

/// Widening alone would turn 0.1 into 0.10000000149.
fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
