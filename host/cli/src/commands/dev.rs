//! `agon dev`: the workbench in a terminal.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::sync_channel;

use agon_engine::roster::Roster;
use agon_engine::workbench::changes::{Changes, Rematch, what_changed};
use agon_engine::workbench::reopen::save_for_reopening;
use agon_engine::workbench::{
    self, Build, DUEL, Event, Loaded, Panel, Project, shell_word, versions,
};
use agon_engine::{Engine, Entrant, Error, Settings};
use agon_games::Events;
use agon_referee::{Cursor, Replay, Rules, registry, text};
use anyhow::Result;
use serde_json::{Value, json};

use crate::args::{Global, key_value};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a Cargo.toml or a Makefile, or a plugin file that you build yourself
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// An opponent for each new version; repeatable [default: four bundled agents]
    #[arg(long, value_name = "AGENT")]
    against: Vec<String>,
    /// Agents in one match, where the game seats more than two
    #[arg(long, value_name = "N", default_value_t = DUEL)]
    seats: usize,
    /// Change a setting or a limit; `agon list GAME` shows them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_value)]
    settings: Vec<(String, String)>,
    /// Build and report once, and fail if the build does
    #[arg(long)]
    once: bool,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let project = Project::open(&args.dir)?;
    let engine = global.engine()?;
    let (bundled, interrupted) = (Roster::bundled(&engine)?, super::interrupt_flag()?);
    // Set by the next save, which makes the matches under way pointless.
    let stale = AtomicBool::new(false);
    let mut bench = Bench {
        engine: &engine,
        args,
        json: global.json,
        stale: &stale,
        last: None,
        named: BTreeMap::new(),
    };
    if !args.once {
        output::message(&format!("Watching {}. Ctrl-C stops.", project.path.display()));
    }

    let (sender, events) = sync_channel(16);
    let work = if args.once { workbench::build_and_load } else { workbench::watch };
    std::thread::scope(|scope| {
        std::thread::Builder::new().name("project-watch".to_owned()).spawn_scoped(scope, || {
            let sender = sender;
            work(&engine, &bundled, &project, interrupted, &mut |event| {
                stale.fetch_or(matches!(event, Event::Building), Relaxed);
                sender.send(event).ok();
            });
            stale.fetch_or(interrupted.load(Relaxed), Relaxed);
        })?;
        let (mut build, mut good) = (None, false);
        let reported = events.into_iter().try_for_each(|event| {
            good = matches!(event, Event::Loaded(_));
            bench.take_in(event, &mut build)
        });
        interrupted.store(true, Relaxed);
        reported.map(|()| if good || !args.once { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    })
}

struct Bench<'a> {
    engine: &'a Engine,
    args: &'a Args,
    json: bool,
    stale: &'a AtomicBool,
    /// The hash of the last build that was reported in full, and the names of its agents.
    last: Option<(String, String)>,
    /// By game, the opponents that `--against` last found.
    named: BTreeMap<&'static str, Vec<Entrant>>,
}

/// What one agent's new version did.
struct Report {
    text: String,
    json: Value,
}

