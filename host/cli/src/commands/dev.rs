//! `agon dev`: the workbench in a terminal.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::sync_channel;

use agon_base::{Cancel, Error, Target};
use agon_course::{Course, Practice};
use agon_engine::roster::Roster;
use agon_engine::{Engine, Entrant};
use agon_games::Values;
use agon_toolchain::Build;
use agon_workbench::changes::Rematch;
use agon_workbench::check::GameTrial;
use agon_workbench::{
    BuildEvent, Contest, ContestPlan, EditReport, LoadedAgent, open_project, versions,
};
use anyhow::Result;
use serde_json::{Value, json};

use super::check::game_json;
use super::course::{CourseFlag, warn_of};
use crate::context::{Global, interrupt_flag, key_value};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with a Cargo.toml, a Makefile, or Python or Java files, or a plugin file that you build yourself
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// An opponent for each new version; repeatable [default: the course's, or four bundled agents]
    #[arg(long, value_name = "AGENT")]
    against: Vec<String>,
    /// Agents in one match, where the game seats more than two [default: the course's, or 2]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    course: CourseFlag,
    /// Change a setting or a limit; `agon list GAME` shows them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_value)]
    settings: Vec<(String, String)>,
    /// What to build it as: native or wasm [default: the project's, the course's, or native]
    #[arg(long)]
    target: Option<Target>,
    /// Build and report once, and fail if the build does
    #[arg(long)]
    once: bool,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let engine = global.engine()?;
    let project = open_project(&engine, &args.dir)?;
    let course = args.course.of_project(&engine, &project.path)?;
    // A project finds its own course, but not one that is named.
    let named = course.as_ref().filter(|_| args.course.course.is_some() && project.is_compiled());
    let project = match args.target.or(named.map(|course| course.config.target)) {
        Some(target) => project.with_target(target)?,
        None => project,
    };
    let typed = args.settings.iter().map(|(key, value)| (&**key, &**value));
    engine.allow_loading_under(
        course.iter().flat_map(|course| course.config.settings.iter()).chain(typed),
    );
    let (bundled, interrupted) = (Roster::bundled(&engine)?, &interrupt_flag()?);
    let mut bench = Bench {
        engine: &engine,
        args,
        course,
        json: global.json,
        playing: None,
        reported: None,
        named: BTreeMap::new(),
    };
    if !args.once {
        output::message(&format!("Watching {}. Ctrl-C stops.", project.path.display()));
    }

    let (sender, events) = sync_channel(16);
    let work = if args.once { agon_workbench::build_and_load } else { agon_workbench::watch };
    std::thread::scope(|scope| {
        std::thread::Builder::new().name("project-watch".to_owned()).spawn_scoped(scope, || {
            // The next save makes the matches of the last one pointless.
            let (sender, mut stale) =
                (sender, if args.once { interrupted.clone() } else { Cancel::default() });
            work(&engine, &bundled, &project, interrupted, &mut |event| {
                if matches!(event, BuildEvent::Building) && !args.once {
                    std::mem::take(&mut stale).cancel();
                }
                sender.send((event, stale.clone())).ok();
            });
            if interrupted.is_cancelled() {
                stale.cancel();
            }
        })?;
        let (mut build, mut good) = (None, false);
        let reported = events.into_iter().try_for_each(|(event, stale)| {
            good = matches!(
                event,
                BuildEvent::Loaded(_) | BuildEvent::Game(GameTrial { problem: None, .. })
            );
            bench.take_in(event, &mut build, &stale)
        });
        interrupted.cancel();
        reported.map(|()| if good || !args.once { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    })
}

struct Bench<'a> {
    engine: &'a Engine,
    args: &'a Args,
    course: Option<Course>,
    json: bool,
    /// The names of the last build's agents, even if a save cut their matches short.
    playing: Option<String>,
    /// The hash of that build, once it is reported in full.
    reported: Option<String>,
    /// By game, the opponents that `--against` last found.
    named: BTreeMap<&'static str, Vec<Entrant>>,
}

/// What one agent's new version did.
struct Report {
    text: String,
    json: Value,
}