impl Bench<'_> {
    fn take_in(&mut self, event: Event, build: &mut Option<Build>) -> Result<()> {
        match event {
            Event::Building => {
                self.stale.store(false, Relaxed);
                output::message("\nBuilding…");
            }
            Event::Built(built) => {
                built.diagnostics.iter().for_each(|it| output::message(&it.rendered));
                if build.insert(built).product.is_none() {
                    self.refuse(build.as_ref(), "The build failed")?;
                }
            }
            Event::Rejected(why) => self.refuse(build.as_ref(), &format!("Rejected {why}"))?,
            Event::Loaded(agents) => self.report(build.as_ref(), &agents)?,
        }
        Ok(())
    }

    fn refuse(&self, build: Option<&Build>, problem: &str) -> Result<()> {
        let kept = self.last.as_ref().map(|(_, names)| format!(" {names} keeps playing."));
        let text = format!("{problem}.{}", kept.unwrap_or_default());
        self.print(build, Some(problem), vec![Report { text, json: Value::Null }])
    }

    fn report(&mut self, build: Option<&Build>, agents: &[Loaded]) -> Result<()> {
        let names: Vec<_> = agents.iter().map(|it| it.agent.id.as_str()).collect();
        let (names, took) = (names.join(", "), build.map_or(0.0, |it| it.took.as_secs_f64()));
        let hash = agents.first().map(|it| it.agent.hash.clone()).unwrap_or_default();
        if self.last.as_ref().is_some_and(|(last, _)| *last == hash) {
            output::message(&format!("Built in {took:.1} s. It is still {names}."));
            return Ok(());
        }
        output::message(&format!("Built in {took:.1} s. Playing {names}…"));
        let roster = Roster::scan(self.engine)?;
        match agents.iter().map(|loaded| self.play(&roster, loaded)).collect() {
            Ok(reports) => self.print(build, None, reports)?,
            Err(Error::Cancelled) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
        self.last = Some((hash, names));
        Ok(())
    }

    fn print(&self, build: Option<&Build>, problem: Option<&str>, all: Vec<Report>) -> Result<()> {
        if !self.json {
            return all.iter().try_for_each(|report| output::result(&report.text));
        }
        let agents: Value = all.into_iter().map(|it| it.json).filter(Value::is_object).collect();
        let diagnostics = build.map(|build| &build.diagnostics);
        let document = json!({"problem": problem, "diagnostics": diagnostics, "agents": agents});
        output::result(&document.to_string())
    }

    fn opponents(
        &mut self,
        roster: &Roster,
        rules: &'static Rules,
        role: &str,
    ) -> agon_engine::Result<Vec<Entrant>> {
        if self.args.against.is_empty() {
            let usual = workbench::usual_opponents(roster, rules, role);
            return usual.into_iter().map(|agent| agent.enter([])).collect();
        }
        let known = self.named.entry(rules.info.name).or_default();
        // An opponent plays on if it has gone since the last build, as an old version does in time.
        let found = self.args.against.iter().enumerate().map(|(index, typed)| {
            versions::entrant(self.engine, roster, rules.info.name, typed)
                .or_else(|why| known.get(index).cloned().ok_or(why))
        });
        *known = found.collect::<Result<_, _>>()?;
        Ok(known.clone())
    }

    fn play(&mut self, roster: &Roster, loaded: &Loaded) -> agon_engine::Result<Report> {
        let (engine, declared) = (self.engine, &loaded.agent.declared);
        let rules = registry::find(declared.game)?;
        let settings = Settings::new(rules, self.args.settings.iter().map(|(k, v)| (&**k, &**v)))?;
        let after = loaded.agent.enter([])?;
        let opponents = self.opponents(roster, rules, declared.role)?;
        let panel = Panel::with_seats(roster, settings, &after, opponents, self.args.seats)?;
        let before = loaded.earlier(engine, roster, None).unwrap_or_else(|why| {
            output::message(&format!("warning: {why}"));
            None
        });
        let changes =
            what_changed(engine, &panel, (before.as_ref(), &after), self.stale, &mut |_| {})?;

        let since = before.as_ref().map(|it| format!(", since {}", it.seat.label));
        let (id, since) = (&loaded.agent.id, since.unwrap_or_default());
        let mut text = format!("{id}{since}: {}\n", changes.summary(rules));
        text.extend(loaded.warnings.iter().map(|warning| format!("Warning: {warning}\n")));
        text += &self.details(rules, loaded, &changes)?;
        if let Some(before) = before.as_ref().filter(|_| changes.first_changed().is_some()) {
            let command = self.compare_command(declared.game, [&after, before], &panel);
            text += &format!("Is it better? {command}");
        }
        let json = json!({
            "agent": id,
            "game": declared.game,
            "hash": loaded.agent.hash,
            "previous": before.map(|it| it.seat.label),
            "warnings": loaded.warnings,
            "before": changes.mean_before(),
            "after": changes.mean_after(),
            "matches": changes.rematches.iter().map(rematch_json).collect::<Value>(),
        });
        Ok(Report { text, json })
    }

    fn compare_command(&self, game: &str, versions: [&Entrant; 2], panel: &Panel) -> String {
        let mut words = ["agon", "compare", game].map(str::to_owned).to_vec();
        words.extend(versions.map(|version| shell_word(&version.seat.label)));
        let against = panel.opponents.iter().map(|it| ("--against", it.seat.label.clone()));
        let set = self.args.settings.iter().map(|(key, value)| ("--set", format!("{key}={value}")));
        let seats = (self.args.seats != DUEL).then(|| ("--seats", self.args.seats.to_string()));
        words.extend(
            against.chain(seats).chain(set).map(|(flag, it)| format!("{flag} {}", shell_word(&it))),
        );
        words.join(" ")
    }

    /// The first differing turn as each version played it, the first warning and the first fault.
    fn details(
        &self,
        rules: &Rules,
        loaded: &Loaded,
        changes: &Changes,
    ) -> agon_engine::Result<String> {
        let mut text = String::new();
        if let Some(rematch) = changes.first_changed().map(|index| &changes.rematches[index])
            && let Some(difference) = rematch.difference
            && let (Some(before), after) = rematch.replays(self.engine, self.stale)?
        {
            for (when, replay) in [("before", before), ("after ", after)] {
                let fault = replay.outcome.seats[difference.seat].fault.as_ref();
                let fault = fault.filter(|fault| fault.turn <= difference.turn);
                let failure = fault.map(|fault| format!("It failed ({}).", fault.kind));
                let choice = failure.or_else(|| difference.choice_in(rules, &replay));
                let words = choice.map_or_else(|| narrate(rules, &replay, difference.turn), Ok)?;
                text += &format!("  {when}  {words}\n");
            }
        }
        let mut warnings = changes.rematches.iter().flat_map(|it| &it.after.outcome.warnings);
        let warning = warnings.next().map(|warning| warning.describe(rules.info.turn_name));
        text.extend(warning.map(|warning| format!("Warning: {warning}\n")));
        if let Some(rematch) = changes.first_fault()
            && let Some(fault) = &rematch.after.outcome.fault
        {
            let recording = agon_referee::Recording::Debug;
            let replay = rematch.after.prepared.play(self.engine, recording, self.stale)?;
            let command = save_for_reopening(self.engine, &replay, rematch.seat, &loaded.file)?;
            text += &format!("Fault {}: {}\n  {command}\n", rematch.describe(), fault.message);
        }
        Ok(text)
    }
}

fn narrate(rules: &Rules, replay: &Replay, turn: u32) -> agon_engine::Result<String> {
    let mut cursor = Cursor::start(rules, replay)?;
    while cursor.turn() < turn {
        if !cursor.advance(replay, &mut Events::default())? {
            return Ok("The match ended before it.".to_owned());
        }
    }
    Ok(text::one_line(&cursor.game().narrate(), 400))
}

fn rematch_json(rematch: &Rematch) -> Value {
    json!({
        "opponents": rematch.opponents,
        "seat": rematch.seat + 1,
        "seed": rematch.after.prepared.spec.seed,
        "before": rematch.before.as_ref().map(|it| it.outcome.score),
        "after": rematch.after.outcome.score,
        "first_difference": rematch.difference.map(|it| it.turn),
        "fault": rematch.after.outcome.fault,
    })
}