impl Bench<'_> {
    fn take_in(
        &mut self,
        event: BuildEvent,
        build: &mut Option<Build>,
        stale: &Cancel,
    ) -> Result<()> {
        match event {
            BuildEvent::Building => output::message("\nBuilding…"),
            BuildEvent::Built(built) => {
                built.diagnostics.iter().for_each(|it| output::message(&it.rendered));
                if build.insert(built).product.is_none() {
                    self.refuse(build.as_ref(), "The build failed")?;
                }
            }
            BuildEvent::Rejected(why) => self.refuse(build.as_ref(), &format!("Rejected {why}"))?,
            BuildEvent::Loaded(agents) => self.report(build.as_ref(), &agents, stale)?,
            BuildEvent::Game(trial) => self.report_game(build.as_ref(), &trial)?,
        }
        Ok(())
    }

    fn report_game(&self, build: Option<&Build>, trial: &GameTrial) -> Result<()> {
        if self.json {
            let (diagnostics, game) = (build.map(|build| &build.diagnostics), game_json(trial));
            let document = json!({"problem": trial.problem, "diagnostics": diagnostics, "agents": [], "game": game});
            return output::result(&document.to_string());
        }
        let outcome = trial.problem.as_deref().unwrap_or("It is in the plugin folder.");
        output::result(&format!("{}.\n{outcome}", trial.summary()))
    }

    fn refuse(&self, build: Option<&Build>, problem: &str) -> Result<()> {
        let kept = self.playing.as_ref().map(|names| format!(" {names} keeps playing."));
        let text = format!("{problem}.{}", kept.unwrap_or_default());
        self.print(build, Some(problem), vec![Report { text, json: Value::Null }])
    }

    fn report(
        &mut self,
        build: Option<&Build>,
        agents: &[LoadedAgent],
        stale: &Cancel,
    ) -> Result<()> {
        let names: Vec<_> = agents.iter().map(|it| it.agent.id.as_str()).collect();
        let (names, took) = (names.join(", "), build.map_or(0.0, |it| it.took.as_secs_f64()));
        let hash = agents.first().map(|it| it.agent.hash.clone()).unwrap_or_default();
        if self.reported.as_ref() == Some(&hash) {
            output::message(&format!("Built in {took:.1} s. It is still {names}."));
            return Ok(());
        }
        output::message(&format!("Built in {took:.1} s. Playing {names}…"));
        (self.playing, self.reported) = (Some(names), None);
        match agents.iter().map(|loaded| self.play(loaded, stale)).collect() {
            Ok(reports) => self.print(build, None, reports)?,
            Err(Error::Cancelled) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
        self.reported = Some(hash);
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

    fn named_opponents(
        &mut self,
        roster: &Roster,
        game: &'static str,
    ) -> agon_base::Result<Vec<Entrant>> {
        let known = self.named.entry(game).or_default();
        // An opponent plays on if it has gone since the last build, as an old version does in time.
        let found = self.args.against.iter().enumerate().map(|(index, typed)| {
            versions::entrant(self.engine, roster, game, typed)
                .or_else(|why| known.get(index).cloned().ok_or(why))
        });
        *known = found.collect::<Result<_, _>>()?;
        Ok(known.clone())
    }

    fn play(&mut self, loaded: &LoadedAgent, stale: &Cancel) -> agon_base::Result<Report> {
        let (game, role) = (loaded.agent.declared.game, loaded.agent.declared.role);
        let mut course = self.course.clone();
        if let Some(other) = course.take_if(|course| course.config.game != game) {
            warn_of(&[other.is_not_for(game)]);
        }
        let practice = Practice::scan(self.engine, course.as_ref(), &self.args.settings, stale)?;
        warn_of(&practice.problems);
        let (roster, rules) = (&practice.roster, &self.engine.catalog().latest(game)?);
        let mut opponents = self.named_opponents(roster, game)?;
        if opponents.is_empty() {
            opponents = practice.entrants_against(rules, role)?;
        }
        let plan = ContestPlan {
            opponents,
            seats: self.args.seats.unwrap_or(practice.seats),
            settings: Values(practice.changes.iter().cloned().collect()),
            baseline: None,
        };
        let contest = Contest::new(self.engine, roster.clone(), loaded, plan)?;
        if let Some(warning) = &contest.warning {
            output::message(&format!("warning: {warning}"));
        }
        let typed = Values(self.args.settings.iter().cloned().collect());
        let course_file = course.as_ref().map(|course| course.path.as_path());
        let EditReport { changes, text } =
            EditReport::play(self.engine, loaded, &contest, &typed, course_file, stale)?;
        let json = json!({
            "agent": loaded.agent.id,
            "game": game,
            "hash": loaded.agent.hash,
            "previous": contest.before.map(|before| before.seat.label),
            "warnings": loaded.warnings,
            "before": changes.mean_before(),
            "after": changes.mean_after(),
            "matches": changes.rematches.iter().map(rematch_json).collect::<Value>(),
        });
        Ok(Report { text, json })
    }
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
